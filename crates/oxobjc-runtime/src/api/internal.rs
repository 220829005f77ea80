//! `objc-internal.h`: small variations on the public calls, which Apple's frameworks use.
#![allow(unsafe_code)]

use std::ffi::c_char;
use std::mem::MaybeUninit;
use std::slice;

use crate::base::Text;
use crate::base::c_memory::{self, Out};
use crate::core::class::{Class, Method, Runtime, runtime};
use crate::core::messaging::arch::Returns;
use crate::core::messaging::{Imp, Sel, forward, lookup};
use crate::core::object::{Id, Obj, lifetime};
use crate::records::{Ivar, Ownership};

#[unsafe(no_mangle)]
extern "C-unwind" fn sel_lookUpByName(name: Option<Text<'_>>) -> Option<Sel> {
    Sel::find(name?)
}

#[unsafe(no_mangle)]
extern "C-unwind" fn object_getMethodImplementation(
    object: Id,
    selector: Option<Sel>,
) -> Option<Imp> {
    Some(lookup::for_send(object?, object?.class(), selector?))
}

#[unsafe(no_mangle)]
extern "C-unwind" fn object_getMethodImplementation_stret(
    object: Id,
    selector: Option<Sel>,
) -> Option<Imp> {
    Some(forward::for_any_send(object, object?.class(), selector?, Returns::InMemory))
}

#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn class_createInstances(
    class: Option<Class>,
    extra_bytes: usize,
    results: *mut MaybeUninit<Obj>,
    wanted: u32,
) -> u32 {
    let Some(class) = class.filter(|_| wanted > 0) else {
        return 0;
    };
    // SAFETY: the caller gives room for that many.
    let results = unsafe { slice::from_raw_parts_mut(results, wanted as usize) };
    let made = results
        .iter_mut()
        // SAFETY: the caller answers for this being a class that programs may allocate.
        .map_while(|result| Some(result.write(unsafe { lifetime::create(class, extra_bytes) }?)));
    made.count() as u32
}

/// The numbers of `objc_ivar_memory_management_t` are in the order of `Ownership`.
#[unsafe(no_mangle)]
extern "C-unwind" fn _class_getIvarMemoryManagement(_: Option<Class>, ivar: Option<&Ivar>) -> u32 {
    ivar.map_or(Ownership::Unknown, |ivar| ivar.ownership) as u32
}

#[unsafe(no_mangle)]
extern "C-unwind" fn objc_copyClassNamesForImageHeader(
    header: usize,
    count: Out<'_, u32>,
) -> *mut *const c_char {
    let classes = runtime().classes_of_image(|image| image.addresses.contains(&header));
    let names: Vec<_> = classes.into_iter().map(Class::public_name_for_c).collect();
    c_memory::list(&names, count)
}

/// Adds methods under one hold of the lock, and tells `on_existing` of each that is there already.
///
/// # Safety
/// Each array has `count` entries.
unsafe fn add_methods(
    class: Option<Class>,
    (selectors, imps, types): (*const Sel, *const Imp, *const Option<Text<'_>>),
    count: u32,
    mut on_existing: impl FnMut(&mut Runtime, &Method, Imp),
) {
    let Some(class) = class else { return };
    let mut runtime = class.lock();
    for index in 0..count as usize {
        // SAFETY: the index is below `count`, the length of all three.
        let (selector, imp, types) =
            unsafe { (*selectors.add(index), *imps.add(index), *types.add(index)) };
        // SAFETY: the header makes the caller answer for the code matching the selector.
        let added = unsafe { class.add_method_if_new(&mut runtime, selector, imp, types) };
        if let Err(existing) = added {
            on_existing(&mut runtime, &existing, imp);
        }
    }
}

#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn class_addMethodsBulk(
    class: Option<Class>,
    selectors: *const Sel,
    imps: *const Imp,
    types: *const Option<Text<'_>>,
    count: u32,
    refused_count: Out<'_, u32>,
) -> *mut Sel {
    let mut refused = Vec::new();
    let refuse = |_: &mut Runtime, existing: &Method, _| refused.push(existing.selector());
    // SAFETY: the caller gives the arrays with their length.
    unsafe { add_methods(class, (selectors, imps, types), count, refuse) };
    c_memory::list(&refused, refused_count)
}

#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn class_replaceMethodsBulk(
    class: Option<Class>,
    selectors: *const Sel,
    imps: *const Imp,
    types: *const Option<Text<'_>>,
    count: u32,
) {
    let replace =
        // SAFETY: the header makes the caller answer for the code matching the selector.
        |runtime: &mut Runtime, existing: &Method, imp| _ = unsafe { existing.set_imp(runtime, imp) };
    // SAFETY: the caller gives the arrays with their length.
    unsafe { add_methods(class, (selectors, imps, types), count, replace) };
}
