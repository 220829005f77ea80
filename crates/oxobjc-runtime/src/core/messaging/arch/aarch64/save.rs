//! Keeps a send's arguments safe while Rust runs.
//!
//! They are saved as GCC's `__builtin_apply_args` lays them out: the address of the stack arguments,
//! `x8`, `x0`-`x7` and `q0`-`q7`. Above them is the frame record.
#![allow(unsafe_code)]

use crate::core::messaging::arch::Returns;
use crate::core::messaging::{Imp, Sel, forward};

/// Moves the argument registers to or from the frame, with `stp` or `ldp`. `x9` is the first word.
#[rustfmt::skip]
macro_rules! move_arguments {
    ($pair:literal) => { concat!(
        $pair, " x9, x8, [sp]\n",
        $pair, " x0, x1, [sp, 16]\n",
        $pair, " x2, x3, [sp, 32]\n",
        $pair, " x4, x5, [sp, 48]\n",
        $pair, " x6, x7, [sp, 64]\n",
        $pair, " q0, q1, [sp, 80]\n",
        $pair, " q2, q3, [sp, 112]\n",
        $pair, " q4, q5, [sp, 144]\n",
        $pair, " q6, q7, [sp, 176]\n",
    ) };
}

#[rustfmt::skip]
macro_rules! enter {
    () => { concat!(
        "mov x9, sp\n",
        open_frame!(),
        "sub sp, sp, 208\n",
        move_arguments!("stp"),
    ) };
}

assembly! {
    /// Saves the argument registers, calls the Rust function in `x15`, restores them and jumps to
    /// what it returned. A linker's veneer may change `x16` and `x17` on the way here.
    pub fn save_and_call {
        enter!(),
        "add x0, sp, 16",
        "blr x15",
        "mov x17, x0",
        move_arguments!("ldp"),
        close_frame!(),
        "br x17";
    }
}

assembly! {
    /// Takes any message. It saves the arguments where `__builtin_apply` can find them, and returns
    /// the result that [`forward::to_method`] points at, as `__builtin_return` would.
    fn apply {
        enter!(),
        "mov x2, sp",
        "bl {}",
        "cbz x0, 2f",
        "ldp q0, q1, [x0, 16]",
        "ldp q2, q3, [x0, 48]",
        "ldp x0, x1, [x0]",
        "b 3f",
        "2: bl {}",
        "3:",
        close_frame!(),
        "ret";
        sym forward::to_method,
        sym super::sends::return_nil,
    }
}

/// The code that hands a message to `-forward::`.
pub fn apply_forwarder(_: Sel, _: Returns) -> Imp {
    // SAFETY: it saves the arguments of any method.
    unsafe { Imp::new(apply as *const ()) }
}
