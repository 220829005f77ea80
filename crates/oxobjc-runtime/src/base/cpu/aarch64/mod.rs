//! AArch64.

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

/// The first word of that storage.
#[inline(always)]
#[allow(unsafe_code)]
pub fn first_thread_word() -> *mut () {
    // SAFETY: the storage is this thread's own, and is larger than a word.
    unsafe { *thread_storage().cast() }
}

/// Loads the symbol's entry in the global offset table into the one operand.
macro_rules! load_got_entry {
    ($name:literal) => {
        concat!("adrp {0}, :got:", $name, "\nldr {0}, [{0}, :got_lo12:", $name, "]")
    };
}

/// Jumps to the one operand, with the return address as the argument in this position.
macro_rules! jump_with_return_address {
    (second) => {
        "mov x1, x30\nb {}"
    };
    (sixth) => {
        "mov x5, x30\nb {}"
    };
}
pub(crate) use jump_with_return_address;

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
