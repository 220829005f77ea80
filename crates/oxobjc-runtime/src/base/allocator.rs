//! The runtime's own tables come from `malloc`, and running out is fatal like any other error.
#![allow(unsafe_code)]

use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::atomic_option::AtomicOption;
use super::c_memory::or_die;

/// Where to keep the number of bytes in use, if anything wants it.
pub static COUNTER: AtomicOption<&AtomicU64> = AtomicOption::empty();

#[inline(always)]
fn count(old_size: usize, new_size: usize) {
    if let Some(bytes) = COUNTER.get() {
        bytes.fetch_add(new_size.wrapping_sub(old_size) as u64, Relaxed);
    }
}

struct OrDie;

#[global_allocator]
static ALLOCATOR: OrDie = OrDie;

// SAFETY: each call goes to `System`, with the caller's promises.
unsafe impl GlobalAlloc for OrDie {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        count(0, layout.size());
        // SAFETY: the layout is not empty, as `GlobalAlloc` requires of our caller too.
        or_die(unsafe { System.alloc(layout) }, layout.size()).as_ptr()
    }

    #[inline]
    unsafe fn realloc(&self, old: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        count(layout.size(), size);
        // SAFETY: `System` allocated `old` with this layout, since every call comes through here.
        or_die(unsafe { System.realloc(old, layout, size) }, size).as_ptr()
    }

    #[inline]
    unsafe fn dealloc(&self, memory: *mut u8, layout: Layout) {
        count(layout.size(), 0);
        // SAFETY: `System` allocated it with this layout, since every call comes through here.
        unsafe { System.dealloc(memory, layout) };
    }
}
