//! A mutex with a condition variable, built on futexes.
#![allow(unsafe_code)]

use std::cell::{Cell, UnsafeCell};
use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};
use std::sync::atomic::AtomicU8;
use std::sync::atomic::Ordering::{Relaxed, SeqCst};

use super::atomic::AtomicU32;
use super::biased_latch::BiasedLatch;
use super::fork::{self, Forkable};
use super::{Ranked, futex};
use crate::base::thread::with_held_ranks;

/// Whoever has closed the latch holds the lock.
const ORDINARY: u8 = 0;
/// A fork has closed the latch, and will lend the lock to a thread that needs it.
const RESERVED: u8 = 1;
const LENT: u8 = 2;
/// This process is the child of a fork that came while the lock was lent.
const TORN: u8 = 3;

#[repr(C)]
pub struct Lock<T> {
    latch: BiasedLatch,
    /// Odd while a thread is in [`Guard::wait`]. Changed only under the lock.
    signal: AtomicU32,
    /// Changed only by the holder.
    mode: AtomicU8,
    data: UnsafeCell<T>,
}

// SAFETY: only the holder reaches the data.
unsafe impl<T: Send> Sync for Lock<T> {}

pub struct Guard<'a, T: Ranked>(&'a Lock<T>, PhantomData<*mut T>);

impl<T: Ranked> Lock<T> {
    pub const fn new(data: T) -> Self {
        let signal = AtomicU32::new(0);
        let mode = AtomicU8::new(ORDINARY);
        Self { latch: BiasedLatch::new(), signal, mode, data: UnsafeCell::new(data) }
    }

    #[inline]
    pub fn lock(&self) -> Guard<'_, T> {
        if cfg!(debug_assertions) {
            let held = with_held_ranks(Cell::get);
            assert!(held >> T::RANK as u32 == 0, "{:?} was locked out of order", T::RANK);
        }
        self.lock_beside_peer()
    }

    /// Locks without the order check, for a thread that holds a lower-addressed lock of this rank.
    #[inline]
    pub fn lock_beside_peer(&self) -> Guard<'_, T> {
        self.acquire();
        Guard(self, PhantomData)
    }

    #[inline]
    fn acquire(&self) {
        if !self.latch.try_close() {
            self.contend();
        }
        if cfg!(debug_assertions) {
            with_held_ranks(|ranks| ranks.update(|held| held | 1 << T::RANK as u32));
        }
    }

    #[cold]
    #[inline(never)]
    fn contend(&self) {
        let is_with_fork = || self.mode.load(SeqCst) != ORDINARY;
        loop {
            fork::recover_if_child();
            if !is_with_fork() && self.latch.await_and_close_unless(is_with_fork) {
                return;
            }
            fork::begin_loan();
            match self.mode.load(SeqCst) {
                RESERVED => return self.mode.store(LENT, SeqCst),
                TORN => fatal!(
                    "cannot use the runtime: this process was forked while a fork handler was \
                     waiting for another thread, which was then inside the runtime"
                ),
                _ => fork::end_loan(),
            }
        }
    }

    #[inline(always)]
    fn release(&self) {
        if cfg!(debug_assertions) {
            with_held_ranks(|ranks| ranks.update(|held| held & !(1 << T::RANK as u32)));
        }
        if self.mode.load(Relaxed) == LENT { self.give_back() } else { self.latch.open() }
    }

    #[cold]
    #[inline(never)]
    extern "C" fn give_back(&self) {
        self.mode.store(RESERVED, SeqCst);
        fork::end_loan();
    }
}

impl<T: Ranked + Send> Forkable for Lock<T> {
    fn reserve(&self) {
        let is_torn = || self.mode.load(Relaxed) == TORN;
        if self.latch.try_close() || self.latch.await_and_close_unless(is_torn) {
            self.mode.store(RESERVED, SeqCst);
            self.latch.wake_all();
        }
    }

    unsafe fn reopen(&self, child: Option<&fork::Child>) {
        match (self.mode.load(SeqCst), child) {
            (RESERVED, _) => {
                if let Some(child) = child {
                    // SAFETY: the latch is closed, and the caller says that no loan can begin.
                    unsafe { &mut *self.data.get() }.recover_in_child(child);
                }
                self.mode.store(ORDINARY, SeqCst);
                self.latch.open();
            }
            _ => self.mode.store(TORN, SeqCst),
        }
    }
}

impl<'a, T: Ranked> Guard<'a, T> {
    /// Unlocks, and gives back the lock.
    #[inline]
    pub fn unlock(self) -> &'a Lock<T> {
        self.0
    }

    /// Unlocks, sleeps until a [`Guard::notify_all`] or for no reason, and locks again.
    #[cold]
    pub fn wait(&mut self) {
        let seen = self.0.signal.fetch_or(1, Relaxed) | 1;
        self.0.release();
        futex::wait(&self.0.signal, seen);
        self.0.acquire();
    }

    #[inline]
    pub fn notify_all(&self) {
        let signal = self.0.signal.load(Relaxed);
        if signal & 1 == 1 {
            self.0.signal.store(signal.wrapping_add(1), Relaxed);
            futex::wake(&self.0.signal, futex::EVERYONE);
        }
    }
}

impl<T: Ranked> Deref for Guard<'_, T> {
    type Target = T;

    fn deref(&self) -> &T {
        // SAFETY: the guard holds the lock.
        unsafe { &*self.0.data.get() }
    }
}

impl<T: Ranked> DerefMut for Guard<'_, T> {
    fn deref_mut(&mut self) -> &mut T {
        // SAFETY: the guard holds the lock.
        unsafe { &mut *self.0.data.get() }
    }
}

impl<T: Ranked> Drop for Guard<'_, T> {
    #[inline(always)]
    fn drop(&mut self) {
        self.0.release();
    }
}
