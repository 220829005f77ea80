//! What depends on the processor: one file for each, behind the names below.

#[cfg(target_arch = "x86_64")]
mod x86_64;
#[cfg(target_arch = "x86_64")]
mod x86_64_apply;
#[cfg(target_arch = "x86_64")]
pub use {x86_64::*, x86_64_apply::*};

#[cfg(not(all(target_arch = "x86_64", target_os = "linux")))]
compile_error!("oxobjc runs on x86-64 Linux");

/// How a method's result comes back, which decides where the receiver and the selector are.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Returns {
    InRegisters,
    /// Through a hidden first argument.
    InMemory,
}
