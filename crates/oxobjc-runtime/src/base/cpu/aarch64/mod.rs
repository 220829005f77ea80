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

/// The address of a symbol that may be defined nowhere, in which case it is null.
macro_rules! weak_symbol {
    ($name:literal) => {{
        let address: *mut ();
        // SAFETY: it reads one entry of the global offset table.
        #[allow(unsafe_code)]
        unsafe {
            std::arch::asm!(
                concat!(".weak ", $name),
                concat!("adrp {0}, :got:", $name),
                concat!("ldr {0}, [{0}, :got_lo12:", $name, "]"),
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
