//! What every layer needs of the processor: a folder for each, behind the same names.

use std::arch::asm;
use std::marker::PhantomData;

/// Defines a function in assembly, with unwind information and on a cache line of its own.
macro_rules! assembly {
    ($(#[$meta:meta])* $visibility:vis fn $name:ident { $($code:expr),* ; $($operands:tt)* }) => {
        $(#[$meta])*
        #[unsafe(naked)]
        $visibility unsafe extern "C-unwind" fn $name() {
            std::arch::naked_asm!(".p2align 6", ".cfi_startproc", $($code,)* ".cfi_endproc", $($operands)*)
        }
    };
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
                load_got_entry!($name),
                out(reg) address,
                options(pure, nomem, nostack, preserves_flags),
            );
        }
        address
    }};
}

#[macro_use]
#[cfg_attr(target_arch = "aarch64", path = "aarch64/mod.rs")]
#[cfg_attr(target_arch = "x86_64", path = "x86_64/mod.rs")]
mod processor;
mod thread_storage;

pub use processor::*;
pub use thread_storage::THREAD_STORAGE_SIZE;

#[cfg(not(all(
    any(target_arch = "x86_64", target_arch = "aarch64"),
    target_os = "linux",
    target_endian = "little"
)))]
compile_error!("oxobjc runs on x86-64 and little-endian AArch64 Linux");

/// Where a call that is under way will return to. Only [`with_return_address`] makes one, so there is
/// code at that address, and it stays mapped for as long as the call lasts.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct ReturnAddress<'call>(usize, PhantomData<&'call ()>);

impl ReturnAddress<'_> {
    #[inline(always)]
    pub fn get(self) -> usize {
        self.0
    }
}

/// Starts the calling function on a cache line, which is worth a cycle or two in each call of a
/// short one. Stable Rust has no attribute for it, so this raises the alignment of its section.
#[inline(always)]
#[allow(unsafe_code)]
pub fn align_function() {
    // SAFETY: it adds no instruction to the function, only padding after it.
    unsafe {
        asm!(".subsection 1", ".p2align 6", ".previous", options(nomem, nostack, preserves_flags))
    };
}
