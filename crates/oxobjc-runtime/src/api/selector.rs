//! `objc.h` and `runtime-gcc.h`: selectors, with and without types.
#![allow(unsafe_code)]

use std::ffi::c_uint;

use crate::base::c_memory::{self, Out};
use crate::base::cpu::align_function;
use crate::base::{Name, Text};
use crate::core::class::runtime;
use crate::core::messaging::{Sel, aliases, selector};

#[unsafe(no_mangle)]
extern "C-unwind" fn sel_getName(selector: Option<Sel>) -> Name {
    selector.map_or(Text::new(c"<null selector>"), Sel::name)
}

#[unsafe(no_mangle)]
extern "C-unwind" fn sel_registerName(name: Option<Text<'_>>) -> Option<Sel> {
    name.map(aliases::register)
}

#[unsafe(no_mangle)]
extern "C-unwind" fn sel_getUid(name: Option<Text<'_>>) -> Option<Sel> {
    sel_registerName(name)
}

#[unsafe(no_mangle)]
extern "C-unwind" fn sel_isMapped(address: usize) -> bool {
    aliases::at(address).is_some() || selector::is_canonical_at(address)
}

#[unsafe(no_mangle)]
extern "C-unwind" fn sel_isEqual(a: Option<Sel>, b: Option<Sel>) -> bool {
    align_function();
    a.zip(b).map_or(a == b, |(a, b)| a.canonical() == b.canonical())
}

#[unsafe(no_mangle)]
extern "C-unwind" fn sel_getTypeEncoding(selector: Option<Sel>) -> Option<Name> {
    selector?.types()
}

#[unsafe(no_mangle)]
pub(super) extern "C-unwind" fn sel_registerTypedName(
    name: Option<Text<'_>>,
    types: Option<Text<'_>>,
) -> Option<Sel> {
    let selector = aliases::register(name?);
    let Some(types) = types else {
        return Some(selector);
    };
    let mut runtime = runtime();
    let types = runtime.keep(types.as_c_str());
    Some(runtime.register_typed_selector(selector, types))
}

#[unsafe(no_mangle)]
extern "C-unwind" fn sel_getTypedSelector(name: Option<Text<'_>>) -> Option<Sel> {
    match *runtime().typed_selectors_named(name?) {
        [only] => Some(only),
        _ => None,
    }
}

#[unsafe(no_mangle)]
extern "C-unwind" fn sel_copyTypedSelectorList(
    name: Option<Text<'_>>,
    count: Out<'_, c_uint>,
) -> *mut Sel {
    let all = name.map_or(Vec::new(), |name| {
        let mut all = runtime().typed_selectors_named(name).to_vec();
        all.extend(Sel::find(name).map(aliases::public_selector));
        all
    });
    c_memory::list(&all, count)
}
