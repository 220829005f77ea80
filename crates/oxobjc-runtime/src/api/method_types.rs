//! The calls in `<objc/runtime.h>` that pick a method's signature apart.
#![allow(unsafe_code)]

use std::ffi::{c_char, c_uint};
use std::ptr;

use oxobjc_abi::encoding::{Signature, read_start};

use super::encoding::Encoding;
use crate::base::{Name, c_memory};
use crate::core::class::Method;
use crate::core::class::memo::Memo;

/// A longer signature is read afresh, and only as far as a call needs.
const LONGEST_REMEMBERED: usize = 1024;

/// Gives `read` the return type and then each argument, without their offsets. `None` if the signature
/// is very long or is malformed. Methods of one signature mostly share its text.
#[inline(always)]
fn with_types<R>(text: Name, read: impl FnOnce(&[&'static [u8]]) -> R) -> Option<R> {
    static SIGNATURES: Memo<Option<Vec<&[u8]>>> = Memo::new();
    let take_apart = move || {
        let text = Some(text).filter(|text| text.skip(LONGEST_REMEMBERED).is_empty())?;
        Signature(text.to_bytes()).types().map(|ty| Some(ty.ok()?.text())).collect()
    };
    SIGNATURES.with(text.as_ptr().addr(), take_apart, |types| types.as_deref().map(read))
}

/// The text of the return type, which has index 0, or of an argument. It has no offset.
#[inline(always)]
fn type_at(function: &'static str, method: Option<&Method>, index: usize) -> Option<&'static [u8]> {
    #[cold]
    fn read_up_to(function: &'static str, text: Name, index: usize) -> Option<&'static [u8]> {
        let found = read_start(text, |start| Signature(start).nth(index));
        Some(Encoding::new(function, Some(text)).check(found).0?.text())
    }
    let text = method?.types()?;
    with_types(text, move |types| types.get(index).copied())
        .unwrap_or_else(|| read_up_to(function, text, index))
}

#[cold]
fn count_types(text: Name) -> usize {
    let encoding = Encoding::new("method_getNumberOfArguments", Some(text));
    Signature(text.to_bytes()).types().inspect(|&ty| _ = encoding.check(ty)).count()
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
    method.and_then(Method::types).map_or(0, |text| {
        with_types(text, <[_]>::len).unwrap_or_else(|| count_types(text)).saturating_sub(1)
            as c_uint
    })
}

#[unsafe(no_mangle)]
extern "C" fn method_get_number_of_arguments(method: Option<&Method>) -> c_uint {
    method_getNumberOfArguments(method)
}

#[unsafe(no_mangle)]
extern "C" fn method_copyReturnType(method: Option<&Method>) -> *mut c_char {
    let text = type_at("method_copyReturnType", method, 0);
    method.map_or(ptr::null_mut(), |_| c_memory::string(text.unwrap_or_default()))
}

#[unsafe(no_mangle)]
extern "C" fn method_copyArgumentType(method: Option<&Method>, index: c_uint) -> *mut c_char {
    let text = type_at("method_copyArgumentType", method, index as usize + 1);
    text.map_or(ptr::null_mut(), c_memory::string)
}

#[unsafe(no_mangle)]
unsafe extern "C" fn method_getReturnType(method: Option<&Method>, buffer: *mut u8, size: usize) {
    let text = type_at("method_getReturnType", method, 0);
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
    let text = type_at("method_getArgumentType", method, index as usize + 1);
    // SAFETY: the caller vouches for its buffer.
    unsafe { store(text, buffer, size) }
}
