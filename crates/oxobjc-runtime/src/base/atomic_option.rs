//! An optional pointer that any thread may replace, such as a hook that a program sets.
#![allow(unsafe_code)]

use std::marker::PhantomData;
use std::mem::transmute_copy;
use std::sync::atomic::{AtomicPtr, Ordering};

/// Has the layout of an `Option<F>`, where `F` is some kind of pointer, so it can be exported as a C variable.
/// It is invariant in `F`, as a `Cell` is, so a shorter borrow cannot be stored in it.
#[repr(transparent)]
pub struct AtomicOption<F>(AtomicPtr<()>, PhantomData<(F, fn(F))>);

impl<F: Copy> Default for AtomicOption<F> {
    fn default() -> Self {
        Self::empty()
    }
}

impl<F: Copy> AtomicOption<F> {
    pub const fn empty() -> Self {
        const {
            assert!(size_of::<Option<F>>() == size_of::<*mut ()>());
            // SAFETY: the sizes match, and the compiler refuses this if `None` leaves any byte unset.
            assert!(unsafe { transmute_copy::<Option<F>, usize>(&None) } == 0);
        }
        Self(AtomicPtr::new(std::ptr::null_mut()), PhantomData)
    }

    pub fn get(&self) -> Option<F> {
        // SAFETY: the word holds null, which `empty` checked to be `None`, or what `replace` stored.
        unsafe { transmute_copy(&self.0.load(Ordering::Acquire)) }
    }

    /// Installs a function that passes on what it cannot answer. `previous` is filled in first,
    /// since another thread may call the function at once.
    pub fn chain(&self, function: F, previous: &Self, last_resort: F) {
        // SAFETY: `empty` checked that an `Option<F>` is one whole word.
        let new = unsafe { transmute_copy(&function) };
        _ = self.0.fetch_update(Ordering::AcqRel, Ordering::Acquire, |old| {
            // SAFETY: `empty` checked that an `Option<F>` is one whole word.
            let old: Option<F> = unsafe { transmute_copy(&old) };
            previous.replace(old.or(Some(last_resort)));
            Some(new)
        });
    }

    pub fn replace(&self, function: Option<F>) -> Option<F> {
        // SAFETY: `empty` checked that an `Option<F>` is one whole word.
        unsafe { transmute_copy(&self.0.swap(transmute_copy(&function), Ordering::AcqRel)) }
    }
}
