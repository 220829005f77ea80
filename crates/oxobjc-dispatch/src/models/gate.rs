//! Random submissions, callers, drains and suspensions, against what a queue promises.

use std::collections::VecDeque;
use std::sync::Arc;

use crate::base::job::Job;
use crate::core::queue::gate::{Gate, Item, Step};
use crate::core::work::Access::{self, Exclusive, Shared};

#[derive(Default)]
struct World {
    gate: Gate,
    /// What has been submitted and has not begun, oldest first.
    waiting: VecDeque<Access>,
    /// Readers and callers.
    inside: Vec<Access>,
    batch: Option<VecDeque<Item>>,
    is_forwarding: bool,
    drains_coming: usize,
    suspensions: usize,
}

impl World {
    fn begin(&mut self, access: Access) {
        assert_eq!(self.waiting.pop_front(), Some(access), "it began out of turn");
        let may_share = access == Shared && !self.inside.contains(&Exclusive);
        assert!(self.inside.is_empty() || may_share, "it began beside an exclusive item");
    }

    fn enter(&mut self, access: Access) {
        assert!(self.batch.is_none() && self.suspensions == 0, "the queue was closed");
        self.begin(access);
        self.inside.push(access);
    }

    fn take_steps(&mut self) {
        while let Some(step) = self.gate.next() {
            match step {
                Step::Schedule => self.drains_coming += 1,
                Step::Ring(_) => self.enter(self.waiting[0]),
                Step::Forward => {
                    self.is_forwarding = true;
                    while self.gate.next_reader().is_some() {
                        self.enter(Shared);
                    }
                }
            }
        }
        assert!(self.drains_coming <= 1);
    }

    fn submit(&mut self, access: Access, is_caller: bool) {
        self.waiting.push_back(access);
        if (is_caller || access == Shared) && self.gate.try_enter(access) {
            self.enter(access);
        } else if is_caller {
            self.gate.push(Item::Caller(access, Arc::default()));
        } else {
            self.gate.push(Item::Work(access, Job::new(|| {}).into()));
        }
    }

    fn advance_drain(&mut self) {
        match &mut self.batch {
            Some(batch)
                if matches!(batch.front(), Some(Item::Work(Exclusive, _)))
                    && self.suspensions == 0 =>
            {
                batch.pop_front();
                self.begin(Exclusive);
            }
            Some(_) => self.gate.end_drain(self.batch.take().unwrap_or_default()),
            None if self.drains_coming > 0 => {
                self.drains_coming -= 1;
                self.gate.arrive();
                self.batch = self.gate.begin_drain();
            }
            None => {}
        }
    }

    /// The choices below four only ever finish things.
    fn act(&mut self, choice: u32) {
        match choice {
            0 => self.advance_drain(),
            1 => _ = self.inside.pop().map(|access| self.gate.leave(access, 1)),
            2 if std::mem::take(&mut self.is_forwarding) => self.gate.end_forwarding(),
            3 if self.suspensions > 0 => {
                self.suspensions -= 1;
                assert!(self.gate.resume());
            }
            4 => {
                self.suspensions += 1;
                self.gate.suspend();
            }
            // A worker that is waiting drains the queue itself.
            5 if self.batch.is_none() => self.batch = self.gate.begin_drain(),
            6..10 => self.submit(if choice < 8 { Shared } else { Exclusive }, choice % 2 == 1),
            _ => {}
        }
        self.take_steps();
    }
}

#[test]
fn items_begin_in_order_exclude_as_they_should_and_all_run() {
    loom::model(|| {
        for seed in 0..200 {
            let (mut world, mut random) = (World::default(), fastrand::Rng::with_seed(seed));
            for _ in 0..200 {
                let choices = if random.bool() { 10 } else { 4 };
                world.act(random.u32(..choices));
            }
            (0..2000).for_each(|step| world.act(step % 4));
            assert!(world.waiting.is_empty() && world.gate.is_idle(), "seed {seed} is stuck");
        }
    });
}
