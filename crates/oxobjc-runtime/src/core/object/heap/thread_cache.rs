//! Each thread's free slots: a stack for each size, which it trades with the slabs in batches.
//!
//! A slot has no home thread, so freeing costs the same wherever the object was made. The stacks are
//! arrays and not lists through the slots, so no one waits to read memory that another processor freed.
//!
//! A cached slot keeps its slab from other uses. So a stack grows only while it keeps running dry,
//! shrinks again while it keeps overflowing, and is emptied when another size makes the heap grow.
#![allow(unsafe_code)]

use std::cell::Cell;

use super::Slot;
use super::size_class::{self, SizeClass};
use super::slabs::{SLABS, Slabs};
use super::slot_stack::SlotStack;
use crate::base::thread_local::{Area, Local};

/// How many bytes of slots a thread takes at once, at most.
const BATCH: usize = 16 << 10;
/// The most that one stack holds.
const MOST_BYTES: usize = 256 << 10;
const MOST_SLOTS: usize = 4096;
/// A stack shrinks once it has overflowed more often than this without running dry.
const PATIENCE: u8 = 4;

struct ThreadCache {
    stacks: [SlotStack; size_class::COUNT],
    /// How often each stack has overflowed since it last ran dry.
    overflows: [Cell<u8>; size_class::COUNT],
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
        let overflows = &cache.overflows[size_class.index()];
        overflows.update(|count| count.saturating_add(1));
        cache.stack(size_class).edit(|slots| {
            let least = 2 * batch(size_class);
            let capacity =
                if overflows.get() > PATIENCE { least } else { least.max(slots.capacity()) };
            // The newest stay, since they are the likeliest to be in the processor's cache.
            let surplus = slots.len().saturating_sub(capacity / 2);
            if surplus > 0 {
                put_back(&mut SLABS.lock(), size_class, slots, surplus);
            }
            set_capacity(slots, capacity);
            slots.push(slot);
        });
    });
}

/// Returns this thread's free slots to the slabs, and frees its stacks.
pub fn give_back_all() {
    CACHE.if_present(|cache| {
        if !cache.stacks.iter().all(SlotStack::is_empty) {
            cache.empty_stacks(&mut SLABS.lock());
        }
        cache.stacks.iter().for_each(|stack| stack.edit(Vec::shrink_to_fit));
    });
}

fn batch(size_class: SizeClass) -> usize {
    (BATCH / size_class.size()).clamp(2, MOST_SLOTS / 16)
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
        self.overflows[size_class.index()].set(0);
        self.stack(size_class).edit(|slots| {
            // A thread's first use takes one slab, since many threads make only a few objects.
            let wanted = (slots.capacity() / 2).clamp(1, batch(size_class));
            let most = MOST_SLOTS.min(MOST_BYTES / size_class.size());
            set_capacity(slots, (2 * slots.capacity()).clamp(size_class.slots_per_slab(), most));
            let mut slabs = SLABS.lock();
            let growths = slabs.growths();
            slabs.take(size_class, wanted, slots);
            if slabs.growths() != growths {
                self.empty_stacks(&mut slabs);
            }
            drop(slabs);
            // Rising addresses suit the processor's prefetcher.
            slots.reverse();
            slots.pop()
        })
    }

    /// All but one that is being edited.
    fn empty_stacks(&self, slabs: &mut Slabs) {
        for size_class in SizeClass::all().filter(|&it| !self.stack(it).is_empty()) {
            self.stack(size_class).edit(|slots| put_back(slabs, size_class, slots, slots.len()));
        }
    }
}
