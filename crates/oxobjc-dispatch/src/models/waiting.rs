//! The lock, and everything that one thread waits on for another. Loom's cells report an access
//! that is not ordered after the last write.

use std::sync::Arc;
use std::sync::atomic::AtomicUsize as Tally;
use std::sync::atomic::Ordering::Relaxed;

use loom::cell::Cell;

use super::explore;
use crate::base::atomic::AtomicUsize;
use crate::base::clock::{Clock, Deadline, Time};
use crate::base::condition::{Bell, Condition};
use crate::base::job::Job;
use crate::base::lock::{Lender, LendingLock, Lock};
use crate::core::group::Group;
use crate::features::once::once;
use crate::features::semaphore::Semaphore;

fn increment(cell: &Cell<u32>) {
    cell.set(cell.get() + 1);
}

#[test]
fn the_lock_excludes() {
    let add = |lock: &Lock<Cell<u32>>| increment(&lock.lock());
    explore(Lock::default, [add, add], |lock| assert_eq!(lock.lock().get(), 2));
}

#[test]
fn a_loan_is_recorded_or_ended_and_never_both() {
    struct IsHeld(bool);
    impl Lender for IsHeld {
        fn record(&mut self, _: u8) {
            self.0 = true;
        }
    }
    type Shared = (LendingLock<IsHeld>, Cell<u32>);
    let borrow = |(lock, resource): &Shared| {
        if lock.try_lend(0) {
            increment(resource);
            assert!(lock.try_end_loan(0) || std::mem::take(&mut lock.lock().0));
        }
    };
    let use_if_free = |(lock, resource): &Shared| {
        let is_held = lock.lock();
        if !is_held.0 {
            increment(resource);
            LendingLock::unlock_idle(is_held);
        }
    };
    let set_up = || {
        let lock = LendingLock::new(IsHeld(false));
        LendingLock::unlock_idle(lock.lock());
        (lock, Cell::new(0))
    };
    explore(set_up, [borrow, use_if_free], |(lock, _)| assert!(!lock.lock().0));
}

#[test]
fn no_ring_is_lost() {
    type Shared = (Bell, Bell, Cell<u32>);
    let serve = |(there, back, ball): &Shared| {
        increment(ball);
        there.ring();
        back.sleep(Deadline::Never);
        increment(ball);
    };
    let answer = |(there, back, ball): &Shared| {
        there.sleep(Deadline::Never);
        increment(ball);
        back.ring();
    };
    explore(Shared::default, [serve, answer], |(.., ball)| assert_eq!(ball.get(), 3));
}

#[test]
fn a_semaphore_of_one_excludes() {
    let add = |(semaphore, total): &(Semaphore, Cell<u32>)| {
        assert!(semaphore.wait(Time::FOREVER));
        increment(total);
        semaphore.signal(|| ());
    };
    let set_up = || (Semaphore::new(1), Cell::new(0));
    explore(set_up, [add, add, add], |(_, total)| assert_eq!(total.get(), 3));
}

#[test]
fn a_signal_that_meets_a_timeout_counts_once() {
    type Shared = (Semaphore, Cell<bool>);
    let wait = |(semaphore, has_taken): &Shared| {
        has_taken.set(semaphore.wait(Deadline::At(Clock::Uptime, 1 << 61).into()));
    };
    let signal = |(semaphore, _): &Shared| _ = semaphore.signal(|| ());
    explore(Shared::default, [wait, signal], |(semaphore, has_taken)| {
        assert_ne!(semaphore.wait(Time::NOW), has_taken.get());
        assert!(!semaphore.wait(Time::NOW));
    });
}

fn group_of(members: usize) -> Group {
    let group = Group::default();
    (0..members).for_each(|_| _ = group.add_one());
    group
}

#[test]
fn a_group_publishes_all_its_work() {
    type Shared = (Group, [Cell<u32>; 2]);
    fn work<const MEMBER: usize>((group, results): &Shared) {
        increment(&results[MEMBER]);
        group.remove(1);
    }
    let wait = |(group, results): &Shared| {
        assert!(group.wait(Deadline::Never));
        assert!(results.iter().all(|result| result.get() == 1));
    };
    explore(|| (group_of(2), Default::default()), [wait, work::<0>, work::<1>], |_| {});
}

#[test]
fn a_notification_belongs_to_its_own_round() {
    type Shared = (Group, Arc<Tally>);
    let end_first_round = |(group, _): &Shared| _ = group.remove(1);
    let enter_and_observe = |(group, notified): &Shared| {
        group.add_one();
        let tally = notified.clone();
        group.when_empty(Job::new(move || _ = tally.fetch_add(1, Relaxed)));
        loom::thread::yield_now();
        assert_eq!(notified.load(Relaxed), 0);
        group.remove(1);
    };
    let set_up = || {
        let group = group_of(1);
        group.when_empty(Job::new(|| {}));
        (group, Arc::default())
    };
    explore(set_up, [enter_and_observe, end_first_round], |(_, notified)| {
        assert_eq!(notified.load(Relaxed), 1);
    });
}

#[test]
fn once_runs_once_and_before_any_caller_returns() {
    type Shared = (AtomicUsize, Condition, Cell<u32>);
    fn call<const THREAD: usize>((word, ended, value): &Shared) {
        once(word, THREAD, ended, || increment(value));
        assert_eq!(value.get(), 1);
    }
    explore(Shared::default, [call::<1>, call::<2>], |_| {});
}
