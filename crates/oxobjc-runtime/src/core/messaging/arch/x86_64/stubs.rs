//! The code of [`stubs`](crate::core::messaging::stubs).
#![allow(unsafe_code)]

use crate::core::messaging::stubs::{COUNT, TARGETS};

pub const STUB_SIZE: usize = 8;

assembly! {
    pub fn stubs {
        ".set .Lstub_target, 0",
        ".rept {count}",
        "jmp *{targets} + .Lstub_target(%rip)",
        "ud2",
        ".set .Lstub_target, .Lstub_target + 8",
        ".endr";
        count = const COUNT,
        targets = sym TARGETS,
        options(att_syntax),
    }
}
