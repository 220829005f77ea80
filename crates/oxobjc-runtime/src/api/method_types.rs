//! The calls in `<objc/runtime.h>` that pick a method's signature apart.

use std::ffi::{c_char, c_uint};
use std::ptr;

use oxobjc_abi::encoding::Signature;

use super::encoding::Encoding;
use crate::class::Method;
use crate::support::c_memory;

/// The text of the return type and then of each argument, without offsets.
fn types(function: &'static str, method: Option<&Method>) -> impl Iterator<Item = &'static [u8]> {
    method.and_then(Method::types).into_iter().flat_map(move |text| {
        let encoding = Encoding::new(function, Some(text));
        Signature(text.to_bytes()).types().map(move |ty| encoding.check(ty).text())
    })
}

/// Fills the buffer with `text` and then zeros, as `strncpy` does.
///
/// # Safety
/// `buffer` is null or has room for `size` bytes.
unsafe fn store(text: Option<&[u8]>, buffer: *mut u8, size: usize) {
    let text = text.unwrap_or_default();
    if !buffer.is_null() {
        // SAFETY: neither call writes more than `size` bytes.
        unsafe {
            buffer.write_bytes(0, size);
            buffer.copy_from(text.as_ptr(), text.len().min(size));
        }
    }
}

#[unsafe(no_mangle)]
extern "C" fn method_getNumberOfArguments(method: Option<&Method>) -> c_uint {
    types("method_getNumberOfArguments", method).count().saturating_sub(1) as c_uint
}

#[unsafe(no_mangle)]
extern "C" fn method_get_number_of_arguments(method: Option<&Method>) -> c_uint {
    method_getNumberOfArguments(method)
}

#[unsafe(no_mangle)]
extern "C" fn method_copyReturnType(method: Option<&Method>) -> *mut c_char {
    let text = types("method_copyReturnType", method).next();
    method.map_or(ptr::null_mut(), |_| c_memory::string(text.unwrap_or_default()))
}

#[unsafe(no_mangle)]
extern "C" fn method_copyArgumentType(method: Option<&Method>, index: c_uint) -> *mut c_char {
    let text = types("method_copyArgumentType", method).nth(index as usize + 1);
    text.map_or(ptr::null_mut(), c_memory::string)
}

#[unsafe(no_mangle)]
unsafe extern "C" fn method_getReturnType(method: Option<&Method>, buffer: *mut u8, size: usize) {
    let text = types("method_getReturnType", method).next();
    // SAFETY: the caller vouches for its buffer.
    unsafe { store(text, buffer, size) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn method_getArgumentType(
    method: Option<&Method>,
    index: c_uint,
    buffer: *mut u8,
    size: usize,
) {
    let text = types("method_getArgumentType", method).nth(index as usize + 1);
    // SAFETY: the caller vouches for its buffer.
    unsafe { store(text, buffer, size) }
}
