//! `<objc/objc-exception.h>`, and the symbols that compilers name in exception tables.
#![allow(unsafe_code)]

use std::ffi::c_void;
use std::num::NonZeroUsize;

use crate::core::object::Id;
use crate::features::exceptions::hooks::{self, Matcher, Preprocessor, UncaughtHandler};
use crate::features::exceptions::type_info::{TypeInfo, Vtable};
use crate::features::exceptions::{self, Exception, alt_handlers, caught};

#[unsafe(no_mangle)]
extern "C-unwind" fn objc_exception_throw(object: Id) -> ! {
    exceptions::throw(object)
}

/// GNUstep's ABIs pass the exception and Apple's does not. It is always the current one.
#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn objc_exception_rethrow() -> ! {
    // SAFETY: the compiler leaves the handler by this call.
    unsafe { exceptions::rethrow() }
}

#[unsafe(no_mangle)]
extern "C" fn objc_begin_catch(exception: Exception) -> *mut c_void {
    caught::begin(exception)
}

#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn objc_end_catch() {
    // SAFETY: the compiler calls this as the handler ends.
    unsafe { caught::end() };
}

#[unsafe(no_mangle)]
extern "C-unwind" fn objc_terminate() -> ! {
    exceptions::terminate()
}

#[unsafe(no_mangle)]
extern "C" fn objc_setExceptionPreprocessor(preprocessor: Option<Preprocessor>) -> Preprocessor {
    hooks::set_preprocessor(preprocessor)
}

#[unsafe(no_mangle)]
extern "C" fn objc_setExceptionMatcher(matcher: Option<Matcher>) -> Matcher {
    hooks::set_matcher(matcher)
}

#[unsafe(no_mangle)]
extern "C" fn objc_setUncaughtExceptionHandler(
    handler: Option<UncaughtHandler>,
) -> UncaughtHandler {
    hooks::set_uncaught_handler(handler)
}

/// Not `extern "C"`: the catch-all that would guard this frame would pass for the nearest `@try`.
#[unsafe(no_mangle)]
extern "C-unwind" fn objc_addExceptionHandler(
    callback: alt_handlers::Callback,
    context: *mut c_void,
) -> Option<NonZeroUsize> {
    alt_handlers::add(callback, context)
}

#[unsafe(no_mangle)]
extern "C" fn objc_removeExceptionHandler(token: Option<NonZeroUsize>) {
    if let Some(token) = token {
        alt_handlers::remove(token);
    }
}

#[unsafe(export_name = "objc_ehtype_vtable")]
static APPLE_CLASS_VTABLE: Vtable = Vtable::APPLE;

#[unsafe(export_name = "OBJC_EHTYPE_id")]
static APPLE_ID: TypeInfo = TypeInfo::ANY_OBJECT;

#[unsafe(export_name = "_ZTVN7gnustep7libobjc22__objc_class_type_infoE")]
static GNUSTEP_CLASS_VTABLE: Vtable = Vtable::NAMED;

#[unsafe(export_name = "__objc_id_type_info")]
static GNUSTEP_ID: TypeInfo = TypeInfo::ANY_OBJECT;
