//! Sleeping on a word, and waking those that do.

use std::num::NonZero;
use std::sync::atomic::AtomicU32;

use rustix::io::Errno;
use rustix::thread::futex::{self, Flags};

use super::clock::{self, Clock, Deadline};

/// Sleeps if the word holds `expected`. False if the deadline came first.
pub fn wait(word: &AtomicU32, expected: u32, deadline: Deadline) -> bool {
    let (flags, time) = match deadline {
        Deadline::At(Clock::Wall, time) => (Flags::PRIVATE | Flags::CLOCK_REALTIME, Some(time)),
        Deadline::At(Clock::Uptime, time) => (Flags::PRIVATE, Some(time)),
        Deadline::Never => (Flags::PRIVATE, None),
    };
    let time = time.map(clock::timespec);
    futex::wait_bitset(word, flags, expected, time.as_ref(), NonZero::<u32>::MAX)
        != Err(Errno::TIMEDOUT)
}

pub fn wake(word: &AtomicU32, count: u32) {
    let _ = futex::wake(word, Flags::PRIVATE, count);
}
