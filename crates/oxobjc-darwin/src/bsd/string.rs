//! `<string.h>` and `<strings.h>`.
#![allow(unsafe_code)]

use std::ffi::{CStr, c_char, c_int, c_long, c_longlong};
use std::hint;

use crate::c;

#[unsafe(no_mangle)]
unsafe extern "C" fn strlcpy(target: *mut c_char, source: *const c_char, size: usize) -> usize {
    // SAFETY: the source is a string, and no more than the target's `size` bytes are written.
    unsafe {
        let length = CStr::from_ptr(source).count_bytes();
        if let Some(room) = size.checked_sub(1) {
            target.copy_from(source, length.min(room));
            target.add(length.min(room)).write(0);
        }
        length
    }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn strlcat(target: *mut c_char, source: *const c_char, size: usize) -> usize {
    // SAFETY: the target has `size` bytes, of which `used` are passed over.
    unsafe {
        let used = libc::strnlen(target, size);
        used + strlcpy(target.add(used), source, size - used)
    }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn strnstr(
    text: *const c_char,
    wanted: *const c_char,
    limit: usize,
) -> *mut c_char {
    // SAFETY: `wanted` is a string, and `text` is read to its end or to the limit.
    unsafe {
        libc::memmem(text.cast(), libc::strnlen(text, limit), wanted.cast(), libc::strlen(wanted))
            .cast()
    }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn timingsafe_bcmp(left: *const u8, right: *const u8, length: usize) -> c_int {
    // SAFETY: the caller's buffers have that length.
    let pairs = unsafe { c::bytes(left, length).iter().zip(c::bytes(right, length)) };
    // The optimizer must not learn that it could stop at the first difference.
    (pairs.fold(0, |differences, (left, right)| hint::black_box(differences | left ^ right)) != 0)
        .into()
}

macro_rules! memset_pattern {
    ($($name:ident: $size:literal),*) => {$(
        #[unsafe(no_mangle)]
        unsafe extern "C" fn $name(target: *mut u8, pattern: *const [u8; $size], length: usize) {
            // SAFETY: the caller's buffers have those lengths. The pattern is copied out first, since
            // it may lie in the target.
            let (pattern, target) = unsafe { (*pattern, c::bytes_mut(target, length)) };
            target.chunks_mut($size).for_each(|chunk| chunk.copy_from_slice(&pattern[..chunk.len()]));
        }
    )*};
}
memset_pattern!(memset_pattern4: 4, memset_pattern8: 8, memset_pattern16: 16);

macro_rules! find_last_set {
    ($($name:ident: $type:ty),*) => {$(
        #[unsafe(no_mangle)]
        extern "C" fn $name(value: $type) -> c_int {
            (<$type>::BITS - value.leading_zeros()) as c_int
        }
    )*};
}
find_last_set!(fls: c_int, flsl: c_long, flsll: c_longlong);
