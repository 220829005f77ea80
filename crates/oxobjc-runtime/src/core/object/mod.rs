//! Objects: their memory, their counts, and the state that the runtime keeps beside them.
//!
//! An object is either ours, from [`heap`], with a header word in front of it, or foreign. Which it
//! is depends on its address alone. A foreign object's count is in the side table.

pub mod association;
pub mod count;
pub mod foundation;
pub mod freed;
pub mod header;
pub mod heap;
pub mod lifetime;
pub mod monitor;
pub mod owner;
mod pin;
pub mod pool;
pub mod property;
mod return_sites;
mod return_value;
pub mod sharing;
pub mod side_table;
pub mod small;
pub mod weak;
pub mod weak_cell;

use std::fmt;
use std::ptr::{self, NonNull};
use std::sync::atomic::Ordering::{AcqRel, Acquire, Relaxed, Release};

use oxobjc_abi::ClassHeader;

use header::Presumed;
pub use lifetime::clear_side_data;

use crate::base::sync::atomic::AtomicPtr;
use crate::base::{thread, unlikely};
use crate::core::class::Class;

type Isa = AtomicPtr<ClassHeader>;

/// A live object, or a small one that is held in the pointer itself. It owns no reference.
///
/// Whatever can end an object's life is unsafe, and its caller promises that no copy of the handle is
/// used afterwards unless some other reference keeps the object alive. That is Objective-C's own rule.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[repr(transparent)]
pub struct Obj(NonNull<Isa>);

/// An object or nil.
pub type Id = Option<Obj>;

// SAFETY: no thread owns an object.
#[allow(unsafe_code)]
unsafe impl Send for Obj {}
// SAFETY: an `Obj` changes only the isa and the count, and both atomically.
#[allow(unsafe_code)]
unsafe impl Sync for Obj {}

/// The first argument of a super send.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Super {
    pub receiver: Id,
    pub class: Class,
}

#[allow(unsafe_code)]
impl Obj {
    /// # Safety
    /// `pointer` is null or an object, or else the result is used only for its address.
    #[inline(always)]
    pub unsafe fn from_ptr<T>(pointer: *mut T) -> Id {
        NonNull::new(pointer.cast()).map(Self)
    }

    #[inline(always)]
    pub fn as_ptr(self) -> *mut u8 {
        self.0.as_ptr().cast()
    }

    #[inline(always)]
    pub fn address(self) -> usize {
        self.0.addr().get()
    }

    #[inline(always)]
    pub fn is_small(self) -> bool {
        self.address() & small::TAG_MASK != 0
    }

    /// # Safety
    /// The object is not small.
    #[inline(always)]
    unsafe fn isa(&self) -> &Isa {
        debug_assert!(!self.is_small());
        // SAFETY: an object that is not small starts with its isa.
        unsafe { self.0.as_ref() }
    }

    /// The class, without the test for a small object.
    ///
    /// # Safety
    /// The object is not small.
    #[inline(always)]
    pub unsafe fn plain_class(self) -> Class {
        // SAFETY: an object's isa is a class from the moment that it is allocated.
        unsafe { Class::from_ptr(self.isa().load(Relaxed)).unwrap_unchecked() }
    }

    #[inline(always)]
    pub fn class(self) -> Class {
        // SAFETY: it has just been found not to be small.
        if self.is_small() { small::class_of(self) } else { unsafe { self.plain_class() } }
    }

    /// The class, for memory that may not have been given one yet.
    #[inline]
    pub fn class_if_any(self) -> Option<Class> {
        if self.is_small() {
            unlikely();
            return small::registered_class(self);
        }
        // SAFETY: it is not small, and its first word is null or a class.
        unsafe { Class::from_ptr(self.isa().load(Relaxed)) }
    }

    /// Changes the isa. Neither the old value nor the new is looked at: Base passes nonsense.
    ///
    /// # Safety
    /// The object is not small. It is laid out as the new class expects, or else is never used again.
    #[inline(always)]
    pub unsafe fn replace_isa(self, isa: *mut ClassHeader) -> *mut ClassHeader {
        // SAFETY: the contract rules out a small object.
        let old = unsafe { self.isa() }.load(Acquire);
        // Memory with no class is not yet an object that threads could share.
        if old.is_null() {
            // SAFETY: the caller answers for the layout, and no other thread has the object yet.
            return unsafe { self.replace_unshared_isa(isa) };
        }
        if self.header().is_some_and(|header| header.replace_isa_if_owned(old, isa)) {
            return old;
        }
        // SAFETY: the contract is this function's own.
        unsafe { self.replace_unowned_isa(isa) }
    }

    /// Apart, and with C's convention, so that the usual cases need no stack frame.
    ///
    /// # Safety
    /// As for [`Self::replace_isa`].
    #[inline(never)]
    unsafe extern "C" fn replace_unowned_isa(self, isa: *mut ClassHeader) -> *mut ClassHeader {
        if thread::is_the_only_one() {
            // SAFETY: the caller answers for the layout, and there is no other thread.
            return unsafe { self.replace_unshared_isa(isa) };
        }
        // SAFETY: the contract rules out a small object.
        let word = unsafe { self.isa() };
        if let Some(header) = self.header().filter(|header| !header.is_shared()) {
            header.take_over();
            let old = word.load(Acquire);
            if header.replace_isa_if_owned(old, isa) {
                return old;
            }
            header.share();
        }
        word.swap(isa, AcqRel)
    }

    /// The same without an atomic exchange, for an object that no other thread has.
    ///
    /// # Safety
    /// The object is not small. It is laid out as the new class expects, or else is never used again.
    #[inline]
    pub unsafe fn replace_unshared_isa(self, isa: *mut ClassHeader) -> *mut ClassHeader {
        // SAFETY: the contract rules out a small object.
        let word = unsafe { self.isa() };
        let old = word.load(Relaxed);
        word.store(isa, Release);
        old
    }

    /// The class that this object is, if it is one.
    #[inline]
    pub fn as_class(self) -> Option<Class> {
        if !self.class().is_meta() {
            return None;
        }
        // SAFETY: the instances of a metaclass are classes.
        unsafe { Class::from_ptr(self.as_ptr().cast()) }
    }

    /// # Safety
    /// The object has a variable that holds an object at this offset.
    #[inline]
    pub unsafe fn variable<'a>(self, offset: isize) -> &'a Location {
        // SAFETY: a variable lies at that offset, aligned as a pointer.
        unsafe { &*self.as_ptr().offset(offset).cast() }
    }
}

impl fmt::Pointer for Obj {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Pointer::fmt(&self.0, f)
    }
}

/// A program's variable of type `id`.
#[repr(transparent)]
pub struct Location(AtomicPtr<u8>);

fn pointer_of(value: Id) -> *mut u8 {
    value.map_or(ptr::null_mut(), Obj::as_ptr)
}

#[allow(unsafe_code)]
impl Location {
    #[inline(always)]
    pub fn get(&self) -> Id {
        // SAFETY: a `Location` holds nil or an object, or else a weak cell that is told apart before use.
        unsafe { Obj::from_ptr(self.0.load(Acquire)) }
    }

    #[inline(always)]
    pub fn set(&self, value: Id) {
        self.0.store(pointer_of(value), Release);
    }

    /// Not atomic as a whole.
    #[inline(always)]
    pub fn replace(&self, value: Id) -> Id {
        let old = self.get();
        self.set(value);
        old
    }

    /// Stores `value` if the variable holds `expected`, atomically.
    #[inline]
    pub fn set_if(&self, expected: Id, value: Id) -> bool {
        self.0.compare_exchange(pointer_of(expected), pointer_of(value), AcqRel, Acquire).is_ok()
    }

    #[inline(always)]
    pub fn address(&self) -> usize {
        ptr::from_ref(self).addr()
    }

    /// Stores into a strong variable. Runs user code.
    ///
    /// # Safety
    /// The variable owns a reference to what it holds, and gives that up.
    #[doc(alias = "objc_storeStrong")]
    #[inline(always)]
    pub unsafe fn set_strong(&self, value: Id) {
        let old = self.get();
        if pointer_of(old) == pointer_of(value) {
            unlikely();
            return;
        }
        if value.is_some() && !Presumed::of(value).is_some_and(Presumed::increment) {
            unlikely();
            // SAFETY: the variable owns what it holds.
            return unsafe { self.set_strong_slowly(value) };
        }
        self.set(value);
        // SAFETY: the variable owned that reference, and no longer holds it.
        unsafe { count::release(old) };
    }

    /// Apart, and with C's convention, so that the usual case needs no stack frame.
    ///
    /// # Safety
    /// As for [`Self::set_strong`].
    #[inline(never)]
    unsafe extern "C-unwind" fn set_strong_slowly(&self, value: Id) {
        // SAFETY: the variable owned that reference, and no longer holds it.
        unsafe { count::release(self.replace(count::retain(value))) };
    }
}
