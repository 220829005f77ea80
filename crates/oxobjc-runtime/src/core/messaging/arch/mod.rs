//! The assembly of sends and of forwarding: a folder for each processor, behind the same names.

#[cfg_attr(target_arch = "aarch64", path = "aarch64/mod.rs")]
#[cfg_attr(target_arch = "x86_64", path = "x86_64/mod.rs")]
mod processor;

mod misses;

pub use misses::look_up_nil_or_small;
pub use processor::*;

/// How a method's result comes back, which decides where the receiver and the selector are.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Returns {
    InRegisters,
    /// Through a hidden first argument. AArch64 has a register for that address, so nothing moves.
    InMemory,
}
