//! A mutex with a condition variable, built on futexes.
#![allow(unsafe_code)]

use std::cell::UnsafeCell;
use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};
use std::sync::atomic::Ordering::Relaxed;

use super::atomic::AtomicU32;
use super::{Latch, Ranked, futex};
use crate::thread::Thread;

#[repr(C)]
pub struct Lock<T> {
    latch: Latch,
    /// Odd while a thread is in [`Guard::wait`]. Changed only under the lock.
    signal: AtomicU32,
    data: UnsafeCell<T>,
}

// SAFETY: only the holder reaches the data.
unsafe impl<T: Send> Sync for Lock<T> {}

pub struct Guard<'a, T: Ranked>(&'a Lock<T>, PhantomData<*mut T>);

impl<T: Ranked> Lock<T> {
    pub const fn new(data: T) -> Self {
        Self { latch: Latch::new(), signal: AtomicU32::new(0), data: UnsafeCell::new(data) }
    }

    #[inline]
    pub fn lock(&self) -> Guard<'_, T> {
        if cfg!(debug_assertions) {
            let held = Thread::with(|thread| thread.held_ranks.get());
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
        self.latch.await_and_close();
        if cfg!(debug_assertions) {
            Thread::with(|thread| thread.held_ranks.update(|held| held | 1 << T::RANK as u32));
        }
    }

    #[inline]
    fn release(&self) {
        if cfg!(debug_assertions) {
            Thread::with(|thread| thread.held_ranks.update(|held| held & !(1 << T::RANK as u32)));
        }
        self.latch.open();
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
