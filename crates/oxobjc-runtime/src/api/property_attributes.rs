//! The calls in `<objc/runtime.h>` that pick a property's attribute string apart.
#![allow(unsafe_code)]

use std::ffi::{c_char, c_uint};
use std::ptr;

use oxobjc_abi::attributes;

use crate::base::Text;
use crate::base::c_memory::{self, Out};
use crate::core::class::Property;

/// `objc_property_attribute_t`: a name and a value.
type Pair = [*const u8; 2];

fn attribute_string(property: Option<&Property>) -> &[u8] {
    property.and_then(Property::attributes).map_or(b"", Text::to_bytes)
}

/// One `free` releases it all: the pairs, a null pair, and then their strings.
#[unsafe(no_mangle)]
extern "C" fn property_copyAttributeList(
    property: Option<&Property>,
    count: Out<'_, c_uint>,
) -> *mut Pair {
    let text = attribute_string(property);
    let length = attributes::parse(text).count();
    c_memory::set(count, length as c_uint);
    if length == 0 {
        return ptr::null_mut();
    }
    let pairs_size = (length + 1) * size_of::<Pair>();
    let list = c_memory::zeroed::<Pair>(pairs_size + text.len() + 2 * length).as_ptr();
    let mut free = list.cast::<u8>().wrapping_add(pairs_size);
    for (index, attribute) in attributes::parse(text).enumerate() {
        let pair = [attribute.name, attribute.value].map(|part| {
            let copy = free;
            // SAFETY: the parts are disjoint pieces of `text`, and each was allowed a closing zero.
            unsafe { copy.copy_from_nonoverlapping(part.as_ptr(), part.len()) };
            free = copy.wrapping_add(part.len() + 1);
            copy.cast_const()
        });
        // SAFETY: `index` is below `length`.
        unsafe { list.add(index).write(pair) };
    }
    list
}

#[unsafe(no_mangle)]
extern "C" fn property_copyAttributeValue(
    property: Option<&Property>,
    name: Option<Text<'_>>,
) -> *mut c_char {
    let value =
        name.and_then(|name| attributes::value_of(attribute_string(property), name.to_bytes()));
    value.map_or(ptr::null_mut(), c_memory::string)
}
