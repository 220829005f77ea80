//! `objc-arc.h`: the calls with which Base's root classes leave the counting to the runtime.
#![allow(unsafe_code)]

use std::ffi::c_ulong;

use crate::core::object::{Id, Obj, pool, weak};

#[unsafe(no_mangle)]
extern "C-unwind" fn objc_retain_fast_np(object: Id) -> Id {
    object.map(Obj::root_retain)
}

#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn objc_release_fast_np(object: Id) {
    if let Some(object) = object {
        // SAFETY: the caller gives up a reference of its own.
        unsafe { object.root_release() };
    }
}

#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn objc_release_fast_no_destroy_np(object: Id) -> bool {
    // SAFETY: the caller gives up a reference of its own.
    object.is_some_and(|object| unsafe { object.root_release_was_last() })
}

#[unsafe(no_mangle)]
extern "C-unwind" fn object_getRetainCount_np(object: Id) -> usize {
    let alive = object.filter(|object| !object.root_is_deallocating());
    alive.map_or(0, Obj::root_retain_count)
}

#[unsafe(no_mangle)]
extern "C-unwind" fn objc_delete_weak_refs(object: Id) -> bool {
    object.is_some_and(weak::clear_unless_retained)
}

#[unsafe(no_mangle)]
extern "C-unwind" fn objc_arc_autorelease_count_np() -> c_ulong {
    pool::contents().into_iter().flatten().count() as c_ulong
}

#[unsafe(no_mangle)]
extern "C-unwind" fn objc_arc_autorelease_count_for_object_np(object: Id) -> c_ulong {
    pool::contents().into_iter().flatten().filter(|&other| Some(other) == object).count() as c_ulong
}
