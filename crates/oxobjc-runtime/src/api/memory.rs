//! `runtime-gcc.h`: the calls that GCC's runtime has for the sake of a garbage collector.
#![allow(unsafe_code)]

use std::ffi::{c_char, c_void};

use crate::core::class::Class;
use crate::core::messaging::messages::Bool;
use crate::core::object::{Obj, heap, lifetime};

fn required(memory: *mut c_void, count: usize, size: usize) -> *mut c_void {
    if memory.is_null() && count > 0 && size > 0 {
        fatal!("out of memory: cannot allocate {} bytes", count as u128 * size as u128);
    }
    memory
}

#[unsafe(no_mangle)]
extern "C" fn objc_malloc(size: usize) -> *mut c_void {
    // SAFETY: `malloc` takes any size.
    required(unsafe { libc::malloc(size) }, 1, size)
}

#[unsafe(no_mangle)]
extern "C" fn objc_atomic_malloc(size: usize) -> *mut c_void {
    objc_malloc(size)
}

#[unsafe(no_mangle)]
extern "C" fn objc_calloc(count: usize, size: usize) -> *mut c_void {
    // SAFETY: `calloc` takes any sizes.
    required(unsafe { libc::calloc(count, size) }, count, size)
}

#[unsafe(no_mangle)]
unsafe extern "C" fn objc_realloc(memory: *mut c_void, size: usize) -> *mut c_void {
    // SAFETY: the caller's memory is null or from `malloc`.
    required(unsafe { libc::realloc(memory, size) }, 1, size)
}

#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn objc_free(memory: *mut c_void) {
    // On GCC's runtime this disposes of an instance too.
    // SAFETY: the caller has finished with the memory, and the heap knows its own objects.
    unsafe {
        match Obj::from_ptr(memory).filter(|object| heap::has_object_at(object.address())) {
            Some(instance) => lifetime::dispose(instance),
            None => libc::free(memory),
        }
    }
}

/// There is no collector to hide the ivar from, as in Debian's build of GCC's runtime.
#[unsafe(no_mangle)]
extern "C" fn class_ivar_set_gcinvisible(_: Option<Class>, _: *const c_char, _: Bool) {}
