//! Groups.
//!
//! One word holds the count, and how many times that has come down to zero: its round. So a waiter
//! is not kept waiting, nor a notification sent early, if the group is entered again at once.
//!
//! A group that is not empty holds a reference to itself.

use std::mem;

use super::object::{ClassOf, Kind, Object, Ref};
use super::queue::current;
use super::share::{Share, Shared};
use super::wait;
use crate::base::atomic::AtomicU64;
use crate::base::atomic::Ordering::{AcqRel, Acquire, Relaxed};
use crate::base::clock::Deadline;
use crate::base::condition::Condition;
use crate::base::job::Job;
use crate::base::lock::Lock;

const COUNT: u64 = (1 << 31) - 1;
/// Something must run at the end of this round.
const IS_OBSERVED: u64 = 1 << 31;
const ONE_ROUND: u64 = 1 << 32;

fn round(word: u64) -> u32 {
    (word / ONE_ROUND) as u32
}

#[derive(Default)]
pub struct Group {
    word: AtomicU64,
    emptied: Condition,
    /// Each with the round at whose end it runs.
    observers: Lock<Vec<(u32, Job)>>,
}

impl Kind for Group {
    fn class() -> &'static ClassOf {
        static CLASS: ClassOf = ClassOf::named(c"OS_dispatch_group");
        &CLASS
    }
}

impl Group {
    /// Whether it was empty.
    #[inline(always)]
    pub fn add_one(&self) -> bool {
        match self.word.fetch_add(1, Relaxed) & COUNT {
            COUNT => fatal!("a group was entered too often, on {}", **current::queue()),
            count => count == 0,
        }
    }

    /// Whether that emptied it.
    pub fn remove(&self, count: usize) -> bool {
        let count = count as u64;
        let next = |word: u64| match (word & COUNT).checked_sub(count)? {
            0 => Some((word & !(COUNT | IS_OBSERVED)).wrapping_add(ONE_ROUND)),
            _ => Some(word - count),
        };
        let Ok(old) = self.word.fetch_update(AcqRel, Relaxed, next) else {
            fatal!("a group was left more often than it was entered, on {}", **current::queue())
        };
        if old & COUNT != count {
            return false;
        }
        self.emptied.wake_all();
        if old & IS_OBSERVED != 0 {
            let is_due = |(due, _): &mut (u32, Job)| *due == round(old);
            let due = Vec::from_iter(self.observers.lock().extract_if(.., is_due));
            due.into_iter().for_each(|(_, job)| job.run());
        }
        true
    }

    /// False if the deadline came before it was empty.
    pub fn wait(&self, deadline: Deadline) -> bool {
        let word = self.word.load(Acquire);
        word & COUNT == 0
            || wait::until(&self.emptied, deadline, || {
                round(self.word.load(Acquire)) != round(word)
            })
    }

    /// Runs the job once the group is empty, on whichever thread finds it so.
    pub fn when_empty(&self, job: Job) {
        let mut observers = self.observers.lock();
        let observe = |word: u64| (word & COUNT != 0).then_some(word | IS_OBSERVED);
        if let Ok(word) = self.word.fetch_update(AcqRel, Acquire, observe) {
            observers.push((round(word), job));
        } else {
            drop(observers);
            job.run();
        }
    }
}

#[allow(unsafe_code)]
impl Object<Group> {
    #[inline(always)]
    pub fn enter(&self) -> Share<Group> {
        if self.add_one() {
            mem::forget(self.retain());
        }
        // SAFETY: it was counted, and the reference taken for this round lasts until the count is zero.
        unsafe { Share::new(self) }
    }
}

#[allow(unsafe_code)]
impl Shared for Group {
    fn give_back(this: &Object<Self>, count: usize) -> Option<Ref<Self>> {
        // SAFETY: the round that has just ended began in `enter`, which took this reference for it.
        this.remove(count).then(|| unsafe { this.assume_retained() })
    }
}
