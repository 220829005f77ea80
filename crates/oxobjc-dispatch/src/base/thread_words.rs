//! The thread-local pointers that every item reads.
//!
//! They use the initial-exec model, which stable Rust cannot ask for. `thread_local!` in a shared
//! library costs a call, which is a fifth of a `dispatch_sync`.
#![allow(unsafe_code)]

use std::arch::{asm, global_asm};
use std::cell::Cell;

/// Both start as null. The module that uses one decides what it points at.
#[repr(C)]
pub struct ThreadWords {
    pub innermost_frame: Cell<*const ()>,
    pub worker: Cell<*const ()>,
}

global_asm!(
    ".pushsection .tbss.dispatch_words, \"awT\", @nobits",
    ".balign 8",
    ".globl dispatch_words",
    ".hidden dispatch_words",
    "dispatch_words: .zero {}",
    ".popsection",
    const size_of::<ThreadWords>(),
);

#[inline(always)]
pub fn with<R>(action: impl FnOnce(&ThreadWords) -> R) -> R {
    let words: *const ThreadWords;
    // SAFETY: it adds a constant offset to the thread pointer. The storage there is this thread's,
    // is valid as zeroes, and outlasts any call that the thread makes.
    action(unsafe {
        #[cfg(target_arch = "x86_64")]
        asm!(
            "mov {0}, [rip + dispatch_words@GOTTPOFF]",
            "add {0}, fs:0",
            out(reg) words,
            options(pure, nomem, nostack),
        );
        #[cfg(target_arch = "aarch64")]
        asm!(
            "adrp {0}, :gottprel:dispatch_words",
            "ldr {0}, [{0}, :gottprel_lo12:dispatch_words]",
            "mrs {1}, tpidr_el0",
            "add {0}, {0}, {1}",
            out(reg) words,
            out(reg) _,
            options(pure, nomem, nostack),
        );
        &*words
    })
}
