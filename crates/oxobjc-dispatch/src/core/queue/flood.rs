//! What a thread does when it submits much faster than a queue runs.
//!
//! Short items are slow mostly because they share cache lines, or a processor, with that thread. If
//! it stands back now and then, the queue catches up and its memory stays small.

use std::ops::Range;
use std::thread;
use std::time::Duration;

use crate::base::spin;

/// Past this many waiting items, standing back has not helped: they are slow in themselves.
const FLOOD: Range<usize> = 1024..64 * 1024;
const ITEMS_BETWEEN_PAUSES: usize = 256;
const PAUSE: Duration = Duration::from_micros(10);

/// For after an item has been added to those that wait.
#[inline(always)]
pub fn stand_back(waiting: usize) {
    if waiting.is_multiple_of(ITEMS_BETWEEN_PAUSES) && FLOOD.contains(&waiting) {
        if waiting.is_power_of_two() {
            thread::yield_now();
        }
        spin::pause(PAUSE * (waiting / FLOOD.start).min(3) as u32);
    }
}
