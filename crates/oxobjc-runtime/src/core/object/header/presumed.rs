//! What an owner does to a header with plain instructions.
#![allow(unsafe_code)]

use std::mem::offset_of;
use std::ptr::NonNull;
use std::sync::atomic::Ordering::Relaxed;

use oxobjc_abi::ClassHeader;

use super::{DEALLOCATING, HAS_MOVED, HAS_SIDE_ENTRY, ONE, ObjectHeader, Shared, owned_and};
use crate::base::sync::permit::{add_if, add_if_held};
use crate::core::object::{Id, Location, Obj, heap, pointer_of};

/// The word before an instance of a class that counts directly, at an address where it is all but
/// certain to be a header. It is changed only if it bears this thread's token, which settles that.
///
/// Each method that changes the count says whether it did, and so whether this thread is the owner.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub(in crate::core::object) struct Presumed(pub(super) ObjectHeader);

impl Presumed {
    #[inline(always)]
    pub fn of(object: Id) -> Option<Self> {
        let address = pointer_of(object);
        usually!(heap::page_map::is_likely_object(address.addr()));
        // SAFETY: it is neither nil nor small, and the word before it is in the heap's range too.
        unsafe {
            let header = ObjectHeader(NonNull::new_unchecked(address.cast()).sub(1));
            usually!(header.object().plain_class().counts_directly());
            Some(Self(header))
        }
    }

    #[inline(always)]
    pub fn object(self) -> Obj {
        self.0.object()
    }

    /// With no token to vouch for it, this takes the exact test.
    #[inline(always)]
    pub fn if_shared(self) -> Option<Shared> {
        self.0.if_shared().filter(|_| heap::has_object_at(self.object().address()))
    }

    /// For a thread that has a reference, or is in `-dealloc`.
    #[inline(always)]
    pub fn is_deallocating(self) -> bool {
        self.0.word().load(Relaxed) & DEALLOCATING != 0
    }

    #[inline(always)]
    pub fn increment(self) -> bool {
        add_if::<0, { owned_and(0) }, { ONE as isize }>(self.0.word())
    }

    #[inline(always)]
    pub fn decrement_unless_last(self) -> bool {
        add_if::<{ 2 * ONE }, { owned_and(0) }, { -(ONE as isize) }>(self.0.word())
    }

    /// Marks the object as deallocating, if this is its last reference.
    #[inline(always)]
    pub fn decrement_last(self) -> bool {
        const IGNORED: isize = (HAS_SIDE_ENTRY | HAS_MOVED) as isize;
        add_if::<ONE, { !IGNORED }, { DEALLOCATING as isize }>(self.0.word())
    }

    /// What a weak variable or an atomic property holds, with a new reference. It takes no lock.
    ///
    /// # Safety
    /// Whoever takes an object out of the variable on another thread either has found it to be
    /// deallocating, or calls [`ObjectHeader::take_over`] before giving up the reference that kept it
    /// alive.
    #[inline(always)]
    pub unsafe fn retain_from(variable: &Location) -> Id {
        const STATE: usize = offset_of!(ClassHeader, state);
        const MASK: isize = owned_and(DEALLOCATING);
        let value = pointer_of(variable.get());
        usually!(heap::page_map::is_likely_object(value.addr()));
        // SAFETY: an object that the variable holds has a word before it, and a class. One that has
        // left it is not this thread's, and the heap interrupts every sequence before it unmaps memory.
        unsafe {
            usually!(add_if_held::<MASK, { ONE as isize }, STATE>(&variable.0, value));
            Some(Obj(NonNull::new_unchecked(value.cast())))
        }
    }
}
