//! `__block` variables, which move to the heap with the first block that is copied there.
//!
//! All code reaches a variable through its `current` pointer. The heap copy counts one reference for
//! each heap block that captures it, and one for the scope that declared it.
#![allow(unsafe_code)]

use std::ptr::{self, NonNull};
use std::sync::atomic::Ordering::{AcqRel, Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicPtr, AtomicUsize};

use super::{Flags, Helpers, allocate_like};
use crate::base::Finally;
use crate::core::object::{freed, heap};

/// Followed by [`Helpers`] if the flags say so, and then by the value.
#[repr(C)]
struct ByrefHeader {
    /// The specification's `isa`, which only a garbage collector would read.
    count: AtomicUsize,
    current: AtomicPtr<ByrefHeader>,
    flags: Flags,
    size: u32,
}

/// A live variable, on the stack or on the heap.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub(super) struct Byref(NonNull<ByrefHeader>);

impl Byref {
    fn header<'a>(self) -> &'a ByrefHeader {
        // SAFETY: a `Byref` is made only from a live `__block` variable.
        unsafe { self.0.as_ref() }
    }

    fn current(self) -> Self {
        // SAFETY: it points at the variable itself, or at the heap copy, which the scope keeps alive.
        Self(unsafe { NonNull::new_unchecked(self.header().current.load(Acquire)) })
    }

    fn is_on_heap(self) -> bool {
        self.header().flags.contains(Flags::IS_ON_HEAP)
    }

    fn helpers<'a>(self) -> Option<&'a Helpers<ByrefHeader>> {
        // SAFETY: the flag says that they follow the header.
        (self.header().flags.contains(Flags::HAS_HELPERS))
            .then(|| unsafe { self.0.add(1).cast().as_ref() })
    }

    /// A reference to the heap copy. Runs user code.
    pub fn retain(self) -> Self {
        let current = self.current();
        if !current.is_on_heap() {
            return current.move_to_heap();
        }
        current.header().count.fetch_add(1, Relaxed);
        current
    }

    fn move_to_heap(self) -> Self {
        let ByrefHeader { flags, size, .. } = *self.header();
        let bytes = size as usize;
        let copy = Self(allocate_like(self.0, bytes, 0).cast());
        let (count, current) = (AtomicUsize::new(2), AtomicPtr::new(copy.0.as_ptr()));
        // SAFETY: both have `size` bytes, and no one else has seen the copy.
        unsafe {
            copy.0.write(ByrefHeader { count, current, flags: flags | Flags::IS_ON_HEAP, size });
            let rest = bytes - size_of::<ByrefHeader>();
            ptr::copy_nonoverlapping(
                self.0.add(1).cast::<u8>().as_ptr(),
                copy.0.add(1).cast().as_ptr(),
                rest,
            );
        }

        // This comes before the helper, which may copy a block that captures this very variable.
        let link = &self.header().current;
        if link.compare_exchange(self.0.as_ptr(), copy.0.as_ptr(), Release, Relaxed).is_err() {
            // SAFETY: another thread's copy won, so this one is still private.
            unsafe { copy.free() };
            return self.retain();
        }
        if let Some(helpers) = self.helpers() {
            let on_throw = Finally(|| {
                link.store(self.0.as_ptr(), Release);
                // SAFETY: no value was made in it.
                unsafe { copy.free() };
            });
            // SAFETY: these are the helper's variable and a bitwise copy of it.
            unsafe { (helpers.copy)(copy.0, self.0) };
            std::mem::forget(on_throw);
        }
        copy
    }

    /// Gives up a reference to the heap copy, if there is one. Runs user code.
    ///
    /// # Safety
    /// The caller is the scope that declared it, or a heap block that captured it, and is ending.
    pub unsafe fn release(self) {
        let current = self.current();
        let count = &current.header().count;
        // A sole owner has no one to race with.
        if current.is_on_heap() && (count.load(Acquire) == 1 || count.fetch_sub(1, AcqRel) == 1) {
            // SAFETY: that was the last reference.
            unsafe {
                if let Some(helpers) = current.helpers() {
                    (helpers.dispose)(current.0);
                }
                current.free();
            }
        }
    }

    /// # Safety
    /// It is a heap copy that holds no value, and is not used again.
    unsafe fn free(self) {
        // SAFETY: it is a heap copy that nothing uses again, from our heap or else from `malloc`.
        unsafe {
            if !heap::free(self.0.cast(), freed::class().as_ptr().cast()) {
                libc::free(self.0.as_ptr().cast());
            }
        }
    }
}
