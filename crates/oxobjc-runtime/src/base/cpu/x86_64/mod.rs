//! x86-64.

mod call_sites;
#[cfg(not(test))]
mod restartable;

use std::arch::asm;

pub use call_sites::StackArguments;
#[cfg(not(test))]
pub use restartable::{add_if, add_if_held, replace_after_if};

/// What the C library reckons a thread's own data from.
#[allow(unsafe_code)]
pub fn thread_pointer() -> *mut () {
    let address;
    // SAFETY: it only reads the thread pointer.
    unsafe { asm!("mov {0}, fs:0", out(reg) address, options(pure, nomem, nostack)) };
    address
}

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

/// A word of that storage.
#[inline(always)]
#[allow(unsafe_code)]
pub fn thread_word<const OFFSET: usize>() -> *mut () {
    const { assert!(OFFSET.is_multiple_of(8) && OFFSET < super::THREAD_STORAGE_SIZE) };
    let (offset, word): (usize, _);
    // SAFETY: it reads a constant offset, and then a word of this thread's own.
    unsafe {
        asm!(
            "mov {}, [rip + oxobjc_thread@GOTTPOFF]",
            out(reg) offset,
            options(pure, nomem, nostack, preserves_flags),
        );
        asm!(
            "mov {}, fs:[{} + {}]",
            lateout(reg) word,
            in(reg) offset,
            const OFFSET,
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

/// Exports a function that goes on to `$function`, with its return address as one more argument.
macro_rules! with_return_address {
    (fn $name:ident($($parameter:ident: $type:ty),*) $(-> $result:ty)? = $function:expr) => {
        #[unsafe(no_mangle)]
        unsafe extern "C-unwind" fn $name(
            $($parameter: $type,)*
            above: $crate::base::cpu::StackArguments,
        ) $(-> $result)? {
            // SAFETY: the others are all in registers. The caller keeps the function's contract.
            unsafe { $function($($parameter,)* above.return_address()) }
        }
    };
}
