//! A worker's life: it searches, runs what it finds until there is no more, and rests.

use std::cell::Cell;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicI32, AtomicUsize};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};
use std::{iter, ptr};

use crossbeam_deque::{Steal, Stealer};
use crossbeam_utils::CachePadded;

use super::roster::{Duty, Urgency, WorkerId};
use super::{DEFAULT_LANES, Finished, LANES, Lane, POOL, Pool, Task, URGENT_LANES, processors};
use crate::base::clock::Deadline;
use crate::base::condition::Bell;
use crate::base::spin::{self, Spinner};
use crate::base::{Finally, thread, thread_words};
use crate::core::queue::attributes::Quality;

type Deque = crossbeam_deque::Worker<Task>;

/// A parked worker's thread ends after this long.
const IDLE_LIFE: Duration = Duration::from_secs(5);
/// The naps, in microseconds, of a watcher that sees nothing to do. After the last, it parks.
const NAPS: [u64; 8] = [50, 50, 100, 100, 200, 200, 400, 400];
/// A worker that was busy for less than this, while others kept up, had better watch than be woken.
const WORTH_WAKING: Duration = Duration::from_micros(20);
/// A worker's only waiting task is left to it, if it gets to the next within this time.
const HEAD_START: Duration = Duration::from_micros(2);
/// One task in this many comes from each lane in turn, so that none starves.
const FAIRNESS: usize = 31;
/// The most tasks that a worker takes from a lane at once.
const LARGEST_BATCH: usize = 32;
const RETRY_START: Duration = Duration::from_millis(10);

/// What other threads see of a worker. It outlasts the worker's thread.
pub(super) struct Seat {
    pub bell: Bell,
    pub thread: AtomicI32,
    /// It sleeps, but only between tries for a queue that others are using as a lock.
    pub is_polling: AtomicBool,
    pub tasks_begun: CachePadded<AtomicUsize>,
    stealer: Stealer<Task>,
    /// Locked by the worker's thread for as long as it lives.
    deque: Mutex<Deque>,
}

impl Default for Seat {
    fn default() -> Self {
        let deque = Deque::new_fifo();
        Self {
            bell: Bell::default(),
            thread: AtomicI32::new(0),
            is_polling: AtomicBool::new(false),
            tasks_begun: CachePadded::default(),
            stealer: deque.stealer(),
            deque: Mutex::new(deque),
        }
    }
}

impl Seat {
    pub fn has_work(&self) -> bool {
        !self.stealer.is_empty()
    }

    /// Moves the worker's waiting tasks to the lanes.
    pub fn hand_over(&self, pool: &Pool) {
        for task in iter::from_fn(|| persistently(|| self.stealer.steal())) {
            pool.lanes[task.lane(Quality::Default)].tasks.push(task);
        }
    }

    fn is_about_to_run_its_task(&self) -> bool {
        let begun = self.tasks_begun.load(Relaxed);
        self.stealer.len() == 1 && {
            spin::pause(HEAD_START);
            self.tasks_begun.load(Relaxed) != begun
        }
    }
}

pub(super) fn persistently(steal: impl FnMut() -> Steal<Task>) -> Option<Task> {
    iter::repeat_with(steal).find(|outcome| !outcome.is_retry())?.success()
}

struct Worker<'a> {
    pool: &'static Pool,
    id: WorkerId,
    seat: &'a Seat,
    deque: &'a Deque,
    begun_by_others: Cell<usize>,
}

#[inline(always)]
#[allow(unsafe_code)]
fn with_current<R>(action: impl FnOnce(Option<&Worker<'_>>) -> R) -> R {
    let worker = thread_words::with(|words| words.worker.get());
    // SAFETY: only `work` sets the pointer, and clears it before the worker that it borrows can go.
    action(unsafe { worker.cast::<Worker>().as_ref() })
}

pub fn is_worker() -> bool {
    with_current(|worker| worker.is_some())
}

#[inline(always)]
pub(super) fn with_own_deque(action: impl FnOnce(Option<&Deque>)) {
    with_current(|worker| action(worker.map(|worker| worker.deque)));
}

/// No work is left for later while this thread sleeps, since it may be waiting for just that. If it
/// is a worker, another takes its place.
pub fn while_blocked<R>(sleep: impl FnOnce() -> R) -> R {
    let Some(pool) = POOL.get() else { return sleep() };
    let id = with_current(|worker| Some(worker?.id));
    id.map(|id| pool.roster.reassign(id, Duty::Running, Duty::Blocked));
    // This processor is about to be free, and a searcher that is still waking would be slow to fill it.
    let is_plenty = pool.lanes.iter().any(|lane| lane.tasks.len() > 1);
    pool.look_for_work(if is_plenty { Urgency::Plenty } else { Urgency::Now });
    let result = sleep();
    id.map(|id| pool.roster.reassign(id, Duty::Blocked, Duty::Running));
    result
}

/// No other takes this worker's place, since it would most likely want the same lock.
pub fn while_polling(pause: impl FnOnce()) {
    let mark = |is_polling| {
        with_current(|worker| worker.map(|it| it.seat.is_polling.store(is_polling, Relaxed)))
    };
    mark(true);
    pause();
    mark(false);
}

/// Gives a thread to a worker that the roster has made a searcher.
pub(super) fn start(pool: &'static Pool, id: WorkerId) {
    let seat = pool.seat(id);
    let body = move || {
        let deque = seat.deque.lock().unwrap_or_else(PoisonError::into_inner);
        seat.thread.store(thread::id(), Relaxed);
        Worker { pool, id, seat, deque: &deque, begun_by_others: Cell::new(0) }.work();
    };
    // The work cannot be refused, and the system may have room once other threads have ended.
    for tries_left in (0..100).rev() {
        match thread::spawn(c"dispatch", body) {
            Ok(()) => return,
            Err(error) if tries_left == 0 => thread::refused(error),
            Err(_) => std::thread::sleep(RETRY_START),
        }
    }
}

impl Worker<'_> {
    fn work(&self) {
        thread_words::with(|words| words.worker.set(ptr::from_ref(self).cast()));
        let _leave = Finally(|| thread_words::with(|words| words.worker.set(ptr::null())));
        let spinner = Spinner::new();
        loop {
            self.serve(&spinner);
            self.pool.look_for_work(Urgency::Normal);
            if !self.sleep(Duty::Parked, IDLE_LIFE, Duty::Vacant) {
                return;
            }
        }
    }

    /// Begins as a searcher, and returns once the roster has it as parked.
    fn serve(&self, spinner: &Spinner) {
        let roster = &self.pool.roster;
        let (mut found, mut naps) = (self.search(), NAPS.iter());
        loop {
            while let Some(task) = found {
                roster.reassign(self.id, Duty::Searching, Duty::Running);
                self.pool.look_for_work(Urgency::Normal);
                let start = Instant::now();
                if !self.run_from(task) {
                    return self.seat.hand_over(self.pool);
                }
                let others = roster.begin_search(self.id);
                let is_spare = start.elapsed() < WORTH_WAKING
                    && (others.searching > 0 || others.running > 0 && self.have_others_moved_on());
                if !is_spare {
                    naps = [].iter();
                } else if naps.len() == 0 {
                    naps = NAPS[NAPS.len() / 2..].iter();
                }
                let may_spin = !is_spare && others.searching < processors().div_ceil(2);
                found = if may_spin { spinner.spin(|| self.search()) } else { None };
            }
            let nap = naps.next().or_else(|| NAPS.last().filter(|_| self.pool.has_work()));
            match (roster.rest(self.id, nap.is_some()), nap) {
                (Duty::Watching, Some(&nap)) => {
                    self.sleep(Duty::Watching, Duration::from_micros(nap), Duty::Searching)
                }
                _ => return,
            };
            found = self.search();
        }
    }

    /// Whether the other workers have begun any task since this one last asked.
    fn have_others_moved_on(&self) -> bool {
        let others = self.pool.seats().filter(|&seat| !ptr::eq(seat, self.seat));
        let begun = others.fold(0, |sum, seat| seat.tasks_begun.load(Relaxed).wrapping_add(sum));
        self.begun_by_others.replace(begun) != begun
    }

    /// Sleeps until it is summoned, and says whether it was. If not, it takes the duty `afterwards`.
    fn sleep(&self, duty: Duty, limit: Duration, afterwards: Duty) -> bool {
        let bell = &self.seat.bell;
        bell.sleep(Deadline::after(limit))
            || !self.pool.roster.reassign(self.id, duty, afterwards) && bell.sleep(Deadline::Never)
    }

    /// Runs tasks until there are none to hand. False if the roster has parked it instead.
    fn run_from(&self, mut task: Task) -> bool {
        let mut finished = Finished::default();
        let mut batch = 1;
        loop {
            let count = self.seat.tasks_begun.load(Relaxed).wrapping_add(1);
            self.seat.tasks_begun.store(count, Relaxed);
            task.run(&mut finished);
            if self.pool.roster.is_crowded() {
                finished = Finished::default();
                if self.pool.roster.try_shed(self.id) {
                    return false;
                }
            }
            // Leaving a group or a queue may submit more.
            let last_look = || {
                finished = Finished::default();
                self.deque.pop()
            };
            // Only tasks that have shown that they end are worth hoarding.
            batch = LARGEST_BATCH.min(2 * batch);
            match self.next(count, batch).or_else(last_look) {
                Some(next) => task = next,
                None => return true,
            }
        }
    }

    #[inline(always)]
    fn next(&self, count: usize, batch: usize) -> Option<Task> {
        let lanes = &self.pool.lanes;
        if count.is_multiple_of(FAIRNESS)
            && let Some(task) =
                self.take_first(lanes.iter().cycle().skip(count % LANES).take(LANES), 1)
        {
            return Some(task);
        }
        self.take_first(lanes[URGENT_LANES].iter(), if self.deque.is_empty() { batch } else { 1 })
            .or_else(|| self.deque.pop())
            .or_else(|| self.pool.roster.has_blocked().then(|| self.steal_one())?)
            .or_else(|| self.take_first(lanes[DEFAULT_LANES.start..].iter(), batch))
            .or_else(|| self.steal_batch(batch))
    }

    /// A lone task is left for [`Self::steal_one`] to judge.
    fn steal_batch(&self, most: usize) -> Option<Task> {
        let victim = self.pool.seats().find(|seat| seat.stealer.len() > 1)?;
        self.announce(persistently(|| {
            victim.stealer.steal_batch_with_limit_and_pop(self.deque, most)
        }))
    }

    /// Takes up to `most` tasks from the first lane that has any, and keeps all but one for later.
    #[inline(always)]
    fn take_first<'a>(&self, lanes: impl Iterator<Item = &'a Lane>, most: usize) -> Option<Task> {
        lanes.filter(|lane| !lane.tasks.is_empty()).find_map(|lane| self.take(lane, most))
    }

    fn take(&self, lane: &Lane, most: usize) -> Option<Task> {
        lane.was_served.store(true, Relaxed);
        self.announce(persistently(|| lane.tasks.steal_batch_with_limit_and_pop(self.deque, most)))
    }

    /// Others may have looked for work while a batch was on its way here, and in neither place.
    fn announce(&self, first: Option<Task>) -> Option<Task> {
        if !self.deque.is_empty() {
            self.pool.ensure_served(Urgency::Normal);
        }
        first
    }

    /// What another worker holds is older than what is in the lanes, and may be what it waits for.
    fn steal_one(&self) -> Option<Task> {
        let victims = self.pool.seats().filter(|seat| seat.has_work());
        let steal = |seat: &Seat| persistently(|| seat.stealer.steal());
        victims.filter(|seat| !seat.is_about_to_run_its_task()).find_map(steal)
    }

    fn search(&self) -> Option<Task> {
        let take_first = |lanes: &[Lane]| self.take_first(lanes.iter(), 1);
        take_first(&self.pool.lanes[URGENT_LANES])
            .or_else(|| self.steal_one())
            .or_else(|| take_first(&self.pool.lanes[DEFAULT_LANES.start..]))
    }
}
