//! A place in a group's count, or among a concurrent queue's readers.
//!
//! Neither count can reach zero while the next item to run also has a share in it. So a thread that
//! runs a series of such items gives their shares back in one step, and leaves the count's cache
//! line to the thread that is submitting.
#![allow(unsafe_code)]

use std::mem;
use std::ptr::NonNull;

use super::object::{Object, Ref};

pub trait Shared: Sized {
    /// Returns the reference by which the object kept itself alive, if it needs that no longer.
    fn give_back(this: &Object<Self>, count: usize) -> Option<Ref<Self>>;
}

/// Dropping it gives it back, which may submit work.
pub struct Share<T: Shared>(NonNull<Object<T>>);

// SAFETY: it is as a `Ref`, which may be sent.
unsafe impl<T: Shared> Send for Share<T> {}

impl<T: Shared> Share<T> {
    /// # Safety
    /// The object has counted this share, and stays alive until it is given back.
    #[inline(always)]
    pub unsafe fn new(object: &Object<T>) -> Self {
        Self(object.into())
    }

    #[inline(always)]
    pub fn object(&self) -> &Object<T> {
        // SAFETY: it is alive until this share is given back.
        unsafe { self.0.as_ref() }
    }
}

impl<T: Shared> Drop for Share<T> {
    fn drop(&mut self) {
        T::give_back(self.object(), 1);
    }
}

/// Several shares in one object.
pub struct Shares<T: Shared> {
    first: Option<Share<T>>,
    others: usize,
}

impl<T: Shared> Default for Shares<T> {
    fn default() -> Self {
        Self { first: None, others: 0 }
    }
}

impl<T: Shared> Shares<T> {
    pub fn object(&self) -> Option<&Object<T>> {
        self.first.as_ref().map(Share::object)
    }

    /// Holds this share too. Those in any other object are given back.
    #[inline(always)]
    pub fn continue_with(&mut self, next: Option<Share<T>>) {
        match (&self.first, next) {
            (None, next) => self.first = next,
            (Some(first), Some(next)) if first.0 == next.0 => {
                mem::forget(next);
                self.others += 1;
            }
            (_, next) => *self = Self { first: next, others: 0 },
        }
    }
}

impl<T: Shared> Drop for Shares<T> {
    #[inline]
    fn drop(&mut self) {
        if let Some(first) = self.first.take().map(mem::ManuallyDrop::new) {
            T::give_back(first.object(), 1 + self.others);
        }
    }
}
