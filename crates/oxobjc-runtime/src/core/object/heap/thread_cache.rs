//! Each thread's free slots: a stack for each size, which it trades with the slabs in batches.
//!
//! A slot has no home thread, so freeing costs the same wherever the object was made. The stacks are
//! arrays and not lists through the slots, so no one waits to read memory that another processor freed.
//!
//! A cached slot keeps its slab from other uses, so a stack has to earn its size. It doubles each time
//! that it runs dry, up to [`ORDINARY`]. Past that it grows only to hold a *cycle*: what the thread
//! frees and then takes again. It shrinks when far more is freed, and is emptied when another size
//! makes the heap grow.
#![allow(unsafe_code)]

use std::cell::Cell;

use super::Slot;
use super::size_class::{self, SizeClass};
use super::slabs::{SLABS, Slabs};
use super::slot_stack::SlotStack;
use crate::base::thread_local::{Area, Local};

/// A number of slots that is bounded both ways, since each slot costs a word and may pin a page.
struct Limit {
    slots: usize,
    bytes: usize,
}

impl Limit {
    fn of(&self, size_class: SizeClass) -> usize {
        (self.bytes / size_class.size()).clamp(4, self.slots)
    }
}

/// The most that a thread takes at once, and what a stack shrinks to.
const BATCH: Limit = Limit { slots: 256, bytes: 8 << 10 };
const ORDINARY: Limit = Limit { slots: 4096, bytes: 128 << 10 };
/// Its bytes are shared among all of a thread's stacks that are larger than ordinary.
const CYCLE: Limit = Limit { slots: 1 << 17, bytes: 4 << 20 };

struct ThreadCache {
    stacks: [SlotStack; size_class::COUNT],
    /// How many slots each stack has had no room for since it last ran dry.
    overflows: [Cell<u32>; size_class::COUNT],
}

// SAFETY: zeroes are empty stacks with no room.
const CACHE: Local<ThreadCache> = unsafe { Local::new(Area::Heap) };

#[inline(always)]
pub(super) fn pop_if_any(size_class: SizeClass) -> Option<Slot> {
    CACHE.if_present(|cache| cache.stack(size_class).pop())?
}

/// `None` means that no memory is left.
#[inline]
pub(super) fn pop(size_class: SizeClass) -> Option<Slot> {
    CACHE.with(|cache| cache.stack(size_class).pop().or_else(|| cache.refill(size_class)))
}

/// Says whether it took the slot.
///
/// # Safety
/// The slot is of this class.
#[inline(always)]
pub(super) unsafe fn push_if_room(size_class: SizeClass, slot: Slot) -> bool {
    CACHE.if_present(|cache| cache.stack(size_class).push(slot)).unwrap_or(false)
}

/// For a stack that is full.
///
/// # Safety
/// The slot is of this class.
pub(super) unsafe fn make_room_and_push(size_class: SizeClass, slot: Slot) {
    CACHE.with(|cache| {
        let overflow = &cache.overflows[size_class.index()];
        cache.stack(size_class).edit(|slots| {
            let is_past_any_cycle = overflow.get() as usize > CYCLE.of(size_class);
            let capacity = match slots.capacity() {
                _ if is_past_any_cycle => BATCH.of(size_class),
                small if small < BATCH.of(size_class) => doubled(small, size_class),
                large => large,
            };
            if slots.len() >= capacity {
                // The newest stay, since they are the likeliest to be in the processor's cache.
                let surplus = slots.len() - capacity / 2;
                put_back(&mut SLABS.lock(), size_class, slots, surplus);
                overflow.update(|count| count.saturating_add(surplus as u32));
            }
            set_capacity(slots, capacity);
            slots.push(slot);
        });
    });
}

/// Returns this thread's free slots to the slabs, and frees its stacks.
pub fn give_back_all() {
    CACHE.if_present(|cache| {
        if cache.stacks.iter().any(|stack| stack.capacity() > 0) {
            cache.empty_stacks(&mut SLABS.lock());
        }
        cache.stacks.iter().for_each(|stack| stack.edit(Vec::shrink_to_fit));
    });
}

fn doubled(capacity: usize, size_class: SizeClass) -> usize {
    (2 * capacity).clamp(size_class.slots_per_slab(), ORDINARY.of(size_class))
}

fn set_capacity(slots: &mut Vec<Slot>, capacity: usize) {
    slots.shrink_to(capacity);
    slots.reserve_exact(capacity - slots.len());
}

/// Returns the oldest slots of a class's stack.
fn put_back(slabs: &mut Slabs, size_class: SizeClass, slots: &mut Vec<Slot>, count: usize) {
    // SAFETY: a stack has only slots of its class, and these leave it.
    unsafe { slabs.put_back(size_class, &slots[..count]) };
    slots.drain(..count);
}

impl ThreadCache {
    #[inline(always)]
    fn stack(&self, size_class: SizeClass) -> &SlotStack {
        &self.stacks[size_class.index()]
    }

    /// For a stack that is empty.
    #[cold]
    fn refill(&self, size_class: SizeClass) -> Option<Slot> {
        self.stack(size_class).edit(|slots| {
            // A thread's first use takes about one slab, since many threads make only a few objects.
            let wanted = slots.capacity().max(size_class.slots_per_slab()) / 2;
            set_capacity(slots, self.next_capacity(size_class, slots.capacity()));
            let mut slabs = SLABS.lock();
            let has_grown = slabs.take(size_class, wanted.clamp(1, BATCH.of(size_class)), slots);
            if has_grown {
                self.empty_stacks(&mut slabs);
            }
            drop(slabs);
            // Rising addresses suit the processor's prefetcher.
            slots.reverse();
            slots.pop()
        })
    }

    /// For a stack that has run dry, and is being edited.
    fn next_capacity(&self, size_class: SizeClass, capacity: usize) -> usize {
        let overflow = self.overflows[size_class.index()].take() as usize;
        let ordinary = capacity.max(doubled(capacity, size_class));
        let cycle = capacity + overflow;
        let fits = || {
            cycle <= CYCLE.slots
                && self.bytes_for_cycles() + cycle * size_class.size() <= CYCLE.bytes
        };
        if cycle > ordinary && fits() { cycle } else { ordinary }
    }

    fn bytes_for_cycles(&self) -> usize {
        let capacities = SizeClass::all().map(|it| self.stack(it).capacity() * it.size());
        capacities.filter(|&bytes| bytes > ORDINARY.bytes).sum()
    }

    /// All but one that is being edited.
    fn empty_stacks(&self, slabs: &mut Slabs) {
        for size_class in SizeClass::all() {
            self.stack(size_class).edit(|slots| put_back(slabs, size_class, slots, slots.len()));
        }
    }
}
