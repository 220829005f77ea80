//! What synthesized property accessors call.
#![allow(unsafe_code)]

use crate::base::cpu::ReturnAddress;
use crate::core::messaging::Sel;
use crate::core::messaging::messages::{self, Bool, NO_ZONE};
use crate::core::object::{Id, Obj, property};

/// The last argument of `objc_setProperty`.
const RETAIN: u8 = 0;
const COPY: u8 = 1;
const MUTABLE_COPY: u8 = 2;

/// # Safety
/// The owner has an object at this offset.
#[inline(always)]
unsafe fn set(owner: Id, offset: isize, value: Id, is_atomic: bool, how: u8) {
    let Some(owner) = owner else { return };
    // SAFETY: the compiler passes the offset of the property's ivar.
    let variable = unsafe { owner.variable(offset) };
    let owned = match how {
        RETAIN if variable.get() == value => return,
        RETAIN => value.and_then(Obj::retain),
        MUTABLE_COPY => {
            value.and_then(|value| messages::MUTABLE_COPY_WITH_ZONE.send(value, NO_ZONE))
        }
        _ => value.and_then(|value| messages::COPY_WITH_ZONE.send(value, NO_ZONE)),
    };
    // SAFETY: a strong or copying property owns what its ivar holds, and `owned` was retained or
    // copied above.
    unsafe { property::set(variable, owned, is_atomic) };
}

with_return_address! {
    fn objc_getProperty(owner: Id, selector: Option<Sel>, offset: isize, is_atomic: Bool) -> Id = get
}

/// A getter ends by jumping here, so the result goes straight to the getter's caller.
///
/// # Safety
/// The owner has a property's ivar at this offset.
#[inline(always)]
unsafe extern "C-unwind" fn get(
    owner: Id,
    _: Option<Sel>,
    offset: isize,
    is_atomic: Bool,
    returns_to: ReturnAddress<'_>,
) -> Id {
    // SAFETY: that is the ivar, which an atomic property's setter changes atomically.
    unsafe {
        let variable = owner?.variable(offset);
        if is_atomic.is_true() {
            property::get_atomic(variable, returns_to)
        } else {
            variable.get()
        }
    }
}

#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn objc_setProperty(
    owner: Id,
    _: Option<Sel>,
    offset: isize,
    value: Id,
    is_atomic: Bool,
    how: u8,
) {
    // SAFETY: the compiler passes the offset of the property's ivar.
    unsafe { set(owner, offset, value, is_atomic.is_true(), how) };
}

macro_rules! setter {
    ($name:ident, $is_atomic:literal, $how:ident) => {
        #[unsafe(no_mangle)]
        unsafe extern "C-unwind" fn $name(owner: Id, _: Option<Sel>, value: Id, offset: isize) {
            // SAFETY: the compiler passes the offset of the property's ivar.
            unsafe { set(owner, offset, value, $is_atomic, $how) };
        }
    };
}

setter!(objc_setProperty_atomic, true, RETAIN);
setter!(objc_setProperty_atomic_copy, true, COPY);
setter!(objc_setProperty_nonatomic, false, RETAIN);
setter!(objc_setProperty_nonatomic_copy, false, COPY);

/// The GNU ABIs have one name for each direction, and Apple's has one for both.
macro_rules! copiers {
    ($($of_struct:ident, $of_cpp_object:ident;)*) => {$(
        #[unsafe(no_mangle)]
        unsafe extern "C" fn $of_struct(destination: *mut u8, source: *const u8, size: usize, is_atomic: Bool, _: Bool) {
            // SAFETY: the compiler passes two structs of that size.
            unsafe { property::copy_struct(destination, source, size, is_atomic.is_true()) };
        }

        #[unsafe(no_mangle)]
        unsafe extern "C-unwind" fn $of_cpp_object(destination: *mut u8, source: *const u8, assign: property::Assign) {
            // SAFETY: the compiler passes an ivar and a value of the type that it wrote `assign`
            // for.
            unsafe { property::copy_cpp_object(destination, source, assign) };
        }
    )*};
}

copiers! {
    objc_copyStruct, objc_copyCppObjectAtomic;
    objc_getPropertyStruct, objc_getCppObjectAtomic;
    objc_setPropertyStruct, objc_setCppObjectAtomic;
}

/// libobjc2's old name for `objc_copyStruct`.
#[unsafe(no_mangle)]
unsafe extern "C" fn objc_copyPropertyStruct(
    destination: *mut u8,
    source: *const u8,
    size: usize,
    is_atomic: Bool,
    has_objects: Bool,
) {
    // SAFETY: the caller passes two structs of that size.
    unsafe { objc_copyStruct(destination, source, size, is_atomic, has_objects) };
}
