//! `reallocf` and `<malloc/malloc.h>`.
#![allow(unsafe_code)]

use std::ffi::c_void;
use std::mem::MaybeUninit;

use crate::objc::oxobjc_getHeapSize;

const ALIGNMENT: usize = 16;

#[unsafe(no_mangle)]
unsafe extern "C" fn reallocf(block: *mut c_void, size: usize) -> *mut c_void {
    // SAFETY: the block is null or from `malloc`. A size of 0 would have glibc free it and give null,
    // so with that ruled out, null means that it is still the caller's.
    unsafe {
        let moved = libc::realloc(block, size.max(1));
        if moved.is_null() {
            libc::free(block);
        }
        moved
    }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn malloc_size(block: *const c_void) -> usize {
    // SAFETY: `dladdr` takes any address, and fills what it is given.
    let is_static = || unsafe { libc::dladdr(block, MaybeUninit::uninit().as_mut_ptr()) } != 0;
    match oxobjc_getHeapSize(block) {
        // A small object's address is not aligned.
        0 if !block.addr().is_multiple_of(ALIGNMENT) || is_static() => 0,
        // SAFETY: of what the header allows, only null and `malloc`'s blocks are left.
        0 => unsafe { libc::malloc_usable_size(block.cast_mut()) },
        size => size,
    }
}
