//! Meeting C: its buffers, `errno`, and the end of a program that breaks a rule.
#![allow(unsafe_code)]

use std::ffi::{CStr, c_char, c_int};
use std::io::{self, Write};
use std::{process, slice};

/// # Safety
/// `start` has `length` bytes, which do not change during `'a`. It may be null if there are none.
pub unsafe fn bytes<'a>(start: *const u8, length: usize) -> &'a [u8] {
    // SAFETY: the caller vouches for a buffer that is not empty.
    if length == 0 { &[] } else { unsafe { slice::from_raw_parts(start, length) } }
}

/// # Safety
/// As for [`bytes`], and nothing else uses them during `'a`.
pub unsafe fn bytes_mut<'a>(start: *mut u8, length: usize) -> &'a mut [u8] {
    // SAFETY: the caller vouches for a buffer that is not empty.
    if length == 0 { &mut [] } else { unsafe { slice::from_raw_parts_mut(start, length) } }
}

/// # Safety
/// `start` is null or a C string that outlives `'a`.
pub unsafe fn text<'a>(start: *const c_char) -> Option<&'a CStr> {
    // SAFETY: it is not null, and so is a string.
    (!start.is_null()).then(|| unsafe { CStr::from_ptr(start) })
}

pub fn errno() -> c_int {
    io::Error::last_os_error().raw_os_error().unwrap_or_default()
}

pub fn set_errno(code: c_int) {
    // SAFETY: glibc gives the address of this thread's own variable.
    unsafe { *libc::__errno_location() = code };
}

#[cold]
pub fn die(message: String) -> ! {
    // There is nowhere to report a failure to write.
    let _ = io::stderr().write_all(format!("oxobjc: {message}\n").as_bytes());
    process::abort()
}
