//! Moving a [`Call`] to and from the registers of x86-64.
#![allow(unsafe_code)]

use std::mem::offset_of;

use super::call::{Call, Registers, received};
use super::call::{INTEGERS, RESULT, RESULT_ADDRESS, STACK};
use crate::core::messaging::Imp;
use crate::core::messaging::arch::Returns;

const X87: usize = RESULT + offset_of!(Registers, x87);
const X87_COUNT: usize = RESULT + offset_of!(Registers, x87_count);

macro_rules! receiver {
    ($name:ident, is_shifted: $is_shifted:literal) => {
        assembly! {
            fn $name {
                "sub rsp, {frame}",
                ".cfi_adjust_cfa_offset {frame}",
                ".irp n, 0, 1, 2, 3, 4, 5, 6, 7",
                r"movaps [rsp + 16 * \n], xmm\n",
                ".endr",
                "mov [rsp + {integers} + 0], rdi",
                "mov [rsp + {integers} + 8], rsi",
                "mov [rsp + {integers} + 16], rdx",
                "mov [rsp + {integers} + 24], rcx",
                "mov [rsp + {integers} + 32], r8",
                "mov [rsp + {integers} + 40], r9",
                // These words are only for AArch64, but Rust may not see them unwritten.
                "movaps [rsp + {integers} + 48], xmm0",
                "mov [rsp + {result_address}], rax",
                "lea rax, [rsp + {frame} + 8]",
                "mov [rsp + {stack}], rax",
                "mov rdi, rsp",
                "mov esi, {is_shifted}",
                "call {received}",
                "mov rax, [rsp + {result} + {integers}]",
                "mov rdx, [rsp + {result} + {integers} + 8]",
                "movaps xmm0, [rsp + {result}]",
                "movaps xmm1, [rsp + {result} + 16]",
                "cmp qword ptr [rsp + {x87_count}], 1",
                "jb 3f",
                "je 2f",
                "fld tbyte ptr [rsp + {x87} + 16]",
                "2: fld tbyte ptr [rsp + {x87}]",
                "3: add rsp, {frame}",
                ".cfi_adjust_cfa_offset -{frame}",
                "ret";
                frame = const size_of::<Call>() + 8,
                is_shifted = const $is_shifted,
                integers = const INTEGERS,
                result_address = const RESULT_ADDRESS,
                stack = const STACK,
                result = const RESULT,
                x87 = const X87,
                x87_count = const X87_COUNT,
                received = sym received,
            }
        }
    };
}

receiver!(receive, is_shifted: 0);
receiver!(receive_shifted, is_shifted: 1);

/// Code that takes any message, and hands it to [`received`].
pub fn receiver(returns: Returns) -> Imp {
    let code = match returns {
        Returns::InRegisters => receive as *const (),
        Returns::InMemory => receive_shifted as *const (),
    };
    // SAFETY: each can be called as any method that returns in its way.
    unsafe { Imp::new(code) }
}

assembly! {
    /// Takes a [`Call`], a function and the size of the stack arguments.
    pub fn perform {
        "push rbp",
        ".cfi_def_cfa_offset 16",
        ".cfi_offset rbp, -16",
        "mov rbp, rsp",
        ".cfi_def_cfa_register rbp",
        "push rdi",
        "push rdi",
        "mov r10, rdi",
        "mov r11, rsi",
        // Word by word from the top, so that a guard page is not jumped.
        "mov rax, [r10 + {stack}]",
        "2: sub rdx, 8",
        "jb 3f",
        "push qword ptr [rax + rdx]",
        "jmp 2b",
        "3:",
        ".irp n, 0, 1, 2, 3, 4, 5, 6, 7",
        r"movaps xmm\n, [r10 + 16 * \n]",
        ".endr",
        "mov rdi, [r10 + {integers} + 0]",
        "mov rsi, [r10 + {integers} + 8]",
        "mov rdx, [r10 + {integers} + 16]",
        "mov rcx, [r10 + {integers} + 24]",
        "mov r8, [r10 + {integers} + 32]",
        "mov r9, [r10 + {integers} + 40]",
        "mov eax, 8", // the most vector registers that a variadic function need save
        "call r11",
        "mov r10, [rbp - 8]",
        "mov [r10 + {result} + {integers}], rax",
        "mov [r10 + {result} + {integers} + 8], rdx",
        "movaps [r10 + {result}], xmm0",
        "movaps [r10 + {result} + 16], xmm1",
        "cmp qword ptr [r10 + {x87_count}], 1",
        "jb 4f",
        "fstp tbyte ptr [r10 + {x87}]",
        "je 4f",
        "fstp tbyte ptr [r10 + {x87} + 16]",
        "4: leave",
        ".cfi_def_cfa rsp, 8",
        ".cfi_restore rbp",
        "ret";
        integers = const INTEGERS,
        stack = const STACK,
        result = const RESULT,
        x87 = const X87,
        x87_count = const X87_COUNT,
    }
}
