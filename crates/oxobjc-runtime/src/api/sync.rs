//! `objc-sync.h`: `@synchronized`.
#![allow(unsafe_code)]

use std::ffi::c_int;

use crate::base::options::Flag;
use crate::core::object::{Id, monitor};

const SUCCESS: c_int = 0;
const NOT_OWNING_THREAD: c_int = -1;

#[unsafe(no_mangle)]
extern "C-unwind" fn objc_sync_enter(object: Id) -> c_int {
    if let Some(object) = object {
        monitor::enter(object.address(), true);
    }
    SUCCESS
}

#[unsafe(no_mangle)]
extern "C-unwind" fn objc_sync_try_enter(object: Id) -> bool {
    object.is_none_or(|object| monitor::enter(object.address(), false).is_some())
}

#[unsafe(no_mangle)]
extern "C-unwind" fn objc_sync_exit(object: Id) -> c_int {
    if object.is_none_or(|object| monitor::exit(object.address())) {
        SUCCESS
    } else {
        not_held(object)
    }
}

#[cold]
fn not_held(object: Id) -> c_int {
    if let Some(object) = object.filter(|_| Flag::DebugSyncErrors.is_on()) {
        complain!(
            DebugSyncErrors,
            "objc_sync_exit({object:p}): this thread does not hold the lock"
        );
    }
    NOT_OWNING_THREAD
}
