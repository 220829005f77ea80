//! What a message to nil runs.
//!
//! `rdi` is the nil receiver, or else the address of a result in memory, which `rax` returns. Such a
//! result is left as it is: an encoding does not say whether a struct is packed, so its size is unknown.
#![allow(unsafe_code)]

use std::sync::atomic::{AtomicPtr, Ordering::Relaxed};

use oxobjc_abi::encoding::ResultPlace;

use crate::base::Name;
use crate::core::messaging::{Imp, Sel};

assembly! {
    fn scalar { "mov rax, rdi", "xor edx, edx", "xorps xmm0, xmm0", "xorps xmm1, xmm1", "ret"; }
}

assembly! {
    /// clang spreads a vector that is wider than the registers it may use over up to four.
    fn narrow_vectors { "xorps xmm2, xmm2", "xorps xmm3, xmm3", "jmp {}"; sym scalar }
}

assembly! {
    /// Unlike `xorps`, `vxorps` clears the whole register, however wide it is.
    fn wide_vectors {
        "mov rax, rdi",
        "xor edx, edx",
        ".irp n, 0, 1, 2, 3",
        r"vxorps xmm\n, xmm\n, xmm\n",
        ".endr",
        "ret";
    }
}

/// The code that clears every integer and vector register that a result can be in.
pub(super) static ANY_RESULT: AtomicPtr<()> = AtomicPtr::new(narrow_vectors as *mut ());

/// Call this only if the processor has AVX.
pub(super) fn clear_wide_vectors() {
    ANY_RESULT.store(wide_vectors as *mut (), Relaxed);
}

// Whatever its encoding says, a C++ class may be returned in memory. Its caller then pops nothing.
assembly! {
    fn x87 { "test rdi, rdi", "jnz 2f", "fldz", "2: jmp {}"; sym scalar }
}

assembly! {
    fn x87_pair { "fldz", "fldz", "jmp {}"; sym scalar }
}

/// What a message to nil calls, for callers that look up first and call afterwards.
#[inline]
pub fn nil_method(selector: Sel) -> Imp {
    match selector.types() {
        // SAFETY: it ignores its arguments and zeroes the registers of a scalar result.
        Some(types) if ResultPlace::is_plainly_scalar(types) => unsafe {
            Imp::new(scalar as *const ())
        },
        types => for_other_result(types),
    }
}

#[inline(never)]
extern "C-unwind" fn for_other_result(types: Option<Name>) -> Imp {
    // SAFETY: each ignores its arguments, and returns zero where these types expect a result.
    unsafe {
        Imp::new(match types.and_then(ResultPlace::if_maybe_x87) {
            Some(ResultPlace::X87) => x87 as *const (),
            Some(ResultPlace::X87Pair) => x87_pair as *const (),
            _ => ANY_RESULT.load(Relaxed),
        })
    }
}
