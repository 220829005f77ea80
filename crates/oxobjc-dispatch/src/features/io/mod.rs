//! Dispatch I/O.
//!
//! A [`Channel`] gives [`Operation`]s to the [`Conduit`] of its descriptor, which it shares with
//! any other channel on that descriptor. Channels, operations and running handlers all hold the
//! conduit, and its end is what submits the cleanup handlers.

mod conduit;
mod file;
mod operation;

use std::ffi::CString;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, MutexGuard, Weak};

use rustix::fs::{Mode, OFlags};
use rustix::io::{Errno, Result};

use super::data::rope::Rope;
use super::events::descriptor::Descriptor;
use crate::base::job::Job;
use crate::core::object::{ClassOf, Kind, Object, Ref};
use crate::core::queue::Queue;
use crate::core::queue::attributes::Attributes;
use conduit::Conduit;
use file::File;
use operation::Operation;
pub use operation::{Policy, Report, Transfer};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Addressing {
    Stream,
    Random,
}

pub enum Origin<'a> {
    /// `None` for a negative number.
    Descriptor(Option<Descriptor>),
    Path(CString, OFlags, Mode),
    Channel(&'a Object<Channel>),
}

pub struct Channel {
    /// Where offsets count from, unless it is a stream.
    base: Option<u64>,
    is_stopped: Arc<AtomicBool>,
    /// Outlasts the closing, for the operations and barriers that came before it.
    conduit: Weak<Conduit>,
    state: Mutex<State>,
}

struct State {
    /// Or why there can be no more operations.
    open: Result<Arc<Conduit>>,
    policy: Policy,
    unfinished_barriers: usize,
}

impl Channel {
    pub fn new(
        addressing: Addressing,
        origin: Origin,
        queue: &Object<Queue>,
        cleanup: Option<impl FnOnce(Option<Errno>) + Send + 'static>,
    ) -> Ref<Self> {
        let conduit = match origin {
            Origin::Descriptor(descriptor) => Conduit::of_descriptor(descriptor),
            Origin::Path(path, flags, mode) => File::at(path, flags, mode).map(Conduit::new),
            Origin::Channel(other) => other.lock().open.clone().map(Conduit::sibling),
        };
        let base = match (addressing, &conduit) {
            (Addressing::Random, Ok(conduit)) => Some(conduit.file.position()).transpose(),
            _ => Ok(None),
        };
        let open = base.and(conduit);
        match (cleanup, &open) {
            (Some(cleanup), Ok(conduit)) => conduit.at_end(queue, Job::new(move || cleanup(None))),
            (Some(cleanup), &Err(error)) => queue.submit(Job::new(move || cleanup(Some(error)))),
            (None, _) => {}
        }
        Ref::new(Self {
            base: base.unwrap_or(None),
            is_stopped: Arc::default(),
            conduit: open.as_ref().map(Arc::downgrade).unwrap_or_default(),
            state: Mutex::new(State { open, policy: Policy::default(), unfinished_barriers: 0 }),
        })
    }

    pub fn change_policy(&self, change: impl FnOnce(&mut Policy)) {
        change(&mut self.lock().policy);
    }

    /// `handler` gets the reports on `queue`, in order and one at a time.
    pub fn perform(
        &self,
        transfer: Transfer,
        offset: i64,
        queue: &Object<Queue>,
        handler: impl Fn(Report) + Send + Sync + 'static,
    ) {
        let state = self.lock();
        let (open, policy) = (state.open.clone(), state.policy);
        drop(state);
        let position = self.base.map(|base| base.checked_add_signed(offset).ok_or(Errno::INVAL));
        let (conduit, position) = match (open, position.transpose()) {
            (Ok(conduit), Ok(position)) => (conduit, position),
            (Err(error), _) | (_, Err(error)) => {
                return queue.submit(Job::new(move || handler(transfer.failure(error))));
            }
        };
        let queue = match queue.attributes().is_concurrent {
            true => Queue::new(queue.label(), Attributes::SERIAL, Some(queue)),
            false => queue.retain(),
        };
        // The cleanup handler waits until the last report has been handled.
        let shared = Arc::new((handler, conduit.clone()));
        let report = move |report| {
            let shared = shared.clone();
            queue.submit(Job::new(move || shared.0(report)));
        };
        conduit.perform(Operation::new(
            transfer,
            position,
            policy,
            self.is_stopped.clone(),
            report,
        ));
    }

    pub fn close(&self, must_stop: bool) {
        let _conduit = std::mem::replace(&mut self.lock().open, Err(Errno::CANCELED));
        if must_stop {
            self.is_stopped.store(true, Relaxed);
            self.conduit.upgrade().inspect(|conduit| conduit.end_stopped());
        }
    }

    pub fn descriptor(&self) -> Option<Descriptor> {
        let conduit = self.conduit.upgrade()?;
        let state = self.lock();
        let (is_open, has_barrier) = (state.open.is_ok(), state.unfinished_barriers > 0);
        drop(state);
        if has_barrier && conduit.is_in_barrier() {
            conduit.file.open().ok()
        } else {
            conduit.file.descriptor().filter(|_| is_open)
        }
    }

    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap()
    }
}

impl Object<Channel> {
    /// It runs on the channel's target queue.
    pub fn barrier(&self, body: Job) {
        self.lock().unfinished_barriers += 1;
        let channel = self.retain();
        let job = Job::new(move || {
            body.run();
            channel.lock().unfinished_barriers -= 1;
        });
        match self.conduit.upgrade() {
            Some(conduit) => conduit.barrier(self.common.stored_target(), job),
            None => self.common.stored_target().submit(job),
        }
    }
}

impl Kind for Channel {
    fn class() -> &'static ClassOf {
        static CLASS: ClassOf = ClassOf::named(c"OS_dispatch_io");
        &CLASS
    }
}

/// An operation without a channel. Its one report has all that was read, and waits until the
/// descriptor is free, so that the handler may close it.
#[doc(alias("dispatch_read", "dispatch_write"))]
pub fn perform_once(
    descriptor: Option<Descriptor>,
    transfer: Transfer,
    queue: &Object<Queue>,
    handler: impl FnOnce(Report) + Send + 'static,
) {
    let conduit = match Conduit::of_descriptor(descriptor) {
        Ok(conduit) => conduit,
        Err(error) => return queue.submit(Job::new(move || handler(transfer.failure(error)))),
    };
    let (queue, holder) = (queue.retain(), conduit.clone());
    let (mut handler, mut earlier) = (Some(handler), None::<Rope>);
    // With this policy, a report before the last has all that a read will get.
    let report = move |report: Report| {
        let data = earlier.take().or(report.data);
        match handler.take_if(|_| report.is_done) {
            Some(handler) => {
                holder.at_end(&queue, Job::new(move || handler(Report { data, ..report })))
            }
            None => earlier = data,
        }
    };
    conduit.perform(Operation::new(transfer, None, Policy::WHAT_IS_THERE, Arc::default(), report));
}
