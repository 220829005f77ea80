//! A call held in memory, as GCC's `__builtin_apply_args` and `__builtin_return` lay it out.
#![allow(unsafe_code)]

use oxobjc_abi::encoding::ResultPlace;

use crate::core::messaging::arch::Returns;
use crate::core::messaging::{Imp, Sel, forward};

/// What a null result stands for. It has the size of a saved one.
static ZEROES: [u8; 96] = [0; _];

/// Defines a function that saves its arguments where `__builtin_apply` can find them. It runs
/// `$before`, calls [`forward::to_method`], and runs `$after` with the saved result's address in `r11`.
macro_rules! apply {
    ($name:ident, before: $before:literal, after: $after:literal) => {
        assembly! {
            fn $name {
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
                $before,
                "mov rdx, rsp",
                "call {send}",
                "lea r11, [rip + {zeroes}]",
                "test rax, rax",
                "cmovnz r11, rax",
                "mov rax, [r11]",
                "mov rdx, [r11 + 8]",
                "movups xmm0, [r11 + 64]",
                "movups xmm1, [r11 + 80]",
                $after,
                "add rsp, 200",
                ".cfi_adjust_cfa_offset -200",
                "ret";
                send = sym forward::to_method,
                zeroes = sym ZEROES,
            }
        }
    };
}

apply!(in_registers, before: "", after: "");
apply!(in_x87, before: "", after: "fld tbyte ptr [r11 + 32]");
apply!(in_x87_pair, before: "", after: "fld tbyte ptr [r11 + 48]; fld tbyte ptr [r11 + 32]");
apply!(in_memory, before: "mov rdi, rsi; mov rsi, rdx", after: "mov rax, [rsp + 40]");

/// The code that hands a message to `-forward::`.
pub fn apply_forwarder(selector: Sel, returns: Returns) -> Imp {
    // SAFETY: each is an entry that saves the arguments of any method with such a result.
    unsafe {
        Imp::new(match (returns, selector.types().map(ResultPlace::of)) {
            (Returns::InMemory, _) => in_memory as *const (),
            (_, Some(ResultPlace::X87)) => in_x87 as *const (),
            (_, Some(ResultPlace::X87Pair)) => in_x87_pair as *const (),
            _ => in_registers as *const (),
        })
    }
}
