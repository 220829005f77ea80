//! What takes the place of atomics and system calls in unit tests, so that loom sees them used.

pub mod atomic;
pub mod barrier;
pub mod futex;
