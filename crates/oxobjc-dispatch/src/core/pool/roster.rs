//! Decides which workers are awake. It knows nothing of work, and starts no thread itself.
//!
//! While work is waiting, someone is always responsible for it:
//!
//! - a worker that is *searching*;
//! - or the *watcher*, a worker that naps and then searches. It stands in for a searcher when
//!   waking one has proved useless, as it is when each item submits the next;
//! - or the *monitor*, if every processor has a worker or there can be no more.
//!
//! A thread that adds work then asks [`Roster::is_needed`]. One that gives up responsibility asks
//! that too, and then looks for work. The question holds a full fence, so one sees the other.

use crossbeam_utils::CachePadded;

use crate::base::atomic::Ordering::{Relaxed, SeqCst};
use crate::base::atomic::{AtomicBool, AtomicU8, fence};
use crate::base::lock::Lock;

/// Workers are numbered from zero.
pub type WorkerId = usize;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Urgency {
    /// A busy worker may well get to it first.
    Normal,
    /// Someone is about to wait.
    Now,
    /// The same, and there is more than one searcher can take.
    Plenty,
}

/// What the caller must do.
#[must_use]
pub enum Summons {
    Ring(WorkerId),
    Start(WorkerId),
    Monitor,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Duty {
    /// It has no thread.
    Vacant,
    Parked,
    Watching,
    Searching,
    Running,
    /// It is running an item, but is thought to use no processor.
    Blocked,
}

/// How many workers are awake, besides the one that asks.
pub struct Others {
    pub searching: usize,
    pub running: usize,
}

struct Duties {
    of: Vec<Duty>,
    /// How many have each duty.
    counts: [usize; 6],
    /// The last to park is the first to be woken, so that the others can time out.
    parked: Vec<WorkerId>,
    is_monitored: bool,
}

impl Duties {
    fn count(&self, duty: Duty) -> usize {
        self.counts[duty as usize]
    }

    fn awake(&self) -> usize {
        self.count(Duty::Searching) + self.count(Duty::Running)
    }

    fn find(&self, duty: Duty) -> Option<WorkerId> {
        (self.count(duty) > 0).then(|| self.of.iter().position(|&it| it == duty))?
    }

    fn assign(&mut self, worker: WorkerId, duty: Duty) {
        let old = std::mem::replace(&mut self.of[worker], duty);
        self.counts[old as usize] -= 1;
        self.counts[duty as usize] += 1;
        if old == Duty::Parked {
            self.parked.retain(|&parked| parked != worker);
        }
        if duty == Duty::Parked {
            self.parked.push(worker);
        }
    }
}

/// What is read without the lock, once for each item.
#[derive(Default)]
struct Hints {
    /// The least urgency for which anything must be done.
    threshold: AtomicU8,
    is_crowded: AtomicBool,
    has_blocked: AtomicBool,
}

pub struct Roster {
    processors: usize,
    hints: CachePadded<Hints>,
    duties: CachePadded<Lock<Duties>>,
}

impl Roster {
    pub fn new(processors: usize, most_workers: usize) -> Self {
        let mut counts = [0; 6];
        counts[Duty::Vacant as usize] = most_workers;
        let (of, parked) = (vec![Duty::Vacant; most_workers], Vec::with_capacity(most_workers));
        let duties = Lock::new(Duties { of, counts, parked, is_monitored: false });
        Self { processors, hints: CachePadded::default(), duties: duties.into() }
    }

    fn is_full(&self, duties: &Duties) -> bool {
        duties.awake() >= self.processors
            || duties.awake() + duties.count(Duty::Blocked) == duties.of.len()
    }

    fn threshold(&self, duties: &Duties) -> u8 {
        let is_searched = duties.count(Duty::Searching) > 0;
        if (is_searched || duties.is_monitored) && self.is_full(duties) {
            u8::MAX
        } else if is_searched {
            Urgency::Plenty as u8
        } else if duties.count(Duty::Watching) > 0 && duties.count(Duty::Running) > 0 {
            Urgency::Now as u8
        } else {
            Urgency::Normal as u8
        }
    }

    #[inline]
    fn change<R>(&self, change: impl FnOnce(&mut Duties) -> R) -> R {
        let mut duties = self.duties.lock();
        let result = change(&mut duties);
        self.hints.threshold.store(self.threshold(&duties), Relaxed);
        self.hints.is_crowded.store(duties.awake() > self.processors, Relaxed);
        self.hints.has_blocked.store(duties.count(Duty::Blocked) > 0, Relaxed);
        result
    }

    /// Whether to call [`Self::summon`].
    #[inline(always)]
    pub fn is_needed(&self, urgency: Urgency) -> bool {
        fence(SeqCst);
        urgency as u8 >= self.hints.threshold.load(Relaxed)
    }

    /// Makes someone responsible for the work, unless someone is.
    pub fn summon(&self, urgency: Urgency) -> Option<Summons> {
        self.change(|duties| {
            if (urgency as u8) < self.threshold(duties) {
                return None;
            }
            if self.is_full(duties) {
                duties.is_monitored = true;
                return Some(Summons::Monitor);
            }
            let sleeper = duties.find(Duty::Watching).or(duties.parked.last().copied());
            let worker = sleeper.or_else(|| duties.find(Duty::Vacant))?;
            duties.assign(worker, Duty::Searching);
            Some(if sleeper.is_some() { Summons::Ring(worker) } else { Summons::Start(worker) })
        })
    }

    /// Gives a worker a new duty if it has the old one. Whoever calls this must then look for work.
    pub fn reassign(&self, worker: WorkerId, old: Duty, new: Duty) -> bool {
        self.change(|duties| {
            (duties.of[worker] == old).then(|| duties.assign(worker, new)).is_some()
        })
    }

    /// For a worker that has run out of work.
    pub fn begin_search(&self, worker: WorkerId) -> Others {
        self.change(|duties| {
            duties.assign(worker, Duty::Searching);
            let searching = duties.count(Duty::Searching) - 1;
            Others { searching, running: duties.count(Duty::Running) }
        })
    }

    /// For a searcher that has found nothing. It becomes the watcher if it offers to and there is
    /// none. If it parks, it must then look for work.
    pub fn rest(&self, worker: WorkerId, offers_to_watch: bool) -> Duty {
        self.change(|duties| {
            let is_wanted = duties.count(Duty::Watching) == 0 && duties.awake() > 1;
            let duty = if offers_to_watch && is_wanted { Duty::Watching } else { Duty::Parked };
            duties.assign(worker, duty);
            duty
        })
    }

    /// Whether more workers are awake than there are processors.
    #[inline(always)]
    pub fn is_crowded(&self) -> bool {
        self.hints.is_crowded.load(Relaxed)
    }

    #[inline(always)]
    pub fn has_blocked(&self) -> bool {
        self.hints.has_blocked.load(Relaxed)
    }

    /// Parks a worker between items, if it is one too many. It must then look for work.
    pub fn try_shed(&self, worker: WorkerId) -> bool {
        self.change(|duties| {
            let is_surplus = duties.awake() > self.processors && duties.of[worker] == Duty::Running;
            is_surplus.then(|| duties.assign(worker, Duty::Parked)).is_some()
        })
    }

    /// The monitor must then look for work.
    pub fn stop_monitoring(&self) {
        self.change(|duties| duties.is_monitored = false);
    }

    pub fn duties(&self) -> Vec<Duty> {
        self.duties.lock().of.clone()
    }

    /// For the child of a fork, in which nobody is responsible for anything.
    pub fn forget_everyone(&self) {
        self.hints.threshold.store(Urgency::Normal as u8, Relaxed);
    }
}
