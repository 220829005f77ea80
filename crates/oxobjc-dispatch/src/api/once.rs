//! `<dispatch/once.h>`.
#![allow(unsafe_code)]

use std::sync::LazyLock;

use super::{Context, required};
use crate::base::atomic::AtomicUsize;
use crate::base::block::Block;
use crate::base::condition::Condition;
use crate::base::job::Function;
use crate::features::once::{once, this_thread};

/// Waiting is rare, so all words share it.
static ENDED: LazyLock<Condition> = LazyLock::new(Condition::default);

#[unsafe(no_mangle)]
extern "C-unwind" fn dispatch_once(word: Option<&AtomicUsize>, block: Option<Block<'_>>) {
    once(required(word), this_thread(), &ENDED, || required(block).call());
}

#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn dispatch_once_f(
    word: Option<&AtomicUsize>,
    context: Context,
    function: Option<Function>,
) {
    // SAFETY: the caller pairs the function with its context.
    once(required(word), this_thread(), &ENDED, || unsafe { context.job(function) }.run());
}
