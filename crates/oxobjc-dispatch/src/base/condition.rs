//! Sleeping until something is true of other atomics.
//!
//! A sleeper announces itself and then looks. A waker changes what it looks at, and then looks for
//! sleepers. There is a full fence between the steps of each, so one of them sees the other.

use super::atomic::Ordering::{Acquire, Relaxed, Release, SeqCst};
use super::atomic::{AtomicBool, AtomicU32, fence};
use super::clock::Deadline;
use super::futex;

#[derive(Default)]
pub struct Condition {
    /// Changes with each wake, so that one between a look and the sleep is not lost.
    wakes: AtomicU32,
    sleepers: AtomicU32,
}

impl Condition {
    /// Sleeps until `attempt` succeeds. False if the deadline came first.
    pub fn sleep_until(&self, deadline: Deadline, mut attempt: impl FnMut() -> bool) -> bool {
        self.sleepers.fetch_add(1, Relaxed);
        fence(SeqCst);
        let succeeded = loop {
            let wakes = self.wakes.load(Acquire);
            if attempt() {
                break true;
            }
            if !futex::wait(&self.wakes, wakes, deadline) {
                break attempt();
            }
        };
        self.sleepers.fetch_sub(1, Relaxed);
        succeeded
    }

    pub fn wake_one(&self) {
        self.wake(1);
    }

    pub fn wake_all(&self) {
        self.wake(i32::MAX.cast_unsigned());
    }

    #[inline]
    fn wake(&self, count: u32) {
        fence(SeqCst);
        if self.sleepers.load(Relaxed) > 0 {
            self.wakes.fetch_add(1, Release);
            futex::wake(&self.wakes, count);
        }
    }
}

/// Tells one thread to go on. A ring before the wait is kept, and several count as one.
#[derive(Default)]
pub struct Bell {
    has_rung: AtomicBool,
    pub condition: Condition,
}

impl Bell {
    pub fn ring(&self) {
        self.has_rung.store(true, Release);
        self.condition.wake_one();
    }

    /// Takes a ring, if there has been one.
    pub fn answer(&self) -> bool {
        self.has_rung.load(Relaxed) && self.has_rung.swap(false, Acquire)
    }

    /// False if the deadline came first.
    pub fn sleep(&self, deadline: Deadline) -> bool {
        self.condition.sleep_until(deadline, || self.answer())
    }
}
