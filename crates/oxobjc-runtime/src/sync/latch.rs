//! A word that threads can wait on, and that opens without an atomic instruction.
//!
//! Critical sections here are a few nanoseconds long, so an atomic exchange at their end would double
//! their cost. Opening is a plain store and then a look for sleepers. The processor may reorder
//! those two and miss a thread that is just going to sleep, so sleepers also wake on a timer.

use std::num::NonZeroU32;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release, SeqCst};
use std::time::Duration;

use super::atomic::AtomicU32;
use super::futex;

const OPEN: u32 = 0;

/// A wake can be missed only as a nap starts, so each nap that runs out is followed by a longer one.
const FIRST_NAP: Duration = Duration::from_millis(2);
const LONGEST_NAP: Duration = Duration::from_millis(256);

/// Tells one closing of a latch from the next.
pub type Ticket = NonZeroU32;

#[repr(C)]
pub struct Latch {
    word: AtomicU32,
    sleepers: AtomicU32,
}

impl Latch {
    pub const fn new() -> Self {
        Self { word: AtomicU32::new(OPEN), sleepers: AtomicU32::new(0) }
    }

    /// What it was closed with, unless it is open.
    #[inline(always)]
    pub fn ticket(&self) -> Option<Ticket> {
        Ticket::new(self.word.load(Acquire))
    }

    /// Waits until it is open, and closes it. Every thread must then close it in this way.
    #[inline(always)]
    pub fn await_and_close(&self) {
        if self.word.swap(1, Acquire) != OPEN {
            self.contend();
        }
    }

    #[cold]
    fn contend(&self) {
        loop {
            self.await_end_of(Ticket::MIN);
            if self.word.swap(1, Acquire) == OPEN {
                return;
            }
        }
    }

    /// Closes an open latch that no other thread can be closing.
    #[inline(always)]
    pub fn close(&self, ticket: Ticket) {
        self.word.store(ticket.get(), Relaxed);
    }

    /// Returns once the latch has been seen without this ticket.
    #[cold]
    pub fn await_end_of(&self, ticket: Ticket) {
        let mut nap = FIRST_NAP;
        loop {
            for _ in 0..futex::SPINS {
                if self.word.load(Relaxed) != ticket.get() {
                    return;
                }
                std::hint::spin_loop();
            }
            // The opener resets this, so that it makes one system call for each nap at most.
            self.sleepers.store(1, SeqCst);
            let ran_out = futex::nap(&self.word, ticket.get(), nap);
            nap = if ran_out { LONGEST_NAP.min(nap * 2) } else { FIRST_NAP };
        }
    }

    #[inline(always)]
    pub fn open(&self) {
        self.word.store(OPEN, Release);
        if self.sleepers.load(Relaxed) != 0 {
            self.wake_sleepers();
        }
    }

    #[cold]
    fn wake_sleepers(&self) {
        self.sleepers.store(0, Relaxed);
        futex::wake_all(&self.word);
    }
}
