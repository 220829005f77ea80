//! The few shapes that every ABI agrees on.
#![allow(unsafe_code)]

use std::marker::PhantomData;
use std::ptr::NonNull;

use crate::{Name, TrustedPtr};

/// The address of a method's code. Its real signature is known only to the caller.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(transparent)]
pub struct Imp(NonNull<()>);

// SAFETY: it points at code, which no thread changes.
unsafe impl Send for Imp {}
// SAFETY: it gives no access to what it points at.
unsafe impl Sync for Imp {}

impl Imp {
    /// Takes a function, written as `function as *const ()`.
    ///
    /// # Safety
    /// It is the address of code that can be called as a method, and that is never unmapped.
    #[inline(always)]
    pub const unsafe fn new(function: *const ()) -> Self {
        // SAFETY: no code lies at null.
        Self(unsafe { NonNull::new_unchecked(function.cast_mut()) })
    }

    #[inline(always)]
    pub const fn as_ptr(self) -> *mut () {
        self.0.as_ptr()
    }
}

/// The first four words of every class and metaclass. Compiled code reads the first two of them;
/// the other two are the runtime's, once it has saved what the GNU compilers put there.
#[repr(C)]
pub struct ClassHeader {
    pub isa: TrustedPtr<ClassHeader>,
    pub superclass: TrustedPtr<ClassHeader>,
    pub cache: TrustedPtr<()>,
    pub state: TrustedPtr<()>,
}

/// The first two words of every protocol.
#[repr(C)]
pub struct ProtocolHeader {
    pub isa: TrustedPtr<ClassHeader>,
    pub name: Name,
}

/// What a `SEL` points at. The GNU compilers emit these; the runtime rewrites `name` on first use.
#[repr(C)]
pub struct SelectorRecord {
    pub name: TrustedPtr<()>,
    pub types: Option<Name>,
}

/// A pointer to a header `H` that is directly followed by an array of `T`.
#[repr(transparent)]
pub struct Trailing<H, T>(NonNull<H>, PhantomData<T>);

impl<H, T> Clone for Trailing<H, T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<H, T> Copy for Trailing<H, T> {}

// SAFETY: it gives out shared references only.
unsafe impl<H: Sync, T: Sync> Sync for Trailing<H, T> {}
// SAFETY: it gives out shared references only.
unsafe impl<H: Sync, T: Sync> Send for Trailing<H, T> {}

impl<H: 'static, T: 'static> Trailing<H, T> {
    pub fn header(self) -> &'static H {
        // SAFETY: values of this type exist only inside a loaded image's records.
        unsafe { self.0.as_ref() }
    }

    pub fn address(self) -> usize {
        self.0.addr().get()
    }

    /// The address of the array.
    pub fn first(self) -> NonNull<T> {
        let offset = size_of::<H>().next_multiple_of(align_of::<T>());
        // SAFETY: the array follows the header in the same record.
        unsafe { self.0.byte_add(offset).cast() }
    }

    /// # Safety
    /// The array has at least `count` entries.
    pub unsafe fn entries(self, count: usize) -> &'static [T] {
        // SAFETY: the array is in a loaded image, and the caller knows its length.
        unsafe { NonNull::slice_from_raw_parts(self.first(), count).as_ref() }
    }
}
