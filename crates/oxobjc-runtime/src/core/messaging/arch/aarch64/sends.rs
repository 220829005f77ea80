//! Message sends on AArch64. The parent module argues the order of their loads.
//!
//! A send may change only `x9`-`x17` before it jumps to the method. It jumps through `x17`, which a
//! method's `bti c` accepts. Anything slower than a cache hit goes through [`save_and_call`].
#![allow(unsafe_code)]

use std::mem::offset_of;

use oxobjc_abi::ClassHeader;

use super::save::save_and_call;
use crate::core::messaging::arch::Returns;
use crate::core::messaging::arch::misses::{forwarded, send_missed, super_send_missed};
use crate::core::messaging::{Imp, Sel, cache};
use crate::core::object::small;

/// Lets the Rust function `chooser` pick the code to run.
#[rustfmt::skip]
macro_rules! ask_chooser {
    () => { concat!(
        "adrp x15, {chooser}\n",
        "add x15, x15, :lo12:{chooser}\n",
        "b {save_and_call}\n",
    ) };
}

/// With the class in `x16`, runs `$hit` and jumps to the cached implementation, or else asks `chooser`.
#[rustfmt::skip]
macro_rules! probe {
    ($hit:literal) => { concat!(
        "ldr x10, [x16, {cache}]\n",
        "ldr x9, [x1]\n",                   // the key
        "lsr x11, x10, {mask_shift}\n",     // the mask
        "ubfx x10, x10, 0, {mask_shift}\n", // the buckets
        "lsr x12, x9, 4\n",                 // the index
        "2: and x12, x12, x11\n",
        "add x13, x10, x12, lsl 4\n",
        "ldr x14, [x13], 8\n",
        "eor x15, x14, x9\n",
        "cbnz x15, 3f\n",
        "add x13, x13, x15\n",              // adds zero, but only once the key is loaded
        "ldar x17, [x13]\n",
        $hit, "\n",
        "br x17\n",
        "3: add x12, x12, x12, lsl 2\n",
        "add x12, x12, 1\n",
        "cbnz x14, 2b\n",
        "7:\n",
        ask_chooser!(),
    ) };
}

assembly! {
    #[unsafe(no_mangle)]
    pub fn objc_msgSend {
        "cbz x0, 5f",
        "ands x9, x0, {tag_mask}",
        "b.ne 4f",
        "ldr x16, [x0]",
        "6:",
        probe!(""),
        "4: adrp x10, {small_classes}",
        "add x10, x10, :lo12:{small_classes}",
        "ldr x16, [x10, x9, lsl 3]",
        "cbnz x16, 6b",
        "b 7b",
        "5: b {nil}";
        tag_mask = const small::TAG_MASK,
        small_classes = sym small::CLASSES,
        nil = sym return_nil,
        cache = const offset_of!(ClassHeader, cache),
        mask_shift = const cache::MASK_SHIFT,
        chooser = sym send_missed::<0>,
        save_and_call = sym save_and_call,
    }
}

assembly! {
    /// clang calls it for the GNUstep ABIs, although the arguments are where they always are.
    #[unsafe(no_mangle)]
    pub fn objc_msgSend_stret { "b {}"; sym objc_msgSend }
}

/// A super send's first argument points at the receiver and a class. With `$above`, the search
/// starts at that class's superclass.
macro_rules! super_send {
    ($name:ident, above: $above:literal) => {
        assembly! {
            #[unsafe(no_mangle)]
            pub fn $name {
                "ldr x16, [x0, 8]",
                ".if {above}",
                "ldr x16, [x16, {superclass}]",
                ".endif",
                probe!("ldr x0, [x0]");
                above = const $above as usize,
                superclass = const offset_of!(ClassHeader, superclass),
                cache = const offset_of!(ClassHeader, cache),
                mask_shift = const cache::MASK_SHIFT,
                chooser = sym super_send_missed::<0, $above>,
                save_and_call = sym save_and_call,
            }
        }
    };
}

super_send!(objc_msgSendSuper, above: false);
super_send!(objc_msgSendSuper2, above: true);

assembly! {
    #[unsafe(no_mangle)]
    pub fn _objc_msgForward {
        ask_chooser!();
        chooser = sym forwarded::<0>,
        save_and_call = sym save_and_call,
    }
}

assembly! {
    /// Calls the `Method` passed in the selector's place, even for nil.
    #[unsafe(no_mangle)]
    pub fn method_invoke { "ldar x17, [x1]", "ldr x1, [x1, 8]", "br x17"; }
}

assembly! {
    /// Clears every register that a result can be in. `x0` is the nil receiver.
    pub fn return_nil { "mov x1, 0", ".irp n, 0, 1, 2, 3", "movi v\\n\\().2d, 0", ".endr", "ret"; }
}

pub fn forwarder(_: Returns) -> Imp {
    // SAFETY: it takes the arguments of any method, and passes them on.
    unsafe { Imp::new(_objc_msgForward as *const ()) }
}

/// What a message to nil calls, for callers that look up first and call afterwards.
#[inline]
pub fn nil_method(_: Sel) -> Imp {
    // SAFETY: it ignores its arguments, and zeroes every register of a result.
    unsafe { Imp::new(return_nil as *const ()) }
}
