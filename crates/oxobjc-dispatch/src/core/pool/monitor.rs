//! The thread that looks on while work waits and no worker can be woken for it.
//!
//! It asks the kernel which workers are asleep in the program's own calls, so that others take their
//! places. If a lane still goes unserved, because every worker is busy for long or as many are
//! blocked as may be, it gives one of the lane's tasks a thread of its own.

use std::sync::Once;
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};
use std::{array, iter, mem};

use super::roster::{Duty, Urgency};
use super::worker::persistently;
use super::{Finished, LANES, Pool, Task};
use crate::base::clock::Deadline;
use crate::base::condition::Bell;
use crate::base::thread;

/// It looks this often while it finds workers blocked, and ever less often while it does not.
const SHORTEST_TICK: Duration = Duration::from_millis(1);
const LONGEST_TICK: Duration = Duration::from_millis(16);
/// How many of the blocked workers it asks about at each tick.
const RECHECKS: usize = 4;
/// How many blocked serial queues get threads of their own without delay, and at all.
const PROMPT_RESCUES: u32 = 128;
const MOST_RESCUES: u32 = 256;

#[derive(Default)]
pub(super) struct Monitor {
    bell: Bell,
    /// How many tasks from each lane are running on threads of their own.
    rescued: [AtomicU32; LANES],
}

impl Monitor {
    pub fn wake(&self, pool: &'static Pool) {
        static STARTED: Once = Once::new();
        STARTED.call_once(|| {
            thread::spawn(c"dispatch-watch", move || watch(pool)).unwrap_or_else(thread::refused);
        });
        self.bell.ring();
    }
}

fn watch(pool: &'static Pool) {
    while pool.monitor.bell.sleep(Deadline::Never) {
        let mut survey = Survey::new(pool);
        let mut tick = SHORTEST_TICK;
        loop {
            std::thread::sleep(tick);
            if !pool.has_work() && survey.set_aside.iter().all(Vec::is_empty) {
                break;
            }
            tick = if survey.take() { SHORTEST_TICK } else { LONGEST_TICK.min(2 * tick) };
        }
        pool.roster.stop_monitoring();
        pool.look_for_work(Urgency::Normal);
    }
}

struct Survey {
    pool: &'static Pool,
    /// How many tasks each worker had begun at the last tick.
    tasks_begun: Vec<usize>,
    /// The blocked worker that was asked about last.
    last_rechecked: usize,
    unserved_since: [Instant; LANES],
    /// The lanes' tasks, oldest first, while no worker can take them. A lane gives only its oldest.
    set_aside: [Vec<Task>; LANES],
}

impl Survey {
    fn new(pool: &'static Pool) -> Self {
        let tasks_begun = vec![0; pool.seats.len()];
        let unserved_since = array::from_fn(|_| Instant::now());
        Self { pool, tasks_begun, last_rechecked: 0, unserved_since, set_aside: Default::default() }
    }

    /// Says whether it had to act.
    fn take(&mut self) -> bool {
        let duties = self.pool.roster.duties();
        let is_stalled = duties.iter().all(|&duty| duty == Duty::Blocked);
        let mut has_acted = self.update_duties(&duties, is_stalled);
        if !is_stalled {
            for (lane, tasks) in self.pool.lanes.iter().zip(&mut self.set_aside) {
                mem::take(tasks).into_iter().for_each(|task| lane.tasks.push(task));
            }
        }
        self.pool.look_for_work(Urgency::Now);
        for lane in 0..LANES {
            has_acted |= self.rescue_if_starved(lane, is_stalled);
        }
        has_acted
    }

    /// Says whether it found a worker newly blocked.
    fn update_duties(&mut self, duties: &[Duty], is_stalled: bool) -> bool {
        let Self { pool, .. } = *self;
        let (mut has_found, mut rechecks) = (false, 0..RECHECKS);
        let first = self.last_rechecked + 1;
        for id in (first..first + duties.len()).map(|id| id % duties.len()) {
            if !matches!(duties[id], Duty::Running | Duty::Blocked) {
                continue;
            }
            let seat = pool.seat(id);
            let begun = seat.tasks_begun.load(Relaxed);
            let is_stuck = mem::replace(&mut self.tasks_begun[id], begun) == begun;
            let is_active =
                || seat.is_polling.load(Relaxed) || thread::is_runnable(seat.thread.load(Relaxed));
            let is_running = duties[id] == Duty::Running;
            let is_newly_blocked = is_running && !is_active();
            if is_newly_blocked {
                has_found |= pool.roster.reassign(id, Duty::Running, Duty::Blocked);
            } else if is_stalled || is_running && is_stuck {
                // No searcher is coming for these.
                seat.hand_over(pool);
            }
            if !is_running && rechecks.next().is_some() {
                self.last_rechecked = id;
                _ = is_active() && pool.roster.reassign(id, Duty::Blocked, Duty::Running);
            }
        }
        has_found
    }

    fn rescue_if_starved(&mut self, index: usize, is_stalled: bool) -> bool {
        let (lane, rescued) = (&self.pool.lanes[index], &self.pool.monitor.rescued[index]);
        let set_aside = &mut self.set_aside[index];
        if lane.was_served.swap(false, Relaxed) || lane.tasks.is_empty() && set_aside.is_empty() {
            self.unserved_since[index] = Instant::now();
            return false;
        }
        let holds_drains = index.is_multiple_of(2);
        if self.unserved_since[index].elapsed()
            < patience(holds_drains, is_stalled, rescued.load(Relaxed))
        {
            return false;
        }
        self.unserved_since[index] = Instant::now();
        // Tasks that are like the blocked ones would only join them. The newest is the likeliest to
        // be what they are waiting for.
        let tasks = iter::from_fn(|| persistently(|| lane.tasks.steal()));
        set_aside.extend(tasks.take(if is_stalled { lane.tasks.len() } else { 1 }));
        set_aside.pop().map(|task| rescue(task, rescued)).is_some()
    }
}

/// How long a lane may go unserved. It grows with the square of the threads that the lane has been
/// given, so that those stay few however long its tasks take. Serial queues get more, since on a Mac
/// each has a thread whenever it wants one.
fn patience(holds_drains: bool, is_stalled: bool, rescued: u32) -> Duration {
    let (milliseconds, steps) = match (holds_drains, is_stalled) {
        _ if rescued >= MOST_RESCUES => return Duration::MAX,
        (true, true) => (10, rescued.saturating_sub(PROMPT_RESCUES)),
        (true, false) => (10, rescued.saturating_sub(PROMPT_RESCUES / 2).max(1)),
        (false, true) => (10, rescued + 1),
        (false, false) => (100, rescued + 1),
    };
    Duration::from_millis(milliseconds) * steps.pow(2)
}

fn rescue(task: Task, rescued: &'static AtomicU32) {
    rescued.fetch_add(1, Relaxed);
    let body = move || {
        task.run(&mut Finished::default());
        rescued.fetch_sub(1, Relaxed);
    };
    thread::spawn(c"dispatch", body).unwrap_or_else(thread::refused);
}
