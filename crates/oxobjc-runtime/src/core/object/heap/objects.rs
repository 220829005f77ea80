//! What the rest of the runtime asks of the heap: memory for an object, and which objects are ours.
#![allow(unsafe_code)]

use std::ptr::NonNull;

use super::page_map;
use super::size_class::SizeClass;
use super::{ALIGNMENT, HEADER, LARGEST_ALIGNMENT, SLABS, Slot, thread_cache};
use crate::base::options::Flag;
use crate::base::sync::atomic::AtomicUsize;

impl Slot {
    #[inline(always)]
    fn with_header(self, header: usize) -> NonNull<u8> {
        // SAFETY: every slot has an aligned word before its object, and nothing else uses this one.
        unsafe { self.0.cast::<usize>().sub(1).write(header) };
        self.0
    }

    /// Zeroes the object's room without a call. Stores that overlap spare it a loop.
    ///
    /// # Safety
    /// The slot is of the class that [`SizeClass::fine`] gives for `size`.
    #[inline(always)]
    unsafe fn zero_fine(&self, size: usize) {
        // The room is this many bytes, a multiple of 16, and one word more.
        let end = (size + HEADER - 1) & !(ALIGNMENT - 1);
        // SAFETY: each store ends within the room, and the object's address is aligned for it.
        unsafe {
            let zero_16 = |offset| self.0.add(offset).cast::<[u64; 2]>().write([0; 2]);
            let zero_32 = |offset| self.0.add(offset).cast::<[u64; 4]>().write([0; 4]);
            let zero_64 = |offset| self.0.add(offset).cast::<[u64; 8]>().write([0; 8]);
            self.0.add(end).cast::<u64>().write(0);
            if end.wrapping_sub(16) <= 32 {
                [0, (end / 2) & 16, end - 16].into_iter().for_each(zero_16);
            } else if end > 128 {
                [0, 64, end - 128, end - 64].into_iter().for_each(zero_64);
            } else if end != 0 {
                [0, 32, end - 64, end - 32].into_iter().for_each(zero_32);
            }
        }
    }
}

/// Whether one of our slots has its object at this address.
#[inline(always)]
pub fn has_object_at(address: usize) -> bool {
    page_map::holding_at(address).is_some()
}

/// The room that an object has, if it is ours.
pub fn room_at(address: usize) -> Option<usize> {
    Some(match page_map::holding_at(address)?.size_class() {
        Some(size_class) => size_class.room(),
        None => SLABS.lock().room_of_large(address),
    })
}

/// What to ask [`allocate`] for, to get at least `size` bytes at a multiple of a power of two.
#[inline(always)]
pub fn size_aligned_to(size: usize, alignment: usize) -> Option<usize> {
    (alignment <= LARGEST_ALIGNMENT).then(|| ((size + HEADER - 1) | (alignment - 1)) + 1 - HEADER)
}

/// Zeroed memory for an object, after a header that holds `header`. `None` means that the object is
/// too large, or that the heap is full or turned off.
#[inline(always)]
pub fn allocate(size: usize, header: usize) -> Option<NonNull<u8>> {
    allocate_cached(size, header).or_else(|| allocate_zeroing(size, header, size))
}

/// The part of [`allocate`] that makes no call: a small object, in a slot that this thread has at hand.
#[inline(always)]
pub fn allocate_cached(size: usize, header: usize) -> Option<NonNull<u8>> {
    let slot = thread_cache::pop_if_any(SizeClass::fine(size)?)?;
    // SAFETY: the slot is of that class.
    unsafe { slot.zero_fine(size) };
    Some(slot.with_header(header))
}

/// Like [`allocate`], but the object's bytes are uninitialized.
#[inline(always)]
pub fn allocate_unzeroed(size: usize, header: usize) -> Option<NonNull<u8>> {
    match SizeClass::fine(size).and_then(thread_cache::pop_if_any) {
        Some(slot) => Some(slot.with_header(header)),
        None => allocate_zeroing(size, header, 0),
    }
}

/// Allocates any size, and zeroes the first `zeroes` bytes of it.
#[inline(never)]
fn allocate_zeroing(size: usize, header: usize, zeroes: usize) -> Option<NonNull<u8>> {
    if Flag::UseMalloc.is_on() {
        return None;
    }
    let (slot, stale_bytes) = match SizeClass::of(size) {
        Some(size_class) => (thread_cache::pop(size_class)?, size),
        None => SLABS.lock().take_large(size)?,
    };
    // SAFETY: the slot has room for the bytes that may be stale.
    unsafe { slot.0.write_bytes(0, zeroes.min(stale_bytes)) };
    Some(slot.with_header(header))
}

/// Frees an object's slot if it is ours, leaving `isa` in it, and says whether it was.
///
/// # Safety
/// Nothing uses the object or its header afterwards.
#[inline(always)]
pub unsafe fn free(object: NonNull<u8>, isa: *const ()) -> bool {
    // SAFETY: the caller has finished with it, and the second call is made only if the first did
    // nothing.
    unsafe { free_cached(object, isa, |_| true) || free_uncached(object, isa) }
}

/// The part of [`free`] that makes no call. It does nothing unless it returns true, for which
/// `is_ready` must accept the header.
///
/// # Safety
/// Nothing uses the object or its header afterwards, if this returns true.
#[inline(always)]
pub unsafe fn free_cached(
    object: NonNull<u8>,
    isa: *const (),
    is_ready: impl FnOnce(&AtomicUsize) -> bool,
) -> bool {
    let cache = || {
        let size_class = page_map::holding_at(object.addr().get())?.size_class()?;
        // SAFETY: the map gives the slot's class, and says that a header comes before the object. The
        // slot is then in this thread's cache, from which no other takes it.
        unsafe {
            usually!(is_ready(object.cast().sub(1).as_ref()));
            usually!(thread_cache::push_if_room(size_class, Slot(object)));
            object.cast().write(isa);
        }
        Some(())
    };
    cache().is_some()
}

/// # Safety
/// Nothing uses the object or its header afterwards.
#[cold]
#[inline(never)]
unsafe fn free_uncached(object: NonNull<u8>, isa: *const ()) -> bool {
    let Some(holding) = page_map::holding_at(object.addr().get()) else {
        return false;
    };
    // SAFETY: the caller has finished with it, and the map says which kind of slot it has.
    unsafe {
        object.cast().write(isa);
        match holding.size_class() {
            Some(size_class) => thread_cache::make_room_and_push(size_class, Slot(object)),
            None => SLABS.lock().put_back_large(Slot(object)),
        }
    }
    true
}
