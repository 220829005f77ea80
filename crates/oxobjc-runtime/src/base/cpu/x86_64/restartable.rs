//! Restartable sequences, as the kernel's `rseq` defines them.
#![allow(unsafe_code)]

use std::arch::asm;

/// Runs the code as a sequence whose last instruction commits it, and returns false from the function
/// if it goes to `{refused}` or is interrupted. The permit is at `{half} + {half}`.
///
/// It starts only if there is a permit and `$gate` has its top bit, which is one test. That is also the
/// way out of an interrupted sequence, as by then it fails. So the way out lies inside the function,
/// where a signal's handler can unwind from it.
macro_rules! sequence {
    ($permit:expr, $gate:literal, $($code:literal),* ; $($operands:tt)*) => {
        asm!(
            concat!("mov {gate}, ", $gate),
            ".byte 0x0f, 0x1f, 0x05", // a `nop` whose operand is the signature that glibc registers
            ".long 0x53053053",
            "2: test {gate}, {half}",
            "jns {refused}",
            "xor {gate:e}, {gate:e}",
            "mov {other}, [{half} + {half} + 8]",
            "lea {scratch}, [rip + 5f]",
            "mov [{other}], {scratch}",
            "3:",
            $($code,)*
            "4:",
            ".pushsection .data.rel.ro.oxobjc_sequences, \"aw\"",
            ".balign 32",
            "5: .quad 0, 3b, 4b - 3b, 2b",
            ".popsection",
            $($operands)*
            half = in(reg) $permit,
            gate = out(reg) _,
            other = out(reg) _,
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
            "[{after} - 8]",
            "mov {scratch}, [{after} - 8]",
            ".if {least}",
            "sub {scratch}, {least}",
            ".endif",
            "xor {scratch}, [{half} + {half}]",
            "test {scratch}, {mask}",
            "jnz {refused}",
            "add qword ptr [{after} - 8], {amount}";
            after = in(reg) word.add(1),
            least = const LEAST,
            mask = const MASK,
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
            "{half}",
            "mov {scratch}, [{half} + {half}]",
            "test {scratch}, {scratch}",
            "jns {refused}",
            "cmp [{variable}], {value}",
            "jne {refused}",
            "xor {scratch}, [{value} - 8]",
            "test {scratch}, {mask}",
            "jnz {refused}",
            "mov {other}, [{value}]",
            "cmp [{variable}], {value}",
            "jne {refused}",
            "test byte ptr [{other} + {state}], 1",
            "jz {refused}",
            "add qword ptr [{value} - 8], {amount}";
            variable = in(reg) variable,
            value = in(reg) value,
            mask = const MASK,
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
            "[{address} - 8]",
            "mov {scratch}, [{address} - 8]",
            "xor {scratch}, [{half} + {half}]",
            "test {scratch}, {mask}",
            "jnz {refused}",
            "cmp [{address}], {old}",
            "jne {refused}",
            "mov [{address}], {new}";
            mask = const MASK,
            address = in(reg) address,
            old = in(reg) old,
            new = in(reg) new,
        );
    }
    true
}
