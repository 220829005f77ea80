//! `runtime.h`: a class's properties.
#![allow(unsafe_code)]

use std::ffi::{CString, c_uint};

use oxobjc_abi::attributes;

use super::class::copy_backwards;
use crate::base::c_memory::Out;
use crate::base::{Name, Text};
use crate::core::class::{Class, ClassOwned, Property, Runtime};

/// `objc_property_attribute_t`.
#[repr(C)]
pub(super) struct Attribute {
    pub name: Option<Name>,
    pub value: Option<Name>,
}

/// A lasting name and attribute string for a new property.
///
/// # Safety
/// `list` is null or has `count` entries.
pub(super) unsafe fn describe(
    runtime: &mut Runtime,
    name: Text<'_>,
    list: *const Attribute,
    count: c_uint,
) -> (Name, Name) {
    let list = if list.is_null() || count == 0 {
        &[]
    } else {
        // SAFETY: the list is not null here, and has `count` attributes.
        unsafe { std::slice::from_raw_parts(list, count as usize) }
    };
    let given = list.iter().filter_map(|attribute| {
        Some(attributes::Attribute {
            name: attribute.name?.to_bytes(),
            value: attribute.value?.to_bytes(),
        })
    });
    let text = CString::new(attributes::build(given)).expect("C strings have no zero inside");
    (runtime.keep(name.as_c_str()), runtime.keep(&text))
}

#[unsafe(no_mangle)]
extern "C-unwind" fn class_getProperty(
    class: Option<Class>,
    name: Option<Text<'_>>,
) -> Option<ClassOwned<Property>> {
    class?.find_property(name?)
}

#[unsafe(no_mangle)]
extern "C-unwind" fn class_copyPropertyList(
    class: Option<Class>,
    count: Out<'_, c_uint>,
) -> *mut ClassOwned<Property> {
    let Some(class) = class else { return copy_backwards(&[], count) };
    class.with_own_properties(|properties| copy_backwards(properties, count))
}

#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn class_addProperty(
    class: Option<Class>,
    name: Option<Text<'_>>,
    list: *const Attribute,
    count: c_uint,
) -> bool {
    let Some((class, name)) = class.zip(name) else {
        return false;
    };
    // A superclass that gains one meanwhile might as well have done so afterwards.
    let is_inherited = class.superclass().is_some_and(|above| above.find_property(name).is_some());
    let mut runtime = class.lock();
    let is_new = !is_inherited && class.own_property(&mut runtime, name).is_none();
    if is_new {
        // SAFETY: the caller gives the list with its length.
        let property = unsafe { describe(&mut runtime, name, list, count) };
        class.add_property(&mut runtime, Property::new(property));
    }
    is_new
}

#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn class_replaceProperty(
    class: Option<Class>,
    name: Option<Text<'_>>,
    list: *const Attribute,
    count: c_uint,
) {
    let Some((class, name)) = class.zip(name) else {
        return;
    };
    let mut runtime = class.lock();
    // SAFETY: the caller gives the list with its length.
    let property = unsafe { describe(&mut runtime, name, list, count) };
    match class.own_property(&mut runtime, name) {
        Some(existing) => existing.set_attributes(property.1),
        None => class.add_property(&mut runtime, Property::new(property)),
    }
}

#[unsafe(no_mangle)]
extern "C-unwind" fn property_getName(property: Option<&Property>) -> Option<Name> {
    Some(property?.name)
}

#[unsafe(no_mangle)]
extern "C-unwind" fn property_getAttributes(property: Option<&Property>) -> Option<Name> {
    property?.attributes()
}
