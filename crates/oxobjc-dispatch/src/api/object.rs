//! `<dispatch/object.h>`.
#![allow(unsafe_code)]

use std::ffi::{CStr, c_char, c_int, c_void};

use super::required;
use crate::base::job::Function;
use crate::base::{objc, say};
use crate::core::object::{AnyObject, Object};
use crate::core::queue::attributes::Quality;
use crate::core::queue::{Queue, roots};

#[unsafe(no_mangle)]
extern "C-unwind" fn dispatch_retain(object: Option<AnyObject<'_>>) {
    // SAFETY: the object is alive, and the new reference is the caller's.
    unsafe { objc::objc_retain(required(object).id()) };
}

#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn dispatch_release(object: Option<AnyObject<'_>>) {
    // SAFETY: the caller gives up a reference of its own.
    unsafe { objc::objc_release(required(object).id()) };
}

#[unsafe(no_mangle)]
extern "C-unwind" fn dispatch_get_context(object: Option<AnyObject<'_>>) -> *mut c_void {
    required(object).common().context()
}

#[unsafe(no_mangle)]
extern "C-unwind" fn dispatch_set_context(object: Option<AnyObject<'_>>, context: *mut c_void) {
    required(object).common().set_context(context);
}

#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn dispatch_set_finalizer_f(
    object: Option<AnyObject<'_>>,
    finalizer: Option<Function>,
) {
    // SAFETY: the caller pairs the finalizer with the contexts that it sets.
    unsafe { required(object).common().set_finalizer(finalizer) };
}

#[unsafe(no_mangle)]
extern "C-unwind" fn dispatch_activate(object: Option<AnyObject<'_>>) {
    required(object).behaviour().activate();
}

#[unsafe(no_mangle)]
extern "C-unwind" fn dispatch_suspend(object: Option<AnyObject<'_>>) {
    required(object).behaviour().suspend();
}

#[unsafe(no_mangle)]
extern "C-unwind" fn dispatch_resume(object: Option<AnyObject<'_>>) {
    required(object).behaviour().resume();
}

#[unsafe(no_mangle)]
extern "C-unwind" fn dispatch_set_target_queue(
    object: Option<AnyObject<'_>>,
    target: Option<&Object<Queue>>,
) {
    required(object).behaviour().set_target(target);
}

/// Work that goes to a queue of the program's own has that queue's quality.
#[unsafe(no_mangle)]
extern "C-unwind" fn dispatch_set_qos_class_floor(
    object: Option<AnyObject<'_>>,
    class: u32,
    priority: c_int,
) {
    let Some((floor, _)) = Quality::with_priority(class, priority) else {
        fatal!("there is no quality of service {class:#x} with the relative priority {priority}")
    };
    let object = required(object).behaviour();
    let target = object.target();
    if target.is_global() && target.attributes().quality < floor {
        object.set_target(Some(roots::global(floor)));
    }
}

#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn _dispatch_debug_print(
    object: Option<AnyObject<'_>>,
    message: *const c_char,
) {
    let object = required(object).id();
    // SAFETY: the object is alive, and both strings end in zeroes.
    let texts =
        unsafe { [objc::object_getClassName(object), message].map(|it| CStr::from_ptr(it)) };
    let [class, message] = texts.map(CStr::to_string_lossy);
    say(format_args!("<{class}: {object:p}> {message}"));
}
