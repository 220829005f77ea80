//! Objects: their memory, their counts, and the state that the runtime keeps beside them.
//!
//! An object is either ours, from [`heap`], with a header word in front of it, or foreign. Which it
//! is depends on its address alone. A foreign object's count is in the side table.

pub mod association;
pub mod count;
pub mod foundation;
pub mod freed;
pub mod heap;
pub mod lifetime;
pub mod monitor;
mod pin;
pub mod pool;
pub mod property;
mod return_sites;
mod return_value;
pub mod side_table;
pub mod small;
pub mod weak;
pub mod weak_cell;

use std::fmt;
use std::ptr::{self, NonNull};
use std::sync::atomic::AtomicPtr;
use std::sync::atomic::Ordering::{AcqRel, Acquire, Relaxed, Release};

use oxobjc_abi::ClassHeader;

pub use lifetime::clear_side_data;

use crate::core::class::Class;

type Isa = AtomicPtr<ClassHeader>;

/// A live object, or a small one that is held in the pointer itself. It owns no reference.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[repr(transparent)]
pub struct Obj(NonNull<Isa>);

/// An object or nil.
pub type Id = Option<Obj>;

// SAFETY: objects may be used from any thread.
#[allow(unsafe_code)]
unsafe impl Send for Obj {}
// SAFETY: as above.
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
    /// The object that starts with this isa word.
    #[inline(always)]
    pub fn at(isa: &'static Isa) -> Self {
        Self(NonNull::from(isa))
    }

    /// # Safety
    /// `pointer` is null or an object.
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

    #[inline(always)]
    fn isa(self) -> &'static Isa {
        debug_assert!(!self.is_small());
        // SAFETY: an object that is not small starts with its isa.
        unsafe { self.0.as_ref() }
    }

    /// The class of an object that is known not to be small.
    #[inline(always)]
    pub fn plain_class(self) -> Class {
        // SAFETY: the type's invariant.
        unsafe { Class::from_ptr(self.isa().load(Relaxed)).unwrap_unchecked() }
    }

    #[inline(always)]
    pub fn class(self) -> Class {
        if self.is_small() { small::class_of(self) } else { self.plain_class() }
    }

    /// The class, for memory that may not have been given one yet.
    #[inline]
    pub fn class_if_any(self) -> Option<Class> {
        if self.is_small() {
            return small::registered_class(self);
        }
        // SAFETY: the word is null or a class.
        unsafe { Class::from_ptr(self.isa().load(Relaxed)) }
    }

    /// Changes the isa. Neither the old value nor the new is looked at: Base passes nonsense.
    #[inline]
    pub fn replace_isa(self, isa: *mut ClassHeader) -> *mut ClassHeader {
        // Memory with no class is not yet an object that threads could share.
        if self.isa().load(Relaxed).is_null() {
            return self.replace_unshared_isa(isa);
        }
        self.isa().swap(isa, AcqRel)
    }

    /// The same without an atomic exchange, for an object that no other thread has.
    #[inline]
    pub fn replace_unshared_isa(self, isa: *mut ClassHeader) -> *mut ClassHeader {
        let old = self.isa().load(Relaxed);
        self.isa().store(isa, Release);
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
        // SAFETY: the caller's promise.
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
pub struct Location(crate::base::sync::atomic::AtomicPtr<u8>);

fn pointer_of(value: Id) -> *mut u8 {
    value.map_or(ptr::null_mut(), Obj::as_ptr)
}

#[allow(unsafe_code)]
impl Location {
    #[inline(always)]
    pub fn get(&self) -> Id {
        // SAFETY: the type's invariant.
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
    #[doc(alias = "objc_storeStrong")]
    #[inline]
    pub fn set_strong(&self, value: Id) {
        if self.get() != value
            && let Some(old) = self.replace(value.and_then(Obj::retain))
        {
            old.release();
        }
    }
}
