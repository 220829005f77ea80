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

/// Loads the symbol's entry in the global offset table into the one operand.
macro_rules! load_got_entry {
    ($name:literal) => {
        concat!("mov {0}, [rip + ", $name, "@GOTPCREL]")
    };
}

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
