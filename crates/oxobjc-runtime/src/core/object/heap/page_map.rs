//! Whether one of our objects starts at an address, which every retain and release asks.
//!
//! The heap is one range of addresses that grows upwards. Its map lies a fixed distance below it,
//! and has an entry for each page. The range alone would not do: an object may be built inside one of
//! ours, and others may map memory where the heap has given it up.
//!
//! An object starts `n` bytes after its slab's first one if `n` is a multiple of the slot's size. With
//! `m` the size's reciprocal in 32 bits, `n * m` wraps to less than `n` just then, and otherwise to at
//! least `m` (Lemire, Kaser and Kurz, "Faster remainder by direct computation"). An entry holds `m`,
//! and an addend that subtracts the first object's product and moves the small results into the last
//! [`WINDOW`] values. So an entry of zeroes matches nothing.
//!
//! An entry changes only while its page has no live object, so it needs no ordering of its own.
#![allow(unsafe_code)]

use std::ops::Range;
use std::ptr;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicPtr, AtomicU32, AtomicUsize};

use super::size_class::{self, SizeClass};
use super::{ALIGNMENT, LARGEST_ALIGNMENT, PAGE};

/// How far below the heap its map starts. Only as much of it is mapped as the heap needs.
pub(super) const MAP_SIZE: usize = 1 << 30;
/// More than any slab's size, and less than any slot's reciprocal.
const WINDOW: u32 = 1 << 17;
/// With two pages for its size, no second object starts in the first page of a large one.
const LARGE_RECIPROCAL: u32 = size_class::reciprocal(2 * PAGE);

struct Extent {
    /// How many pages have an entry. It only grows, and is read before `start`.
    pages: AtomicUsize,
    start: AtomicPtr<u8>,
    /// The same in units of [`ALIGNMENT`], for [`is_likely_object`]. It is 0 once that has misled.
    units: AtomicUsize,
}

static EXTENT: Extent = Extent {
    pages: AtomicUsize::new(0),
    start: AtomicPtr::new(ptr::null_mut()),
    units: AtomicUsize::new(0),
};

/// What a page holds: the slots of one size class, or else the start of a large object.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Holding(u8);

impl Holding {
    pub const LARGE: Self = Self(u8::MAX);

    pub fn slots(size_class: SizeClass) -> Self {
        Self(size_class.index() as u8)
    }

    #[inline(always)]
    pub fn size_class(self) -> Option<SizeClass> {
        SizeClass::from_index(self.0.into())
    }

    /// How far into its pages the first object starts.
    pub fn first_offset(self) -> usize {
        self.size_class().map_or(LARGEST_ALIGNMENT, SizeClass::first_offset)
    }
}

#[derive(Default)]
#[repr(C)]
pub(super) struct Entry {
    multiplier: AtomicU32,
    /// Its low byte is the [`Holding`], which adds too little to change an answer.
    addend: AtomicU32,
}

impl Entry {
    /// Describes a page of the slab that starts at this address.
    #[inline]
    fn describe(&self, slab: usize, holding: Holding) {
        let multiplier = holding.size_class().map_or(LARGE_RECIPROCAL, SizeClass::reciprocal);
        let first_product = ((slab + holding.first_offset()) as u32).wrapping_mul(multiplier);
        let addend = WINDOW.wrapping_neg().wrapping_sub(first_product);
        self.multiplier.store(multiplier, Relaxed);
        self.addend.store(addend.wrapping_add(0xff) & !0xff | u32::from(holding.0), Relaxed);
    }

    #[inline(always)]
    fn holding_at(&self, address: usize) -> Option<Holding> {
        let product = self.multiplier.load(Relaxed).wrapping_mul(address as u32);
        let addend = self.addend.load(Relaxed);
        usually!(product.wrapping_add(addend) >= WINDOW.wrapping_neg());
        Some(Holding(addend as u8))
    }
}

/// Makes the heap's first `pages` pages known.
///
/// # Safety
/// Their entries are mapped for good, [`MAP_SIZE`] below `start`, and began as zeroes. Every call
/// gives the same `start`.
pub(super) unsafe fn cover(start: *mut u8, pages: usize) {
    EXTENT.start.store(start, Relaxed);
    let old = EXTENT.pages.fetch_max(pages, Release);
    let [old, new] = [old, old.max(pages)].map(|pages| pages * (PAGE / ALIGNMENT));
    _ = EXTENT.units.compare_exchange(old, new, Release, Relaxed);
}

/// A cheaper test, of the range alone. An object that passes has a readable word before it, which is
/// its header unless a program has written an isa into the middle of another object.
#[inline(always)]
pub fn is_likely_object(address: usize) -> bool {
    let units = EXTENT.units.load(Acquire);
    // The rotation makes a misaligned address a huge one.
    address.wrapping_sub(EXTENT.start.load(Relaxed).addr()).rotate_right(ALIGNMENT.ilog2()) < units
}

/// For memory that the program is making into an object, and where none of ours starts.
pub fn note_foreign_object(address: usize) {
    if is_likely_object(address) {
        EXTENT.units.store(0, Relaxed);
    }
}

/// The entry of a page.
///
/// # Safety
/// `start` is the heap's, and [`cover`] has made the page known.
#[inline(always)]
unsafe fn entry(start: *mut u8, page: usize) -> &'static Entry {
    // SAFETY: `cover` was promised that the entry lies there.
    unsafe { &*start.cast::<Entry>().wrapping_add(page).wrapping_byte_sub(MAP_SIZE) }
}

/// What kind of object starts exactly here, if one of ours does. Any number may be given.
#[inline(always)]
pub(super) fn holding_at(address: usize) -> Option<Holding> {
    let pages = EXTENT.pages.load(Acquire);
    let start = EXTENT.start.load(Relaxed);
    let page = address.wrapping_sub(start.addr()) / PAGE;
    usually!(page < pages);
    // SAFETY: the page is known, so `start` was stored before `pages` was.
    unsafe { entry(start, page) }.holding_at(address)
}

fn entries(pages: Range<usize>) -> impl Iterator<Item = &'static Entry> {
    assert!(pages.end <= EXTENT.pages.load(Acquire), "the map covers every page that is taken");
    let start = EXTENT.start.load(Relaxed);
    // SAFETY: they are all known.
    pages.map(move |page| unsafe { entry(start, page) })
}

/// Has objects start in these pages, which are one slab or the first of a large object.
///
/// # Safety
/// The pages stay mapped and are used for just that, until they are [forgotten](forget).
pub(super) unsafe fn describe(pages: Range<usize>, holding: Holding) {
    let slab = EXTENT.start.load(Relaxed).addr() + pages.start * PAGE;
    entries(pages).for_each(|entry| entry.describe(slab, holding));
}

pub(super) fn forget(pages: Range<usize>) {
    for entry in entries(pages) {
        entry.multiplier.store(0, Relaxed);
        entry.addend.store(0, Relaxed);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The last two cross a multiple of 2<sup>32</sup> and use 52 bits.
    const SLABS: [usize; 4] =
        [0x2000_0000_0000, 0x2345_6789_b000, 0x20_ffff_f000, 0xf_edcb_a987_6000];

    #[test]
    fn an_entry_matches_the_starts_of_objects_and_no_other_byte() {
        let kinds = SizeClass::all().map(|it| (Holding::slots(it), it.size(), it.pages_per_slab()));
        for (holding, size, pages) in kinds.chain([(Holding::LARGE, usize::MAX, 1)]) {
            for slab in SLABS {
                let entry = Entry::default();
                entry.describe(slab, holding);
                for offset in 1..pages * PAGE {
                    let is_start =
                        offset.checked_sub(holding.first_offset()).is_some_and(|n| n % size == 0);
                    let expected = is_start.then_some(holding);
                    assert_eq!(entry.holding_at(slab + offset), expected, "{size} at {offset}");
                }
            }
        }
    }

    #[test]
    fn an_empty_entry_matches_nothing() {
        let entry = Entry::default();
        assert!((SLABS[1]..SLABS[1] + PAGE).all(|address| entry.holding_at(address).is_none()));
    }
}
