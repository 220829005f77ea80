//! Handles to what a class owns: its realized data, its methods, its ivars and its properties.
#![allow(unsafe_code)]

use std::ops::Deref;
use std::ptr::NonNull;

use super::Runtime;

/// Like a [`super::Class`], it may be used until the class is disposed of. Disposing is unsafe, and its
/// caller promises that no such handle is used afterwards.
#[repr(transparent)]
pub struct ClassOwned<T>(NonNull<T>);

// SAFETY: it gives out shared references only, as a `&T` does.
unsafe impl<T: Sync> Send for ClassOwned<T> {}
// SAFETY: it gives out shared references only, as a `&T` does.
unsafe impl<T: Sync> Sync for ClassOwned<T> {}

impl<T> ClassOwned<T> {
    /// # Safety
    /// There is a `T` there, which is not moved, changed through `&mut` or freed before its class is.
    #[inline(always)]
    pub unsafe fn new(pointer: *const T) -> Self {
        // SAFETY: no `T` lies at null.
        Self(unsafe { NonNull::new_unchecked(pointer.cast_mut()) })
    }

    pub fn as_ptr(self) -> *mut T {
        self.0.as_ptr()
    }

    /// Borrows it for as long as the lock is, since disposing of a class takes that.
    #[inline(always)]
    pub fn under(self, _: &Runtime) -> &T {
        // SAFETY: the class has not been disposed of, and cannot be while the lock is borrowed.
        unsafe { self.0.as_ref() }
    }
}

impl<T> Deref for ClassOwned<T> {
    type Target = T;

    #[inline(always)]
    fn deref(&self) -> &T {
        // SAFETY: whoever disposes of the class promises that this handle is no longer in use.
        unsafe { self.0.as_ref() }
    }
}

impl<T> Clone for ClassOwned<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for ClassOwned<T> {}
