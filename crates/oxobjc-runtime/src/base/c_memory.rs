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
    const MOST_CACHED: usize = 1024;
    if bytes > MOST_CACHED {
        // SAFETY: `calloc` takes any size.
        return or_die(unsafe { libc::calloc(1, bytes) }, bytes).cast();
    }
    // Hidden from the compiler, which would make one `calloc` of the two steps.
    let memory = std::hint::black_box(uninitialized::<u8>(bytes));
    // SAFETY: the new memory has that many bytes.
    unsafe { memory.write_bytes(0, bytes) };
    memory.cast()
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
        make_resident(memory, bytes);
        memory.write_bytes(0, bytes);
        memory.cast()
    }
}

/// Has the kernel supply pages that are about to be written all at once, which takes half the time of
/// a fault for each. It is only a hint, and needs Linux 5.14.
pub fn make_resident(memory: NonNull<u8>, bytes: usize) {
    const WORTH_A_CALL: usize = 32 << 10;
    if bytes >= WORTH_A_CALL {
        // SAFETY: neither call changes what any memory holds, or who may use it.
        super::errno::keeping_errno(|| unsafe {
            let before = memory.addr().get() % libc::sysconf(libc::_SC_PAGESIZE) as usize;
            let start = memory.as_ptr().wrapping_sub(before);
            libc::madvise(start.cast(), before + bytes, libc::MADV_POPULATE_WRITE)
        });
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
#[inline(always)]
pub fn list<T: Copy>(items: &[T], count: Out<'_, c_uint>) -> *mut T {
    list_of(items.iter().copied(), count)
}

#[inline(always)]
pub fn list_of<T>(items: impl ExactSizeIterator<Item = T>, count: Out<'_, c_uint>) -> *mut T {
    let len = items.len();
    set(count, len as c_uint);
    if len == 0 {
        return ptr::null_mut();
    }
    let copy = uninitialized::<MaybeUninit<T>>((len + 1) * size_of::<T>()).as_ptr();
    // SAFETY: the new memory has room for that many items, and one more.
    unsafe {
        fill(copy, len, items);
        copy.add(len).write(MaybeUninit::zeroed());
    }
    copy.cast()
}

/// Writes as many of the items as a caller's buffer has room for.
///
/// # Safety
/// `buffer` is null, or has room for `capacity` items.
#[inline(always)]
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
#[inline]
pub fn string(bytes: &[u8]) -> *mut c_char {
    let copy = uninitialized::<u8>(bytes.len() + 1).as_ptr();
    // SAFETY: the new memory has room for the bytes, and one more.
    unsafe {
        copy.copy_from_nonoverlapping(bytes.as_ptr(), bytes.len());
        copy.add(bytes.len()).write(0);
    }
    copy.cast()
}
