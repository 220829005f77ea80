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
    /// Adds free slots until there are `wanted`, or no memory is left. It takes all that a slab has, so
    /// that threads seldom share a cache line. Says whether the heap had to grow.
    pub(super) fn take(
        &mut self,
        size_class: SizeClass,
        wanted: usize,
        slots: &mut Vec<Slot>,
    ) -> bool {
        let before = self.pages.units_mapped();
        while slots.len() < wanted {
            if let Some(page) = self.open[size_class.index()].pop() {
                self.take_free_slots(size_class, page as usize, slots);
            } else if self.add_slabs(size_class, wanted - slots.len(), slots).is_none() {
                break;
            }
        }
        self.pages.units_mapped() != before
    }

    fn take_free_slots(&mut self, size_class: SizeClass, page: usize, slots: &mut Vec<Slot>) {
        let slot_at = self.slots_of(page, size_class);
        let record = std::mem::take(&mut self.records[page]);
        for (word, mut bits) in record.free.into_iter().enumerate() {
            slots.extend((0..bits.count_ones()).map(move |_| {
                let position = word * BITS + bits.trailing_zeros() as usize;
                bits &= bits - 1;
                slot_at(position)
            }));
        }
    }

    /// Makes one slab, or as many as `wanted` slots need, and adds all their slots.
    fn add_slabs(
        &mut self,
        size_class: SizeClass,
        wanted: usize,
        slots: &mut Vec<Slot>,
    ) -> Option<()> {
        let (length, capacity) = (size_class.pages_per_slab(), size_class.slots_per_slab());
        for page in self.pages.take_several(length, wanted.div_ceil(capacity))?.step_by(length) {
            // SAFETY: the pages have just been taken, for this slab.
            unsafe { self.start_using(page..page + length, Holding::slots(size_class)) };
            slots.extend((0..capacity).map(self.slots_of(page, size_class)));
        }
        Some(())
    }

    /// Gives a slab's slots by their positions.
    fn slots_of(
        &self,
        page: usize,
        size_class: SizeClass,
    ) -> impl Fn(usize) -> Slot + Copy + use<> {
        let (first, size) =
            (self.first_object(page, Holding::slots(size_class)), size_class.size());
        // SAFETY: both callers give only positions that the slab has.
        move |position| Slot(unsafe { first.add(position * size) })
    }

    fn first_object(&self, page: usize, holding: Holding) -> NonNull<u8> {
        let address = self.pages.kernel().address_of(page).wrapping_add(holding.first_offset());
        NonNull::new(address).expect("the heap is not at the end of memory")
    }

    /// # Safety
    /// The pages have been taken to hold that, and will go back through [`Self::stop_using`].
    #[inline]
    unsafe fn start_using(&mut self, pages: Range<usize>, holding: Holding) {
        if self.records.len() < pages.end {
            self.records.resize(pages.end, Record::default());
        }
        for (before, record) in self.records[pages.clone()].iter_mut().enumerate() {
            *record = Record { pages_before: before as u8, ..Record::default() };
        }
        // SAFETY: the pages stay ours until `stop_using` has forgotten them.
        unsafe { page_map::describe(pages, holding) };
    }

    /// # Safety
    /// The pages have been taken, and hold no slot that anyone has.
    unsafe fn stop_using(&mut self, pages: Range<usize>) {
        if !pages.is_empty() {
            page_map::forget(pages.clone());
            // SAFETY: the caller says that nothing uses them.
            unsafe { self.pages.put_back(pages) };
        }
    }

    /// # Safety
    /// The slots are of this class, and the caller gives them up.
    pub(super) unsafe fn put_back(&mut self, size_class: SizeClass, mut slots: &[Slot]) {
        let length = size_class.pages_per_slab();
        // Slabs often empty one after another, and then their pages go back together.
        let mut emptied = 0..0;
        while let Some(slot) = slots.first() {
            let mut page = self.page_of(slot.0.addr().get());
            if length > 1 {
                page -= usize::from(self.records[page].pages_before);
            }
            // Neighbours in a thread's cache are most often of one slab.
            let start = self.pages.kernel().address_of(page).addr();
            let is_inside = |slot: &&Slot| slot.0.addr().get().wrapping_sub(start) < length * PAGE;
            let inside;
            (inside, slots) = slots.split_at(slots.iter().take_while(is_inside).count());
            if !self.mark_free(size_class, page, inside) {
                continue;
            }
            if page == emptied.end {
                emptied.end += length;
            } else if page + length == emptied.start {
                emptied.start = page;
            } else {
                // SAFETY: every slot of those slabs has come back.
                unsafe { self.stop_using(std::mem::replace(&mut emptied, page..page + length)) };
            }
        }
        // SAFETY: every slot of those slabs has come back.
        unsafe { self.stop_using(emptied) };
    }

    /// Notes that these slots of a slab are free, and says whether all are. It is then on no list.
    #[inline]
    fn mark_free(&mut self, size_class: SizeClass, page: usize, slots: &[Slot]) -> bool {
        let first = self.first_object(page, Holding::slots(size_class)).addr().get();
        let (open, record) = (&mut self.open[size_class.index()], &mut self.records[page]);
        let was_open = record.free_count > 0;
        record.free_count += slots.len() as u8;
        if usize::from(record.free_count) == size_class.slots_per_slab() {
            if was_open {
                let place = record.number;
                open.swap_remove(place as usize);
                if let Some(&moved) = open.get(place as usize) {
                    self.records[moved as usize].number = place;
                }
            }
            return true;
        }
        if !was_open {
            record.number = open.len() as u32;
            open.push(page as u32);
        }
        let reciprocal = size_class.reciprocal() as usize;
        for slot in slots {
            let position =
                usize::from((((slot.0.addr().get() - first) * reciprocal) >> u32::BITS) as u8);
            record.free[position / BITS] |= 1 << (position % BITS);
        }
        false
    }

    fn page_of(&self, address: usize) -> usize {
        self.pages.kernel().offset_of(address) / PAGE
    }

    /// A slot for a large object, and how many of its first bytes may be other than zero.
    pub(super) fn take_large(&mut self, size: usize) -> Option<(Slot, usize)> {
        let offset = Holding::LARGE.first_offset();
        let count = (size <= LARGEST_OBJECT).then(|| (offset + size).div_ceil(PAGE))?;
        let Run { pages, stale } = self.pages.take(count)?;
        // SAFETY: the pages have just been taken, and an object starts only in the first.
        unsafe { self.start_using(pages.start..pages.start + 1, Holding::LARGE) };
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
        unsafe { self.stop_using(self.pages_of_large(slot.0.addr().get())) };
    }
}
