//! Message sends on x86-64, under the System V calling convention.
//!
//! A send may change only `r10` and `r11` before it jumps to the method. Anything slower than a
//! cache hit goes through [`save_and_call`], which keeps the arguments safe while Rust runs.
#![allow(unsafe_code)]

use std::mem::offset_of;

use oxobjc_abi::ClassHeader;

use super::nil;
use super::save::save_and_call;
use crate::core::messaging::arch::Returns;
use crate::core::messaging::arch::misses::{send_missed, super_send_missed};
use crate::core::messaging::cache;
use crate::core::object::small;

/// With the cache word in `r10` and a bucket's offset in `r11`, runs `$hit` and jumps to that bucket's
/// implementation, or else goes to `$other` with the bucket in `r11`.
#[rustfmt::skip]
macro_rules! try_bucket {
    ($selector:literal, $hit:literal, $other:literal) => { concat!(
        "shl r10, 64 - {mask_shift}\n",
        "shr r10, 64 - {mask_shift}\n",
        "add r11, r10\n",
        "mov r10, [", $selector, "]\n",
        "cmp r10, [r11]\n",
        "jne ", $other, "\n",
        $hit, "\n",
        "jmp [r11 + 8]\n",
    ) };
}

/// With the class in `r10`, runs `$hit` and jumps to the cached implementation, or else calls `miss`.
#[rustfmt::skip]
macro_rules! probe {
    ($selector:literal, $hit:literal) => { concat!(
        "mov r10, [r10 + {cache}]\n",
        "mov [rsp - 8], r10\n", // in case of a collision
        "mov r11, r10\n",
        "shr r11, {mask_shift}\n",
        "shl r11d, 4\n",
        "and r11d, [", $selector, "]\n",
        try_bucket!($selector, $hit, "3f"),
        "3: cmp qword ptr [r11], 0\n",
        "je 7f\n",
        "sub r11d, [rsp - 8]\n",
        "lea r11d, [r11 + r11 * 4 + 16]\n",
        "movzx r10d, word ptr [rsp - 2]\n",
        "shl r10d, 4\n",
        "and r11d, r10d\n",
        "mov r10, [rsp - 8]\n",
        try_bucket!($selector, $hit, "3b"),
        "7:\n",
        "lea r11, [rip + {miss}]\n",
        "jmp {save_and_call}\n",
    ) };
}

macro_rules! send {
    ($(#[$meta:meta])* $name:ident, $receiver:literal, $low_byte:literal, $selector:literal, $returns:ident, x87: $x87:literal) => {
        assembly! {
            $(#[$meta])*
            #[unsafe(no_mangle)]
            pub fn $name {
                concat!("test ", $receiver, ", ", $receiver),
                "jz 5f",
                concat!("test ", $low_byte, ", {tag_mask}"),
                "jnz 4f",
                concat!("mov r10, [", $receiver, "]"),
                "6:",
                probe!($selector, ""),
                concat!("4: mov r11, ", $receiver),
                "and r11d, {tag_mask}",
                "lea r10, [rip + {small_classes}]",
                "mov r10, [r10 + r11 * 8]",
                "test r10, r10",
                "jnz 6b",
                "lea r11, [rip + {miss}]",
                "jmp {save_and_call}",
                "5:",
                ".rept {x87}",
                "fldz",
                ".endr",
                "jmp [rip + {nil}]";
                tag_mask = const small::TAG_MASK,
                small_classes = sym small::CLASSES,
                x87 = const $x87,
                nil = sym nil::ANY_RESULT,
                cache = const offset_of!(ClassHeader, cache),
                mask_shift = const cache::MASK_SHIFT,
                miss = sym send_missed::<{ Returns::$returns as usize }>,
                save_and_call = sym save_and_call,
            }
        }
    };
}

send!(objc_msgSend, "rdi", "dil", "rsi", InRegisters, x87: 0);
send!(objc_msgSend_fpret, "rdi", "dil", "rsi", InRegisters, x87: 1);
send!(objc_msgSend_fp2ret, "rdi", "dil", "rsi", InRegisters, x87: 2);
send!(objc_msgSend_stret, "rsi", "sil", "rdx", InMemory, x87: 0);

/// A super send's first argument points at the receiver and a class. With `$above`, the search
/// starts at that class's superclass.
macro_rules! super_send {
    ($name:ident, $pair:literal, $selector:literal, $hit:literal, $returns:ident, above: $above:literal) => {
        assembly! {
            #[unsafe(no_mangle)]
            pub fn $name {
                concat!("mov r10, [", $pair, " + 8]"),
                ".if {above}",
                "mov r10, [r10 + {superclass}]",
                ".endif",
                probe!($selector, $hit);
                above = const $above as usize,
                superclass = const offset_of!(ClassHeader, superclass),
                cache = const offset_of!(ClassHeader, cache),
                mask_shift = const cache::MASK_SHIFT,
                miss = sym super_send_missed::<{ Returns::$returns as usize }, $above>,
                save_and_call = sym save_and_call,
            }
        }
    };
}

super_send!(objc_msgSendSuper, "rdi", "rsi", "mov rdi, [rdi]", InRegisters, above: false);
super_send!(objc_msgSendSuper2, "rdi", "rsi", "mov rdi, [rdi]", InRegisters, above: true);
super_send!(objc_msgSendSuper_stret, "rsi", "rdx", "mov rsi, [rsi]", InMemory, above: false);
super_send!(objc_msgSendSuper2_stret, "rsi", "rdx", "mov rsi, [rsi]", InMemory, above: true);

/// Defines a function that calls the `Method` passed in the selector's place, even for nil.
macro_rules! invoke {
    ($name:ident, $method:literal) => {
        assembly! {
            #[unsafe(no_mangle)]
            pub fn $name {
                concat!("mov r11, [", $method, "]"),
                concat!("mov ", $method, ", [", $method, " + 8]"),
                "jmp r11";
            }
        }
    };
}

invoke!(method_invoke, "rsi");
invoke!(method_invoke_stret, "rdx");
