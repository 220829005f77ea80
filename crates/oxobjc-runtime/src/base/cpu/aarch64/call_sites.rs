//! Reads a caller's instructions, for ARC's return handshake.
#![allow(unsafe_code)]

use std::ptr;

use crate::base::cpu::ReturnAddress;

/// `mov x29, x29`, which clang puts after a call whose result the next call claims.
const MARKER: u32 = 0xaa1d_03fd;

/// # Safety
/// An instruction is at the address.
#[inline(always)]
unsafe fn instruction(address: usize) -> u32 {
    // SAFETY: the address is that of an instruction, so it is mapped and aligned.
    unsafe { *ptr::with_exposed_provenance(address) }
}

impl ReturnAddress<'_> {
    /// Whether this call comes straight after the one that returned to `earlier`. Between them are
    /// the marker and a call of one instruction, or of three under `-fno-plt`.
    #[inline(always)]
    pub fn follows(self, earlier: usize) -> bool {
        let distance = self.0.wrapping_sub(earlier);
        // SAFETY: the word is at most three instructions before this call, in a function that had
        // to save its own return address and set up an argument first.
        matches!(distance, 8 | 12 | 16) && unsafe { instruction(earlier) } == MARKER
    }

    /// Whether the result is marked as one that the next call claims.
    #[inline(always)]
    pub fn passes_result_on(self) -> bool {
        // SAFETY: the caller is about to run the instruction at its return address.
        unsafe { instruction(self.0) == MARKER }
    }

    /// The function that the result is passed straight to, through a PLT entry that is already bound.
    pub fn next_callee(self) -> Option<*const ()> {
        // SAFETY: the caller is about to run the instruction at its return address.
        unsafe { marked_callee(self.0) }
    }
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
