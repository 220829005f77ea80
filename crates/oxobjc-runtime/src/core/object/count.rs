//! Reference counts.
//!
//! `retain`, `release` and `autorelease` here are what ARC calls: they send the message unless the
//! class is known to leave it to the runtime. The `root_` forms are what such a class's methods call.
#![allow(unsafe_code)]

use super::header::{ObjectHeader, Presumed, Released};
use super::{Id, Obj, foundation, pool, side_table};
use crate::base::{cpu, unlikely};
use crate::core::class::{Class, Flags};
use crate::core::messaging::{lookup, messages};
use crate::records::Dialect;

#[inline(always)]
fn was_last(object: Obj, released: Released) -> bool {
    if released == Released::TooOften { over_released(object) } else { released == Released::Last }
}

#[cold]
fn over_released(object: Obj) -> bool {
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

/// Runs user code.
#[doc(alias = "objc_retain")]
#[inline(always)]
pub fn retain(object: Id) -> Id {
    match Presumed::of(object) {
        Some(header) if header.increment() => object,
        presumed => match presumed.and_then(Presumed::if_shared) {
            Some(header) => Some(header.increment()),
            None => retain_unowned(object),
        },
    }
}

/// Runs user code.
///
/// # Safety
/// The caller owns a reference and gives it up, as [`Obj`] describes.
#[doc(alias = "objc_release")]
#[inline(always)]
pub unsafe fn release(object: Id) {
    // SAFETY: the caller's reference is given up once, in one of these ways.
    unsafe {
        match Presumed::of(object) {
            Some(header) if header.decrement_unless_last() => {}
            Some(header) => {
                let is_last = match header.if_shared() {
                    Some(shared) => was_last(header.object(), shared.decrement()),
                    None if header.decrement_last() => true,
                    None => return release_unowned(object),
                };
                if is_last {
                    deallocate(header.object())
                }
            }
            None => release_unowned(object),
        }
    }
}

/// Runs user code.
///
/// # Safety
/// The caller owns a reference and hands it to the pool, and does not rely on it once that is popped.
#[doc(alias = "objc_autorelease")]
#[inline(always)]
pub unsafe fn autorelease(object: Id) -> Id {
    let alive = Presumed::of(object).filter(|header| !header.is_deallocating());
    // SAFETY: the caller's reference goes to the pool once, in one of these ways.
    unsafe {
        if alive.is_some_and(|header| pool::add_if_room(header.object())) {
            return object;
        }
        unlikely();
        autorelease_slowly(object)
    }
}

impl Obj {
    #[inline(always)]
    pub(super) fn header(self) -> Option<ObjectHeader> {
        ObjectHeader::of(self)
    }

    /// The header, if changing it is all that a retain or a release has to do.
    #[inline(always)]
    pub(super) fn direct_header(self) -> Option<ObjectHeader> {
        let header = self.header()?;
        // SAFETY: an object with a header is in memory, so it is not small.
        usually!(unsafe { self.plain_class() }.counts_directly());
        Some(header)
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
        retain(Some(self))
    }

    /// Runs user code.
    ///
    /// # Safety
    /// The caller owns a reference and gives it up, as [`Obj`] describes.
    #[inline(always)]
    pub unsafe fn release(self) {
        // SAFETY: the caller's reference is given up once, here.
        unsafe { release(Some(self)) }
    }

    /// Runs user code.
    ///
    /// # Safety
    /// The caller owns a reference and hands it to the pool, and does not rely on it once that is
    /// popped.
    #[inline(always)]
    pub unsafe fn autorelease(self) -> Id {
        // SAFETY: the caller's reference goes to the pool once, here.
        unsafe { autorelease(Some(self)) }
    }

    fn is_immortal(self) -> bool {
        self.is_small() || self.class().is_meta()
    }

    #[inline]
    pub fn root_retain(self) -> Self {
        match self.header() {
            Some(header) => return header.increment(),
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
            Some(header) => was_last(self, header.decrement()),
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
        // SAFETY: the caller's reference is given up once, in one of these ways.
        self.header().is_some_and(ObjectHeader::decrement_if_last_and_owned)
            || unsafe { self.root_release_was_last() }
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
            Some(header) => header.count(),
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

#[inline(never)]
extern "C-unwind" fn retain_unowned(value: Id) -> Id {
    cpu::align_function();
    let object = value?;
    if object.is_small() {
        return value;
    }
    match object.direct_header() {
        Some(header) => Some(header.increment()),
        None => retain_slowly(object),
    }
}

/// # Safety
/// The caller owns a reference and gives it up, as [`Obj`] describes.
#[inline(never)]
unsafe extern "C-unwind" fn release_unowned(value: Id) {
    cpu::align_function();
    let Some(object) = value.filter(|object| !object.is_small()) else { return };
    // SAFETY: the caller's reference is given up once, in one of these ways.
    unsafe {
        match object.direct_header() {
            Some(header) if was_last(object, header.decrement()) => deallocate(object),
            Some(_) => {}
            None => release_slowly(object),
        }
    }
}

/// # Safety
/// Its last reference has just gone.
#[inline(always)]
unsafe extern "C-unwind" fn deallocate(object: Obj) {
    // SAFETY: no reference is left, which is when `-dealloc` is due. A small object has no count.
    unsafe { messages::DEALLOC.send_by(object.plain_class(), object, ()) };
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
unsafe extern "C-unwind" fn autorelease_slowly(object: Id) -> Id {
    let object = object?;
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
