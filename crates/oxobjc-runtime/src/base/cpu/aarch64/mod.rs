//! AArch64.

mod call_sites;
#[cfg(not(test))]
mod restartable;

use std::arch::asm;

#[cfg(not(test))]
pub use restartable::{add_if, add_if_held, replace_after_if};

/// What the C library reckons a thread's own data from.
#[allow(unsafe_code)]
pub fn thread_pointer() -> *mut () {
    let address;
    // SAFETY: it only reads the thread pointer.
    unsafe { asm!("mrs {0}, tpidr_el0", out(reg) address, options(pure, nomem, nostack)) };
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
            "adrp {offset}, :gottprel:oxobjc_thread",
            "ldr {offset}, [{offset}, :gottprel_lo12:oxobjc_thread]",
            "mrs {address}, tpidr_el0",
            "add {address}, {address}, {offset}",
            address = out(reg) address,
            offset = out(reg) _,
            options(pure, nomem, nostack, preserves_flags),
        );
    }
    address
}

/// A word of that storage.
#[inline(always)]
#[allow(unsafe_code)]
pub fn thread_word<const OFFSET: usize>() -> *mut () {
    const { assert!(OFFSET.is_multiple_of(8) && OFFSET < super::THREAD_STORAGE_SIZE) };
    // SAFETY: the storage is this thread's own, and the word lies within it.
    unsafe { *thread_storage().byte_add(OFFSET).cast() }
}

/// Loads the symbol's entry in the global offset table into the one operand.
macro_rules! load_got_entry {
    ($name:literal) => {
        concat!("adrp {0}, :got:", $name, "\nldr {0}, [{0}, :got_lo12:", $name, "]")
    };
}

/// Exports a function that goes on to `$function`, with its return address as one more argument.
macro_rules! with_return_address {
    (fn $name:ident($($parameter:ident: $type:ty),*) $(-> $result:ty)? = $function:expr) => {
        assembly! {
            #[unsafe(no_mangle)]
            fn $name {
                "mov x{}, x30", "b {}";
                const [$(stringify!($parameter)),*].len(),
                sym $function,
            }
        }
    };
}

/// Pushes a frame record and points `x29` at it.
#[rustfmt::skip]
macro_rules! open_frame {
    () => { concat!(
        "stp x29, x30, [sp, -16]!\n",
        ".cfi_def_cfa_offset 16\n",
        ".cfi_offset x29, -16\n",
        ".cfi_offset x30, -8\n",
        "mov x29, sp\n",
        ".cfi_def_cfa_register x29\n",
    ) };
}

/// Pops everything down to the frame record, and then that.
#[rustfmt::skip]
macro_rules! close_frame {
    () => { concat!(
        "mov sp, x29\n",
        "ldp x29, x30, [sp], 16\n",
        ".cfi_def_cfa sp, 0\n",
        ".cfi_restore x29\n",
        ".cfi_restore x30\n",
    ) };
}
