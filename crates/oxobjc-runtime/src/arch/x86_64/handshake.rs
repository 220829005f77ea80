//! Reads a caller's instructions, for ARC's return handshake.

use crate::arch::callers::objc_unsafeClaimAutoreleasedReturnValue;

/// Whether the call that returns to `second` comes straight after the one that returns to `first`.
/// Between them are `mov rdi, rax` and a call of 5 bytes, or of 6 under `-fno-plt`.
#[inline(always)]
pub fn is_next_call(first: usize, second: usize) -> bool {
    const INDIRECT_CALL: u8 = 0xff;
    /// What a linker pads the call with when it makes it direct.
    const ADDRESS_SIZE_PREFIX: u8 = 0x67;
    let distance = second.wrapping_sub(first);
    // SAFETY: the byte lies between two return addresses that are this close, so it is code.
    let opcode = || unsafe { *std::ptr::with_exposed_provenance::<u8>(first + 3) };
    distance == 8 || distance == 9 && matches!(opcode(), INDIRECT_CALL | ADDRESS_SIZE_PREFIX)
}

/// Whether the code at a return address passes the result straight to
/// `objc_unsafeClaimAutoreleasedReturnValue`, through a PLT entry that is already bound.
pub fn discards_result(returns_to: usize) -> bool {
    const MOV_RDI_RAX_THEN_CALL: &[u8] = b"\x48\x89\xc7\xe8";
    const JUMP_THROUGH_GOT: &[u8] = b"\xff\x25";
    /// Where the displacement after these bytes leads, if they are at `code`.
    fn target(code: *const u8, bytes: &[u8]) -> Option<*const u8> {
        // SAFETY: a byte is read only if those before it start an instruction that includes it.
        unsafe {
            let matches = bytes.iter().enumerate().all(|(index, &byte)| *code.add(index) == byte);
            let displacement = matches.then(|| code.add(bytes.len()).cast::<i32>())?;
            Some(
                displacement
                    .add(1)
                    .cast::<u8>()
                    .wrapping_offset(displacement.read_unaligned() as isize),
            )
        }
    }
    let entry = target(std::ptr::with_exposed_provenance(returns_to), MOV_RDI_RAX_THEN_CALL);
    let slot = entry.and_then(|entry| target(entry, JUMP_THROUGH_GOT));
    // SAFETY: the caller is about to jump through that word.
    let callee = slot.map(|slot| unsafe { slot.cast::<*const ()>().read_unaligned() });
    callee == Some(objc_unsafeClaimAutoreleasedReturnValue as *const ())
}
