//! Waiting without being woken.

use std::cell::Cell;
use std::time::{Duration, Instant};
use std::{hint, thread};

/// Ever longer pauses between attempts: spins, then yields, then naps. The naps let a thread of any
/// priority finish what the attempts are waiting for.
#[derive(Default)]
pub struct Backoff(crossbeam_utils::Backoff);

impl Backoff {
    const NAP: Duration = Duration::from_micros(20);

    pub fn pause(&self) {
        if cfg!(test) {
            #[cfg(test)]
            loom::thread::yield_now();
        } else if self.0.is_completed() {
            thread::sleep(Self::NAP);
        } else {
            self.0.snooze();
        }
    }
}

pub fn pause(time: Duration) {
    let start = Instant::now();
    while start.elapsed() < time {
        hint::spin_loop();
    }
}

/// Spins before a sleep, for as long as that has been paying. A thread whose spins fail tries ever
/// more rarely, so that waits which are long anyway cost almost nothing extra.
pub struct Spinner {
    /// How many waits go without a spin after the next failure.
    penalty: Cell<u8>,
    to_skip: Cell<u8>,
}

impl Spinner {
    /// About what it costs to sleep and be woken.
    const LIMIT: Duration = Duration::from_micros(20);
    const MOST_SKIPS: u8 = 127;

    pub const fn new() -> Self {
        Self { penalty: Cell::new(0), to_skip: Cell::new(0) }
    }

    /// Makes attempts until one succeeds or the time is up. The gaps grow, since each attempt takes
    /// cache lines from the thread that it is waiting for.
    pub fn spin<T>(&self, mut attempt: impl FnMut() -> Option<T>) -> Option<T> {
        if let Some(left) = self.to_skip.get().checked_sub(1) {
            self.to_skip.set(left);
            return None;
        }
        let start = Instant::now();
        let mut spent = Duration::ZERO;
        while !cfg!(test) && spent < Self::LIMIT {
            pause(spent / 4);
            if let Some(found) = attempt() {
                self.penalty.set(self.penalty.get() / 2);
                return Some(found);
            }
            spent = start.elapsed();
        }
        self.to_skip.set(self.penalty.get());
        self.penalty.set((2 * self.penalty.get() + 1).min(Self::MOST_SKIPS));
        None
    }
}
