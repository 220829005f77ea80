//! Running a queue's exclusive items.

use std::collections::VecDeque;
use std::mem;
use std::sync::atomic::Ordering::Relaxed;

use super::gate::Item;
use super::{Queue, State, Target, current, main_thread};
use crate::base::job::Job;
use crate::base::lock::Guard;
use crate::core::object::{Object, Ref};
use crate::core::pool::{self, Task};
use crate::core::share::Shares;
use crate::core::work::Access;

/// After this many batches a queue that keeps being refilled lets its target's other work run.
const BATCHES_IN_A_TURN: usize = 16;
/// How many items ahead a drain fetches blocks into the cache.
const LOOK_AHEAD: usize = 8;

#[inline(always)]
pub(super) fn schedule(queue: Ref<Queue>, target: Target) {
    match target {
        Target::Pool(quality) => pool::submit(Task::Drain(queue), quality),
        Target::Queue(target) => {
            target.submit(Job::new(move || queue.take_turn(BATCHES_IN_A_TURN)))
        }
        Target::MainThread => main_thread::ring(),
    }
}

/// The items that a drain has taken out. If an exception passes, the rest go back.
struct Batch<'a> {
    queue: &'a Object<Queue>,
    items: VecDeque<Item>,
}

impl<'a> Batch<'a> {
    /// Says whether the queue may go on.
    #[inline(always)]
    fn run(&mut self) -> bool {
        let mut finished = Shares::default();
        while let Some(Item::Work(Access::Exclusive, _)) = self.items.front() {
            if let Some(Item::Work(_, later)) = self.items.get(LOOK_AHEAD) {
                later.job.prefetch();
            }
            if let Some(Item::Work(_, work)) = self.items.pop_front() {
                work.run(&mut finished);
            }
            if self.queue.is_interrupted.load(Relaxed) {
                return false;
            }
        }
        true
    }

    #[inline(always)]
    fn put_back(&mut self) -> Guard<'a, State> {
        let mut state = self.queue.state.lock();
        state.gate.end_drain(mem::take(&mut self.items));
        state
    }
}

impl Drop for Batch<'_> {
    fn drop(&mut self) {
        self.queue.unlock(self.put_back());
    }
}

impl Object<Queue> {
    /// The drain that was scheduled on the pool.
    #[inline]
    pub fn take_turn_in_pool(&self) {
        let mut state = self.state.lock();
        state.gate.arrive();
        // A worker that could not wait for this may have run a change of target.
        let is_still_ours = matches!(state.target, Target::Pool(_));
        self.drain(state, if is_still_ours { BATCHES_IN_A_TURN } else { 0 });
    }

    /// The drain that was scheduled on another queue, or on the main thread.
    pub(super) fn take_turn(&self, batches: usize) {
        let mut state = self.state.lock();
        state.gate.arrive();
        self.drain(state, batches);
    }

    /// Runs exclusive items from the front, if nothing else holds the queue. Runs user code.
    pub(super) fn drain<'a>(&'a self, mut state: Guard<'a, State>, batches: usize) {
        for _ in 0..batches {
            let Some(items) = state.gate.begin_drain() else { break };
            if self.is_interrupted.load(Relaxed) {
                self.is_interrupted.store(false, Relaxed);
            }
            drop(state);
            let mut batch = Batch { queue: self, items };
            let may_go_on = current::within(self, Access::Exclusive, || batch.run());
            state = batch.put_back();
            mem::forget(batch);
            if !may_go_on || self.is_interrupted.load(Relaxed) {
                break;
            }
        }
        let _spare = state.gate.take_spare_memory();
        self.unlock(state);
    }
}
