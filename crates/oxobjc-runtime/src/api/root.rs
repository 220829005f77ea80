//! `objc-internal.h`: what a root class's own methods call to use the runtime's counts and memory.
#![allow(unsafe_code)]

use crate::core::class::Class;
use crate::core::messaging::messages::Zone;
use crate::core::object::{Id, Obj, lifetime};

#[unsafe(no_mangle)]
extern "C-unwind" fn _objc_rootRetain(object: Obj) -> Obj {
    object.root_retain()
}

#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn _objc_rootRelease(object: Obj) {
    // SAFETY: the caller gives up a reference of its own.
    unsafe { object.root_release() };
}

#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn _objc_rootReleaseWasZero(object: Obj) -> bool {
    // SAFETY: the caller gives up a reference of its own.
    unsafe { object.root_release_was_last() }
}

#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn _objc_rootAutorelease(object: Obj) -> Obj {
    // SAFETY: the caller hands a reference of its own to the pool.
    unsafe { object.root_autorelease() }
}

#[unsafe(no_mangle)]
extern "C-unwind" fn _objc_rootRetainCount(object: Obj) -> usize {
    object.root_retain_count()
}

#[unsafe(no_mangle)]
extern "C-unwind" fn _objc_rootTryRetain(object: Obj) -> bool {
    object.root_try_retain()
}

#[unsafe(no_mangle)]
extern "C-unwind" fn _objc_rootIsDeallocating(object: Obj) -> bool {
    object.root_is_deallocating()
}

#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn _objc_rootAlloc(class: Obj) -> Id {
    // SAFETY: the caller answers for this being a class that programs may allocate.
    unsafe { lifetime::alloc_with_zone(class) }
}

#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn _objc_rootAllocWithZone(class: Class, _: Zone) -> Id {
    // SAFETY: the caller answers for this being a class that programs may allocate.
    unsafe { lifetime::create(class, 0) }
}

#[unsafe(no_mangle)]
extern "C-unwind" fn _objc_rootInit(object: Id) -> Id {
    object
}

#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn _objc_rootDealloc(object: Obj) {
    // SAFETY: the caller is the object's `-dealloc`.
    unsafe { lifetime::dispose(object) };
}

#[unsafe(no_mangle)]
extern "C" fn _objc_rootHash(object: Obj) -> usize {
    object.address()
}

#[unsafe(no_mangle)]
extern "C" fn _objc_rootZone(_: Id) -> Zone {
    Zone::NONE
}

#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn objc_clear_deallocating(object: Obj) {
    if !object.is_small() {
        // SAFETY: a root class calls this from its `-dealloc`.
        unsafe { lifetime::clear_side_data(object) };
    }
}
