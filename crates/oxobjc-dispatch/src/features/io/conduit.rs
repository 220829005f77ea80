//! The order of the operations on one descriptor.
//!
//! They move on a serial queue, a step at a time. Reads wait in one line and writes in another, so
//! that a socket can do both at once; on a disk they share a line. A barrier waits for both lines
//! to empty, and holds back what came after it.

use std::collections::{BTreeMap, VecDeque};
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::{Acquire, Release};
use std::sync::{Arc, Mutex, Weak};
use std::task::{Wake, Waker};
use std::{mem, ptr};

use rustix::fd::RawFd;
use rustix::fs::{OFlags, Stat, fcntl_getfl, fcntl_setfl, fstat};
use rustix::io::{Errno, Result};

use super::file::File;
use super::operation::{Operation, Progress};
use crate::base::job::Job;
use crate::core::object::{Object, Ref};
use crate::core::queue::Queue;
use crate::core::queue::attributes::Attributes;
use crate::features::events::descriptor::{Descriptor, Direction};

/// The conduits of the descriptors that the program has lent.
static LOANS: Mutex<BTreeMap<Identity, Loan>> = Mutex::new(BTreeMap::new());

/// With the device and the inode, since a program that closes a descriptor early frees its number.
type Identity = (RawFd, u64, u64);

struct Loan {
    conduit: Weak<Conduit>,
    must_block_again: bool,
}

pub struct Conduit {
    pub file: File,
    loan: Option<Identity>,
    queue: Ref<Queue>,
    /// Only jobs of `queue` take this lock.
    schedule: Mutex<Schedule>,
    is_in_barrier: AtomicBool,
    cleanups: Mutex<Vec<(Ref<Queue>, Job)>>,
}

#[derive(Default)]
struct Schedule {
    lines: [VecDeque<Operation>; 2],
    held_back: VecDeque<Request>,
}

enum Request {
    Operation(Operation),
    Barrier(Ref<Queue>, Job),
}

fn identity(descriptor: Descriptor, status: &Stat) -> Identity {
    (descriptor.number(), status.st_dev, status.st_ino)
}

/// Says whether that changed it.
fn set_blocking(descriptor: Descriptor, must_block: bool) -> Result<bool> {
    let flags = fcntl_getfl(descriptor)?;
    let must_change = flags.contains(OFlags::NONBLOCK) == must_block;
    if must_change {
        fcntl_setfl(descriptor, flags ^ OFlags::NONBLOCK)?;
    }
    Ok(must_change)
}

impl Conduit {
    pub fn new(file: File) -> Arc<Self> {
        Self::with_loan(file, None)
    }

    fn with_loan(file: File, loan: Option<Identity>) -> Arc<Self> {
        Arc::new(Self {
            file,
            loan,
            queue: Queue::new(c"dispatch I/O", Attributes::SERIAL, None),
            schedule: Mutex::default(),
            is_in_barrier: AtomicBool::new(false),
            cleanups: Mutex::default(),
        })
    }

    pub fn of_descriptor(descriptor: Option<Descriptor>) -> Result<Arc<Self>> {
        let descriptor = descriptor.ok_or(Errno::BADF)?;
        let status = fstat(descriptor)?;
        let (identity, file) = (identity(descriptor, &status), File::lent(descriptor, &status)?);
        let mut loans = LOANS.lock().unwrap();
        let last = loans.get(&identity);
        if let Some(conduit) = last.and_then(|loan| loan.conduit.upgrade()) {
            return Ok(conduit);
        }
        // One that is just ending leaves the descriptor's flags to this one.
        let must_block_again = (!file.is_on_disk() && set_blocking(descriptor, false)?)
            || last.is_some_and(|loan| loan.must_block_again);
        let conduit = Self::with_loan(file, Some(identity));
        loans.insert(identity, Loan { conduit: Arc::downgrade(&conduit), must_block_again });
        Ok(conduit)
    }

    /// The conduit for another channel on the same descriptor or path.
    pub fn sibling(self: Arc<Self>) -> Arc<Self> {
        self.file.reopened().map_or(self, Self::new)
    }

    /// Submits the job once nothing uses the descriptor.
    pub fn at_end(&self, queue: &Object<Queue>, job: Job) {
        self.cleanups.lock().unwrap().push((queue.retain(), job));
    }

    pub fn perform(self: &Arc<Self>, operation: Operation) {
        self.advance_after(|schedule| schedule.held_back.push_back(Request::Operation(operation)));
    }

    pub fn barrier(self: &Arc<Self>, queue: Ref<Queue>, job: Job) {
        self.advance_after(|schedule| schedule.held_back.push_back(Request::Barrier(queue, job)));
    }

    pub fn is_in_barrier(&self) -> bool {
        self.is_in_barrier.load(Acquire)
    }

    /// Ends the operations of a channel that has been stopped, wherever they are waiting.
    pub fn end_stopped(self: &Arc<Self>) {
        self.advance_after(|schedule| {
            for line in &mut schedule.lines {
                line.retain_mut(|operation| !operation.end_if_stopped());
            }
            schedule.held_back.retain_mut(|request| match request {
                Request::Operation(operation) => !operation.end_if_stopped(),
                Request::Barrier(..) => true,
            });
        });
    }

    fn advance(self: &Arc<Self>) {
        self.advance_after(|_| {});
    }

    fn advance_after(self: &Arc<Self>, change: impl FnOnce(&mut Schedule) + Send + 'static) {
        let this = self.clone();
        self.queue.submit(Job::new(move || {
            let mut schedule = this.schedule.lock().unwrap();
            change(&mut schedule);
            this.admit(&mut schedule);
            if this.step(&mut schedule) {
                this.advance();
            }
        }));
    }

    fn admit(self: &Arc<Self>, schedule: &mut Schedule) {
        while !self.is_in_barrier()
            && let Some(request) = schedule.held_back.pop_front()
        {
            match request {
                Request::Operation(operation) => {
                    let is_apart =
                        operation.direction() == Direction::Write && !self.file.is_on_disk();
                    schedule.lines[usize::from(is_apart)].push_back(operation);
                }
                Request::Barrier(queue, job) if schedule.lines.iter().all(VecDeque::is_empty) => {
                    self.is_in_barrier.store(true, Release);
                    let this = self.clone();
                    queue.submit(Job::new(move || {
                        job.run();
                        this.is_in_barrier.store(false, Release);
                        this.advance();
                    }));
                }
                barrier => return schedule.held_back.push_front(barrier),
            }
        }
    }

    /// Moves the first of each line. Says whether there may be more to do at once.
    fn step(self: &Arc<Self>, schedule: &mut Schedule) -> bool {
        let waker = || Waker::from(Arc::new(Nudge(Arc::downgrade(self))));
        let mut has_more = false;
        for line in &mut schedule.lines {
            match line.front_mut().map(|operation| operation.step(&self.file, &waker)) {
                Some(Progress::Done) => {
                    line.pop_front();
                    has_more |= !line.is_empty() || !schedule.held_back.is_empty();
                }
                Some(Progress::Moving) => has_more = true,
                Some(Progress::Waiting) | None => {}
            }
        }
        has_more
    }

    fn end_loan(&self, identity: Identity) -> Option<()> {
        let mut loans = LOANS.lock().unwrap();
        ptr::eq(loans.get(&identity)?.conduit.as_ptr(), self).then_some(())?;
        let descriptor = self.file.descriptor()?;
        if loans.remove(&identity)?.must_block_again
            && self::identity(descriptor, &fstat(descriptor).ok()?) == identity
        {
            set_blocking(descriptor, true).ok()?;
        }
        Some(())
    }
}

impl Drop for Conduit {
    fn drop(&mut self) {
        self.loan.and_then(|identity| self.end_loan(identity));
        self.file.close();
        for (queue, job) in mem::take(self.cleanups.get_mut().unwrap()) {
            queue.submit(job);
        }
    }
}

struct Nudge(Weak<Conduit>);

impl Wake for Nudge {
    fn wake(self: Arc<Self>) {
        self.0.upgrade().inspect(|conduit| conduit.advance());
    }
}
