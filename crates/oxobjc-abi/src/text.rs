//! C strings that are one word wide, as they stand in records and in C calls.
#![allow(unsafe_code)]

use std::ffi::{CStr, c_char};
use std::fmt;
use std::hash::{Hash, Hasher};
use std::marker::PhantomData;
use std::ptr::NonNull;

/// A `&CStr` with the layout of `const char *`. `Option<Text>` is the nullable form.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Text<'a>(NonNull<c_char>, PhantomData<&'a CStr>);

/// Text that lasts as long as whatever it names.
pub type Name = Text<'static>;

// SAFETY: it is a shared reference to bytes that do not change.
unsafe impl Send for Text<'_> {}
// SAFETY: as above.
unsafe impl Sync for Text<'_> {}

impl<'a> Text<'a> {
    pub const fn new(text: &'a CStr) -> Self {
        Self(NonNull::new(text.as_ptr().cast_mut()).unwrap(), PhantomData)
    }

    /// # Safety
    /// `pointer` is null, or a terminated string that stays unchanged for `'a`.
    pub unsafe fn from_ptr(pointer: *const c_char) -> Option<Self> {
        NonNull::new(pointer.cast_mut()).map(|start| Self(start, PhantomData))
    }

    pub const fn as_ptr(self) -> *const c_char {
        self.0.as_ptr()
    }

    pub fn as_c_str(self) -> &'a CStr {
        // SAFETY: the type's invariant.
        unsafe { CStr::from_ptr(self.as_ptr()) }
    }

    pub fn is_empty(self) -> bool {
        // SAFETY: even an empty string has its terminator.
        unsafe { self.0.read() == 0 }
    }

    #[inline]
    pub fn first_byte(self) -> u8 {
        // SAFETY: even an empty string has its terminator.
        unsafe { self.0.cast().read() }
    }

    /// Reads no further than the prefix, where `to_bytes` would measure the whole text.
    #[inline]
    pub fn starts_with(self, prefix: &[u8]) -> bool {
        // SAFETY: each byte is read only if none before it was the terminator.
        let byte_at = |index| unsafe { self.0.add(index).cast::<u8>().read() };
        prefix.iter().enumerate().all(|(index, &byte)| byte != 0 && byte_at(index) == byte)
    }

    pub fn to_bytes(self) -> &'a [u8] {
        self.as_c_str().to_bytes()
    }
}

impl<'b> PartialEq<Text<'b>> for Text<'_> {
    #[inline]
    fn eq(&self, other: &Text<'b>) -> bool {
        unsafe extern "C" {
            fn strcmp(a: *const c_char, b: *const c_char) -> i32;
        }
        // SAFETY: both are terminated strings.
        self.0 == other.0 || unsafe { strcmp(self.as_ptr(), other.as_ptr()) == 0 }
    }
}

impl Eq for Text<'_> {}

impl Hash for Text<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.as_c_str().hash(state);
    }
}

impl std::borrow::Borrow<CStr> for Text<'_> {
    fn borrow(&self) -> &CStr {
        self.as_c_str()
    }
}

impl fmt::Display for Text<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.as_c_str().to_string_lossy().fmt(f)
    }
}

impl fmt::Debug for Text<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.as_c_str().fmt(f)
    }
}
