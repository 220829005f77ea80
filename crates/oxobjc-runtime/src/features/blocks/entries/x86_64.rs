//! The code of methods that call a block, as [`trampolines`] lays it out.
#![allow(unsafe_code)]

use std::ffi::c_void;
use std::ops::Range;

use crate::core::messaging::arch::Returns;
use crate::features::blocks::{INVOKE_OFFSET, trampolines};

/// The only size of page that this processor has.
pub const BLOCK_ENTRIES_SIZE: usize = 4 << 10;

/// The block takes the receiver's register, and the receiver the selector's.
macro_rules! entries {
    ($name:ident, $receiver:literal, $selector:literal) => {
        assembly! {
            fn $name {
                ".balign {size}",
                ".rept {size} / {entry_size}",
                concat!("2: mov ", $selector, ", ", $receiver),
                concat!("mov ", $receiver, ", [rip + 2b + {distance}]"),
                concat!("jmp [", $receiver, " + {invoke}]"),
                ".balign {entry_size}, 0xcc",
                ".endr";
                size = const BLOCK_ENTRIES_SIZE,
                entry_size = const trampolines::ENTRY_SIZE,
                distance = const trampolines::SLOT_DISTANCE,
                invoke = const INVOKE_OFFSET,
            }
        }
    };
}

entries!(in_registers, "rdi", "rsi");
entries!(in_memory, "rsi", "rdx");

/// Whole pages of entries. They are run only from a copy.
pub fn block_entries(returns: Returns) -> *mut c_void {
    match returns {
        Returns::InRegisters => in_registers as *mut c_void,
        Returns::InMemory => in_memory as *mut c_void,
    }
}

/// Instruction fetch sees every store here, so new code needs no flush.
///
/// # Safety
/// As on other processors, the range is mapped and readable.
pub unsafe fn flush_code(_: Range<*mut c_void>) {}
