//! A lock for a few instructions at a time.
//!
//! Nobody is woken when it is released, so releasing is a plain store, and a whole step of a queue
//! costs the one atomic instruction that any lock-free step would. The price is that a waiter must
//! poll. Never run user code or wait while holding one.
#![allow(unsafe_code)]

use std::cell::UnsafeCell;
use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};

use super::atomic::AtomicUsize;
use super::atomic::Ordering::{Acquire, Relaxed, Release};
use super::spin::Backoff;

#[derive(Default)]
#[repr(C)]
pub struct Lock<T> {
    /// A whole word, because an atomic instruction on a byte is slower on AMD's processors.
    holders: AtomicUsize,
    data: UnsafeCell<T>,
}

// SAFETY: the data is reached only through a guard, and one thread at a time has that.
unsafe impl<T: Send> Sync for Lock<T> {}

impl<T> Lock<T> {
    pub fn new(data: T) -> Self {
        Self { holders: AtomicUsize::new(0), data: UnsafeCell::new(data) }
    }

    #[inline(always)]
    pub fn lock(&self) -> Guard<'_, T> {
        if !self.try_take() {
            self.lock_contended();
        }
        Guard { lock: self, borrow: PhantomData }
    }

    #[inline(always)]
    fn try_take(&self) -> bool {
        self.holders.compare_exchange(0, 1, Acquire, Relaxed).is_ok()
    }

    #[cold]
    fn lock_contended(&self) {
        let backoff = Backoff::default();
        while self.holders.load(Relaxed) != 0 || !self.try_take() {
            backoff.pause();
        }
    }

    pub fn get_mut(&mut self) -> &mut T {
        self.data.get_mut()
    }
}

pub struct Guard<'a, T> {
    lock: &'a Lock<T>,
    /// So that a guard can be shared only if its data can.
    borrow: PhantomData<&'a mut T>,
}

impl<T> Deref for Guard<'_, T> {
    type Target = T;

    #[inline(always)]
    fn deref(&self) -> &T {
        // SAFETY: a guard exists only while its thread has the lock, so no other reference is live.
        unsafe { &*self.lock.data.get() }
    }
}

impl<T> DerefMut for Guard<'_, T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut T {
        // SAFETY: this is the only guard, and it is borrowed exclusively.
        unsafe { &mut *self.lock.data.get() }
    }
}

impl<T> Drop for Guard<'_, T> {
    #[inline(always)]
    fn drop(&mut self) {
        self.lock.holders.store(0, Release);
    }
}
