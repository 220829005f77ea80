//! x86-64, under the System V calling convention.

mod apply;
mod block_entries;
mod forwarders;
mod handshake;
mod nil;
mod save;
mod sends;

use std::arch::asm;

pub use apply::apply_forwarder;
pub use block_entries::{BLOCK_ENTRIES_SIZE, block_entries, flush_code};
pub use forwarders::forwarder;
pub use handshake::{discards_result, is_next_call};
pub use nil::nil_method;
pub use save::detect_features;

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
