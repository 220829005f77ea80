//! The items that wait in a queue.

use std::collections::VecDeque;
use std::mem;

/// A queue that goes idle keeps room for no more items than this.
const KEPT_CAPACITY: usize = 256;

/// First in, first out. It is in two parts so that a drain can take the older away and run it with
/// no lock, and put back what is left, each in constant time.
pub struct Backlog<T> {
    older: VecDeque<T>,
    newer: VecDeque<T>,
}

impl<T> Default for Backlog<T> {
    fn default() -> Self {
        Self { older: VecDeque::new(), newer: VecDeque::new() }
    }
}

impl<T> Backlog<T> {
    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.older.len() + self.newer.len()
    }

    #[inline(always)]
    pub fn push(&mut self, item: T) {
        self.newer.push_back(item);
    }

    #[inline(always)]
    pub fn first(&self) -> Option<&T> {
        self.older.front().or(self.newer.front())
    }

    pub fn pop(&mut self) -> Option<T> {
        self.older.pop_front().or_else(|| self.newer.pop_front())
    }

    /// The oldest items. Nothing else may be taken until they are put back.
    #[inline]
    pub fn take_batch(&mut self) -> VecDeque<T> {
        if self.older.is_empty() {
            mem::swap(&mut self.older, &mut self.newer);
        }
        mem::take(&mut self.older)
    }

    /// Takes back what is left of a batch, or just its memory.
    #[inline]
    pub fn put_back(&mut self, batch: VecDeque<T>) {
        self.older = batch;
        // A queue that gets one item at a time then needs only one allocation.
        if self.is_empty() && self.newer.capacity() < self.older.capacity() {
            mem::swap(&mut self.older, &mut self.newer);
        }
    }

    /// Gives up the memory of a burst that is over, to be freed outside the lock.
    #[inline]
    pub fn take_spare(&mut self) -> Option<Self> {
        let capacity = self.older.capacity() + self.newer.capacity();
        (capacity > KEPT_CAPACITY && self.is_empty()).then(|| mem::take(self))
    }
}
