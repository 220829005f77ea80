//! Reads a caller's instructions, for ARC's return handshake.

use std::ptr;

use crate::arch::callers::objc_unsafeClaimAutoreleasedReturnValue;

/// `mov x29, x29`, which clang puts after a call whose result the next call claims.
const MARKER: u32 = 0xaa1d_03fd;

/// # Safety
/// An instruction is at the address.
#[inline(always)]
unsafe fn instruction(address: usize) -> u32 {
    // SAFETY: as the caller promises.
    unsafe { *ptr::with_exposed_provenance(address) }
}

/// Whether the call that returns to `second` comes straight after the one that returns to `first`.
/// Between them are the marker and a call of one instruction, or of three under `-fno-plt`.
#[inline(always)]
pub fn is_next_call(first: usize, second: usize) -> bool {
    // SAFETY: the word lies between two return addresses that are this close, so it is code.
    matches!(second.wrapping_sub(first), 8..=16) && unsafe { instruction(first) } == MARKER
}

/// Whether the code at a return address passes the result straight to
/// `objc_unsafeClaimAutoreleasedReturnValue`, through a PLT entry that is already bound.
pub fn discards_result(returns_to: usize) -> bool {
    // SAFETY: it is a return address.
    let callee = unsafe { marked_callee(returns_to) };
    callee == Some(objc_unsafeClaimAutoreleasedReturnValue as *const ())
}

/// Follows the marker, a `bl`, and a PLT entry's `adrp x16` and `ldr x17, [x16, offset]`.
///
/// # Safety
/// An instruction is at `code`.
unsafe fn marked_callee(code: usize) -> Option<*const ()> {
    const BTI_C: u32 = 0xd503_245f;
    // SAFETY: each word is read only if those before it show that the caller is about to run or
    // load it.
    unsafe {
        let matching = |address, mask: u32, pattern| {
            Some(instruction(address)).filter(|word| word & mask == pattern)
        };
        matching(code, !0, MARKER)?;
        let call = matching(code + 4, 0xfc00_0000, 0x9400_0000)?;
        let mut entry = (code + 4).wrapping_add_signed(signed(call, 26) * 4);
        if instruction(entry) == BTI_C {
            entry += 4;
        }
        let adrp = matching(entry, 0x9f00_001f, 0x9000_0010)?;
        let load = matching(entry + 4, 0xffc0_03ff, 0xf940_0211)?;
        let pages = signed(adrp >> 5 << 2 | adrp >> 29 & 3, 21);
        let page = (entry & !0xfff).wrapping_add_signed(pages << 12);
        let slot = page + (load >> 10 & 0xfff) as usize * 8;
        Some(*ptr::with_exposed_provenance(slot))
    }
}

/// The number in a word's low bits.
fn signed(word: u32, bits: u32) -> isize {
    ((word << (32 - bits)) as i32 >> (32 - bits)) as isize
}
