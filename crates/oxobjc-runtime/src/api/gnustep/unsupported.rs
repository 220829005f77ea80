//! libobjc2's switches and hooks for what oxobjc does not do. Programs that use them still link.
#![allow(unsafe_code)]

use std::ffi::c_int;

use crate::base::AtomicOption;
use crate::core::class::Class;
use crate::core::messaging::{Imp, Sel};

/// Tracing would put a test on every send. libobjc2's default build gives the same answer.
#[unsafe(no_mangle)]
extern "C" fn objc_registerTracingHook(_: Option<Sel>, _: Option<Imp>) -> c_int {
    libc::ENOTSUP
}

// Dispatch is by name, so there is never a mismatch to report.
#[unsafe(export_name = "_objc_selector_type_mismatch")]
static OLD_MISMATCH_HOOK: AtomicOption<Imp> = AtomicOption::empty();
#[unsafe(export_name = "_objc_selector_type_mismatch2")]
static MISMATCH_HOOK: AtomicOption<Imp> = AtomicOption::empty();

#[unsafe(no_mangle)]
extern "C" fn objc_setDeveloperMode_np(mode: c_int) {
    if mode != 0 {
        warn!(
            "there is no developer mode: a class that is loaded again does not replace the first"
        );
    }
}

/// Returns the old setting, which is always on.
#[unsafe(no_mangle)]
extern "C" fn objc_set_apple_compatible_objcxx_exceptions(is_on: c_int) -> c_int {
    if is_on == 0 {
        warn!("Objective-C++ exceptions always follow Apple's rules; that cannot be turned off");
    }
    1
}

#[unsafe(no_mangle)]
extern "C" fn class_pose_as(impostor: Class, original: Class) -> Class {
    fatal!("{impostor} cannot pose as {original}: posing is gone; use class_replaceMethod")
}
