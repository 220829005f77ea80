//! Each thread's static thread-local storage.
#![allow(unsafe_code)]

use std::arch::global_asm;

/// The size of each thread's storage, which starts as zeroes.
pub const THREAD_STORAGE_SIZE: usize = 24;

// It uses the initial-exec model, which stable Rust cannot ask for.
global_asm!(
    ".pushsection .tbss.oxobjc_thread, \"awT\", @nobits",
    ".balign 8",
    ".globl oxobjc_thread",
    ".hidden oxobjc_thread",
    ".type oxobjc_thread, @object",
    "oxobjc_thread: .zero {size}",
    ".popsection",
    size = const THREAD_STORAGE_SIZE,
);
