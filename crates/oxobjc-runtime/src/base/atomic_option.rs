//! A function pointer that a program can replace.
#![allow(unsafe_code)]

use std::marker::PhantomData;
use std::mem::transmute_copy;
use std::sync::atomic::{AtomicPtr, Ordering};

/// Has the layout of a nullable function pointer `F`, so it can be exported as a C variable.
#[repr(transparent)]
pub struct AtomicOption<F>(AtomicPtr<()>, PhantomData<F>);

impl<F: Copy> AtomicOption<F> {
    pub const fn empty() -> Self {
        assert!(size_of::<Option<F>>() == size_of::<*mut ()>());
        Self(AtomicPtr::new(std::ptr::null_mut()), PhantomData)
    }

    pub fn get(&self) -> Option<F> {
        // SAFETY: the word holds an `Option<F>`, which `empty` checked to be that size.
        unsafe { transmute_copy(&self.0.load(Ordering::Acquire)) }
    }

    /// Installs a function that passes on what it cannot answer. `previous` is filled in first,
    /// since another thread may call the function at once.
    pub fn chain(&self, function: F, previous: &Self, last_resort: F) {
        // SAFETY: as in `get`.
        let new = unsafe { transmute_copy(&function) };
        _ = self.0.fetch_update(Ordering::AcqRel, Ordering::Acquire, |old| {
            // SAFETY: as in `get`.
            let old: Option<F> = unsafe { transmute_copy(&old) };
            previous.replace(old.or(Some(last_resort)));
            Some(new)
        });
    }

    pub fn replace(&self, function: Option<F>) -> Option<F> {
        // SAFETY: as in `get`.
        unsafe { transmute_copy(&self.0.swap(transmute_copy(&function), Ordering::AcqRel)) }
    }
}
