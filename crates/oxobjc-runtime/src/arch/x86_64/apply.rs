//! A call held in memory, as GCC's `__builtin_apply_args` and `__builtin_return` lay it out.

use std::arch::naked_asm;

use crate::dispatch::forward;

/// Takes any message whose result comes back in registers. It saves the arguments where
/// `__builtin_apply` can find them, and returns the result that [`forward::to_method`] points at.
#[unsafe(naked)]
pub unsafe extern "C-unwind" fn apply_forwarder() {
    naked_asm!(
        ".cfi_startproc",
        "sub rsp, 200",
        ".cfi_adjust_cfa_offset 200",
        // The stack arguments' address, then the registers in GCC's own numbering.
        "lea r11, [rsp + 208]",
        "mov [rsp], r11",
        "mov [rsp + 8], rax",
        "mov [rsp + 16], rdx",
        "mov [rsp + 24], rcx",
        "mov [rsp + 32], rsi",
        "mov [rsp + 40], rdi",
        ".irp n, 0, 1, 2, 3, 4, 5, 6, 7",
        r"movaps [rsp + 48 + 16 * \n], xmm\n",
        ".endr",
        "mov [rsp + 176], r8",
        "mov [rsp + 184], r9",
        "mov rdx, rsp",
        "call {send}",
        "test rax, rax",
        "jz 2f",
        "movups xmm0, [rax + 64]",
        "movups xmm1, [rax + 80]",
        "mov rdx, [rax + 8]",
        "mov rax, [rax]",
        "2:",
        "add rsp, 200",
        ".cfi_adjust_cfa_offset -200",
        "ret",
        ".cfi_endproc",
        send = sym forward::to_method,
    )
}
