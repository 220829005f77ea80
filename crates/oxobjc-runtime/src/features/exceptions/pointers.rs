//! Objects that C++ has thrown as plain pointers, as `std::make_exception_ptr` and g++'s `throw` do.
//!
//! Their type is C++'s own `type_info` for `id` or `Name *`, so only its mangled name tells.
#![allow(unsafe_code)]

use std::ffi::{CString, c_void};

use crate::base::Text;
use crate::core::class::{self, Class};
use crate::core::object::Obj;

/// Whether a thrown value of the type with this mangled name is an object or nil.
///
/// # Safety
/// `value` gives the first word of the value, and is called only if that is a pointer.
#[cold]
pub(super) unsafe fn is_object(type_name: Text<'_>, value: impl FnOnce() -> *mut c_void) -> bool {
    match pointee(type_name.to_bytes()) {
        None => false,
        Some(b"objc_object" | b"objc_class") => true,
        Some(name) => {
            let class = CString::new(name).ok().and_then(|it| class::registered(Text::new(&it)));
            // SAFETY: a thrown pointer is null or points at something that a handler could read.
            class.is_some_and(|class| unsafe { is_nil_or_instance(value(), class) })
        }
    }
}

/// The name of the type that a pointer type points at, if that is in no namespace.
fn pointee(mangled: &[u8]) -> Option<&[u8]> {
    let mut rest = mangled.strip_prefix(b"P")?;
    loop {
        rest = match rest {
            [b'K' | b'V', after @ ..] => after,
            // A list of protocols, or `__kindof`.
            [b'U', after @ ..] => split_name(after)?.1,
            // Whatever follows the name is a list of type arguments.
            _ => return Some(split_name(rest)?.0),
        };
    }
}

/// A name comes after its length.
fn split_name(mangled: &[u8]) -> Option<(&[u8], &[u8])> {
    let (digits, rest) = mangled.split_at(mangled.iter().position(|byte| !byte.is_ascii_digit())?);
    rest.split_at_checked(str::from_utf8(digits).ok()?.parse().ok()?)
}

/// A C++ struct may have the name of a class, so this follows nothing that `pointer` points at.
///
/// # Safety
/// `pointer` is null, a small object, or the address of a readable byte.
unsafe fn is_nil_or_instance(pointer: *mut c_void, class: Class) -> bool {
    // SAFETY: it is used as no more than an address until it is known to be an object.
    let Some(object) = (unsafe { Obj::from_ptr(pointer) }) else {
        return true;
    };
    if object.is_small() {
        return object.class_if_any().is_some_and(|small| small.inherits_from(class));
    }
    // SAFETY: an aligned word lies in the same page as its first byte.
    let isa = unsafe { pointer.cast::<*mut c_void>().read() };
    let mut found = false;
    if class.if_realized().is_some() {
        class.each_subclass(&mut class.lock(), |_, heir| found |= heir.as_ptr().cast() == isa);
    }
    found
}
