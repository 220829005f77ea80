//! Memory from `malloc`, for results that C callers `free`.
#![allow(unsafe_code)]

use std::ffi::{c_char, c_uint};
use std::mem::MaybeUninit;
use std::ptr::{self, NonNull};

/// An optional result parameter.
pub type Out<'a, T> = Option<&'a mut MaybeUninit<T>>;

pub fn set<T>(out: Out<'_, T>, value: T) {
    if let Some(out) = out {
        out.write(value);
    }
}

/// Zeroed memory, aligned as `malloc` aligns it.
pub fn zeroed<T>(bytes: usize) -> NonNull<T> {
    // SAFETY: `calloc` takes any size.
    NonNull::new(unsafe { libc::calloc(1, bytes.max(1)) }.cast())
        .unwrap_or_else(|| fatal!("out of memory: cannot allocate {bytes} bytes"))
}

/// The result of a `…_copy…List` call: the items and a zeroed one after them, or null for none.
pub fn list<T: Copy>(items: &[T], count: Out<'_, c_uint>) -> *mut T {
    set(count, items.len() as c_uint);
    if items.is_empty() {
        ptr::null_mut()
    } else {
        terminated(items)
    }
}

/// A terminated copy of `bytes`.
pub fn string(bytes: &[u8]) -> *mut c_char {
    terminated(bytes).cast()
}

fn terminated<T: Copy>(items: &[T]) -> *mut T {
    let copy = zeroed::<T>(size_of_val(items) + size_of::<T>()).as_ptr();
    // SAFETY: the new memory has room for every item.
    unsafe { copy.copy_from_nonoverlapping(items.as_ptr(), items.len()) };
    copy
}
