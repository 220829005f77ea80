//! The runtime's own tables come from `malloc`, and running out is fatal like any other error.
#![allow(unsafe_code)]

use std::alloc::{GlobalAlloc, Layout, System};

use super::c_memory::or_die;

struct OrDie;

#[global_allocator]
static ALLOCATOR: OrDie = OrDie;

// SAFETY: each call goes to `System`, with the caller's promises.
unsafe impl GlobalAlloc for OrDie {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: as for the impl.
        or_die(unsafe { System.alloc(layout) }, layout.size()).as_ptr()
    }

    #[inline]
    unsafe fn realloc(&self, old: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        // SAFETY: as for the impl.
        or_die(unsafe { System.realloc(old, layout, size) }, size).as_ptr()
    }

    #[inline]
    unsafe fn dealloc(&self, memory: *mut u8, layout: Layout) {
        // SAFETY: as for the impl.
        unsafe { System.dealloc(memory, layout) };
    }
}
