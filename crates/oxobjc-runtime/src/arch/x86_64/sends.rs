//! Message sends on x86-64, under the System V calling convention.
//!
//! A send may change only `r10` and `r11` before it jumps to the method. Anything slower than a
//! cache hit goes through [`save_and_call`], which keeps the arguments safe while Rust runs.

use std::mem::offset_of;

use oxobjc_abi::ClassHeader;

use super::save::save_and_call;
use crate::arch::Returns;
use crate::arch::misses::{forwarded, send_missed, super_send_missed};
use crate::dispatch::{Imp, Sel, cache};
use crate::object::small;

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
    ($(#[$meta:meta])* $name:ident, $receiver:literal, $low_byte:literal, $selector:literal, $returns:ident, $nil:ident) => {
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
                "5: jmp {nil}";
                tag_mask = const small::TAG_MASK,
                small_classes = sym small::CLASSES,
                nil = sym $nil,
                cache = const offset_of!(ClassHeader, cache),
                mask_shift = const cache::MASK_SHIFT,
                miss = sym send_missed::<{ Returns::$returns as usize }>,
                save_and_call = sym save_and_call,
            }
        }
    };
}

send!(objc_msgSend, "rdi", "dil", "rsi", InRegisters, return_nil);
send!(objc_msgSend_fpret, "rdi", "dil", "rsi", InRegisters, return_long_double_nil);
send!(objc_msgSend_fp2ret, "rdi", "dil", "rsi", InRegisters, return_complex_long_double_nil);
send!(objc_msgSend_stret, "rsi", "sil", "rdx", InMemory, return_nil);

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

/// Defines a function that lets the Rust function `$chooser` pick the code to run.
macro_rules! chosen_by {
    ($name:ident, $chooser:expr) => {
        assembly! {
            #[unsafe(no_mangle)]
            pub fn $name {
                "lea r11, [rip + {chooser}]", "jmp {save_and_call}";
                chooser = sym $chooser,
                save_and_call = sym save_and_call,
            }
        }
    };
}

chosen_by!(_objc_msgForward, forwarded::<0>);
chosen_by!(_objc_msgForward_stret, forwarded::<1>);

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

assembly! {
    /// `rdi` is the nil receiver, or else the address of a result in memory, which `rax` returns.
    fn return_nil { "mov rax, rdi", "xor edx, edx", "xorps xmm0, xmm0", "xorps xmm1, xmm1", "ret"; }
}

assembly! {
    fn return_long_double_nil { "fldz", "jmp {}"; sym return_nil }
}

assembly! {
    fn return_complex_long_double_nil { "fldz", "jmp {}"; sym return_long_double_nil }
}

pub fn forwarder(returns: Returns) -> Imp {
    Imp::new(match returns {
        Returns::InRegisters => _objc_msgForward as *const (),
        Returns::InMemory => _objc_msgForward_stret as *const (),
    })
}

/// What a message to nil calls, for callers that look up first and call afterwards.
#[inline]
pub fn nil_method(selector: Sel) -> Imp {
    let starts_with =
        |prefix: &[u8]| selector.types().is_some_and(|types| types.starts_with(prefix));
    Imp::new(if starts_with(b"D") {
        return_long_double_nil as *const ()
    } else if starts_with(b"jD") {
        return_complex_long_double_nil as *const ()
    } else {
        return_nil as *const ()
    })
}
