//! Sleeping on a word, and waking those that do.
#![allow(unsafe_code)]

use std::ptr;
use std::sync::atomic::{AtomicU32, Ordering::SeqCst};
use std::time::Duration;

use crate::base::errno::keeping_errno;

/// How often to look at a word before sleeping on it, with a [`pause`] before each look.
pub const SPINS: u32 = 6;
/// A count for [`wake`].
pub const EVERYONE: u32 = i32::MAX as u32;

/// Waits twice as long in each round. A thread that looked more often would keep taking the cache line
/// from the one that it is waiting for.
pub fn pause(round: u32) {
    (0..4 << round).for_each(|_| std::hint::spin_loop());
}

/// Sleeps, if the word holds `expected`, until it is woken or a signal comes.
pub fn wait(word: &AtomicU32, expected: u32) {
    futex(word, libc::FUTEX_WAIT, expected, ptr::null());
}

/// Like [`wait`] on the first word, with a time limit, and only if the second holds its value too.
/// Says whether the limit ran out.
pub fn nap(sleep_on: (&AtomicU32, u32), watched: (&AtomicU32, u32), limit: Duration) -> bool {
    let (tv_sec, tv_nsec) = (limit.as_secs() as _, limit.subsec_nanos().into());
    let timeout = libc::timespec { tv_sec, tv_nsec };
    watched.0.load(SeqCst) == watched.1
        && futex(sleep_on.0, libc::FUTEX_WAIT, sleep_on.1, &timeout) == libc::ETIMEDOUT
}

#[cold]
pub fn wake(word: &AtomicU32, count: u32) {
    futex(word, libc::FUTEX_WAKE, count, ptr::null());
}

/// Returns the error, or 0.
fn futex(word: &AtomicU32, operation: i32, value: u32, timeout: *const libc::timespec) -> i32 {
    let operation = operation | libc::FUTEX_PRIVATE_FLAG;
    // SAFETY: the word is live, and so is the timeout unless it is null.
    keeping_errno(|| unsafe { libc::syscall(libc::SYS_futex, word, operation, value, timeout) })
}
