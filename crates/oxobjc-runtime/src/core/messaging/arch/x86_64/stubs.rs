//! The code of [`stubs`](crate::core::messaging::stubs).
#![allow(unsafe_code)]

use crate::core::messaging::stubs::{COUNT, TARGETS};

pub const STUB_SIZE: usize = 8;
/// How far in a stub starts. Optimized code never starts at an odd address, so one bit tells most apart.
pub const STUB_ENTRY: usize = 1;

assembly! {
    pub fn stubs {
        ".set .Lstub_target, 0",
        ".rept {count}",
        "int3",
        "jmp *{targets} + .Lstub_target(%rip)",
        "int3",
        ".set .Lstub_target, .Lstub_target + 8",
        ".endr";
        count = const COUNT,
        targets = sym TARGETS,
        options(att_syntax),
    }
}
