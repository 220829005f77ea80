//! A word that threads can wait on, and that opens without an atomic instruction.
//!
//! Critical sections here are a few nanoseconds long, so an atomic exchange at their end would double
//! their cost. Opening is a plain store and then a look at a flag that sleepers raise. The processor
//! may reorder those two and miss a flag that is just being raised, so whoever raises it also wakes
//! on a timer. Those who find it raised already can sleep for good.
//!
//! An opener lowers the flag and wakes one sleeper, who raises it again for the rest. Threads sleep
//! on the flag, not on the word, so that none goes to sleep after the flag has been lowered.

use std::num::NonZeroU32;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release, SeqCst};
use std::time::Duration;

use super::atomic::AtomicU32;
use super::futex;

const OPEN: u32 = 0;
const LOWERED: u32 = 0;
const RAISED: u32 = 1;

/// A wake can be missed only as a nap starts, so each nap that runs out is followed by a longer one.
const FIRST_NAP: Duration = Duration::from_millis(2);
const LONGEST_NAP: Duration = Duration::from_millis(256);

/// Tells one closing of a latch from the next.
pub type Ticket = NonZeroU32;

/// Says whether it came true within a short while.
pub fn spin_until(mut is_done: impl FnMut() -> bool) -> bool {
    (0..futex::SPINS).any(|round| {
        futex::pause(round);
        is_done()
    })
}

#[repr(C)]
pub struct Latch {
    word: AtomicU32,
    sleepers: AtomicU32,
}

impl Latch {
    pub const fn new() -> Self {
        Self { word: AtomicU32::new(OPEN), sleepers: AtomicU32::new(LOWERED) }
    }

    /// Says whether it has seen the latch without this ticket, within a short while.
    fn spin_past(&self, ticket: Ticket) -> bool {
        spin_until(|| self.word.load(Relaxed) != ticket.get())
    }

    /// Sleeps on the raised flag for this long at most, and returns how long the next nap should be.
    fn nap(&self, ticket: Ticket, length: Duration) -> Duration {
        let ran_out = futex::nap((&self.sleepers, RAISED), (&self.word, ticket.get()), length);
        if ran_out { LONGEST_NAP.min(length * 2) } else { FIRST_NAP }
    }

    #[cold]
    #[inline(never)]
    extern "C" fn wake(&self, count: u32) {
        self.sleepers.store(LOWERED, Relaxed);
        futex::wake(&self.sleepers, count);
    }

    #[inline(always)]
    fn open_and_wake(&self, count: u32) {
        self.word.store(OPEN, Release);
        self.wake_if_raised(count);
    }

    #[inline(always)]
    fn wake_if_raised(&self, count: u32) {
        if self.sleepers.load(Relaxed) == RAISED {
            self.wake(count);
        }
    }

    /// Like opening, for one who leaves the latch closed but has given its waiters a reason to give up.
    #[inline(always)]
    pub fn wake_one(&self) {
        self.wake_if_raised(1);
    }

    /// Has every sleeper look again at its reason for waiting.
    pub fn wake_all(&self) {
        if self.sleepers.load(SeqCst) == RAISED {
            self.wake(futex::EVERYONE);
        }
    }
}

/// A latch as a mutex, which threads race to close.
impl Latch {
    #[inline(always)]
    pub fn try_close(&self) -> bool {
        self.word.swap(Ticket::MIN.get(), Acquire) == OPEN
    }

    pub fn await_and_close(&self) {
        if !self.try_close() {
            self.await_and_close_unless(|| false);
        }
    }

    /// Says whether it closed the latch. Whoever makes `gives_up` true must call [`Self::wake_all`].
    #[cold]
    pub fn await_and_close_unless(&self, gives_up: impl Fn() -> bool) -> bool {
        let (mut nap, mut has_raised) = (None, false);
        while !spin_until(|| self.word.load(Relaxed) == OPEN && self.try_close()) {
            has_raised = true;
            if self.sleepers.swap(RAISED, SeqCst) == LOWERED {
                nap = Some(FIRST_NAP);
            }
            if gives_up() {
                // Others may be relying on this thread's timer.
                self.wake_all();
                return false;
            }
            match nap {
                Some(length) => nap = Some(self.nap(Ticket::MIN, length)),
                None if self.word.load(SeqCst) == OPEN => {}
                None => futex::wait(&self.sleepers, RAISED),
            }
        }
        if has_raised {
            // It may have been woken in place of others.
            self.sleepers.store(RAISED, Relaxed);
        }
        true
    }

    #[inline(always)]
    pub fn open(&self) {
        self.open_and_wake(1);
    }
}

/// A latch that is closed under some other lock, and that threads only watch.
impl Latch {
    /// What it was closed with, unless it is open.
    #[inline(always)]
    pub fn ticket(&self) -> Option<Ticket> {
        Ticket::new(self.word.load(Acquire))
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
        while !self.spin_past(ticket) {
            self.sleepers.store(RAISED, SeqCst);
            nap = self.nap(ticket, nap);
        }
    }

    #[inline(always)]
    pub fn open_to_watchers(&self) {
        self.open_and_wake(futex::EVERYONE);
    }
}
