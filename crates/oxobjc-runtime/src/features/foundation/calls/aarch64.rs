//! Moving a [`Call`] to and from the registers of AArch64.
#![allow(unsafe_code)]

use super::call::{Call, received};
use super::call::{INTEGERS, RESULT, RESULT_ADDRESS, STACK};
use crate::core::messaging::Imp;
use crate::core::messaging::arch::Returns;

/// Moves eight vector and eight integer registers to or from the `Registers` at `x9`.
#[rustfmt::skip]
macro_rules! move_registers {
    ($pair:literal) => { concat!(
        $pair, " q0, q1, [x9]\n",
        $pair, " q2, q3, [x9, 32]\n",
        $pair, " q4, q5, [x9, 64]\n",
        $pair, " q6, q7, [x9, 96]\n",
        $pair, " x0, x1, [x9, {integers}]\n",
        $pair, " x2, x3, [x9, {integers} + 16]\n",
        $pair, " x4, x5, [x9, {integers} + 32]\n",
        $pair, " x6, x7, [x9, {integers} + 48]\n",
    ) };
}

assembly! {
    fn receive {
        open_frame!(),
        "sub sp, sp, {frame}",
        "mov x9, sp",
        move_registers!("stp"),
        "str x8, [sp, {result_address}]",
        "add x9, x29, 16",
        "str x9, [sp, {stack}]",
        "mov x0, sp",
        "mov x1, 0",
        "bl {received}",
        "add x9, sp, {result}",
        move_registers!("ldp"),
        close_frame!(),
        "ret";
        frame = const size_of::<Call>(),
        integers = const INTEGERS,
        result_address = const RESULT_ADDRESS,
        stack = const STACK,
        result = const RESULT,
        received = sym received,
    }
}

/// Code that takes any message, and hands it to [`received`].
pub fn receiver(_: Returns) -> Imp {
    // SAFETY: it can be called as any method.
    unsafe { Imp::new(receive as *const ()) }
}

assembly! {
    /// Takes a [`Call`], a function and the size of the stack arguments.
    pub fn perform {
        open_frame!(),
        "str x0, [sp, -16]!",
        "mov x9, x0",
        "mov x17, x1",
        "ldr x10, [x9, {stack}]",
        "2: subs x2, x2, 16",
        "b.lo 3f",
        "ldr q0, [x10, x2]",
        "str q0, [sp, -16]!",
        "b 2b",
        "3:",
        move_registers!("ldp"),
        "ldr x8, [x9, {result_address}]",
        "blr x17",
        "ldr x9, [x29, -16]",
        "add x9, x9, {result}",
        move_registers!("stp"),
        close_frame!(),
        "ret";
        integers = const INTEGERS,
        result_address = const RESULT_ADDRESS,
        stack = const STACK,
        result = const RESULT,
    }
}
