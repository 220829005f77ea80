//! Keeps what revocations cost below what plain counts save.
//!
//! Each revocation is charged to the class of the object that caused it. A class that has been
//! charged too often makes *shared* instances for a while, which no thread owns. Then it tries again,
//! so that a busy minute does not cost a long-lived program its speed for good.

use std::cell::Cell;
use std::sync::atomic::AtomicI32;
use std::sync::atomic::Ordering::Relaxed;

use crate::base::thread_local::{Area, Local};

const MOST_CHARGES: i32 = 8;
/// A thread reports its shared instances this many at a time, so that threads do not contend. It is
/// prime, so that classes which take turns all get the credit.
const BATCH: u32 = 1021;
/// How many batches a class then makes. A revocation comes to 32,000 objects, and so to a tenth of a
/// nanosecond each.
const BATCHES_TO_SHARE: i32 = 256;
/// A thread that has taken over this many objects has saved the price of its next revocation.
const ENOUGH_TAKEN_OVER: u32 = 256;

/// A class's record: minus the number of its charges, or else the batches that it has still to share.
/// A lost update only moves a threshold a little.
#[derive(Default)]
pub struct Account(AtomicI32);

struct Tally {
    shared: Cell<u32>,
    taken_over: Cell<u32>,
}

// SAFETY: zeroes are numbers.
#[allow(unsafe_code)]
const TALLY: Local<Tally> = unsafe { Local::new(Area::Sharing) };

impl Account {
    #[inline(always)]
    pub fn shares(&self) -> bool {
        self.0.load(Relaxed) > 0
    }

    /// Notes that this thread has made a shared instance.
    #[inline(always)]
    pub(super) fn note_shared(&self) {
        let fills_batch = |tally: &Tally| {
            tally.shared.update(|count| if count + 1 == BATCH { 0 } else { count + 1 });
            tally.shared.get() == 0
        };
        if TALLY.if_present(fills_batch) == Some(true) {
            self.0.store((self.0.load(Relaxed) - 1).max(0), Relaxed);
        }
    }

    #[cfg(test)]
    pub fn clear(&self) {
        self.0.store(0, Relaxed);
    }

    pub(super) fn note_revocation(&self) {
        let taken_over = TALLY.if_present(|tally| tally.taken_over.take()).unwrap_or(0);
        let balance = self.0.load(Relaxed);
        if taken_over < ENOUGH_TAKEN_OVER && balance <= 0 {
            let is_last = balance - 1 <= -MOST_CHARGES;
            self.0.store(if is_last { BATCHES_TO_SHARE } else { balance - 1 }, Relaxed);
        }
    }
}

/// Notes that this thread has become the owner of another's object.
pub(super) fn note_taken_over() {
    TALLY.if_present(|tally| tally.taken_over.update(|count| count.saturating_add(1)));
}
