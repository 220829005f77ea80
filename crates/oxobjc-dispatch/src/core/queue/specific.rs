//! The values that a queue keeps by key.
#![allow(unsafe_code)]

use std::ffi::c_void;
use std::ptr::NonNull;

use super::{Queue, current, roots};
use crate::base::job::{Function, Job};

pub struct Specific {
    key: *const c_void,
    value: NonNull<c_void>,
    destructor: Option<Function>,
}

// SAFETY: the pointers are only compared and handed back, and `new` allows the call on any thread.
unsafe impl Send for Specific {}

impl Specific {
    /// # Safety
    /// The destructor may be called with the value, on any thread.
    pub unsafe fn new(
        key: *const c_void,
        value: NonNull<c_void>,
        destructor: Option<Function>,
    ) -> Self {
        Self { key, value, destructor }
    }

    pub(super) fn destroy(self) {
        if let Some(destructor) = self.destructor {
            // SAFETY: `new` was promised this, and the entry is consumed, so it happens once.
            let job = unsafe { Job::from_function(destructor, self.value.as_ptr()) };
            roots::default_queue().submit(job);
        }
    }
}

impl Queue {
    /// Replaces or removes the entry for `key`. A global queue keeps none.
    pub fn set_specific(&self, key: *const c_void, new: Option<Specific>) {
        if self.is_global {
            return;
        }
        let mut specifics = self.specifics.lock();
        let old =
            specifics.iter().position(|old| old.key == key).map(|at| specifics.swap_remove(at));
        specifics.extend(new);
        drop(specifics);
        old.into_iter().for_each(Specific::destroy);
    }

    pub fn specific(&self, key: *const c_void) -> Option<NonNull<c_void>> {
        if self.is_global {
            return None;
        }
        self.specifics.lock().iter().find(|entry| entry.key == key).map(|entry| entry.value)
    }

    /// The value of the current queue, or of the nearest of its targets that has one.
    pub fn current_specific(key: *const c_void) -> Option<NonNull<c_void>> {
        current::with_queue(|queue| queue.inherited_specific(key))
    }

    fn inherited_specific(&self, key: *const c_void) -> Option<NonNull<c_void>> {
        self.specific(key).or_else(|| self.private_target()?.inherited_specific(key))
    }
}
