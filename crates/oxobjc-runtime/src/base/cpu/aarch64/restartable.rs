//! Restartable sequences, as the kernel's `rseq` defines them.
#![allow(unsafe_code)]

use std::arch::asm;

/// Runs the code as a sequence whose last instruction commits it, and returns false from the function
/// if it goes back to `2` or is interrupted. It starts with the permit's token in `{token}`.
///
/// The way out lies inside the function, where a signal's handler can unwind from it.
macro_rules! sequence {
    ($permit:expr, $($code:literal),* ; $($operands:tt)*) => {
        asm!(
            "cbnz {permit}, 6f",
            "b {refused}",
            ".inst 0xd428bc00", // the signature that glibc registers
            "2: b {refused}",
            "6: lsl {token}, {permit}, 1",
            "ldr {word}, [{token}, 8]",
            "adrp {scratch}, 5f",
            "add {scratch}, {scratch}, :lo12:5f",
            "str {scratch}, [{word}]",
            "3: ldr {token}, [{token}]",
            $($code,)*
            "4:",
            ".pushsection .data.rel.ro.oxobjc_sequences, \"aw\"",
            ".balign 32",
            "5: .quad 0, 3b, 4b - 3b, 2b",
            ".popsection",
            $($operands)*
            permit = in(reg) $permit,
            token = out(reg) _,
            word = out(reg) _,
            scratch = out(reg) _,
            refused = label {
                crate::base::control::unlikely();
                return false;
            },
            options(nostack),
        )
    };
}

/// The body of `base::sync::permit::add_if`.
///
/// # Safety
/// `permit` is null, or is an address rotated right with its top bit set. At that address are a token
/// and the address of this thread's `rseq_cs`. `word` is aligned and writable.
#[inline(always)]
pub unsafe fn add_if<const LEAST: usize, const MASK: isize, const AMOUNT: isize>(
    permit: *const (),
    word: *mut usize,
) -> bool {
    // SAFETY: it writes only the word and `rseq_cs`, which gets a descriptor that is never unmapped.
    unsafe {
        sequence!(
            permit,
            "ldr {word}, [{address}]",
            "sub {scratch}, {word}, {least}",
            "eor {scratch}, {scratch}, {token}",
            "tst {scratch}, {mask}",
            "b.ne 2b",
            "add {word}, {word}, {amount}",
            "stlr {word}, [{address}]";
            address = in(reg) word,
            mask = in(reg) MASK,
            least = const LEAST,
            amount = const AMOUNT,
        );
    }
    true
}

/// The body of `base::sync::permit::add_if_held`.
///
/// # Safety
/// As for that function, and `permit` is as for [`add_if`].
#[inline(always)]
pub unsafe fn add_if_held<const MASK: isize, const AMOUNT: isize, const STATE: usize>(
    permit: *const (),
    variable: *const *mut u8,
    value: *mut u8,
) -> bool {
    // SAFETY: it reads through `value` only after the tests that the contract asks for.
    unsafe {
        sequence!(
            permit,
            "tbz {token}, 63, 2b",
            "ldar {scratch}, [{variable}]",
            "cmp {scratch}, {value}",
            "b.ne 2b",
            "ldr {word}, [{value}, -8]",
            "eor {scratch}, {word}, {token}",
            "tst {scratch}, {mask}",
            "b.ne 2b",
            "ldr {token}, [{value}]",
            "dmb ishld",
            "ldr {scratch}, [{variable}]",
            "cmp {scratch}, {value}",
            "b.ne 2b",
            "ldr {scratch}, [{token}, {state}]",
            "tbz {scratch}, 0, 2b",
            "add {word}, {word}, {amount}",
            "str {word}, [{value}, -8]";
            variable = in(reg) variable,
            value = in(reg) value,
            mask = in(reg) MASK,
            amount = const AMOUNT,
            state = const STATE,
        );
    }
    true
}

/// The body of `base::sync::permit::replace_after_if`.
///
/// # Safety
/// `permit` is as for [`add_if`]. `address` is aligned and writable, and the word before it is readable.
#[inline(always)]
pub unsafe fn replace_after_if<const MASK: isize>(
    permit: *const (),
    address: *mut usize,
    old: usize,
    new: usize,
) -> bool {
    // SAFETY: it writes only that word and `rseq_cs`, which gets a descriptor that is never unmapped.
    unsafe {
        sequence!(
            permit,
            "ldr {word}, [{address}, -8]",
            "eor {scratch}, {word}, {token}",
            "tst {scratch}, {mask}",
            "b.ne 2b",
            "ldr {word}, [{address}]",
            "cmp {word}, {old}",
            "b.ne 2b",
            "stlr {new}, [{address}]";
            mask = in(reg) MASK,
            address = in(reg) address,
            old = in(reg) old,
            new = in(reg) new,
        );
    }
    true
}
