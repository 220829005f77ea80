//! The memory that the runtime's own objects live in.
//!
//! One reservation of address space is divided into a region for each size of slot, and regions
//! into slabs. So an address alone says whether it is the start of one of our objects, and only then
//! is the word in front of it a header.
//!
//! Each thread keeps short lists of free slots, linked through that header word, and trades them with
//! the slabs in batches. A slab with nothing in use goes back to the kernel.
#![allow(unsafe_code)]

use std::cell::Cell;
use std::ptr::{self, NonNull};
use std::sync::atomic::AtomicPtr;
use std::sync::atomic::Ordering::Relaxed;

use crate::base::options::Flag;
use crate::base::sync::atomic::AtomicUsize;
use crate::base::sync::{Lock, Rank, Ranked};
use crate::base::thread_local::{Area, Local};

const HEADER: usize = size_of::<usize>();
/// Where a slab's first object starts. Up to this, objects are as aligned as their slots' size is.
const ALIGNMENT: usize = 512;
const SLAB: usize = 1 << 16;
/// Smaller on AArch64, where some kernels give a process only 39 bits of addresses.
const REGION: usize = if cfg!(target_arch = "aarch64") { 1 << 30 } else { 1 << 32 };
/// Regions are made usable this much at a time.
const COMMIT: usize = 1 << 20;
/// How many empty slabs of each size keep their pages.
const SPARE_SLABS: usize = 16;

/// Slots grow by 16 bytes up to 256, then by 64.
const FINE_SIZES: usize = 16;
const SIZES: usize = 32;

const fn slot_size(size_class: usize) -> usize {
    if size_class < FINE_SIZES { (size_class + 1) * 16 } else { (size_class - FINE_SIZES + 5) * 64 }
}

#[inline(always)]
fn size_class_for(object_size: usize) -> Option<usize> {
    let last_byte = object_size.saturating_add(HEADER - 1);
    let size_class = if last_byte < 256 { last_byte / 16 } else { last_byte / 64 + FINE_SIZES - 4 };
    (size_class < SIZES).then_some(size_class)
}

/// What to ask [`allocate`] for, to get at least `size` bytes at a multiple of a power of two.
#[inline(always)]
pub fn size_aligned_to(size: usize, alignment: usize) -> Option<usize> {
    (alignment <= ALIGNMENT).then(|| ((size + HEADER - 1) | (alignment - 1)) + 1 - HEADER)
}

/// How many slots a thread carves or returns at once.
const fn batch(size_class: usize) -> u16 {
    (8 + 2048 / slot_size(size_class)) as u16
}

/// `n` is a multiple of a size if `n * r < r`, wrapping, for its entry `r` here (Lemire's test).
static RECIPROCALS: [u32; SIZES] = {
    let mut table = [0; SIZES];
    let mut index = 0;
    while index < SIZES {
        table[index] = u32::MAX / slot_size(index) as u32 + 1;
        index += 1;
    }
    table
};

/// Until the reservation is made, an address that no object has.
static START: AtomicPtr<u8> = AtomicPtr::new(ptr::without_provenance_mut(1 << 63));

/// The size class of the slot whose object starts exactly here.
#[inline(always)]
fn size_class_at(address: usize) -> Option<usize> {
    let size_class = address.wrapping_sub(START.load(Relaxed).addr()) / REGION;
    let reciprocal = *RECIPROCALS.get(size_class)?;
    let from_first = (address.wrapping_sub(ALIGNMENT) % SLAB) as u32;
    (from_first.wrapping_mul(reciprocal) < reciprocal).then_some(size_class)
}

/// Whether one of our slots has its object at this address.
pub fn has_object_at(address: usize) -> bool {
    size_class_at(address).is_some()
}

/// The room that an object has, if it is ours.
pub fn room_at(address: usize) -> Option<usize> {
    Some(slot_size(size_class_at(address)?) - HEADER)
}

/// The header of an object that is ours.
#[inline(always)]
pub(super) fn header_of(object: super::Obj) -> Option<&'static AtomicUsize> {
    size_class_at(object.address())?;
    // SAFETY: the word before every slot's object is its header, and is never unmapped.
    Some(unsafe { &*object.as_ptr().cast::<AtomicUsize>().sub(1) })
}

/// The object part of a slot that is not in use.
#[derive(Clone, Copy)]
#[repr(transparent)]
struct FreeSlot(NonNull<u8>);

type FreeList = Option<FreeSlot>;

impl FreeSlot {
    #[inline(always)]
    fn next(self) -> FreeList {
        // SAFETY: `push` wrote the link.
        unsafe { self.0.cast::<FreeList>().sub(1).read() }
    }

    #[inline(always)]
    fn push(self, rest: FreeList) -> FreeList {
        // SAFETY: the slot is free, so its header is ours to use.
        unsafe { self.0.cast::<FreeList>().sub(1).write(rest) };
        Some(self)
    }
}

struct ThreadCache {
    lists: [Cell<FreeList>; SIZES],
    /// How many more slots each list may take. It starts at 0, so a first use takes the slow path.
    room: [Cell<u16>; SIZES],
}

// SAFETY: zeroes are empty lists with no room.
const CACHE: Local<ThreadCache> = unsafe { Local::new(Area::Heap) };

/// Zeroed memory for an object, after a header that holds `header`. `None` means that the object is
/// too large, or that the heap is full or turned off.
#[inline(always)]
pub fn allocate(size: usize, header: usize) -> Option<NonNull<u8>> {
    let size_class = size_class_for(size)?;
    let slot = CACHE.with(move |cache| cache.pop(size_class))?;
    // SAFETY: the slot is ours, and is a multiple of 16 bytes that holds the header and `size` more.
    unsafe {
        let start = slot.0.sub(HEADER).cast::<[usize; 2]>();
        start.write([header, 0]);
        match size {
            ..=8 => {}
            9..=24 => start.add(1).write([0; 2]),
            25..=40 => start.add(1).write_bytes(0, 2),
            41..=56 => start.add(1).write_bytes(0, 3),
            _ => slot.0.write_bytes(0, size),
        }
    }
    Some(slot.0)
}

/// Frees an object's slot if it is ours, leaving `isa` in it, and says whether it was.
///
/// # Safety
/// Nothing uses the object afterwards.
#[inline(always)]
pub unsafe fn free(object: NonNull<u8>, isa: *const ()) -> bool {
    let Some(size_class) = size_class_at(object.addr().get()) else {
        return false;
    };
    // SAFETY: the caller has finished with it.
    unsafe { object.cast().write(isa) };
    CACHE.with(move |cache| cache.push(size_class, FreeSlot(object)));
    true
}

/// Returns this thread's free slots to the slabs.
pub fn give_back_all() {
    CACHE.if_present(|cache| {
        for size_class in 0..SIZES {
            cache.give_back(size_class, usize::MAX);
            cache.room[size_class].set(0);
        }
    });
}

impl ThreadCache {
    #[inline(always)]
    fn pop(&self, size_class: usize) -> FreeList {
        let slot = self.lists[size_class].get().or_else(|| self.refill(size_class))?;
        self.lists[size_class].set(slot.next());
        self.room[size_class].update(|room| room + 1);
        Some(slot)
    }

    #[inline(always)]
    fn push(&self, size_class: usize, slot: FreeSlot) {
        if self.room[size_class].get() == 0 {
            self.make_room(size_class);
        }
        self.room[size_class].update(|room| room - 1);
        self.lists[size_class].update(|rest| slot.push(rest));
    }

    #[cold]
    fn refill(&self, size_class: usize) -> FreeList {
        if Flag::UseMalloc.is_on() {
            return None;
        }
        let is_first_use = self.room[size_class].replace(batch(size_class)) == 0;
        SLABS.lock().take(size_class, is_first_use)
    }

    #[cold]
    fn make_room(&self, size_class: usize) {
        self.give_back(size_class, batch(size_class).into());
        self.room[size_class].set(batch(size_class));
    }

    fn give_back(&self, size_class: usize, most: usize) {
        let list = &self.lists[size_class];
        if list.get().is_some() {
            let mut slabs = SLABS.lock();
            for slot in
                std::iter::from_fn(|| list.get().inspect(|slot| list.set(slot.next()))).take(most)
            {
                slabs.regions[size_class].put_back(slot);
            }
        }
    }
}

pub struct Slabs {
    is_reserved: bool,
    regions: [Region; SIZES],
}

struct Region {
    slabs: Vec<Slab>,
    /// The slabs that have a slot to give.
    open: Vec<u32>,
    /// How many slabs are empty but still have their pages.
    spare: usize,
}

#[derive(Clone, Copy, Default)]
struct Slab {
    free: FreeList,
    /// How many slots, from the first on, have ever been given out.
    carved: u16,
    in_use: u16,
    is_open: bool,
}

pub static SLABS: Lock<Slabs> = Lock::new(Slabs {
    is_reserved: false,
    regions: [const { Region { slabs: Vec::new(), open: Vec::new(), spare: 0 } }; SIZES],
});

// SAFETY: free slots belong to no thread.
unsafe impl Send for Slabs {}

impl Ranked for Slabs {
    const RANK: Rank = Rank::Heap;
}

impl Slabs {
    /// The free slots of one slab, or else a batch of its fresh ones.
    ///
    /// A list is taken whole, since walking it would miss the cache at every slot. A thread's first
    /// use gets only a batch, or short-lived threads would each hold a list and force fresh slots
    /// on the others.
    fn take(&mut self, size_class: usize, is_first_use: bool) -> FreeList {
        if !self.is_reserved {
            reserve()?;
            self.is_reserved = true;
        }
        let region = &mut self.regions[size_class];
        let start = START.load(Relaxed).wrapping_add(size_class * REGION);
        let index =
            region.open.last().map(|&index| index as usize).or_else(|| region.add_slab(start))?;
        let slab = &mut region.slabs[index];
        if slab.in_use == 0 && slab.carved > 0 {
            region.spare -= 1;
        }
        let size = slot_size(size_class);
        let capacity = ((SLAB - ALIGNMENT + HEADER) / size) as u16;
        if is_first_use && slab.carved - slab.in_use > batch(size_class) {
            slab.in_use += batch(size_class);
            let slots = std::iter::from_fn(|| slab.free.inspect(|slot| slab.free = slot.next()));
            return slots.take(batch(size_class).into()).fold(None, |list, slot| slot.push(list));
        }
        let mut list = slab.free.take();
        if list.is_none() {
            let fresh = slab.carved..capacity.min(slab.carved + batch(size_class));
            slab.carved = fresh.end;
            for position in fresh.rev() {
                let offset = index * SLAB + ALIGNMENT + usize::from(position) * size;
                list = FreeSlot(NonNull::new(start.wrapping_add(offset))?).push(list);
            }
        }
        slab.in_use = slab.carved;
        if slab.in_use == capacity {
            slab.is_open = false;
            region.open.pop();
        }
        list
    }
}

/// Under a limit on address space this fails, and `malloc` serves instead.
fn reserve() -> Option<()> {
    let flags = libc::MAP_PRIVATE | libc::MAP_ANONYMOUS | libc::MAP_NORESERVE;
    // SAFETY: a new mapping, wherever the kernel likes.
    let memory = unsafe {
        libc::mmap(ptr::null_mut(), SIZES * REGION + SLAB, libc::PROT_NONE, flags, -1, 0)
    };
    if memory == libc::MAP_FAILED {
        Flag::UseMalloc.turn_on();
        return None;
    }
    START.store(memory.map_addr(|address| address.next_multiple_of(SLAB)).cast(), Relaxed);
    Some(())
}

impl Region {
    fn add_slab(&mut self, start: *mut u8) -> Option<usize> {
        let index = self.slabs.len();
        let offset = index * SLAB;
        let access = libc::PROT_READ | libc::PROT_WRITE;
        // SAFETY: the range is the next unused part of this region.
        let commit = || unsafe { libc::mprotect(start.add(offset).cast(), COMMIT, access) == 0 };
        if offset == REGION || offset.is_multiple_of(COMMIT) && !commit() {
            return None;
        }
        self.slabs.push(Slab { is_open: true, ..Slab::default() });
        self.open.push(index as u32);
        Some(index)
    }

    fn put_back(&mut self, slot: FreeSlot) {
        let index = (slot.0.addr().get() - START.load(Relaxed).addr()) % REGION / SLAB;
        let slab = &mut self.slabs[index];
        slab.free = slot.push(slab.free);
        slab.in_use -= 1;
        if !std::mem::replace(&mut slab.is_open, true) {
            self.open.push(index as u32);
        }
        if slab.in_use > 0 {
            return;
        }
        if self.spare < SPARE_SLABS {
            self.spare += 1;
        } else {
            (slab.free, slab.carved) = (None, 0);
            let first_byte = slot.0.as_ptr().map_addr(|address| address & !(SLAB - 1));
            // SAFETY: nothing in the slab is in use.
            unsafe { libc::madvise(first_byte.cast(), SLAB, libc::MADV_DONTNEED) };
        }
    }
}
