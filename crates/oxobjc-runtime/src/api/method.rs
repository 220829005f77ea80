//! `runtime.h`: methods.
#![allow(unsafe_code)]

use std::ffi::c_uint;

use super::class::copy_backwards;
use crate::base::c_memory::Out;
use crate::base::cpu::align_function;
use crate::base::{Name, Text};
use crate::core::class::{Class, ClassOwned, Method, runtime};
use crate::core::messaging::arch::{self, Returns};
use crate::core::messaging::{Imp, Sel, forward, lookup};
use crate::core::object::Id;

/// `struct objc_method_description`.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub(super) struct Description {
    pub name: Option<Sel>,
    pub types: Option<Name>,
}

#[unsafe(no_mangle)]
extern "C-unwind" fn class_getInstanceMethod(
    class: Option<Class>,
    selector: Option<Sel>,
) -> Option<ClassOwned<Method>> {
    align_function();
    lookup::resolved_method(class?, selector?)
}

#[unsafe(no_mangle)]
extern "C-unwind" fn class_getClassMethod(
    class: Option<Class>,
    selector: Option<Sel>,
) -> Option<ClassOwned<Method>> {
    let class = class?;
    lookup::resolved_method(if class.is_meta() { class } else { class.isa() }, selector?)
}

#[unsafe(no_mangle)]
pub(super) extern "C-unwind" fn class_getMethodImplementation(
    class: Option<Class>,
    selector: Option<Sel>,
) -> Option<Imp> {
    Some(lookup::for_class(class?, selector?))
}

#[unsafe(no_mangle)]
extern "C-unwind" fn class_getMethodImplementation_stret(
    class: Option<Class>,
    selector: Option<Sel>,
) -> Option<Imp> {
    Some(forward::for_any_send(None, class?, selector?, Returns::InMemory))
}

#[unsafe(no_mangle)]
pub(super) extern "C-unwind" fn class_respondsToSelector(
    class: Option<Class>,
    selector: Option<Sel>,
) -> bool {
    align_function();
    class.zip(selector).is_some_and(|(class, selector)| lookup::responds(class, selector))
}

#[unsafe(no_mangle)]
extern "C-unwind" fn __objc_responds_to(object: Id, selector: Option<Sel>) -> bool {
    class_respondsToSelector(object.map(|object| object.class()), selector)
}

#[unsafe(no_mangle)]
extern "C-unwind" fn class_copyMethodList(
    class: Option<Class>,
    count: Out<'_, c_uint>,
) -> *mut ClassOwned<Method> {
    copy_backwards(class.as_ref().map_or(&[], Class::listed_own_methods), count)
}

#[unsafe(no_mangle)]
pub(super) unsafe extern "C-unwind" fn class_addMethod(
    class: Option<Class>,
    selector: Option<Sel>,
    imp: Option<Imp>,
    types: Option<Text<'_>>,
) -> bool {
    let (Some(class), Some(selector), Some(imp)) = (class, selector, or_forwarder(class, imp))
    else {
        return false;
    };
    // SAFETY: the header makes the caller answer for the code matching the selector.
    unsafe { class.add_method_if_new(&mut class.lock(), selector, imp, types) }.is_ok()
}

#[unsafe(no_mangle)]
pub(super) unsafe extern "C-unwind" fn class_replaceMethod(
    class: Option<Class>,
    selector: Option<Sel>,
    imp: Option<Imp>,
    types: Option<Text<'_>>,
) -> Option<Imp> {
    let imp = or_forwarder(class, imp);
    let mut runtime = class?.lock();
    // SAFETY: the header makes the caller answer for the code matching the selector.
    let existing =
        unsafe { class?.add_method_if_new(&mut runtime, selector?, imp?, types) }.err()?;
    // SAFETY: the header makes the caller answer for the code matching the selector.
    Some(unsafe { existing.set_imp(&mut runtime, imp?) })
}

#[unsafe(no_mangle)]
extern "C-unwind" fn method_getName(method: Option<&Method>) -> Option<Sel> {
    align_function();
    method.map(Method::public_selector)
}

#[unsafe(no_mangle)]
extern "C-unwind" fn method_getTypeEncoding(method: Option<&Method>) -> Option<Name> {
    method?.types()
}

#[unsafe(no_mangle)]
extern "C-unwind" fn method_getDescription(method: Option<&Method>) -> Option<&Description> {
    // SAFETY: a method's second and third words are its selector and its types.
    Some(unsafe { &*std::ptr::from_ref(method?).cast::<usize>().add(1).cast() })
}

#[unsafe(no_mangle)]
extern "C-unwind" fn method_getImplementation(method: Option<&Method>) -> Option<Imp> {
    method.map(Method::imp)
}

#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn method_setImplementation(
    method: Option<&Method>,
    imp: Option<Imp>,
) -> Option<Imp> {
    // SAFETY: the header makes the caller answer for the code matching the selector.
    Some(unsafe { method?.set_imp(&mut runtime(), imp?) })
}

#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn method_exchangeImplementations(a: Option<&Method>, b: Option<&Method>) {
    if let Some((a, b)) = a.zip(b) {
        // SAFETY: the header makes the caller answer for the two methods having one signature.
        unsafe { a.exchange_imps(&mut runtime(), b) };
    }
}

fn or_forwarder(class: Option<Class>, imp: Option<Imp>) -> Option<Imp> {
    imp.or(class?.dialect().adds_null_methods().then(|| arch::forwarder(Returns::InRegisters)))
}
