//! The functions that Darwin adds to the standard C headers.

mod memory;
mod process;
mod sort;
mod string;
mod sysctl;
