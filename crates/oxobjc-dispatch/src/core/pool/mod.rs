//! The threads behind the global queues.
//!
//! Work from outside waits in a lane for its quality and kind. Work that a worker submits waits in
//! that worker's own deque, so a hop from one queue to another needs no other thread. Idle workers
//! steal from both. The [`roster`] keeps about one worker awake for each processor, and the
//! [`monitor`] tells it which are blocked.

mod monitor;
pub mod roster;
mod worker;

use std::num::NonZero;
use std::sync::OnceLock;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};

use crossbeam_deque::Injector;
use crossbeam_utils::CachePadded;

use super::group::Group;
use super::object::Ref;
use super::queue::attributes::Quality;
use super::queue::{Queue, current};
use super::share::{Share, Shares};
use super::work::{Access, Work};
use crate::base::thread;
use monitor::Monitor;
use roster::{Roster, Summons, Urgency};
use worker::Seat;
pub use worker::{is_worker, while_blocked, while_polling};

/// How many workers may be blocked before the pool stops replacing them.
const MOST_BLOCKED: usize = 64;

pub enum Task {
    /// An item of a global queue, or one that a concurrent queue has admitted.
    Run(Work, Share<Queue>),
    Drain(Ref<Queue>),
}

/// What the tasks that a thread has just run have yet to give back.
#[derive(Default)]
struct Finished {
    groups: Shares<Group>,
    queues: Shares<Queue>,
}

impl Task {
    /// Runs user code.
    #[inline(always)]
    fn run(self, finished: &mut Finished) {
        match self {
            Self::Run(work, share) => {
                finished.queues.continue_with(Some(share));
                let queue = finished.queues.object().expect("a share was just added");
                current::within(queue, Access::Shared, || work.run(&mut finished.groups));
            }
            Self::Drain(queue) => {
                *finished = Finished::default();
                queue.take_turn_in_pool();
            }
        }
    }

    /// Drains have lanes of their own, so that no flood of blocked items can hold up a serial queue.
    #[inline(always)]
    fn lane(&self, quality: Quality) -> usize {
        let band = match quality {
            Quality::UserInteractive | Quality::UserInitiated => URGENT_LANES,
            Quality::Default | Quality::Unspecified => DEFAULT_LANES,
            Quality::Utility | Quality::Background => PATIENT_LANES,
        };
        band.start + usize::from(matches!(self, Self::Run(..)))
    }
}

const URGENT_LANES: std::ops::Range<usize> = 0..2;
const DEFAULT_LANES: std::ops::Range<usize> = 2..4;
const PATIENT_LANES: std::ops::Range<usize> = 4..LANES;
const LANES: usize = 6;

#[derive(Default)]
struct Lane {
    tasks: Injector<Task>,
    /// A worker has taken from it since the monitor last looked.
    was_served: CachePadded<AtomicBool>,
}

struct Pool {
    lanes: [Lane; LANES],
    roster: Roster,
    seats: Box<[OnceLock<Box<Seat>>]>,
    /// No seat from here on has been used.
    seats_used: AtomicUsize,
    monitor: Monitor,
    is_forked: AtomicBool,
}

static POOL: OnceLock<Pool> = OnceLock::new();

pub fn processors() -> usize {
    static COUNT: OnceLock<usize> = OnceLock::new();
    *COUNT.get_or_init(|| std::thread::available_parallelism().map_or(1, NonZero::get))
}

#[inline(always)]
pub fn submit(task: Task, quality: Quality) {
    let pool = POOL.get_or_init(Pool::new);
    let lane = task.lane(quality);
    let is_default = DEFAULT_LANES.contains(&lane);
    worker::with_own_deque(|deque| match deque {
        Some(deque) if is_default => deque.push(task),
        _ => pool.lanes[lane].tasks.push(task),
    });
    pool.ensure_served(Urgency::Normal);
}

impl Pool {
    #[cold]
    fn new() -> Self {
        extern "C" fn in_child() {
            if let Some(pool) = POOL.get() {
                pool.is_forked.store(true, Relaxed);
                pool.roster.forget_everyone();
            }
        }
        thread::call_in_children(in_child);
        let most_workers = processors() + MOST_BLOCKED;
        Self {
            lanes: Default::default(),
            roster: Roster::new(processors(), most_workers),
            seats: (0..most_workers).map(|_| OnceLock::new()).collect(),
            seats_used: AtomicUsize::new(0),
            monitor: Monitor::default(),
            is_forked: AtomicBool::new(false),
        }
    }

    fn seats(&self) -> impl Iterator<Item = &Seat> + Clone {
        self.seats[..self.seats_used.load(Relaxed)].iter().filter_map(|seat| Some(&**seat.get()?))
    }

    fn seat(&self, worker: usize) -> &Seat {
        self.seats[worker].get_or_init(|| {
            self.seats_used.fetch_max(worker + 1, Relaxed);
            Box::default()
        })
    }

    fn has_work(&self) -> bool {
        self.lanes.iter().any(|lane| !lane.tasks.is_empty()) || self.seats().any(Seat::has_work)
    }

    fn look_for_work(&'static self, urgency: Urgency) {
        if self.roster.is_needed(urgency) && self.has_work() {
            self.summon(urgency);
        }
    }

    #[inline(always)]
    fn ensure_served(&'static self, urgency: Urgency) {
        if self.roster.is_needed(urgency) {
            self.summon(urgency);
        }
    }

    #[inline(never)]
    fn summon(&'static self, urgency: Urgency) {
        if self.is_forked.load(Relaxed) {
            fatal!(
                "dispatch has no threads in the child of a fork, so it cannot be used before exec"
            );
        }
        match self.roster.summon(urgency) {
            Some(Summons::Ring(worker)) => self.seat(worker).bell.ring(),
            Some(Summons::Start(worker)) => worker::start(self, worker),
            Some(Summons::Monitor) => self.monitor.wake(self),
            None => {}
        }
    }
}
