//! Keeping an object's memory, without keeping the object alive.
//!
//! The program's last release ends the object at once: weak references to it become nil, and
//! [`Kind::will_end`] runs. Its value is dropped and its finalizer submitted only when the last
//! anchor has gone too. Through an anchor the object may have ended, so it must not be retained.
#![allow(unsafe_code)]

use std::mem::ManuallyDrop;
use std::ops::Deref;
use std::ptr::NonNull;
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::{AcqRel, Relaxed};
use std::task::{RawWaker, RawWakerVTable, Waker};

use super::object::{Kind, Object, destroy};

/// One less than the number of holders. All the program's references together are one holder.
#[derive(Default)]
pub struct Anchors(AtomicU32);

impl Anchors {
    /// Whether that was the last holder.
    pub(super) fn let_go(&self) -> bool {
        self.0.fetch_sub(1, AcqRel) == 0
    }
}

pub struct Anchor<T: Kind>(NonNull<Object<T>>);

// SAFETY: it gives only shared access to a `Kind`, which may also be dropped on any thread.
unsafe impl<T: Kind> Send for Anchor<T> {}

/// What a waker made from an anchor does.
pub trait Wake: Kind {
    fn wake(this: &Object<Self>);
}

fn anchors<T: Kind>(object: &Object<T>) -> &Anchors {
    object.anchors().expect("only a kind that counts its anchors is given one")
}

impl<T: Kind> Anchor<T> {
    pub fn new(object: &Object<T>) -> Self {
        anchors(object).0.fetch_add(1, Relaxed);
        Self(object.into())
    }
}

impl<T: Wake> Anchor<T> {
    const WAKER: RawWakerVTable = RawWakerVTable::new(
        // SAFETY: the waker's anchor is only borrowed.
        |data| Self::new(&ManuallyDrop::new(unsafe { Self::from_data(data) })).into_raw_waker(),
        // SAFETY: this consumes the waker, and so its anchor.
        |data| T::wake(&*unsafe { Self::from_data(data) }),
        // SAFETY: the waker's anchor is only borrowed.
        |data| T::wake(&ManuallyDrop::new(unsafe { Self::from_data(data) })),
        // SAFETY: this consumes the waker, and so its anchor.
        |data| drop(unsafe { Self::from_data(data) }),
    );

    pub fn into_waker(self) -> Waker {
        // SAFETY: the table treats the data as one anchor, which any thread may use.
        unsafe { Waker::from_raw(self.into_raw_waker()) }
    }

    fn into_raw_waker(self) -> RawWaker {
        RawWaker::new(ManuallyDrop::new(self).0.as_ptr().cast(), &Self::WAKER)
    }

    /// # Safety
    /// It is the data of a waker that this type made, and still has its anchor.
    unsafe fn from_data(data: *const ()) -> Self {
        // SAFETY: `into_raw_waker` took it from a `NonNull`.
        Self(unsafe { NonNull::new_unchecked(data.cast_mut().cast()) })
    }
}

impl<T: Kind> Deref for Anchor<T> {
    type Target = Object<T>;

    fn deref(&self) -> &Object<T> {
        // SAFETY: the object is not destroyed while this is counted.
        unsafe { self.0.as_ref() }
    }
}

impl<T: Kind> Drop for Anchor<T> {
    fn drop(&mut self) {
        if anchors(self).let_go() {
            // SAFETY: `dealloc` and every other anchor have let go, so nothing else can reach it.
            unsafe { destroy(self.0) }
        }
    }
}
