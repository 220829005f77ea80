//! The registers that a frame keeps across a call, on x86-64.
#![allow(unsafe_code)]

use std::arch::{asm, naked_asm};
use std::ffi::c_void;
use std::ptr;

use gimli::{Register, X86_64};

use super::rules::Rules;
use crate::features::exceptions::Exception;
use crate::features::exceptions::exception::Handler;

pub const KEPT: [Register; 8] = {
    use X86_64 as R;
    [R::RBX, R::RBP, R::R12, R::R13, R::R14, R::R15, R::RSP, R::RA]
};
pub const STACK_POINTER: usize = 6;
pub const RETURN_ADDRESS: usize = 7;

/// Their values in one frame, in the order of [`KEPT`].
#[repr(transparent)]
pub struct Registers([usize; KEPT.len()]);

/// Calls `walk` with the exception, and the registers as they will be when this returns.
///
/// # Safety
/// `walk` may be called with those.
#[unsafe(naked)]
pub unsafe extern "C-unwind" fn with_callers_registers(
    exception: Exception,
    walk: unsafe extern "C-unwind" fn(Exception, &mut Registers),
) {
    naked_asm!(
        ".cfi_startproc",
        "sub rsp, 72",
        ".cfi_adjust_cfa_offset 72",
        "mov [rsp], rbx",
        "mov [rsp + 8], rbp",
        "mov [rsp + 16], r12",
        "mov [rsp + 24], r13",
        "mov [rsp + 32], r14",
        "mov [rsp + 40], r15",
        "lea rax, [rsp + 80]",
        "mov [rsp + 48], rax",
        "mov rax, [rsp + 72]",
        "mov [rsp + 56], rax",
        "mov rax, rsi",
        "mov rsi, rsp",
        "call rax",
        "add rsp, 72",
        ".cfi_adjust_cfa_offset -72",
        "ret",
        ".cfi_endproc",
    )
}

/// Whether the processor keeps its own copy of the return addresses, which a jump would leave behind.
#[inline(always)]
pub fn has_shadow_stack() -> bool {
    let mut top = 0_usize;
    // SAFETY: it reads a register, and does nothing where there is no such stack.
    unsafe { asm!("rdsspq {}", inout(reg) top, options(nomem, nostack, preserves_flags)) };
    top != 0
}

impl Registers {
    #[inline(always)]
    pub fn return_address(&self) -> usize {
        self.0[RETURN_ADDRESS]
    }

    /// # Safety
    /// The frame is on this thread's stack, and the rules are for the call that it is waiting on.
    #[inline(always)]
    pub unsafe fn go_to_caller(&mut self, Rules { frame_end, saved, .. }: &Rules) {
        let end = self.0[frame_end.0].wrapping_add_signed(frame_end.1);
        for &(position, offset) in saved {
            let word = ptr::with_exposed_provenance(end.wrapping_add_signed(offset));
            // SAFETY: the rules say that the frame saved a register there.
            self.0[position] = unsafe { *word };
        }
        self.0[STACK_POINTER] = end;
    }

    /// Resumes the frame at a landing pad, with the two values that a pad reads.
    ///
    /// # Safety
    /// As for [`Self::go_to_caller`]. The handler and the value are what the frame's code expects at
    /// that call, and no frame below it has anything to clean up.
    #[inline(always)]
    pub unsafe fn land(&mut self, rules: &Rules, handler: Handler, value: *mut c_void) -> ! {
        self.0[STACK_POINTER] += rules.argument_bytes;
        // SAFETY: this is the state that the pad was compiled for. The stack pointer comes last, as a
        // signal may overwrite whatever lies below it.
        unsafe {
            asm!(
                "mov rbx, [rdi]",
                "mov rbp, [rdi + 8]",
                "mov r12, [rdi + 16]",
                "mov r13, [rdi + 24]",
                "mov r14, [rdi + 32]",
                "mov r15, [rdi + 40]",
                "mov rsp, [rdi + 48]",
                "jmp rcx",
                in("rdi") self,
                in("rcx") handler.landing_pad,
                in("rax") value,
                in("rdx") handler.selector as isize,
                options(noreturn),
            )
        }
    }
}
