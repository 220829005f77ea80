//! Keeps the runtime whole across `fork`, wherever its handlers stand among the program's.
//!
//! The child must not find a lock's data half changed, so our prepare handler *reserves* every lock.
//! But handlers that were registered before ours run after it, and in the child before ours. They
//! may use the runtime, or wait for a thread that is about to. So a thread that needs a reserved lock
//! does not wait for the fork: it takes the lock on *loan*, one thread at a time.
//!
//! The copy must still not be made during a loan. After the last handler, glibc's `fork` takes the
//! lock on its list of streams, so a borrower holds that. It cannot if `malloc` has been replaced,
//! since by then that allocator's handler has locked what the borrower may need. The borrower then
//! waits for the fork unless that seems to be waiting in turn, and a child that was copied during a
//! loan refuses that lock.
#![allow(unsafe_code)]

use std::sync::OnceLock;
use std::sync::atomic::Ordering::{Relaxed, SeqCst};
use std::sync::atomic::{AtomicI32, AtomicU32, AtomicUsize};
use std::time::Duration;

use super::Latch;
use crate::base::errno::keeping_errno;
use crate::base::thread::{self, ThreadId};

/// How long a fork may run before it is thought to be spinning for a borrower, in milliseconds.
const PATIENCE: u32 = 2000;
/// How long it may sleep before it is thought to be waiting for one.
const PATIENCE_WITH_SLEEP: u32 = 50;

const NO_FORK: u32 = 0;
/// No process has this number.
const RECOVERING: u32 = u32::MAX;
const NOBODY: usize = 0;

/// Closed from our prepare handler to our parent or child handler, so one thread forks at a time.
static FORKING: Latch = Latch::new();
/// The process whose fork has the locks reserved.
static PARENT: AtomicU32 = AtomicU32::new(NO_FORK);
static FORKER: AtomicUsize = AtomicUsize::new(NOBODY);
/// The kernel's number for that thread once it has reserved every lock, and 0 until then.
static RESERVER: AtomicI32 = AtomicI32::new(0);
/// How much of [`PATIENCE`] this fork has used.
static WAITED: AtomicU32 = AtomicU32::new(0);

static LOAN: Latch = Latch::new();
/// Only a thread itself stores or removes its own id, so it can trust finding it here.
static BORROWER: AtomicUsize = AtomicUsize::new(NOBODY);
static LOCKS_ON_LOAN: AtomicU32 = AtomicU32::new(0);

/// One lock, or several in their order. They are reopened in reverse, so that the holder of an
/// ordinary lock never needs a loan, whose holder could be waiting for it.
pub trait Forkable: Sync {
    fn reserve(&self);

    /// # Safety
    /// `reserve` has been called, and no loan can begin until this returns.
    unsafe fn reopen(&self, child: Option<&Child>);
}

/// The process that a fork has made.
pub struct Child {
    forker: usize,
}

impl Child {
    /// Whether the thread is the one that the fork copied.
    pub fn has(&self, thread: ThreadId) -> bool {
        thread.bits() == self.forker
    }

    /// The [`ThreadId::bits`] of that thread.
    pub fn thread_bits(&self) -> usize {
        self.forker
    }
}

/// Every lock, in the order of [`super::Rank`].
static LOCKS: OnceLock<&[&dyn Forkable]> = OnceLock::new();

unsafe extern "C" {
    safe fn _IO_list_lock();
    fn _IO_list_unlock();
}

/// A replaced `malloc` must have been called by now, so that its handlers come before ours.
pub fn install_handlers(locks: &'static [&dyn Forkable]) {
    _ = LOCKS.set(locks);
    // SAFETY: this library is never unloaded.
    unsafe { libc::pthread_atfork(Some(prepare), Some(resume_parent), Some(resume_child)) };
}

fn locks() -> &'static [&'static dyn Forkable] {
    LOCKS.get().map_or(&[], |locks| locks)
}

extern "C" fn prepare() {
    recover_if_child();
    FORKING.await_and_close();
    // A thread that has the latch must be able to trust what it saw of these.
    LOAN.await_and_close();
    FORKER.store(ThreadId::current().bits(), SeqCst);
    RESERVER.store(0, Relaxed);
    WAITED.store(0, Relaxed);
    PARENT.store(std::process::id(), SeqCst);
    LOAN.open();
    locks().iter().for_each(|lock| lock.reserve());
    RESERVER.store(thread::kernel_id(), Relaxed);
}

extern "C" fn resume_parent() {
    LOAN.await_and_close();
    // SAFETY: `prepare` ran, and this thread has the latch that a loan needs.
    locks().iter().rev().for_each(|lock| unsafe { lock.reopen(None) });
    finish();
}

extern "C" fn resume_child() {
    recover_if_child();
    // The child may have its parent's number, in a new namespace.
    if PARENT.load(SeqCst) != NO_FORK && FORKER.load(SeqCst) == ThreadId::current().bits() {
        recover();
    }
}

/// In the child, an earlier handler than ours may use the runtime, or start a thread that does.
pub(super) fn recover_if_child() {
    loop {
        match PARENT.load(SeqCst) {
            NO_FORK => return,
            RECOVERING => std::thread::yield_now(),
            parent if parent == std::process::id() => return,
            parent if PARENT.compare_exchange(parent, RECOVERING, SeqCst, SeqCst).is_ok() => {
                return recover();
            }
            _ => {}
        }
    }
}

fn recover() {
    let child = Child { forker: FORKER.load(SeqCst) };
    BORROWER.store(NOBODY, Relaxed);
    LOCKS_ON_LOAN.store(0, Relaxed);
    // SAFETY: `prepare` ran in the parent. Any other thread is held up in `recover_if_child`.
    locks().iter().rev().for_each(|lock| unsafe { lock.reopen(Some(&child)) });
    finish();
}

fn finish() {
    LOAN.open();
    PARENT.store(NO_FORK, SeqCst);
    FORKING.open();
}

/// Whether `fork` takes the lock on the list of streams before it locks `malloc`.
fn has_glibcs_malloc() -> bool {
    libc::malloc as *mut () == weak_symbol!("__libc_malloc")
}

/// Makes this thread the only one that may be lent locks, until it calls [`end_loan`] as often.
pub(super) fn begin_loan() {
    let thread = ThreadId::current().bits();
    if BORROWER.load(Relaxed) != thread {
        if has_glibcs_malloc() {
            _IO_list_lock();
        }
        LOAN.await_and_close();
        while must_wait_for_fork(thread) {
            LOAN.open();
            keeping_errno(give_fork_a_millisecond);
            LOAN.await_and_close();
        }
        BORROWER.store(thread, Relaxed);
    }
    LOCKS_ON_LOAN.fetch_add(1, Relaxed);
}

fn must_wait_for_fork(thread: usize) -> bool {
    !has_glibcs_malloc()
        && PARENT.load(SeqCst) != NO_FORK
        && FORKER.load(SeqCst) != thread
        && WAITED.load(Relaxed) < PATIENCE
}

fn give_fork_a_millisecond() {
    let waited = WAITED.load(Relaxed);
    std::thread::sleep(Duration::from_millis(1));
    let cost = match RESERVER.load(Relaxed) {
        // It can only be waiting for a lock's holder, who needs no loan.
        0 => 0,
        forker if thread::is_asleep(forker).unwrap_or(true) => PATIENCE / PATIENCE_WITH_SLEEP,
        _ => 1,
    };
    // Of the threads that slept through this millisecond, one counts it.
    _ = WAITED.compare_exchange(waited, waited + cost, Relaxed, Relaxed);
}

pub(super) fn end_loan() {
    if LOCKS_ON_LOAN.fetch_sub(1, Relaxed) == 1 {
        BORROWER.store(NOBODY, Relaxed);
        LOAN.open();
        if has_glibcs_malloc() {
            // SAFETY: `begin_loan` locked it on this thread.
            unsafe { _IO_list_unlock() };
        }
    }
}
