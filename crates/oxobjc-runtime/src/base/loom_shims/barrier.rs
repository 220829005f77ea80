//! Restartable sequences and the barrier that makes them fail.
//!
//! A sequence's loads and its store are separate steps, which other threads can come between.

use std::cell::Cell;
use std::sync::atomic::Ordering::{Relaxed, Release};

use loom::sync::Mutex;

use super::atomic::AtomicUsize;

/// What a model's kernel does when it is asked for the barrier.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kernel {
    Absent,
    Working,
    Refusing,
    /// A planted fault: it says that it has interrupted the others, and has not.
    Lying,
}

thread_local! {
    /// All of a model's threads run on one real thread.
    pub static KERNEL: Cell<Kernel> = const { Cell::new(Kernel::Absent) };
}

loom::lazy_static! {
    static ref INTERRUPTIONS: Mutex<usize> = Mutex::new(0);
}

pub fn register() -> bool {
    KERNEL.get() != Kernel::Absent
}

pub fn interrupt_all() -> bool {
    if KERNEL.get() == Kernel::Working {
        interrupt_all_slowly();
    }
    KERNEL.get() != Kernel::Refusing
}

pub fn interrupt_all_slowly() {
    *INTERRUPTIONS.lock().unwrap() += 1;
}

pub fn in_sequence(word: &AtomicUsize, change: impl FnOnce(usize) -> Option<usize>) -> bool {
    let before = *INTERRUPTIONS.lock().unwrap();
    let Some(new) = change(word.load(Relaxed)) else { return false };
    let now = INTERRUPTIONS.lock().unwrap();
    if *now == before {
        word.store(new, Release);
    }
    *now == before
}
