//! `runtime-gnustep.h`, `hooks.h` and `capabilities.h`.
#![allow(unsafe_code)]

use std::ffi::{c_int, c_uint};
use std::mem::MaybeUninit;
use std::vec;

use crate::api::method::{class_addMethod, class_replaceMethod};
use crate::api::selector::sel_registerTypedName;
use crate::base::{Name, Text, c_memory};
use crate::core::class::{self, Class, Method, hidden_class, runtime};
use crate::core::messaging::{Imp, Sel};
use crate::core::object::{Id, small};

#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn objc_registerSmallObjectClass_np(
    class: Option<Class>,
    tag: usize,
) -> bool {
    // SAFETY: the class asks for this tag because its methods decode it.
    class.is_some_and(|class| unsafe { small::register(&mut class.lock(), class, tag) })
}

#[unsafe(no_mangle)]
extern "C-unwind" fn class_registerAlias_np(class: Option<Class>, alias: Option<Text<'_>>) -> bool {
    class.zip(alias).is_some_and(|(class, alias)| {
        let mut runtime = runtime();
        let alias = runtime.keep(alias.as_c_str());
        runtime.register_alias(alias, class)
    })
}

#[unsafe(no_mangle)]
extern "C-unwind" fn alias_getClass(alias: Option<Text<'_>>) -> Option<Class> {
    let alias = alias?;
    class::named(alias).filter(|class| class.name() != alias)
}

#[unsafe(no_mangle)]
extern "C-unwind" fn objc_send_initialize(object: Id) {
    if let Some(object) = object {
        object.as_class().unwrap_or_else(|| object.class()).initialize();
    }
}

/// The state is the classes that are left. It is freed when they run out.
#[unsafe(no_mangle)]
extern "C-unwind" fn objc_next_class(
    state: &mut Option<Box<vec::IntoIter<Class>>>,
) -> Option<Class> {
    let next = state
        .get_or_insert_with(|| Box::new(crate::core::class::all_classes().to_vec().into_iter()))
        .next();
    state.take_if(|_| next.is_none());
    next
}

#[unsafe(no_mangle)]
extern "C-unwind" fn sel_registerTypedName_np(
    name: Option<Text<'_>>,
    types: Option<Text<'_>>,
) -> Option<Sel> {
    sel_registerTypedName(name, types)
}

#[unsafe(no_mangle)]
extern "C-unwind" fn sel_getType_np(selector: Option<Sel>) -> Option<Name> {
    selector?.types()
}

/// Stores something of each of a name's typed selectors, and returns how many there are.
///
/// # Safety
/// `buffer` is null, or has room for `capacity` items.
unsafe fn copy_typed<T>(
    name: Option<Text<'_>>,
    buffer: *mut MaybeUninit<T>,
    capacity: c_uint,
    item: fn(Sel) -> T,
) -> c_uint {
    let mut runtime = runtime();
    let all = name.map_or(&[][..], |name| runtime.typed_selectors_named(name));
    // SAFETY: the buffer is null or has room for `capacity` items, and `fill` writes no more.
    unsafe { c_memory::fill(buffer, capacity as usize, all.iter().copied().map(item)) };
    all.len() as c_uint
}

#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn sel_copyTypes_np(
    name: Option<Text<'_>>,
    types: *mut MaybeUninit<Option<Name>>,
    capacity: c_uint,
) -> c_uint {
    // SAFETY: the caller says that the buffer has this much room.
    unsafe { copy_typed(name, types, capacity, Sel::types) }
}

#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn sel_copyTypedSelectors_np(
    name: Option<Text<'_>>,
    selectors: *mut MaybeUninit<Sel>,
    capacity: c_uint,
) -> c_uint {
    // SAFETY: the caller says that the buffer has this much room.
    unsafe { copy_typed(name, selectors, capacity, |selector| selector) }
}

#[unsafe(no_mangle)]
extern "C-unwind" fn method_getTypedSelector_np(method: Option<&Method>) -> Option<Sel> {
    sel_registerTypedName(Some(method?.selector().name()), method?.types())
}

#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn object_addMethod_np(
    object: Id,
    selector: Option<Sel>,
    imp: Option<Imp>,
    types: Option<Text<'_>>,
) -> bool {
    // SAFETY: the caller gives an object that can be changed, and code that matches the selector.
    unsafe {
        class_addMethod(
            object.and_then(|object| hidden_class::class_for(object)),
            selector,
            imp,
            types,
        )
    }
}

#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn object_replaceMethod_np(
    object: Id,
    selector: Option<Sel>,
    imp: Option<Imp>,
    types: Option<Text<'_>>,
) -> Option<Imp> {
    // SAFETY: the caller gives an object that can be changed, and code that matches the selector.
    unsafe {
        class_replaceMethod(
            object.and_then(|object| hidden_class::class_for(object)),
            selector,
            imp,
            types,
        )
    }
}

#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn object_clone_np(prototype: Id) -> Id {
    // SAFETY: the caller answers for the prototype's class being one that programs may allocate.
    unsafe { hidden_class::clone_of(prototype?) }
}

#[unsafe(no_mangle)]
extern "C-unwind" fn object_getPrototype_np(object: Id) -> Id {
    hidden_class::prototype_of(object?)
}

/// The numbers that `capabilities.h` lists as present.
const CAPABILITIES: [c_int; 13] = [0, 1, 2, 3, 4, 5, 9, 10, 11, 13, 14, 15, 16];

#[unsafe(no_mangle)]
extern "C" fn objc_test_capability(capability: c_int) -> c_int {
    CAPABILITIES.contains(&capability).into()
}
