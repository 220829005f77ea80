//! x86-64, under the System V calling convention.

mod apply;
mod forwarders;
mod handshake;
mod nil;
mod save;
mod sends;

use std::arch::asm;
use std::ffi::c_void;
use std::ops::Range;

pub use apply::apply_forwarder;
pub use forwarders::forwarder;
pub use handshake::{discards_result, is_next_call};
pub use nil::nil_method;
pub use save::detect_features;

use super::Returns;
use crate::thread::{Areas, Thread};

/// This thread's state.
#[inline(always)]
pub fn thread_state() -> *const Thread {
    let address;
    // SAFETY: it reads the thread pointer and a constant offset.
    unsafe {
        asm!(
            "mov {0}, fs:0",
            "add {0}, [rip + oxobjc_thread@GOTTPOFF]",
            out(reg) address,
            options(pure, nomem, nostack),
        );
    }
    address
}

/// The first word of this thread's state.
#[inline(always)]
#[cfg_attr(test, expect(dead_code))]
pub fn thread_areas() -> *mut Areas {
    let areas;
    // SAFETY: it reads a constant offset, and then a word of this thread's own.
    unsafe {
        asm!(
            "mov {0}, [rip + oxobjc_thread@GOTTPOFF]",
            "mov {0}, fs:[{0}]",
            out(reg) areas,
            options(pure, readonly, nostack, preserves_flags),
        );
    }
    areas
}

/// The address of a symbol that may be defined nowhere, in which case it is null.
macro_rules! weak_symbol {
    ($name:literal) => {{
        let address: *mut ();
        // SAFETY: it reads one entry of the global offset table.
        unsafe {
            std::arch::asm!(
                concat!(".weak ", $name),
                concat!("mov {}, [rip + ", $name, "@GOTPCREL]"),
                out(reg) address,
                options(pure, nomem, nostack, preserves_flags),
            );
        }
        address
    }};
}
pub(crate) use weak_symbol;

/// Jumps to the one operand, with the return address as the argument in this position.
macro_rules! jump_with_return_address {
    (second) => {
        "mov rsi, [rsp]\njmp {}"
    };
    (sixth) => {
        "mov r9, [rsp]\njmp {}"
    };
}
pub(crate) use jump_with_return_address;

pub const BLOCK_ENTRY_SIZE: usize = 16;

/// The code of a method that calls a block, whose address lies `distance` bytes past its start. The
/// block takes the receiver's register, and the receiver the selector's.
#[rustfmt::skip]
pub fn block_entry(returns: Returns, distance: usize) -> [u8; BLOCK_ENTRY_SIZE] {
    const LOAD_END: usize = 10;
    const INVOKE: u8 = crate::blocks::INVOKE_OFFSET as u8;
    const TRAP: u8 = 0xcc;
    let [a, b, c, d] = ((distance - LOAD_END) as u32).to_le_bytes();
    match returns {
        Returns::InRegisters => [
            0x48, 0x89, 0xfe,             // mov rsi, rdi
            0x48, 0x8b, 0x3d, a, b, c, d, // mov rdi, [rip + slot]
            0xff, 0x67, INVOKE,           // jmp [rdi + invoke]
            TRAP, TRAP, TRAP,
        ],
        Returns::InMemory => [
            0x48, 0x89, 0xf2,             // mov rdx, rsi
            0x48, 0x8b, 0x35, a, b, c, d, // mov rsi, [rip + slot]
            0xff, 0x66, INVOKE,           // jmp [rsi + invoke]
            TRAP, TRAP, TRAP,
        ],
    }
}

/// Instruction fetch sees every store here, so new code needs no flush.
///
/// # Safety
/// As on other processors, the range is mapped and readable.
pub unsafe fn flush_code(_: Range<*mut c_void>) {}
