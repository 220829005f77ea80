//! `runtime.h` and `objc-internal.h`: what Swift's runtime and Core Foundation call to bring in
//! classes of their own.
#![allow(unsafe_code)]

use std::sync::atomic::AtomicPtr;

use oxobjc_abi::ClassHeader;

use crate::base::{AtomicOption, Name, Text};
use crate::core::class::swift_names::{self, Finder, Namer};
use crate::core::class::{self, Class, runtime, swift};
use crate::core::messaging::messages::Bool;

#[unsafe(no_mangle)]
extern "C-unwind" fn _objc_realizeClassFromSwift(
    class: Option<Class>,
    previous: Option<Class>,
) -> Class {
    let class = class.unwrap_or_else(|| fatal!("_objc_realizeClassFromSwift was given no class"));
    runtime().realize_from_swift(class, previous);
    class
}

#[unsafe(no_mangle)]
extern "C-unwind" fn objc_readClassPair(
    class: Option<Class>,
    _image_info: *const (),
) -> Option<Class> {
    let class = class.filter(|&class| !runtime().lacks_superclass(class))?;
    runtime().realize_from_swift(class, None);
    Some(class)
}

#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn objc_loadClassref(
    reference: &AtomicPtr<ClassHeader>,
) -> *mut ClassHeader {
    // SAFETY: the compiler passes one of its class references.
    unsafe { swift::load_reference(reference) }
}

#[unsafe(no_mangle)]
extern "C-unwind" fn _class_isSwift(class: Option<Class>) -> bool {
    class.is_some_and(Class::is_swift)
}

#[unsafe(no_mangle)]
extern "C-unwind" fn objc_setHook_lazyClassNamer(hook: Namer, previous: &AtomicOption<Namer>) {
    extern "C-unwind" fn no_name(_: Class) -> Option<Name> {
        None
    }
    swift_names::NAMER.chain(hook, previous, no_name);
}

#[unsafe(no_mangle)]
extern "C-unwind" fn objc_setHook_getClass(hook: Finder, previous: &AtomicOption<Finder>) {
    extern "C-unwind" fn no_class(_: Text<'_>, class: &mut Option<Class>) -> Bool {
        *class = None;
        false.into()
    }
    swift_names::FINDER.chain(hook, previous, no_class);
}

#[unsafe(no_mangle)]
extern "C-unwind" fn objc_getFutureClass(name: Option<Text<'_>>) -> Option<Class> {
    let name = name?;
    class::named(name).or_else(|| Some(runtime().future_class(name)))
}

#[unsafe(no_mangle)]
extern "C-unwind" fn _class_isFutureClass(class: Option<Class>) -> bool {
    class.is_some_and(|class| runtime().is_future(class))
}
