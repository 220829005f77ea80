//! Sleeping on a word, and waking those that do.
#![allow(unsafe_code)]

use std::ptr;
use std::sync::atomic::AtomicU32;

/// How often to look at a word before sleeping on it.
pub const SPINS: u32 = 100;

const NAP: libc::timespec = libc::timespec { tv_sec: 0, tv_nsec: 2_000_000 };

/// Sleeps, if the word holds `expected`, until it is woken or a signal comes.
pub fn wait(word: &AtomicU32, expected: u32) {
    futex(word, libc::FUTEX_WAIT, expected, ptr::null());
}

/// Like [`wait`], for a short time at most.
pub fn nap(word: &AtomicU32, expected: u32) {
    futex(word, libc::FUTEX_WAIT, expected, &NAP);
}

#[cold]
pub fn wake_all(word: &AtomicU32) {
    futex(word, libc::FUTEX_WAKE, i32::MAX as u32, ptr::null());
}

fn futex(word: &AtomicU32, operation: i32, value: u32, timeout: *const libc::timespec) {
    // SAFETY: the word is live, and the timeout is null or a constant. `errno` is put back because
    // a message send must not change it.
    unsafe {
        let errno = *libc::__errno_location();
        libc::syscall(libc::SYS_futex, word, operation | libc::FUTEX_PRIVATE_FLAG, value, timeout);
        *libc::__errno_location() = errno;
    }
}
