//! x86-64.

mod call_sites;

use std::arch::asm;

/// The address of this thread's static thread-local storage.
#[inline(always)]
#[allow(unsafe_code)]
pub fn thread_storage() -> *mut () {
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

/// The first word of that storage.
#[inline(always)]
#[allow(unsafe_code)]
pub fn first_thread_word() -> *mut () {
    let word;
    // SAFETY: it reads a constant offset, and then a word of this thread's own.
    unsafe {
        asm!(
            "mov {0}, [rip + oxobjc_thread@GOTTPOFF]",
            "mov {0}, fs:[{0}]",
            out(reg) word,
            options(pure, readonly, nostack, preserves_flags),
        );
    }
    word
}

/// The address of a symbol that may be defined nowhere, in which case it is null.
macro_rules! weak_symbol {
    ($name:literal) => {{
        let address: *mut ();
        // SAFETY: it reads one entry of the global offset table.
        #[allow(unsafe_code)]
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
