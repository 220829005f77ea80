//! Queues.
//!
//! A queue has no thread. It passes its work to its target, and so on down to a global queue, which
//! is the pool, or to the main thread. Shared items are passed on one by one. Exclusive ones stay,
//! and the target is given one job that drains them.

pub mod attributes;
mod backlog;
pub mod current;
mod drain;
mod flood;
pub mod gate;
pub mod main_thread;
pub mod roots;
mod specific;
mod sync;

use std::borrow::Cow;
use std::ffi::CStr;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::{fmt, iter, mem};

use smallvec::SmallVec;

use super::object::{ClassOf, Kind, Object, Ref};
use super::pool::{self, Task};
use super::share::{Share, Shared, Shares};
use super::work::{Access, Work};
use crate::base::job::Job;
use crate::base::lock::{Guard, Lender, LendingLock, Lock};
use attributes::{Attributes, Quality};
use gate::{Gate, Item, Step};
pub use specific::Specific;

/// How many readers are admitted under one lock.
const READERS_AT_ONCE: usize = 32;

/// A drain reads the first fields between items, so they are kept off the cache line of the lock.
#[repr(C)]
pub struct Queue {
    /// A drain must stop after its present item.
    is_interrupted: AtomicBool,
    attributes: Attributes,
    is_global: bool,
    label: Cow<'static, CStr>,
    specifics: Lock<Vec<Specific>>,
    state: LendingLock<State>,
}

#[repr(C)]
struct State {
    gate: Gate,
    target: Target,
    /// The queue itself, while the target has any of its readers.
    keep_alive: Option<Ref<Queue>>,
}

impl State {
    /// A caller could simply walk in.
    fn is_lendable(&self) -> bool {
        self.gate.is_idle() && !self.gate.is_paused() && matches!(self.target, Target::Pool(_))
    }
}

impl Lender for State {
    fn record(&mut self, loan: u8) {
        self.gate.admit(if loan == Access::Shared as u8 {
            Access::Shared
        } else {
            Access::Exclusive
        });
    }
}

#[derive(Clone)]
enum Target {
    /// The global queue of this quality.
    Pool(Quality),
    Queue(Ref<Queue>),
    MainThread,
}

impl Target {
    fn new(queue: Option<&Object<Queue>>, quality: Quality) -> Self {
        match queue {
            Some(queue) if queue.is_global => Self::Pool(queue.attributes.quality),
            Some(queue) => Self::Queue(queue.retain()),
            None => Self::Pool(quality),
        }
    }
}

impl Queue {
    pub fn new(label: &CStr, attributes: Attributes, target: Option<&Object<Self>>) -> Ref<Self> {
        let label = if label.is_empty() { c"".into() } else { label.to_owned().into() };
        Ref::new(Self::with_target(label, attributes, Target::new(target, attributes.quality)))
    }

    fn with_target(label: Cow<'static, CStr>, attributes: Attributes, target: Target) -> Self {
        let gate = Gate::new(attributes.starts_inactive);
        Self {
            is_interrupted: AtomicBool::new(false),
            attributes,
            is_global: false,
            label,
            specifics: Lock::default(),
            state: LendingLock::new(State { gate, target, keep_alive: None }),
        }
    }

    pub fn label(&self) -> &CStr {
        &self.label
    }

    pub fn attributes(&self) -> Attributes {
        self.attributes
    }

    pub fn is_global(&self) -> bool {
        self.is_global
    }

    /// The main queue and the global ones cannot be suspended or given a target.
    fn is_root(&self) -> bool {
        self.is_global || roots::is_main(self)
    }

    #[inline(always)]
    fn access_for(&self, wanted: Access) -> Access {
        if self.attributes.is_concurrent { wanted } else { Access::Exclusive }
    }

    /// The target, unless that is a global queue.
    fn private_target(&self) -> Option<Ref<Self>> {
        let state = (!self.is_global).then(|| self.state.lock())?;
        if let Target::Queue(queue) = &state.target { Some(queue.clone()) } else { None }
    }

    /// `None` for the main queue and the global ones.
    pub fn target(&self) -> Option<Ref<Self>> {
        let target = (!self.is_global).then(|| self.state.lock().target.clone())?;
        match target {
            Target::Pool(quality) => Some(roots::global(quality).retain()),
            Target::Queue(queue) => Some(queue),
            Target::MainThread => None,
        }
    }
}

impl Object<Queue> {
    /// This queue, its target, and so on.
    pub fn with_targets(&self) -> impl Iterator<Item = Ref<Queue>> + use<> {
        iter::successors(Some(self.retain()), |queue| queue.target())
    }

    #[doc(alias = "dispatch_async")]
    #[inline(always)]
    pub fn submit(&self, work: impl Into<Work>) {
        self.submit_as(Access::Shared, work.into());
    }

    #[inline(always)]
    pub fn submit_as(&self, access: Access, work: Work) {
        if self.is_global {
            return pool::submit(Task::Run(work, self.share_of_global()), self.attributes.quality);
        }
        let access = self.access_for(access);
        let mut state = self.state.lock();
        if access == Access::Shared && state.gate.try_enter(access) {
            let (share, target) = (self.share_admitted(&mut state), state.target.clone());
            drop(state);
            return self.forward(work, share, &target);
        }
        state.gate.push(Item::Work(access, work));
        let waiting = state.gate.waiting();
        self.unlock(state);
        flood::stand_back(waiting);
    }

    /// Ends a change of the state, by taking the steps that it allows.
    #[inline(always)]
    fn unlock(&self, state: Guard<'_, State>) {
        if state.gate.has_next() {
            self.take_steps(state);
        }
    }

    fn take_steps<'a>(&'a self, mut state: Guard<'a, State>) {
        // What is let in may finish, and release the queue, before this has.
        let this = self.retain();
        while let Some(step) = state.gate.next() {
            match step {
                Step::Schedule => {
                    let target = state.target.clone();
                    drop(state);
                    return drain::schedule(this, target);
                }
                Step::Ring(bell) => {
                    let has_more = state.gate.has_next();
                    drop(state);
                    bell.ring();
                    if !has_more {
                        return;
                    }
                    state = self.state.lock();
                }
                Step::Forward => state = self.forward_readers(state),
            }
        }
        drop(state);
    }

    fn forward_readers<'a>(&'a self, mut state: Guard<'a, State>) -> Guard<'a, State> {
        let mut readers = SmallVec::<[_; READERS_AT_ONCE]>::new();
        while readers.len() < READERS_AT_ONCE
            && let Some(work) = state.gate.next_reader()
        {
            readers.push((work, self.share_admitted(&mut state)));
        }
        let target = state.target.clone();
        drop(state);
        readers.drain(..).for_each(|(work, share)| self.forward(work, share, &target));
        drop(target);
        state = self.state.lock();
        state.gate.end_forwarding();
        state
    }

    #[inline(always)]
    fn forward(&self, work: Work, share: Share<Queue>, target: &Target) {
        match target {
            Target::Pool(quality) => pool::submit(Task::Run(work, share), *quality),
            Target::Queue(target) => target.submit(Job::new(move || {
                current::within(share.object(), Access::Shared, || {
                    work.run(&mut Shares::default())
                });
            })),
            Target::MainThread => unreachable!("the main queue is serial"),
        }
    }

    /// For a reader that the gate has just admitted.
    #[inline(always)]
    #[allow(unsafe_code)]
    fn share_admitted(&self, state: &mut State) -> Share<Queue> {
        state.keep_alive.get_or_insert_with(|| self.retain());
        // SAFETY: `leave` gives that reference up only once there are no readers.
        unsafe { Share::new(self) }
    }

    #[inline(always)]
    #[allow(unsafe_code)]
    fn share_of_global(&self) -> Share<Queue> {
        debug_assert!(self.is_global);
        // SAFETY: a global queue lives for ever, and counts nothing.
        unsafe { Share::new(self) }
    }

    /// Gives the reference that the readers needed, if these were the last.
    fn leave(&self, access: Access, count: usize) -> Option<Ref<Queue>> {
        let mut state = self.state.lock();
        state.gate.leave(access, count);
        let is_last = access == Access::Shared && !state.gate.has_readers();
        let keep_alive = if is_last { state.keep_alive.take() } else { None };
        if keep_alive.is_none() && state.is_lendable() {
            LendingLock::unlock_idle(state);
        } else {
            self.unlock(state);
        }
        keep_alive
    }
}

impl Shared for Queue {
    #[inline]
    fn give_back(this: &Object<Self>, count: usize) -> Option<Ref<Self>> {
        if this.is_global { None } else { this.leave(Access::Shared, count) }
    }
}

impl Kind for Queue {
    fn class() -> &'static ClassOf {
        static CLASS: ClassOf = ClassOf::named(c"OS_dispatch_queue");
        &CLASS
    }

    fn suspend(this: &Object<Self>) {
        if !this.is_root() {
            let mut state = this.state.lock();
            state.gate.suspend();
            this.is_interrupted.store(true, Relaxed);
        }
    }

    fn resume(this: &Object<Self>) {
        if !this.is_root() {
            let mut state = this.state.lock();
            if !state.gate.resume() {
                fatal!("{} was resumed more often than it was suspended", **this);
            }
            this.unlock(state);
        }
    }

    fn activate(this: &Object<Self>) {
        let mut state = this.state.lock();
        state.gate.activate();
        this.unlock(state);
    }

    fn set_target(this: &Object<Self>, target: Option<&Object<Self>>) {
        if this.is_root() {
            return;
        }
        if target.is_some_and(|target| target.with_targets().any(|queue| queue.is(this))) {
            fatal!("{} cannot be its own target, directly or through others", **this);
        }
        let mut target = Target::new(target, this.attributes.quality);
        let mut state = this.state.lock();
        if state.gate.is_inactive() || state.gate.is_idle() {
            mem::swap(&mut state.target, &mut target);
            return drop(state);
        }
        drop(state);
        // What has been submitted still runs on the old target.
        let queue = this.retain();
        let change = Job::new(move || {
            mem::swap(&mut queue.state.lock().target, &mut target);
            queue.is_interrupted.store(true, Relaxed);
        });
        this.submit_as(Access::Exclusive, change.into());
    }

    fn target(this: &Object<Self>) -> Ref<Self> {
        Self::target(this).unwrap_or_else(|| this.retain())
    }
}

impl Drop for Queue {
    fn drop(&mut self) {
        let gate = mem::take(&mut self.state.lock().gate);
        let (is_inactive, is_paused, is_held) =
            (gate.is_inactive(), gate.is_paused(), gate.is_held());
        let misuse = [
            (is_inactive, "before it was activated"),
            (is_paused, "while it was suspended"),
            (is_held, "during a dispatch_sync onto it"),
        ];
        if let Some((_, when)) = misuse.iter().find(|(applies, _)| *applies) {
            fatal!("{self} was released {when}");
        }
        self.specifics.get_mut().drain(..).for_each(Specific::destroy);
    }
}

impl fmt::Display for Queue {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.label.is_empty() {
            write!(out, "a queue with no label")
        } else {
            write!(out, "the queue {:?}", self.label.to_string_lossy())
        }
    }
}
