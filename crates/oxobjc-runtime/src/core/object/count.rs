//! Reference counts.
//!
//! `retain`, `release` and `autorelease` here are what ARC calls: they send the message unless the
//! class is known to leave it to the runtime. The `root_` forms are what such a class's methods call.
//!
//! As in `Arc`, an increment needs no ordering, and a decrement is acquire-release so that whatever
//! any thread did to the object comes before its deallocation.
#![allow(unsafe_code)]

use std::sync::atomic::Ordering::{AcqRel, Acquire, Relaxed};

use super::{Id, Obj, foundation, heap, pool, side_table};
use crate::base::sync::atomic::AtomicUsize;
use crate::core::class::{Class, Flags};
use crate::core::messaging::{lookup, messages};
use crate::records::Dialect;

/// The object has an entry in the side table.
const HAS_SIDE_ENTRY: usize = 1;
/// The count reached zero. Retains and releases during `-dealloc` mean nothing.
const DEALLOCATING: usize = 2;
/// The count has the other 62 bits, which no program lives long enough to fill.
const ONE: usize = 4;

pub const NEW_HEADER: usize = ONE;

/// The word in front of an object that is ours.
#[derive(Clone, Copy)]
pub(super) struct ObjectHeader(&'static AtomicUsize);

fn is_alive(word: usize) -> bool {
    word >= ONE && word & DEALLOCATING == 0
}

impl ObjectHeader {
    #[inline(always)]
    pub fn increment(self) {
        self.0.fetch_add(ONE, Relaxed);
    }

    /// Whether that was the last reference.
    #[inline(always)]
    fn decrement(self, object: Obj) -> bool {
        let old = self.0.fetch_sub(ONE, AcqRel);
        if old >= 2 * ONE {
            return false;
        }
        if !is_alive(old) {
            return over_released(object);
        }
        // No other thread has a reference, and a weak load fails on either value. The count is left
        // at one, so that a release in `-dealloc` that has its own retain is not taken for an error.
        self.0.store(old | DEALLOCATING, Relaxed);
        true
    }

    #[inline]
    pub fn try_increment(self) -> bool {
        self.0.fetch_update(Relaxed, Relaxed, |word| is_alive(word).then_some(word + ONE)).is_ok()
    }

    #[inline]
    pub fn is_deallocating(self) -> bool {
        !is_alive(self.0.load(Relaxed))
    }

    pub fn mark_deallocating(self) {
        if self.0.load(Relaxed) & DEALLOCATING == 0 {
            self.0.fetch_or(DEALLOCATING, Relaxed);
        }
    }

    #[inline(always)]
    pub fn has_side_entry(self) -> bool {
        self.0.load(Relaxed) & HAS_SIDE_ENTRY != 0
    }

    pub fn mark_has_side_entry(self) {
        if !self.has_side_entry() {
            self.0.fetch_or(HAS_SIDE_ENTRY, Relaxed);
        }
    }

    /// For memory that is about to hold a new object.
    ///
    /// # Safety
    /// No object is using it.
    pub unsafe fn reset(self) {
        self.0.store(NEW_HEADER, Relaxed);
    }
}

#[cold]
fn over_released(object: Obj) -> bool {
    if let Some(header) = object.header() {
        header.increment();
    }
    warn!(
        "{object:p}, an instance of {}, was released too often while deallocating",
        object.class()
    );
    false
}

/// How an object's references are counted.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Counting {
    Runtime,
    Custom,
    /// It lives for ever.
    None,
}

impl Obj {
    #[inline(always)]
    pub(super) fn header(self) -> Option<ObjectHeader> {
        heap::header_of(self).map(ObjectHeader)
    }

    /// The header, if changing it is all that a retain or a release has to do.
    #[inline(always)]
    pub(super) fn direct_header(self) -> Option<ObjectHeader> {
        // SAFETY: an object with a header is in memory, so it is not small.
        self.header().filter(|_| unsafe { self.plain_class() }.counts_directly())
    }

    /// Runs user code, if the class is not yet initialized.
    #[inline(always)]
    pub(super) fn counting(self) -> Counting {
        if self.is_small() {
            return Counting::None;
        }
        let class = self.class();
        if class.counts_by_message() {
            return Counting::Custom;
        }
        Self::counting_of(class)
    }

    #[inline(never)]
    fn counting_of(class: Class) -> Counting {
        if class.is_meta() {
            return if class.dialect().counts_class_objects() {
                Counting::Custom
            } else {
                Counting::None
            };
        }
        if class.realized().has(Flags::UNCOUNTED) {
            return Counting::None;
        }
        class.initialize();
        if class.with_shortcuts().has(Flags::PLAIN_COUNTS) {
            Counting::Runtime
        } else {
            Counting::Custom
        }
    }

    /// Runs user code.
    #[inline(always)]
    pub fn retain(self) -> Id {
        let Some(header) = self.direct_header() else {
            return retain_slowly(self);
        };
        header.increment();
        Some(self)
    }

    /// Runs user code.
    ///
    /// # Safety
    /// The caller owns a reference and gives it up, as [`Obj`] describes.
    #[inline(always)]
    pub unsafe fn release(self) {
        match self.direct_header() {
            // SAFETY: the caller's reference was the last.
            Some(header) if header.decrement(self) => unsafe { deallocate(self) },
            Some(_) => {}
            // SAFETY: the caller's reference is given up once, here.
            None => unsafe { release_slowly(self) },
        }
    }

    /// Runs user code.
    ///
    /// # Safety
    /// The caller owns a reference and hands it to the pool, and does not rely on it once that is
    /// popped.
    #[inline(always)]
    pub unsafe fn autorelease(self) -> Id {
        match self.direct_header() {
            // SAFETY: the caller's reference goes to the pool once, here.
            Some(header) if !header.is_deallocating() => unsafe { pool::add(self) },
            // SAFETY: the caller's reference goes to the pool once, here.
            _ => return unsafe { autorelease_slowly(self) },
        }
        Some(self)
    }

    fn is_immortal(self) -> bool {
        self.is_small() || self.class().is_meta()
    }

    #[inline]
    pub fn root_retain(self) -> Self {
        match self.header() {
            Some(header) => header.increment(),
            None if self.is_immortal() => {}
            None => side_table::lock(self.address()).entry(self).extra_count += 1,
        }
        self
    }

    /// Retains the object unless it is being deallocated.
    pub fn root_try_retain(self) -> bool {
        match self.header() {
            Some(header) => header.try_increment(),
            None if self.is_immortal() => true,
            None => {
                let mut stripe = side_table::lock(self.address());
                let entry = stripe.entry(self);
                entry.extra_count += usize::from(!entry.is_deallocating);
                !entry.is_deallocating
            }
        }
    }

    /// Gives up a reference and says whether it was the last, without sending `-dealloc`.
    ///
    /// # Safety
    /// The caller owns a reference and gives it up, as [`Obj`] describes.
    #[inline]
    pub unsafe fn root_release_was_last(self) -> bool {
        match self.header() {
            Some(header) => header.decrement(self),
            None if self.is_immortal() => false,
            // SAFETY: the caller's reference is given up once, here.
            None => unsafe { self.release_foreign() },
        }
    }

    /// The same, but quicker if it is the last and slower if not.
    ///
    /// # Safety
    /// The caller owns a reference and gives it up, as [`Obj`] describes.
    #[inline(always)]
    pub unsafe fn root_release_expecting_last(self) -> bool {
        match self.header() {
            // With no other owner and no weak reference, no thread can reach the count.
            Some(header) if header.0.load(Acquire) == ONE => {
                header.0.store(ONE | DEALLOCATING, Relaxed);
                true
            }
            // SAFETY: the caller's reference is given up once, here.
            _ => unsafe { self.root_release_was_last() },
        }
    }

    /// # Safety
    /// The caller owns a reference and gives it up, as [`Obj`] describes.
    unsafe fn release_foreign(self) -> bool {
        let mut stripe = side_table::lock(self.address());
        let entry = stripe.entry(self);
        if entry.extra_count > 0 {
            entry.extra_count -= 1;
            stripe.remove_if_idle(self);
            return false;
        }
        let was_deallocating = std::mem::replace(&mut entry.is_deallocating, true);
        drop(stripe);
        !was_deallocating || over_released(self)
    }

    /// Runs user code.
    ///
    /// # Safety
    /// The caller owns a reference and gives it up, as [`Obj`] describes.
    #[inline]
    pub unsafe fn root_release(self) {
        // SAFETY: the caller's reference is given up once, here.
        if unsafe { self.root_release_was_last() } {
            // SAFETY: that reference was the last.
            unsafe { deallocate(self) };
        }
    }

    /// An object that is being deallocated is left out, as it will be gone before the pool is.
    ///
    /// # Safety
    /// The caller owns a reference and hands it to the pool, and does not rely on it once that is
    /// popped.
    #[inline]
    pub unsafe fn root_autorelease(self) -> Self {
        if !self.root_is_deallocating() {
            // SAFETY: the caller's reference goes to the pool once, here.
            unsafe { pool::add(self) };
        }
        self
    }

    pub fn root_retain_count(self) -> usize {
        match self.header() {
            Some(header) => header.0.load(Relaxed) / ONE,
            None if self.is_immortal() => usize::MAX,
            None => {
                1 + side_table::lock(self.address()).find(self).map_or(0, |entry| entry.extra_count)
            }
        }
    }

    #[inline]
    pub fn root_is_deallocating(self) -> bool {
        match self.header() {
            Some(header) => header.is_deallocating(),
            None => side_table::lock(self.address())
                .find(self)
                .is_some_and(|entry| entry.is_deallocating),
        }
    }
}

// These have C's calling convention so that the exported functions can jump to them.

/// # Safety
/// Its last reference has just gone.
#[inline(never)]
unsafe extern "C-unwind" fn deallocate(object: Obj) {
    // SAFETY: no reference is left, which is when `-dealloc` is due.
    unsafe { messages::DEALLOC.send_unchecked(object, ()) };
}

#[inline(never)]
extern "C-unwind" fn retain_slowly(object: Obj) -> Id {
    match object.counting() {
        Counting::Runtime => Some(object.root_retain()),
        Counting::Custom => messages::RETAIN.send(object, ()),
        Counting::None => Some(object),
    }
}

/// # Safety
/// The caller owns a reference and gives it up, as [`Obj`] describes.
#[inline(never)]
unsafe extern "C-unwind" fn release_slowly(object: Obj) {
    match object.counting() {
        // SAFETY: the caller's reference is given up once, here.
        Counting::Runtime => unsafe { object.root_release() },
        // SAFETY: the caller's reference is given up once, here.
        Counting::Custom => unsafe { messages::RELEASE.send_unchecked(object, ()) },
        Counting::None => {}
    }
}

/// # Safety
/// The caller owns a reference and hands it to the pool, and does not rely on it once that is popped.
#[inline(never)]
unsafe extern "C-unwind" fn autorelease_slowly(object: Obj) -> Id {
    match object.counting() {
        Counting::Custom
            if foundation::hooks().is_some_and(|hooks| (hooks.is_known_to_be_dying)(object)) =>
        {
            Some(object)
        }
        Counting::Custom if sends_autorelease(object.class()) => {
            // SAFETY: the caller's reference goes to the pool once, here.
            unsafe { messages::AUTORELEASE.send_unchecked(object, ()) }
        }
        // SAFETY: the caller's reference goes to the pool once, here.
        Counting::Runtime | Counting::Custom => Some(unsafe { object.root_autorelease() }),
        Counting::None => Some(object),
    }
}

/// Whether `objc_autorelease` sends `-autorelease` to an instance of a class that counts in its own
/// way. In code for libobjc2 that method often ends by calling `objc_autorelease`: always where the
/// pools are Base's, and in any root class that has the marker.
fn sends_autorelease(class: Class) -> bool {
    let is_vouched_for = || {
        let owner =
            lookup::method(class, messages::AUTORELEASE.selector()).map(|method| method.owner());
        let marker =
            owner.and_then(|owner| lookup::method(owner, messages::COUNTS_MARKER.selector()));
        marker.is_some_and(|marker| Some(marker.owner()) == owner)
    };
    class.dialect() != Dialect::Gnustep
        || !foundation::current().autoreleases_with_objc_autorelease() && !is_vouched_for()
}
