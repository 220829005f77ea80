//! The word in front of an object that is ours, and every way in which it changes.
//!
//! A header is *stamped* or *shared*. While it bears a thread's current token, that thread changes it
//! with plain instructions, and no other may change it at all: see [`super::owner`]. In any other
//! state, every thread changes it atomically. A shared header stays shared.
//!
//! ```text
//!            63                       28 27            3   2   1   0
//!  stamped  | 1 |        token          |     count     | M | D | S |
//!  shared   | 0 |                 count                 | 0 | D | S |
//! ```
//!
//! As in `Arc`, an increment needs no ordering. A decrement releases and the last one acquires, so
//! that whatever any thread did to the object comes before its deallocation.

mod presumed;

use std::ptr::NonNull;
use std::sync::atomic::Ordering::{AcqRel, Acquire, Relaxed, SeqCst};
use std::sync::atomic::compiler_fence;

use oxobjc_abi::ClassHeader;

pub(super) use presumed::Presumed;

use super::owner::{Stamp, TOKEN_SHIFT};
use super::{Obj, heap, sharing};
use crate::base::sync::atomic::AtomicUsize;
use crate::base::sync::permit::replace_after_if;
use crate::base::unlikely;
use crate::core::class::Realized;

/// The object has an entry in the side table.
const HAS_SIDE_ENTRY: usize = 1;
/// The last reference has gone. The count is left at one, so that a release in `-dealloc` that has
/// its own retain is not taken for an error.
const DEALLOCATING: usize = 2;
/// It has changed owners once. The next time, it becomes shared.
const HAS_MOVED: usize = 4;
const ONE: usize = 8;
/// A stamped header whose count reaches this bit becomes shared, where no program can fill the count.
const FULL: usize = 1 << (TOKEN_SHIFT - 1);

/// The bits in which an owned header that is not full agrees with the token, besides these.
const fn owned_and(bits: usize) -> isize {
    (FULL.wrapping_neg() | bits) as isize
}

/// The count and the flags, as a shared header would hold them.
#[inline(always)]
fn contents(word: usize) -> usize {
    if is_stamped(word) { word & (2 * FULL - 1) & !HAS_MOVED } else { word }
}

#[inline(always)]
fn is_stamped(word: usize) -> bool {
    Stamp::of(word) != Stamp::SHARED
}

#[inline(always)]
fn is_alive(contents: usize) -> bool {
    contents >= ONE && contents & DEALLOCATING == 0
}

/// The header of a new instance, if it takes no call to work out.
#[inline(always)]
pub(super) fn quickly_for_new(class: &Realized) -> Option<usize> {
    if class.sharing.shares() {
        unlikely();
        class.sharing.note_shared();
        return Some(ONE);
    }
    Stamp::own().map(|stamp| stamp.bits() + ONE)
}

#[inline(always)]
pub fn for_new(class: &Realized) -> usize {
    quickly_for_new(class).unwrap_or_else(|| Stamp::for_first_object().bits() + ONE)
}

#[inline(always)]
pub(super) fn has_side_entry(header: &AtomicUsize) -> bool {
    header.load(Relaxed) & HAS_SIDE_ENTRY != 0
}

/// What giving up a reference came to.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(u8)]
pub(super) enum Released {
    NotLast,
    Last,
    /// The object was being deallocated, and nothing has changed.
    TooOften,
}

/// The header of a live object.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub(super) struct ObjectHeader(NonNull<AtomicUsize>);

#[allow(unsafe_code)]
impl ObjectHeader {
    /// `None` unless it is one of our objects.
    #[inline(always)]
    pub fn of(object: Obj) -> Option<Self> {
        // SAFETY: one of our objects starts there, after its header.
        heap::has_object_at(object.address()).then(|| Self(unsafe { object.0.cast().sub(1) }))
    }

    #[inline(always)]
    pub fn object(self) -> Obj {
        // SAFETY: the object follows its header.
        Obj(unsafe { self.0.add(1) }.cast())
    }

    #[inline(always)]
    fn word(&self) -> &AtomicUsize {
        // SAFETY: the header lasts as long as the object, which an `Obj` promised to be live.
        unsafe { self.0.as_ref() }
    }
}

impl ObjectHeader {
    /// Sees to it that no other thread owns the object.
    #[inline(always)]
    pub fn take_over(self) {
        // The caller's store comes first. A thread that becomes the owner later interrupts this one,
        // or follows its atomic exchange, and so sees that store.
        compiler_fence(SeqCst);
        let stamp = Stamp::of(self.word().load(Relaxed));
        if stamp != Stamp::SHARED && Some(stamp) != Stamp::own() {
            self.restamp();
        }
    }

    /// Changes the isa from `old` if this thread is the owner, and says whether it did. While a header
    /// is stamped, this is the only way in which an isa that threads share may change.
    #[inline(always)]
    #[allow(unsafe_code)]
    pub fn replace_isa_if_owned(self, old: *mut ClassHeader, new: *mut ClassHeader) -> bool {
        // SAFETY: the header lies before the isa.
        unsafe { replace_after_if::<{ owned_and(0) }, _>(self.object().0.as_ptr(), old, new) }
    }

    #[inline(always)]
    pub fn is_shared(self) -> bool {
        !is_stamped(self.word().load(Acquire))
    }

    /// Sees to it that no thread owns the object, now or later.
    #[cold]
    pub fn share(self) {
        let unstamp = |word| {
            is_stamped(word).then(|| {
                self.next_owner(word);
                contents(word)
            })
        };
        _ = self.word().fetch_update(AcqRel, Acquire, unstamp);
    }

    #[cold]
    fn restamp(self) {
        self.update(Some);
    }

    #[inline(always)]
    fn if_shared(self) -> Option<Shared> {
        (!is_stamped(self.word().load(Relaxed))).then_some(Shared(self))
    }

    /// Adds a reference, and returns the object so that its caller can end with this call.
    #[inline(always)]
    pub fn increment(self) -> Obj {
        match self.if_shared() {
            Some(shared) => shared.increment(),
            None if Presumed(self).increment() => self.object(),
            None => self.increment_stamped(),
        }
    }

    #[inline(never)]
    extern "C" fn increment_stamped(self) -> Obj {
        self.update(|contents| Some(contents + ONE));
        self.object()
    }

    /// Adds a reference unless the object is being deallocated. The caller need not have one.
    #[inline]
    pub fn try_increment(self) -> bool {
        is_alive(self.update(|contents| is_alive(contents).then_some(contents + ONE)))
    }

    #[inline(always)]
    pub fn decrement_if_last_and_owned(self) -> bool {
        Presumed(self).decrement_last()
    }

    #[inline(always)]
    pub fn decrement(self) -> Released {
        match self.if_shared() {
            Some(shared) => shared.decrement(),
            None if Presumed(self).decrement_unless_last() => Released::NotLast,
            None if Presumed(self).decrement_last() => Released::Last,
            None => self.decrement_stamped(),
        }
    }

    #[inline(never)]
    extern "C" fn decrement_stamped(self) -> Released {
        // With no other reference and no weak one, the owner cannot be counting. So the common
        // hand-over between threads needs no revocation.
        let old = self.word().load(Relaxed);
        let dying = ONE | DEALLOCATING;
        if contents(old) == ONE && self.word().compare_exchange(old, dying, AcqRel, Relaxed).is_ok()
        {
            return Released::Last;
        }
        let outcome = |contents| match contents {
            _ if contents >= 2 * ONE => (Released::NotLast, Some(contents - ONE)),
            _ if is_alive(contents) => (Released::Last, Some(contents | DEALLOCATING)),
            _ => (Released::TooOften, None),
        };
        outcome(self.update(|contents| outcome(contents).1)).0
    }

    pub fn count(self) -> usize {
        contents(self.word().load(Relaxed)) / ONE
    }

    /// A shared header's count is 0 for a moment before it is marked.
    #[inline(always)]
    pub fn is_deallocating(self) -> bool {
        !is_alive(self.word().load(Relaxed))
    }

    pub fn mark_deallocating(self) {
        if !Presumed(self).is_deallocating() {
            self.update(|contents| Some(contents | DEALLOCATING));
        }
    }

    #[inline(always)]
    pub fn has_side_entry(self) -> bool {
        has_side_entry(self.word())
    }

    /// Atomic even for the owner, which may be making a weak reference while it has no strong one.
    pub fn mark_has_side_entry(self) {
        if !self.has_side_entry() {
            self.update(|contents| Some(contents | HAS_SIDE_ENTRY));
        }
    }

    /// For memory that is about to hold a new object.
    ///
    /// # Safety
    /// No object is using it.
    #[allow(unsafe_code)]
    pub unsafe fn reset(self, class: &Realized) {
        self.word().store(for_new(class), Relaxed);
    }

    /// Changes the contents atomically, from any state and on any thread, and returns the old ones.
    #[inline(always)]
    fn update(self, change: impl Fn(usize) -> Option<usize>) -> usize {
        loop {
            let old = self.word().load(Acquire);
            let Some(new) = change(contents(old)) else { return contents(old) };
            let owner = if is_stamped(old) { self.next_owner(old) } else { 0 };
            let new = if new < FULL { owner | new } else { new };
            if self.word().compare_exchange(old, new, AcqRel, Relaxed).is_ok() {
                return contents(old);
            }
        }
    }

    /// Sees to it that no other thread can change this value with plain instructions. Returns the
    /// token and the flag to go with its new contents.
    #[inline(never)]
    fn next_owner(self, word: usize) -> usize {
        let (stamp, has_moved) = (Stamp::of(word), word & HAS_MOVED);
        let with = |own: Stamp, flag| if own == Stamp::SHARED { 0 } else { own.bits() | flag };
        if stamp.is_of_own_seat() {
            return with(Stamp::own_or_new(), has_moved);
        }
        let class = self.object().class_if_any().and_then(|class| class.if_realized());
        if !stamp.is_settled() {
            stamp.revoke();
            class.inspect(|class| class.sharing.note_revocation());
        } else if has_moved == 0 && class.is_some_and(|class| !class.sharing.shares()) {
            sharing::note_taken_over();
            return with(Stamp::own_or_new(), HAS_MOVED);
        }
        Stamp::SHARED.bits()
    }
}

/// A header that has been seen to be shared, as it then always is.
#[derive(Clone, Copy)]
pub(super) struct Shared(ObjectHeader);

impl Shared {
    #[inline(always)]
    pub fn increment(self) -> Obj {
        self.0.word().fetch_add(ONE, Relaxed);
        self.0.object()
    }

    #[inline(always)]
    pub fn decrement(self) -> Released {
        let word = self.0.word();
        let old = word.fetch_sub(ONE, AcqRel);
        if old >= 2 * ONE {
            return Released::NotLast;
        }
        unlikely();
        if is_alive(old) {
            // No other thread has a reference, and a weak load fails on either value.
            word.store(old | DEALLOCATING, Relaxed);
            Released::Last
        } else {
            word.fetch_add(ONE, Relaxed);
            Released::TooOften
        }
    }
}
