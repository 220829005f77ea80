//! Decides who may be in a queue, and who is next. It neither locks nor runs anything.
//!
//! A queue is a fair readers-writer lock whose waiters are items as well as threads. It is held by
//! any number of readers, or by one `dispatch_sync`, or by one drain, which runs exclusive items
//! from the front. After every change its owner asks for the [`Gate::next`] step, and takes it.

use std::collections::VecDeque;
use std::sync::Arc;

use super::backlog::Backlog;
use crate::base::condition::Bell;
use crate::core::work::{Access, Work};

pub enum Item {
    Work(Access, Work),
    /// A thread in `dispatch_sync`. When its bell rings it holds the queue.
    Caller(Access, Arc<Bell>),
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Holder {
    #[default]
    Nobody,
    Caller,
    Drain,
}

pub enum Step {
    /// Have the target run a drain.
    Schedule,
    Ring(Arc<Bell>),
    /// Pass on what [`Gate::next_reader`] gives.
    Forward,
}

#[derive(Default)]
pub struct Gate {
    holder: Holder,
    /// The target has been asked for a drain, which has not yet begun.
    is_scheduled: bool,
    /// A thread is passing readers to the target, and nothing may overtake them.
    is_forwarding: bool,
    is_inactive: bool,
    /// Being inactive counts as one.
    pauses: u32,
    readers: usize,
    backlog: Backlog<Item>,
}

impl Gate {
    pub fn new(is_inactive: bool) -> Self {
        Self { is_inactive, pauses: is_inactive.into(), ..Self::default() }
    }

    #[inline(always)]
    fn is_open(&self) -> bool {
        self.holder == Holder::Nobody && self.pauses == 0 && !self.is_forwarding
    }

    #[inline(always)]
    fn has_room_for(&self, access: Access) -> bool {
        self.is_open() && (access == Access::Shared || self.readers == 0)
    }

    #[inline(always)]
    pub fn admit(&mut self, access: Access) {
        match access {
            Access::Shared => self.readers += 1,
            Access::Exclusive => self.holder = Holder::Caller,
        }
    }

    /// Takes the queue, unless that would overtake anything.
    #[inline(always)]
    pub fn try_enter(&mut self, access: Access) -> bool {
        let may_enter = self.has_room_for(access) && self.backlog.is_empty();
        if may_enter {
            self.admit(access);
        }
        may_enter
    }

    #[inline(always)]
    pub fn leave(&mut self, access: Access, count: usize) {
        match access {
            Access::Shared => self.readers -= count,
            Access::Exclusive => self.holder = Holder::Nobody,
        }
    }

    #[inline(always)]
    pub fn push(&mut self, item: Item) {
        self.backlog.push(item);
    }

    /// How many items wait, and could be running.
    #[inline(always)]
    pub fn waiting(&self) -> usize {
        if self.is_paused() { 0 } else { self.backlog.len() }
    }

    /// Whether [`Self::next`] has an answer.
    #[inline(always)]
    pub fn has_next(&self) -> bool {
        !self.backlog.is_empty()
            && self.is_open()
            && match self.backlog.first() {
                Some(Item::Work(Access::Exclusive, _)) => !self.is_scheduled && self.readers == 0,
                Some(Item::Work(access, _) | Item::Caller(access, _)) => self.has_room_for(*access),
                None => false,
            }
    }

    pub fn next(&mut self) -> Option<Step> {
        match self.backlog.first().filter(|_| self.has_next())? {
            Item::Work(Access::Exclusive, _) => {
                self.is_scheduled = true;
                Some(Step::Schedule)
            }
            Item::Work(Access::Shared, _) => {
                self.is_forwarding = true;
                Some(Step::Forward)
            }
            &Item::Caller(access, _) => {
                self.admit(access);
                let Item::Caller(_, bell) = self.backlog.pop()? else { unreachable!() };
                Some(Step::Ring(bell))
            }
        }
    }

    /// Admits the first item, if it is work that shares the queue.
    pub fn next_reader(&mut self) -> Option<Work> {
        let Item::Work(Access::Shared, _) = self.backlog.first()? else { return None };
        self.admit(Access::Shared);
        let Item::Work(_, work) = self.backlog.pop()? else { unreachable!() };
        Some(work)
    }

    pub fn end_forwarding(&mut self) {
        self.is_forwarding = false;
    }

    /// The drain that was scheduled has got its turn.
    pub fn arrive(&mut self) {
        self.is_scheduled = false;
    }

    /// Takes the queue for a drain, if an exclusive item is next and may run.
    #[inline]
    pub fn begin_drain(&mut self) -> Option<VecDeque<Item>> {
        let is_due = matches!(self.backlog.first(), Some(Item::Work(Access::Exclusive, _)));
        (is_due && self.has_room_for(Access::Exclusive)).then(|| {
            self.holder = Holder::Drain;
            self.backlog.take_batch()
        })
    }

    #[inline]
    pub fn end_drain(&mut self, rest: VecDeque<Item>) {
        self.backlog.put_back(rest);
        self.holder = Holder::Nobody;
    }

    pub fn take_spare_memory(&mut self) -> Option<Backlog<Item>> {
        self.backlog.take_spare()
    }

    pub fn suspend(&mut self) {
        self.pauses = self.pauses.saturating_add(1);
    }

    /// False if it was neither suspended nor inactive.
    pub fn resume(&mut self) -> bool {
        let was_paused = self.is_paused();
        self.pauses -= u32::from(was_paused);
        self.is_inactive &= self.is_paused();
        was_paused
    }

    pub fn activate(&mut self) {
        self.pauses -= u32::from(self.is_inactive);
        self.is_inactive = false;
    }

    pub fn is_paused(&self) -> bool {
        self.pauses > 0
    }

    pub fn is_inactive(&self) -> bool {
        self.is_inactive
    }

    pub fn is_held(&self) -> bool {
        self.holder != Holder::Nobody || self.has_readers()
    }

    pub fn has_readers(&self) -> bool {
        self.readers > 0
    }

    /// Nothing is in it, or on its way to its target.
    pub fn is_idle(&self) -> bool {
        !self.is_held() && !self.is_scheduled && !self.is_forwarding && self.backlog.is_empty()
    }

    /// It is being used as a lock: only other callers are in the way.
    pub fn has_only_callers(&self) -> bool {
        self.holder != Holder::Drain
            && !self.is_paused()
            && !matches!(self.backlog.first(), Some(Item::Work(..)))
    }
}
