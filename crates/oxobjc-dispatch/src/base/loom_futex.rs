//! The kernel's futexes, for loom's threads. A wake that never comes shows as a deadlock.

use std::cell::RefCell;
use std::ptr;

use loom::thread::{self, Thread};

use crate::base::atomic::AtomicU32;
use crate::base::atomic::Ordering::Relaxed;
use crate::base::clock::Deadline;

thread_local! {
    static SLEEPERS: RefCell<Vec<(*const AtomicU32, Thread)>> = const { RefCell::new(Vec::new()) };
}

/// Any deadline comes as soon as the thread would sleep.
pub fn wait(word: &AtomicU32, expected: u32, deadline: Deadline) -> bool {
    // The kernel sees the newest value, as only a read-modify-write does here.
    if word.fetch_add(0, Relaxed) != expected {
        return true;
    }
    if deadline == Deadline::Never {
        SLEEPERS.with_borrow_mut(|sleepers| sleepers.push((word, thread::current())));
        thread::park();
    }
    deadline == Deadline::Never
}

pub fn wake(word: &AtomicU32, count: u32) {
    let woken: Vec<_> = SLEEPERS.with_borrow_mut(|all| {
        all.extract_if(.., |(address, _)| ptr::eq(*address, word)).take(count as usize).collect()
    });
    woken.iter().for_each(|(_, thread)| thread.unpark());
}
