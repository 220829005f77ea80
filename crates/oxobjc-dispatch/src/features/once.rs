//! Doing something once.
//!
//! The program's word is zero, or names the thread that is doing it, or says that it is done.

use std::ptr;

use crate::base::Finally;
use crate::base::atomic::AtomicUsize;
use crate::base::atomic::Ordering::{Acquire, Relaxed, Release};
use crate::base::clock::Deadline;
use crate::base::condition::Condition;
use crate::core::wait;

/// `<dispatch/once.h>` tests for it inline.
const DONE: usize = !0;

pub fn this_thread() -> usize {
    thread_local!(static MARK: u8 = const { 0 });
    MARK.with(|mark| ptr::from_ref(mark).addr())
}

/// `ended` is where all the callers wait. If `body` throws, the next caller tries again.
pub fn once(word: &AtomicUsize, thread: usize, ended: &Condition, body: impl FnOnce()) {
    while let Err(state) = word.compare_exchange(0, thread, Acquire, Acquire) {
        match state {
            DONE => return,
            _ if state == thread => fatal!("dispatch_once was called again from its own block"),
            _ => wait::until(ended, Deadline::Never, || word.load(Relaxed) != state),
        };
    }
    let outcome = std::cell::Cell::new(0);
    let _publish = Finally(|| {
        word.store(outcome.get(), Release);
        ended.wake_all();
    });
    body();
    outcome.set(DONE);
}
