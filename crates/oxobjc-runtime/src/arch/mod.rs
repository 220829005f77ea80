//! What depends on the processor: a folder for each, behind the same names, and what they share.
#![allow(unsafe_code)]

use std::arch::{asm, global_asm};

use crate::thread::Thread;

/// Defines a function in assembly, with unwind information and on a cache line of its own.
macro_rules! assembly {
    ($(#[$meta:meta])* $visibility:vis fn $name:ident { $($code:expr),* ; $($operands:tt)* }) => {
        $(#[$meta])*
        #[unsafe(naked)]
        $visibility unsafe extern "C-unwind" fn $name() {
            std::arch::naked_asm!(".p2align 6", ".cfi_startproc", $($code,)* ".cfi_endproc", $($operands)*)
        }
    };
}

#[cfg_attr(target_arch = "aarch64", path = "aarch64/mod.rs")]
#[cfg_attr(target_arch = "x86_64", path = "x86_64/mod.rs")]
mod processor;

mod callers;
mod misses;

pub use processor::*;

#[cfg(not(all(
    any(target_arch = "x86_64", target_arch = "aarch64"),
    target_os = "linux",
    target_endian = "little"
)))]
compile_error!("oxobjc runs on x86-64 and little-endian AArch64 Linux");

/// How a method's result comes back, which decides where the receiver and the selector are.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Returns {
    InRegisters,
    /// Through a hidden first argument. AArch64 has a register for that address, so nothing moves.
    InMemory,
}

// What `thread_state` points at. It uses the initial-exec model, which stable Rust cannot ask for.
global_asm!(
    ".pushsection .tbss.oxobjc_thread, \"awT\", @nobits",
    ".balign 16",
    ".globl oxobjc_thread",
    ".hidden oxobjc_thread",
    ".type oxobjc_thread, @object",
    "oxobjc_thread: .zero {size}",
    ".popsection",
    size = const size_of::<Thread>(),
);

/// Starts the calling function on a cache line, which is worth a cycle or two in each call of a
/// short one. Stable Rust has no attribute for it, so this raises the alignment of its section.
#[inline(always)]
pub fn align_function() {
    // SAFETY: it adds no instruction to the function, only padding after it.
    unsafe {
        asm!(".subsection 1", ".p2align 6", ".previous", options(nomem, nostack, preserves_flags))
    };
}
