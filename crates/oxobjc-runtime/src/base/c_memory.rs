//! Memory from `malloc`, for results that C callers `free`.
#![allow(unsafe_code)]

use std::alloc::{self, Layout};
use std::ffi::{c_char, c_uint};
use std::mem::MaybeUninit;
use std::ptr::{self, NonNull};

const MALLOC_ALIGNMENT: usize = 16;

/// An optional result parameter.
pub type Out<'a, T> = Option<&'a mut MaybeUninit<T>>;

pub fn set<T>(out: Out<'_, T>, value: T) {
    if let Some(out) = out {
        out.write(value);
    }
}

/// Zeroed memory, aligned as `malloc` aligns it.
pub fn zeroed<T>(bytes: usize) -> NonNull<T> {
    // SAFETY: `calloc` takes any size.
    or_die(unsafe { libc::calloc(1, bytes.max(1)) }, bytes).cast()
}

/// Lasting zeroed memory for a table that is about to be used all over. Reading a fresh page and then
/// writing it would cost two faults, and a large table would miss the TLB on every probe.
pub fn zeroed_and_resident<T>(bytes: usize) -> NonNull<T> {
    const HUGE_PAGE: usize = 2 << 20;
    let alignment = if bytes < HUGE_PAGE { 16 } else { HUGE_PAGE };
    let layout =
        Layout::from_size_align(bytes.max(1), alignment).expect("tables are smaller than memory");
    // SAFETY: the size is not zero, and the rest stays within it.
    unsafe {
        let memory = or_die(alloc::alloc(layout), bytes);
        if bytes >= HUGE_PAGE {
            libc::madvise(memory.as_ptr().cast(), bytes, libc::MADV_HUGEPAGE);
        }
        memory.write_bytes(0, bytes);
        memory.cast()
    }
}

/// Uninitialized memory. `alignment` is a power of two.
pub fn aligned(bytes: usize, alignment: usize) -> NonNull<u8> {
    if alignment <= MALLOC_ALIGNMENT {
        return uninitialized(bytes.max(alignment));
    }
    // SAFETY: `memalign` takes any size.
    or_die(unsafe { libc::memalign(alignment, bytes) }, bytes).cast()
}

/// Unlike `calloc`, this is served from glibc's cache for the thread, without a lock.
#[inline]
pub fn uninitialized<T>(bytes: usize) -> NonNull<T> {
    // SAFETY: `malloc` takes any size.
    or_die(unsafe { libc::malloc(bytes.max(1)) }, bytes).cast()
}

#[inline]
pub(super) fn or_die<T>(memory: *mut T, bytes: usize) -> NonNull<T> {
    NonNull::new(memory).unwrap_or_else(|| fatal!("out of memory: cannot allocate {bytes} bytes"))
}

/// The result of a `…_copy…List` call: the items and a zeroed one after them, or null for none.
pub fn list<T: Copy>(items: &[T], count: Out<'_, c_uint>) -> *mut T {
    set(count, items.len() as c_uint);
    if items.is_empty() { ptr::null_mut() } else { terminated(items) }
}

/// Writes as many of the items as a caller's buffer has room for.
///
/// # Safety
/// `buffer` is null, or has room for `capacity` items.
pub unsafe fn fill<T>(
    buffer: *mut MaybeUninit<T>,
    capacity: usize,
    items: impl Iterator<Item = T>,
) {
    if !buffer.is_null() {
        // SAFETY: the buffer is not null here, and has room for `capacity` items.
        let buffer = unsafe { std::slice::from_raw_parts_mut(buffer, capacity) };
        for (slot, item) in buffer.iter_mut().zip(items) {
            slot.write(item);
        }
    }
}

/// A terminated copy of `bytes`.
pub fn string(bytes: &[u8]) -> *mut c_char {
    terminated(bytes).cast()
}

fn terminated<T: Copy>(items: &[T]) -> *mut T {
    let copy = uninitialized::<T>(size_of_val(items) + size_of::<T>()).as_ptr();
    // SAFETY: the new memory has room for every item, and one more.
    unsafe {
        copy.copy_from_nonoverlapping(items.as_ptr(), items.len());
        copy.add(items.len()).write_bytes(0, 1);
    }
    copy
}
