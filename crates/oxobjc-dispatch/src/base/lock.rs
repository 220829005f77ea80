//! A lock for a few instructions at a time.
//!
//! Nobody is woken when it is released, so releasing is a plain store, and a whole step of a queue
//! costs the one atomic instruction that any lock-free step would. The price is that a waiter must
//! poll. Never run user code or wait while holding one.
#![allow(unsafe_code)]

use std::cell::UnsafeCell;
use std::marker::PhantomData;
use std::mem::ManuallyDrop;
use std::ops::{Deref, DerefMut};

use super::atomic::AtomicUsize;
use super::atomic::Ordering::{Acquire, Relaxed, Release};
use super::spin::Backoff;

const FREE: usize = 0;
const LOCKED: usize = 1;
/// Only a [`LendingLock`] has this state, and the ones after it, which are its loans.
const LENDABLE: usize = 2;

#[derive(Default)]
#[repr(C)]
pub struct Lock<T> {
    /// Not a byte, on which an atomic instruction was measured to be slower.
    word: AtomicUsize,
    data: UnsafeCell<T>,
}

// SAFETY: the data is reached only through a guard, and one thread at a time has that.
unsafe impl<T: Send> Sync for Lock<T> {}

impl<T> Lock<T> {
    pub fn new(data: T) -> Self {
        Self { word: AtomicUsize::new(FREE), data: UnsafeCell::new(data) }
    }

    #[inline(always)]
    pub fn lock(&self) -> Guard<'_, T> {
        self.take().0
    }

    /// Also gives what the word was.
    #[inline(always)]
    fn take(&self) -> (Guard<'_, T>, usize) {
        let was = self.word.compare_exchange(FREE, LOCKED, Acquire, Relaxed);
        let was = was.unwrap_or_else(|word| self.take_slowly(word));
        (Guard { lock: self, borrow: PhantomData }, was)
    }

    #[cold]
    fn take_slowly(&self, mut word: usize) -> usize {
        let backoff = Backoff::default();
        while word == LOCKED || self.word.compare_exchange(word, LOCKED, Acquire, Relaxed).is_err()
        {
            backoff.pause();
            word = self.word.load(Relaxed);
        }
        word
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
        self.lock.word.store(FREE, Release);
    }
}

/// Data that records who holds some other resource.
pub trait Lender {
    /// Records that the resource is held in this way.
    fn record(&mut self, loan: u8);
}

/// A lock that can lend an idle resource without being taken. The loan is only a value of its word,
/// until someone does take the lock: then it is recorded in the data, and must be ended there.
#[repr(transparent)]
pub struct LendingLock<T>(Lock<T>);

impl<T: Lender> LendingLock<T> {
    pub fn new(data: T) -> Self {
        Self(Lock::new(data))
    }

    #[inline(always)]
    pub fn lock(&self) -> Guard<'_, T> {
        let (mut guard, was) = self.0.take();
        if let Some(loan) = was.checked_sub(LENDABLE + 1) {
            guard.record(loan as u8);
        }
        guard
    }

    /// Unlocks, and allows loans until the lock is next taken.
    #[inline(always)]
    pub fn unlock_idle(guard: Guard<'_, T>) {
        ManuallyDrop::new(guard).lock.word.store(LENDABLE, Release);
    }

    #[inline(always)]
    pub fn try_lend(&self, loan: u8) -> bool {
        let lent = LENDABLE + 1 + usize::from(loan);
        self.0.word.compare_exchange(LENDABLE, lent, Acquire, Relaxed).is_ok()
    }

    /// False if the loan has been recorded. There can be no other loan until that record is gone.
    #[inline(always)]
    pub fn try_end_loan(&self, loan: u8) -> bool {
        let lent = LENDABLE + 1 + usize::from(loan);
        self.0.word.compare_exchange(lent, LENDABLE, Release, Relaxed).is_ok()
    }
}
