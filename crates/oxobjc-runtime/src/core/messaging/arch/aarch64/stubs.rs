//! The code of [`stubs`](crate::core::messaging::stubs).
#![allow(unsafe_code)]

use crate::core::messaging::stubs::{COUNT, TARGETS};

pub const STUB_SIZE: usize = 16;
pub const STUB_ENTRY: usize = 0;

assembly! {
    /// The load acquires, for the same reason as a send's load of a bucket's value.
    pub fn stubs {
        ".set .Lstub_target, 0",
        ".rept {count}",
        "adrp x17, {targets} + .Lstub_target",
        "add x17, x17, :lo12:{targets} + .Lstub_target",
        "ldar x17, [x17]",
        "br x17",
        ".set .Lstub_target, .Lstub_target + 8",
        ".endr";
        count = const COUNT,
        targets = sym TARGETS,
    }
}
