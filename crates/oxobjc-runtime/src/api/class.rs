//! `runtime.h`: finding, inspecting and making classes.
#![allow(unsafe_code)]

use std::ffi::{c_char, c_int, c_uint};
use std::mem::MaybeUninit;
use std::ptr::NonNull;
use std::sync::atomic::Ordering::Relaxed;

use oxobjc_abi::ClassHeader;

use crate::base::c_memory::{self, Out};
use crate::base::cpu::align_function;
use crate::base::{AtomicOption, Name, Text};
use crate::core::class::{self, Class, ClassOwned, Flags, runtime, swift_names};
use crate::load;
use crate::records::Ivar;

#[unsafe(no_mangle)]
extern "C-unwind" fn objc_lookUpClass(name: Option<Text<'_>>) -> Option<Class> {
    let name = name?;
    class::named(name).or_else(|| swift_names::find_unregistered(name))
}

#[unsafe(no_mangle)]
extern "C-unwind" fn objc_getClass(name: Option<Text<'_>>) -> Option<Class> {
    align_function();
    objc_lookUpClass(name).or_else(|| UNKNOWN_CLASS_HANDLER.get()?(name?))
}

type UnknownClassHandler = extern "C-unwind" fn(Text<'_>) -> Option<Class>;

/// GCC's runtime has a call to set it, and libobjc2 has programs assign to it.
#[unsafe(export_name = "_objc_lookup_class")]
static UNKNOWN_CLASS_HANDLER: AtomicOption<UnknownClassHandler> = AtomicOption::empty();

#[unsafe(no_mangle)]
extern "C-unwind" fn objc_setGetUnknownClassHandler(
    handler: Option<UnknownClassHandler>,
) -> Option<UnknownClassHandler> {
    UNKNOWN_CLASS_HANDLER.replace(handler)
}

#[unsafe(no_mangle)]
extern "C-unwind" fn objc_getMetaClass(name: Option<Text<'_>>) -> Option<Class> {
    objc_getClass(name).map(Class::isa)
}

#[unsafe(no_mangle)]
extern "C-unwind" fn objc_getRequiredClass(name: Option<Text<'_>>) -> Class {
    objc_getClass(name).unwrap_or_else(|| {
        let name = name.unwrap_or(Text::new(c"(null)"));
        // If it is there but cannot be realized, this says why.
        class::registered(name).map(Class::realized);
        fatal!("class {name} is needed, but no loaded image defines it")
    })
}

/// What GCC's ABI calls for every class that code names.
#[unsafe(no_mangle)]
extern "C-unwind" fn objc_get_class(name: Text<'_>) -> Class {
    align_function();
    class::remembered_at(name).unwrap_or_else(|| find_required_class(name))
}

#[cold]
#[inline(never)]
extern "C-unwind" fn find_required_class(name: Text<'_>) -> Class {
    class::named_at_constant_address(name).unwrap_or_else(|| objc_getRequiredClass(Some(name)))
}

#[unsafe(no_mangle)]
extern "C-unwind" fn objc_get_meta_class(name: Text<'_>) -> Class {
    objc_get_class(name).isa()
}

/// What clang calls on GCC's ABI for a class that may be absent.
#[unsafe(no_mangle)]
extern "C-unwind" fn objc_lookup_class(name: Option<Text<'_>>) -> Option<Class> {
    let name = name?;
    class::remembered_at(name)
        .or_else(|| class::named_at_constant_address(name))
        .or_else(|| objc_getClass(Some(name)))
}

#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn objc_getClassList(
    buffer: *mut MaybeUninit<Class>,
    capacity: c_int,
) -> c_int {
    if buffer.is_null() {
        return class::count_of_classes() as c_int;
    }
    let classes = class::all_classes();
    // SAFETY: the caller says that the buffer has this much room.
    unsafe { c_memory::fill(buffer, capacity.max(0) as usize, classes.iter().copied()) };
    classes.len() as c_int
}

#[unsafe(no_mangle)]
extern "C-unwind" fn objc_copyClassList(count: Out<'_, c_uint>) -> *mut Class {
    c_memory::list(&class::all_classes(), count)
}

#[unsafe(no_mangle)]
extern "C-unwind" fn class_getName(class: Option<Class>) -> *const c_char {
    align_function();
    class.map_or(c"nil".as_ptr(), Class::public_name_for_c)
}

#[unsafe(no_mangle)]
extern "C-unwind" fn class_isMetaClass(class: Option<Class>) -> bool {
    align_function();
    class.is_some_and(Class::is_meta)
}

#[unsafe(no_mangle)]
extern "C-unwind" fn class_getSuperclass(class: Option<Class>) -> Option<Class> {
    align_function();
    class?.superclass()
}

#[unsafe(no_mangle)]
extern "C-unwind" fn class_getVersion(class: Option<Class>) -> c_int {
    match class {
        Some(class) if class.is_meta() => class.dialect().metaclass_version(),
        Some(class) => class.realized().version.load(Relaxed),
        None => 0,
    }
}

#[unsafe(no_mangle)]
extern "C-unwind" fn class_setVersion(class: Option<Class>, version: c_int) {
    if let Some(class) = class.filter(|class| !class.is_meta()) {
        class.realized().version.store(version, Relaxed);
    }
}

#[unsafe(no_mangle)]
extern "C-unwind" fn class_getInstanceSize(class: Option<Class>) -> usize {
    align_function();
    class.map_or(0, Class::stated_instance_size)
}

#[unsafe(no_mangle)]
extern "C-unwind" fn objc_allocateClassPair(
    superclass: Option<Class>,
    name: Option<Text<'_>>,
    extra_bytes: usize,
) -> Option<Class> {
    superclass.map_or_else(runtime, Class::lock).allocate_pair(superclass, name?, extra_bytes)
}

#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn objc_initializeClassPair(
    superclass: Option<Class>,
    name: Option<Text<'_>>,
    class: Option<NonNull<ClassHeader>>,
    metaclass: Option<NonNull<ClassHeader>>,
) -> Option<Class> {
    let mut runtime = superclass.map_or_else(runtime, Class::lock);
    // SAFETY: the caller gives the memory of two classes, for as long as the pair lives.
    unsafe { runtime.initialize_pair(superclass, name?, [class?, metaclass?]) }
}

#[unsafe(no_mangle)]
extern "C-unwind" fn objc_registerClassPair(class: Option<Class>) {
    if let Some(class) = class {
        class.lock().register_pair(class);
        load::resume_waiting();
    }
}

#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn objc_disposeClassPair(class: Option<Class>) {
    let Some(class) = class else { return };
    let verdict = runtime().check_disposable(class);
    if let Err(cause) = verdict {
        return warn!("cannot dispose of {class}: {cause}");
    }
    for doomed in [class, class.metaclass()] {
        // SAFETY: the class is about to be freed, and the caller has finished with what it owns.
        unsafe { crate::core::object::clear_side_data(doomed.as_object()) };
    }
    // SAFETY: the caller has finished with the class.
    unsafe { runtime().dispose_pair(class) };
}

#[unsafe(no_mangle)]
extern "C-unwind" fn class_getInstanceVariable(
    class: Option<Class>,
    name: Option<Text<'_>>,
) -> Option<ClassOwned<Ivar>> {
    class?.find_ivar(name?)
}

#[unsafe(no_mangle)]
extern "C-unwind" fn class_getClassVariable(
    class: Option<Class>,
    name: Option<Text<'_>>,
) -> Option<ClassOwned<Ivar>> {
    class?.realized();
    class_getInstanceVariable(Some(class?.isa()), name)
}

#[unsafe(no_mangle)]
extern "C-unwind" fn class_copyIvarList(
    class: Option<Class>,
    count: Out<'_, c_uint>,
) -> *mut ClassOwned<Ivar> {
    let Some(class) = class else { return c_memory::list(&[], count) };
    class.with_own_ivars(|ivars| c_memory::list(ivars, count))
}

/// The result of one of the `class_copy…List` calls that give the newest first.
#[inline(always)]
pub(super) fn copy_backwards<T: Copy>(oldest_first: &[T], count: Out<'_, c_uint>) -> *mut T {
    c_memory::list_of(oldest_first.iter().rev().copied(), count)
}

#[unsafe(no_mangle)]
extern "C-unwind" fn class_addIvar(
    class: Option<Class>,
    name: Option<Text<'_>>,
    size: usize,
    alignment_log2: u8,
    types: Option<Text<'_>>,
) -> bool {
    let types = types.unwrap_or(Text::new(c""));
    class.is_some_and(|class| class.lock().add_ivar(class, name, size, alignment_log2, types))
}

#[unsafe(no_mangle)]
extern "C-unwind" fn ivar_getName(ivar: Option<&Ivar>) -> Option<Name> {
    ivar?.name
}

#[unsafe(no_mangle)]
extern "C-unwind" fn ivar_getTypeEncoding(ivar: Option<&Ivar>) -> Option<Name> {
    ivar?.types
}

#[unsafe(no_mangle)]
extern "C-unwind" fn ivar_getOffset(ivar: Option<&Ivar>) -> isize {
    ivar.map_or(0, |ivar| ivar.offset)
}

/// The bits are the `OXOBJC_CLASS_…` constants of `oxobjc.h`.
#[unsafe(no_mangle)]
extern "C-unwind" fn oxobjc_getClassState(name: Option<Text<'_>>) -> c_uint {
    let Some(class) = name.and_then(class::registered) else {
        return 0;
    };
    let Some(realized) = class.if_realized() else {
        return 1;
    };
    let runtime = runtime();
    let bits = [
        true,
        true,
        class.has_extension(&runtime),
        class.metaclass().has_extension(&runtime),
        realized.has(Flags::INITIALIZED),
    ];
    bits.into_iter().enumerate().map(|(index, bit)| c_uint::from(bit) << index).sum()
}
