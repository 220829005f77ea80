//! A mutex with a condition variable, built on futexes.
//!
//! Critical sections here are a few nanoseconds long, so an atomic exchange on unlock would double
//! their cost. Unlocking is a plain store and then a look for sleepers. The processor may reorder
//! those two and miss a thread that is just going to sleep, so sleepers also wake on a timer.
#![allow(unsafe_code)]

use std::cell::UnsafeCell;
use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release, SeqCst};

use super::atomic::AtomicU32;
use super::{Ranked, futex};
use crate::thread::Thread;

#[repr(C)]
pub struct Lock<T> {
    locked: AtomicU32,
    sleepers: AtomicU32,
    /// Odd while a thread is in [`Guard::wait`]. Changed only under the lock.
    signal: AtomicU32,
    data: UnsafeCell<T>,
}

// SAFETY: only the holder reaches the data.
unsafe impl<T: Send> Sync for Lock<T> {}

pub struct Guard<'a, T: Ranked>(&'a Lock<T>, PhantomData<*mut T>);

impl<T: Ranked> Lock<T> {
    pub const fn new(data: T) -> Self {
        Self {
            locked: AtomicU32::new(0),
            sleepers: AtomicU32::new(0),
            signal: AtomicU32::new(0),
            data: UnsafeCell::new(data),
        }
    }

    #[inline]
    pub fn lock(&self) -> Guard<'_, T> {
        if cfg!(debug_assertions) {
            let held = Thread::current().held_ranks.get();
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
        if self.locked.swap(1, Acquire) != 0 {
            self.acquire_contended();
        }
        if cfg!(debug_assertions) {
            Thread::current().held_ranks.update(|held| held | 1 << T::RANK as u32);
        }
    }

    #[cold]
    fn acquire_contended(&self) {
        loop {
            for _ in 0..futex::SPINS {
                if self.locked.load(Relaxed) == 0 && self.locked.swap(1, Acquire) == 0 {
                    return;
                }
                std::hint::spin_loop();
            }
            // The unlocker resets this, so that it makes one system call for each nap at most.
            self.sleepers.store(1, SeqCst);
            futex::nap(&self.locked, 1);
        }
    }

    #[inline]
    fn release(&self) {
        if cfg!(debug_assertions) {
            Thread::current().held_ranks.update(|held| held & !(1 << T::RANK as u32));
        }
        self.locked.store(0, Release);
        if self.sleepers.load(Relaxed) != 0 {
            self.wake_sleepers();
        }
    }

    #[cold]
    fn wake_sleepers(&self) {
        self.sleepers.store(0, Relaxed);
        futex::wake_all(&self.locked);
    }

    /// The guard of a lock that this thread took earlier, forgetting the guard.
    ///
    /// # Safety
    /// The thread holds the lock and has no guard for it.
    pub(super) unsafe fn resume(&self) -> Guard<'_, T> {
        Guard(self, PhantomData)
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
            futex::wake_all(&self.0.signal);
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
    #[inline]
    fn drop(&mut self) {
        self.0.release();
    }
}
