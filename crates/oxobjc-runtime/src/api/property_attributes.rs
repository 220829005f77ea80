//! The calls in `<objc/runtime.h>` that pick a property's attribute string apart.
#![allow(unsafe_code)]

use std::ffi::{c_char, c_uint};
use std::ptr;

use oxobjc_abi::attributes;

use crate::base::Text;
use crate::base::c_memory::{self, Out};
use crate::core::class::Property;
use crate::core::class::memo::Memo;

/// `objc_property_attribute_t`: a name and a value.
type Pair = [*const u8; 2];

/// An attribute string, taken apart.
struct Parts {
    /// Each name and value, with a zero after it.
    strings: Vec<u8>,
    attributes: Vec<Part>,
}

struct Part {
    attribute: attributes::Attribute<'static>,
    /// Where the name and the value are in the strings.
    starts: [usize; 2],
}

impl Parts {
    fn of(text: &'static [u8]) -> Self {
        let mut strings = Vec::new();
        let parts = attributes::parse(text).map(|attribute| {
            let starts = [attribute.name, attribute.value].map(|string| {
                strings.extend(string.iter().chain(&[0]));
                strings.len() - string.len() - 1
            });
            Part { attribute, starts }
        });
        Self { attributes: parts.collect(), strings }
    }
}

#[inline(always)]
fn with_parts<R>(property: Option<&Property>, read: impl FnOnce(&Parts) -> R) -> R {
    static ATTRIBUTES: Memo<Parts> = Memo::new();
    let text = property.and_then(Property::attributes).unwrap_or(Text::new(c""));
    ATTRIBUTES.with(text.as_ptr().addr(), move || Parts::of(text.to_bytes()), read)
}

/// One `free` releases it all: the pairs, a null pair, and then their strings.
#[unsafe(no_mangle)]
extern "C" fn property_copyAttributeList(
    property: Option<&Property>,
    count: Out<'_, c_uint>,
) -> *mut Pair {
    with_parts(property, move |Parts { strings, attributes }| {
        c_memory::set(count, attributes.len() as c_uint);
        if attributes.is_empty() {
            return ptr::null_mut();
        }
        let pairs_size = (attributes.len() + 1) * size_of::<Pair>();
        let list = c_memory::uninitialized::<Pair>(pairs_size + strings.len()).as_ptr();
        let copies = list.cast::<u8>().wrapping_add(pairs_size);
        let pair_of =
            |part: &Part| part.starts.map(|start| copies.wrapping_add(start).cast_const());
        // SAFETY: the memory has room for the pairs, a null one, and the strings.
        unsafe {
            c_memory::fill(list.cast(), attributes.len(), attributes.iter().map(pair_of));
            list.add(attributes.len()).write([ptr::null(); 2]);
            copies.copy_from_nonoverlapping(strings.as_ptr(), strings.len());
        }
        list
    })
}

#[unsafe(no_mangle)]
extern "C" fn property_copyAttributeValue(
    property: Option<&Property>,
    name: Option<Text<'_>>,
) -> *mut c_char {
    let value = with_parts(property, move |parts| {
        let mut all = parts.attributes.iter().map(|part| part.attribute);
        all.find(|attribute| name.is_some_and(|name| name.is(attribute.name))).map(|it| it.value)
    });
    value.map_or(ptr::null_mut(), c_memory::string)
}
