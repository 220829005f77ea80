//! The code of methods that call a block, as [`trampolines`] lays it out.
#![allow(unsafe_code)]

use std::ffi::c_void;
use std::ops::Range;

use crate::core::messaging::arch::Returns;
use crate::features::blocks::{INVOKE_OFFSET, trampolines};

/// The largest size of page that a kernel may choose.
pub const BLOCK_ENTRIES_SIZE: usize = 64 << 10;

assembly! {
    /// The block takes the receiver's register, and the receiver the selector's.
    fn entries {
        ".balign {size}",
        ".rept {size} / {entry_size}",
        "2: mov x1, x0",
        "ldr x0, 2b + {distance}",
        "ldr x17, [x0, {invoke}]",
        "br x17",
        ".endr";
        size = const BLOCK_ENTRIES_SIZE,
        entry_size = const trampolines::ENTRY_SIZE,
        distance = const trampolines::SLOT_DISTANCE,
        invoke = const INVOKE_OFFSET,
    }
}

/// Whole pages of entries. They are run only from a copy.
pub fn block_entries(_: Returns) -> *mut c_void {
    entries as *mut c_void
}

/// Makes instructions that were just written visible to every core's instruction fetch.
///
/// # Safety
/// The range is mapped and readable.
pub unsafe fn flush_code(code: Range<*mut c_void>) {
    unsafe extern "C" {
        fn __clear_cache(start: *mut c_void, end: *mut c_void);
    }
    // SAFETY: the range is mapped, which is all that the cache instructions need.
    unsafe { __clear_cache(code.start, code.end) }
}
