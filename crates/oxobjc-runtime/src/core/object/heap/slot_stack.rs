//! A `Vec` of slots that can start as zeroes, and is pushed and popped through a shared reference.
#![allow(unsafe_code)]

use std::cell::Cell;
use std::mem::ManuallyDrop;

use super::Slot;

/// The parts of a `Vec`, or zeroes for one that has no memory. It is never dropped.
pub struct SlotStack {
    slots: Cell<*mut Slot>,
    length: Cell<u32>,
    capacity: Cell<u32>,
}

impl SlotStack {
    #[inline(always)]
    pub fn pop(&self) -> Option<Slot> {
        let length = self.length.get().checked_sub(1)?;
        self.length.set(length);
        // SAFETY: that was the last slot, and it is no longer counted.
        Some(unsafe { self.slots.get().add(length as usize).read() })
    }

    /// Says whether there was room.
    #[inline(always)]
    pub fn push(&self, slot: Slot) -> bool {
        let length = self.length.get();
        let has_room = length < self.capacity.get();
        if has_room {
            // SAFETY: the place is within the capacity.
            unsafe { self.slots.get().add(length as usize).write(slot) };
            self.length.set(length + 1);
        }
        has_room
    }

    pub fn capacity(&self) -> usize {
        self.capacity.get() as usize
    }

    /// Lends the stack as a `Vec`. It is empty and has no room meanwhile.
    pub fn edit<R>(&self, edit: impl FnOnce(&mut Vec<Slot>) -> R) -> R {
        let (length, capacity) = (self.length.take() as usize, self.capacity.take() as usize);
        let mut slots = ManuallyDrop::new(match capacity {
            0 => Vec::new(),
            // SAFETY: the last call left these parts, and `push` and `pop` have kept them valid.
            _ => unsafe { Vec::from_raw_parts(self.slots.get(), length, capacity) },
        });
        let result = edit(&mut slots);
        self.capacity.set(slots.capacity().try_into().expect("a thread keeps few slots"));
        self.length.set(slots.len() as u32);
        self.slots.set(slots.as_mut_ptr());
        result
    }
}
