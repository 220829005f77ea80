//! However a submission and a worker's change of duty cross, someone is left responsible for the work.

use super::explore;
use crate::base::atomic::AtomicBool;
use crate::base::atomic::Ordering::Relaxed;
use crate::core::pool::roster::{Duty, Roster, Summons, Urgency};

/// The lanes are one flag, with no ordering of its own.
struct Pool {
    roster: Roster,
    has_work: AtomicBool,
    is_monitored: AtomicBool,
}

impl Pool {
    /// Each of its workers is running.
    fn new(processors: usize, workers: usize) -> Self {
        let roster = Roster::new(processors, 3);
        for worker in 0..workers {
            assert!(
                matches!(roster.summon(Urgency::Now), Some(Summons::Start(id)) if id == worker)
            );
            roster.reassign(worker, Duty::Searching, Duty::Running);
        }
        Self { roster, has_work: AtomicBool::new(false), is_monitored: AtomicBool::new(false) }
    }

    fn submit(&self) {
        self.has_work.store(true, Relaxed);
        self.look_for_work();
    }

    fn look_for_work(&self) {
        if self.roster.is_needed(Urgency::Normal)
            && self.has_work.load(Relaxed)
            && let Some(Summons::Monitor) = self.roster.summon(Urgency::Normal)
        {
            self.is_monitored.store(true, Relaxed);
        }
    }

    fn go_idle<const OFFERS_TO_WATCH: bool>(&self) {
        self.roster.begin_search(0);
        if self.roster.rest(0, OFFERS_TO_WATCH) == Duty::Parked {
            self.look_for_work();
        }
    }

    fn block(&self) {
        self.roster.reassign(0, Duty::Running, Duty::Blocked);
        self.look_for_work();
    }

    fn check_is_served(&self) {
        let duties = self.roster.duties();
        let has = |duty| duties.contains(&duty);
        let is_left_to_monitor = self.is_monitored.load(Relaxed) && has(Duty::Running);
        assert!(has(Duty::Searching) || has(Duty::Watching) || is_left_to_monitor);
    }
}

#[test]
fn the_last_worker_parks() {
    explore(|| Pool::new(1, 1), [Pool::submit, Pool::go_idle::<false>], Pool::check_is_served);
}

#[test]
fn the_last_worker_blocks() {
    explore(|| Pool::new(1, 1), [Pool::submit, Pool::block], Pool::check_is_served);
}

#[test]
fn one_worker_of_two_parks_or_watches() {
    let set_up = || Pool::new(2, 2);
    explore(set_up, [Pool::submit, Pool::go_idle::<false>], Pool::check_is_served);
    explore(set_up, [Pool::submit, Pool::go_idle::<true>], Pool::check_is_served);
}

#[test]
fn the_monitor_stops() {
    let set_up = || {
        let pool = Pool::new(1, 1);
        assert!(matches!(pool.roster.summon(Urgency::Now), Some(Summons::Monitor)));
        pool
    };
    let stop = |pool: &Pool| {
        pool.roster.stop_monitoring();
        pool.look_for_work();
    };
    explore(set_up, [Pool::submit, stop], Pool::check_is_served);
}
