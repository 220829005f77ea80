//! Slabs, which divide a few pages into slots of one size, and large objects, which have their own.
//!
//! A slab's free slots are bits in a table, so moving slots to and from a thread touches none of them,
//! and they come out in the order of their addresses. An empty slab is free pages again at once.
#![allow(unsafe_code)]

use std::ops::Range;
use std::ptr::NonNull;

use super::address_space::AddressSpace;
use super::page_map::{self, Holding};
use super::pages::{Pages, Run};
use super::size_class::{self, SizeClass};
use super::{ALIGNMENT, PAGE, Slot};
use crate::base::sync::{Lock, Rank, Ranked};

/// Anything larger is left to `malloc`, which can refuse an absurd size in one step.
const LARGEST_OBJECT: usize = 1 << 30;
const BITS: usize = u64::BITS as usize;

/// What is known of a page that is in use. All but `pages_before` is kept in a run's first page.
#[derive(Clone, Copy, Default)]
struct Record {
    /// A bit for each of a slab's free slots.
    free: [u64; PAGE / ALIGNMENT / BITS],
    /// Where an open slab is in its list, or how many pages a large object has.
    number: u32,
    free_count: u8,
    /// How far into its slab this page is.
    pages_before: u8,
}

pub struct Slabs {
    pages: Pages<AddressSpace>,
    records: Vec<Record>,
    /// For each size, the first pages of the slabs that are *open*: some of their slots are free.
    open: [Vec<u32>; size_class::COUNT],
}

pub static SLABS: Lock<Slabs> = Lock::new(Slabs {
    pages: Pages::new(AddressSpace::new()),
    records: Vec::new(),
    open: [const { Vec::new() }; size_class::COUNT],
});

// SAFETY: the heap's memory belongs to no thread.
unsafe impl Send for Slabs {}

impl Ranked for Slabs {
    const RANK: Rank = Rank::Heap;
}

impl Slabs {
    /// How often the heap has had to grow.
    pub(super) fn growths(&self) -> usize {
        self.pages.units_mapped()
    }

    /// Adds free slots until there are `wanted`, or no memory is left. It takes all that a slab has, so
    /// that threads seldom share a cache line.
    pub(super) fn take(&mut self, size_class: SizeClass, wanted: usize, slots: &mut Vec<Slot>) {
        let size = size_class.size();
        while slots.len() < wanted {
            let Some(page) = self.open[size_class.index()].pop() else {
                let Some(first) = self.add_slab(size_class) else { return };
                let slot = |position| Self::slot(first, position * size);
                slots.extend((0..size_class.slots_per_slab()).map(slot));
                continue;
            };
            let first = self.first_object(page as usize, Holding::slots(size_class));
            let record = &mut self.records[page as usize];
            record.free_count = 0;
            for (word, mut bits) in std::mem::take(&mut record.free).into_iter().enumerate() {
                slots.extend((0..bits.count_ones()).map(move |_| {
                    let position = word * BITS + bits.trailing_zeros() as usize;
                    bits &= bits - 1;
                    Self::slot(first, position * size)
                }));
            }
        }
    }

    #[inline(always)]
    fn slot(first: NonNull<u8>, offset: usize) -> Slot {
        // SAFETY: both callers give the offset of one of the slab's slots.
        Slot(unsafe { first.add(offset) })
    }

    fn first_object(&self, page: usize, holding: Holding) -> NonNull<u8> {
        let address = self.pages.kernel().address_of(page).wrapping_add(holding.first_offset());
        NonNull::new(address).expect("the heap is not at the end of memory")
    }

    /// Takes pages, and describes the first `described` of them.
    fn take_pages(&mut self, count: usize, described: usize, holding: Holding) -> Option<Run> {
        let run = self.pages.take(count)?;
        let pages = run.pages.start..run.pages.start + described;
        if self.records.len() < pages.end {
            self.records.resize(pages.end, Record::default());
        }
        for (before, record) in self.records[pages.clone()].iter_mut().enumerate() {
            *record = Record { pages_before: before as u8, ..Record::default() };
        }
        // SAFETY: the pages are ours until `put_back_pages` forgets them.
        unsafe { page_map::describe(pages, holding) };
        Some(run)
    }

    /// # Safety
    /// The pages are as [`Self::take_pages`] gave them, and hold no slot that anyone has.
    unsafe fn put_back_pages(&mut self, pages: Range<usize>, described: usize) {
        page_map::forget(pages.start..pages.start + described);
        // SAFETY: the caller says that nothing uses them.
        unsafe { self.pages.put_back(pages) };
    }

    /// The first object of a new slab, all of whose slots are the caller's.
    fn add_slab(&mut self, size_class: SizeClass) -> Option<NonNull<u8>> {
        let count = size_class.pages_per_slab();
        let run = self.take_pages(count, count, Holding::slots(size_class))?;
        Some(self.first_object(run.pages.start, Holding::slots(size_class)))
    }

    /// # Safety
    /// The slots are of this class.
    pub(super) unsafe fn put_back(&mut self, size_class: SizeClass, mut slots: &[Slot]) {
        let reciprocal = page_map::reciprocal(size_class.size()) as usize;
        let slab_size = size_class.pages_per_slab() * PAGE;
        while let Some(slot) = slots.first() {
            let page = self.page_of(slot.0.addr().get());
            let page = page - usize::from(self.records[page].pages_before);
            let first = self.first_object(page, Holding::slots(size_class)).addr().get();
            let free = &mut self.records[page].free;
            // Neighbours in a thread's cache are most often of one slab.
            let mut count = 0;
            for slot in slots {
                let offset = slot.0.addr().get().wrapping_sub(first);
                if offset >= slab_size {
                    break;
                }
                let position = ((offset * reciprocal) >> u32::BITS) as u8 as usize;
                free[position / BITS] |= 1 << (position % BITS);
                count += 1;
            }
            slots = &slots[count..];
            self.count_freed(size_class, page, count);
        }
    }

    /// Opens a slab that was full, and does away with one that is now empty.
    #[inline]
    fn count_freed(&mut self, size_class: SizeClass, page: usize, count: usize) {
        let (open, record) = (&mut self.open[size_class.index()], &mut self.records[page]);
        if record.free_count == 0 {
            record.number = open.len() as u32;
            open.push(page as u32);
        }
        record.free_count += count as u8;
        if usize::from(record.free_count) == size_class.slots_per_slab() {
            let position = record.number;
            open.swap_remove(position as usize);
            if let Some(&moved) = open.get(position as usize) {
                self.records[moved as usize].number = position;
            }
            let count = size_class.pages_per_slab();
            // SAFETY: every slot of the slab has come back.
            unsafe { self.put_back_pages(page..page + count, count) };
        }
    }

    fn page_of(&self, address: usize) -> usize {
        self.pages.kernel().offset_of(address) / PAGE
    }

    /// A slot for a large object, and how many of its first bytes may be other than zero.
    pub(super) fn take_large(&mut self, size: usize) -> Option<(Slot, usize)> {
        let offset = Holding::LARGE.first_offset();
        let count = (size <= LARGEST_OBJECT).then(|| (offset + size).div_ceil(PAGE))?;
        let Run { pages, stale } = self.take_pages(count, 1, Holding::LARGE)?;
        self.records[pages.start].number = count as u32;
        Some((
            Slot(self.first_object(pages.start, Holding::LARGE)),
            (stale * PAGE).saturating_sub(offset),
        ))
    }

    fn pages_of_large(&self, address: usize) -> Range<usize> {
        let page = self.page_of(address);
        page..page + self.records[page].number as usize
    }

    pub(super) fn room_of_large(&self, address: usize) -> usize {
        self.pages_of_large(address).len() * PAGE - Holding::LARGE.first_offset()
    }

    /// # Safety
    /// The slot came from [`Self::take_large`].
    pub(super) unsafe fn put_back_large(&mut self, slot: Slot) {
        // SAFETY: the pages hold that one slot.
        unsafe { self.put_back_pages(self.pages_of_large(slot.0.addr().get()), 1) };
    }
}
