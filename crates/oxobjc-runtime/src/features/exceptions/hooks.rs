//! The functions through which a Foundation steers exceptions. All of them are user code.
#![allow(unsafe_code)]

use std::ffi::c_int;

use super::Exception;
use crate::base::AtomicOption;
use crate::core::class::Class;
use crate::core::messaging::messages::{BOX_EXCEPTION, RETHROW};
use crate::core::object::Id;

pub type Preprocessor = extern "C-unwind" fn(Id) -> Id;
pub type Matcher = extern "C-unwind" fn(Class, Id) -> c_int;
pub type UncaughtHandler = extern "C-unwind" fn(Id);
type BoxClassFinder = extern "C-unwind" fn(u64) -> Option<Class>;

static PREPROCESSOR: AtomicOption<Preprocessor> = AtomicOption::empty();
static MATCHER: AtomicOption<Matcher> = AtomicOption::empty();

#[unsafe(export_name = "_objc_unexpected_exception")]
static UNCAUGHT_HANDLER: AtomicOption<UncaughtHandler> = AtomicOption::empty();

#[unsafe(export_name = "_objc_class_for_boxing_foreign_exception")]
static BOX_CLASS_FINDER: AtomicOption<BoxClassFinder> = AtomicOption::empty();

// A setter never returns null, so that the new hook can always call the old one.

pub fn set_preprocessor(preprocessor: Option<Preprocessor>) -> Preprocessor {
    extern "C-unwind" fn unchanged(object: Id) -> Id {
        object
    }
    PREPROCESSOR.replace(preprocessor).unwrap_or(unchanged)
}

pub fn set_matcher(matcher: Option<Matcher>) -> Matcher {
    MATCHER.replace(matcher).unwrap_or(is_kind_of)
}

pub fn set_uncaught_handler(handler: Option<UncaughtHandler>) -> UncaughtHandler {
    extern "C-unwind" fn ignore(_: Id) {}
    UNCAUGHT_HANDLER.replace(handler).unwrap_or(ignore)
}

pub(super) fn preprocess(object: Id) -> Id {
    PREPROCESSOR.get().map_or(object, |hook| hook(object))
}

pub(super) fn matches(class: Class, object: Id) -> bool {
    MATCHER.get().unwrap_or(is_kind_of)(class, object) != 0
}

#[cfg_attr(not(target_arch = "x86_64"), expect(dead_code))]
pub(super) fn has_matcher() -> bool {
    MATCHER.get().is_some()
}

pub(super) fn uncaught(object: Id) {
    if let Some(handler) = UNCAUGHT_HANDLER.get() {
        handler(object);
    }
}

extern "C-unwind" fn is_kind_of(class: Class, object: Id) -> c_int {
    (object.is_some_and(|object| object.class().inherits_from(class))).into()
}

/// The class that a `@catch` names to be given another language's exception as an object.
pub(super) fn box_class(exception: Exception) -> Option<Class> {
    BOX_CLASS_FINDER.get()?(exception.class())
}

/// The box takes the exception over.
///
/// # Safety
/// The box takes the exception over, so it is not used afterwards.
pub(super) unsafe fn make_box(class: Class, exception: Exception) -> Id {
    // SAFETY: the method takes a live exception, which this is.
    unsafe { BOX_EXCEPTION.send_unchecked(class.as_object(), (exception.as_ptr(),)) }
}

/// Throwing a box throws what is in it.
pub(super) fn rethrow_if_boxed(object: Id) {
    if let Some(object) = object.filter(|_| BOX_CLASS_FINDER.get().is_some()) {
        RETHROW.send_if_defined(object, ());
    }
}
