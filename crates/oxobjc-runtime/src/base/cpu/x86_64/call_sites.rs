//! Reads a caller's instructions, for ARC's return handshake.
#![allow(unsafe_code)]

use std::arch::asm;
use std::marker::PhantomData;
use std::mem::MaybeUninit;
use std::ptr;

use crate::base::control::unlikely;
use crate::base::cpu::ReturnAddress;

const MOV_RDI_RAX: &[u8] = b"\x48\x89\xc7";

/// A parameter that no caller passes. One of this size lies on the stack, just above the return
/// address, which stable Rust has no other way to find.
#[repr(C)]
pub struct StackArguments(MaybeUninit<[usize; 3]>);

impl StackArguments {
    /// # Safety
    /// It is the first parameter on the stack of a C function, and has not been moved.
    #[inline(always)]
    pub unsafe fn return_address(&self) -> ReturnAddress<'_> {
        let address;
        // SAFETY: the calling convention puts the return address in the word below.
        unsafe {
            asm!(
                "mov {}, [{} - 8]",
                lateout(reg) address,
                in(reg) self,
                options(pure, readonly, nostack, preserves_flags),
            );
        }
        ReturnAddress(address, PhantomData)
    }
}

impl ReturnAddress<'_> {
    /// Whether this call comes straight after the one that returned to `earlier`. Between them are
    /// `mov rdi, rax` and a call of 5 bytes, or of 6 under `-fno-plt`.
    #[inline(always)]
    pub fn follows(self, earlier: usize) -> bool {
        const INDIRECT_CALL: u8 = 0xff;
        /// What a linker pads the call with when it makes it direct.
        const ADDRESS_SIZE_PREFIX: u8 = 0x67;
        let distance = self.0.wrapping_sub(earlier);
        // SAFETY: a call of 6 bytes starts there. One of 2 to 5 has its argument set up before it, by
        // at least as many bytes of the same function.
        let opcode = || unsafe { *ptr::with_exposed_provenance::<u8>(self.0 - 6) };
        // One test lets a call that follows no other through.
        if distance & !1 != 8 {
            return false;
        }
        unlikely();
        distance == 8 || {
            unlikely();
            matches!(opcode(), INDIRECT_CALL | ADDRESS_SIZE_PREFIX)
        }
    }

    /// Whether the result is made the first argument of the next call, as it is for one that claims it.
    #[inline(always)]
    pub fn passes_result_on(self) -> bool {
        // SAFETY: the caller is about to run the code at its return address.
        unsafe { starts_with(ptr::with_exposed_provenance(self.0), MOV_RDI_RAX) }
    }

    /// The function that the result is passed straight to, through a PLT entry that is already bound.
    pub fn next_callee(self) -> Option<*const ()> {
        const MOV_RDI_RAX_THEN_CALL: &[u8] = b"\x48\x89\xc7\xe8";
        const JUMP_THROUGH_GOT: &[u8] = b"\xff\x25";
        // SAFETY: the caller is about to run the code at its return address, then the code that it
        // calls, and then to load the word that this jumps through.
        unsafe {
            let entry = target(ptr::with_exposed_provenance(self.0), MOV_RDI_RAX_THEN_CALL)?;
            Some(target(entry, JUMP_THROUGH_GOT)?.cast::<*const ()>().read_unaligned())
        }
    }
}

/// # Safety
/// An instruction is at `code`, and `bytes` are code that runs on from each instruction to the next.
#[inline(always)]
unsafe fn starts_with(code: *const u8, bytes: &[u8]) -> bool {
    // SAFETY: a byte is read only if those before it are code that goes on to include it.
    bytes.iter().enumerate().all(|(index, &byte)| unsafe { *code.add(index) } == byte)
}

/// Where the displacement after these bytes leads, if they are at `code`.
///
/// # Safety
/// An instruction is at `code`, and `bytes` end with the start of one that has a displacement.
unsafe fn target(code: *const u8, bytes: &[u8]) -> Option<*const u8> {
    // SAFETY: the displacement is part of the instruction that the bytes begin.
    unsafe {
        let displacement = starts_with(code, bytes).then(|| code.add(bytes.len()).cast::<i32>())?;
        let end = displacement.add(1).cast::<u8>();
        Some(end.wrapping_offset(displacement.read_unaligned() as isize))
    }
}
