//! C strings that are one word wide, as they stand in records and in C calls.
#![allow(unsafe_code)]

use std::ffi::{CStr, c_char, c_int};
use std::fmt;
use std::hash::{Hash, Hasher};
use std::marker::PhantomData;
use std::ptr::NonNull;

unsafe extern "C" {
    fn strchr(text: *const c_char, byte: c_int) -> *const c_char;
    fn strcmp(a: *const c_char, b: *const c_char) -> c_int;
    fn strnlen(text: *const c_char, limit: usize) -> usize;
}

/// A `&CStr` with the layout of `const char *`. `Option<Text>` is the nullable form.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Text<'a>(NonNull<c_char>, PhantomData<&'a CStr>);

/// Text that lasts as long as whatever it names.
pub type Name = Text<'static>;

// SAFETY: it is a shared reference to bytes that do not change.
unsafe impl Send for Text<'_> {}
// SAFETY: threads that share it only read the bytes.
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
        // SAFETY: a `Text` is made only from a terminated string that lives for `'a`.
        unsafe { CStr::from_ptr(self.as_ptr()) }
    }

    #[inline]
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

    /// Whether it is these bytes. It reads no further than they reach.
    #[inline]
    pub fn is(self, bytes: &[u8]) -> bool {
        // SAFETY: none of the bytes before that one is the terminator.
        self.starts_with(bytes) && unsafe { self.0.add(bytes.len()).read() == 0 }
    }

    /// Equality, for texts that mostly differ. Those that do so early are told apart without a call.
    #[inline(always)]
    pub fn is_rarely(self, other: Text<'_>) -> bool {
        match (self.split_first(), other.split_first()) {
            (Some((a, a_rest)), Some((b, b_rest))) => {
                a == b && a_rest.first_byte() == b_rest.first_byte() && self == other
            }
            (a, b) => a.is_none() && b.is_none(),
        }
    }

    #[inline(always)]
    pub fn skip_while(mut self, is_skipped: impl Fn(u8) -> bool) -> Self {
        while let Some((_, rest)) = self.split_first().filter(|&(byte, _)| is_skipped(byte)) {
            self = rest;
        }
        self
    }

    /// The first byte and the rest, unless it is empty.
    #[inline(always)]
    pub fn split_first(self) -> Option<(u8, Self)> {
        // SAFETY: that byte is not the terminator, so what follows it is a string too.
        (!self.is_empty()).then(|| (self.first_byte(), Self(unsafe { self.0.add(1) }, PhantomData)))
    }

    pub fn to_bytes(self) -> &'a [u8] {
        self.as_c_str().to_bytes()
    }

    pub(crate) fn contains(self, byte: u8) -> bool {
        // SAFETY: it is a terminated string.
        !unsafe { strchr(self.as_ptr(), byte.into()) }.is_null()
    }

    /// The first `limit` bytes, or all if there are fewer. It reads no further.
    #[inline]
    pub(crate) fn prefix(self, limit: usize) -> Prefix<'a> {
        // SAFETY: `strnlen` stops at the terminator, so the bytes that it counts are the string's.
        Prefix(
            unsafe {
                std::slice::from_raw_parts(self.as_ptr().cast(), strnlen(self.as_ptr(), limit))
            },
            self,
        )
    }

    /// The text after its first `count` bytes, which is empty if it has no more.
    #[inline]
    pub fn skip(self, count: usize) -> Self {
        self.prefix(count).text_from_last(0)
    }
}

/// The start of a text that has been measured only so far, and that text.
#[derive(Clone, Copy)]
pub(crate) struct Prefix<'a>(&'a [u8], Text<'a>);

impl<'a> Prefix<'a> {
    pub fn bytes(self) -> &'a [u8] {
        self.0
    }

    /// The text from the last `count` of these bytes on.
    #[inline]
    pub fn text_from_last(self, count: usize) -> Text<'a> {
        let Self(bytes, text) = self;
        // SAFETY: none of the bytes passed over is the terminator, so what follows is a string too.
        Text(unsafe { text.0.add(bytes.len().saturating_sub(count)) }, PhantomData)
    }
}

impl<'b> PartialEq<Text<'b>> for Text<'_> {
    #[inline]
    fn eq(&self, other: &Text<'b>) -> bool {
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
