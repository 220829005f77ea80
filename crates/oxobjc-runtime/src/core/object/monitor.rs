//! Recursive locks on any address, for `@synchronized`. One exists only while it is held.
//!
//! A monitor is first entered under its stripe's lock. It takes the stripe's [`ThinLock`] if that is free,
//! and then its holder enters it again and leaves it with no lock. The rest are in a table.
//!
//! Threads that want a held monitor queue for it on a latch of their own. Only the one at the head
//! watches the monitor, so leaving it wakes one thread however many are waiting.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use super::side_table::{self, Disguised, Locked};
use crate::base::sync::atomic::AtomicUsize;
use crate::base::sync::fork::Child;
use crate::base::sync::{Latch, Ticket, spin_until};
use crate::base::thread::ThreadId;
use crate::base::{Finally, Map};

const NOBODY: usize = 0;

/// The place for one held monitor, which is taken while the latch is closed.
pub(super) struct ThinLock {
    latch: Latch,
    /// Changed only under the stripe's lock.
    key: AtomicUsize,
    /// Only a thread itself stores or removes its own id, so it can trust finding it here.
    holder: AtomicUsize,
    depth: AtomicUsize,
}

/// The monitors' share of what is inside a stripe's lock.
pub(super) struct Held {
    /// For each monitor without the thin lock, the thread and how often it has entered.
    inflated: Option<Box<Map<Disguised, (ThreadId, usize)>>>,
    /// For each monitor that threads are waiting for, the latch that the first of them has closed.
    queues: Option<Box<Map<Disguised, Arc<Latch>>>>,
    times_taken: u32,
}

impl ThinLock {
    pub const fn new() -> Self {
        let key = AtomicUsize::new(0);
        let depth = AtomicUsize::new(0);
        Self { latch: Latch::new(), key, holder: AtomicUsize::new(NOBODY), depth }
    }

    #[inline(always)]
    fn is_held(&self, key: Disguised, thread: ThreadId) -> bool {
        self.holder.load(Relaxed) == thread.bits() && self.key.load(Relaxed) == key.bits()
    }

    #[inline(always)]
    fn take(&self, held: &mut Held, key: Disguised, thread: ThreadId) {
        held.times_taken = held.times_taken.wrapping_add(1);
        self.latch.close(Ticket::MIN | held.times_taken << 1);
        self.key.store(key.bits(), Relaxed);
        self.holder.store(thread.bits(), Relaxed);
        self.depth.store(1, Relaxed);
    }

    #[inline(always)]
    fn vacate(&self) {
        self.holder.store(NOBODY, Relaxed);
        self.latch.open_to_watchers();
    }

    pub fn forget_other_threads(&self, child: &Child) {
        if self.latch.ticket().is_some() && self.holder.load(Relaxed) != child.thread_bits() {
            self.vacate();
        }
    }
}

impl Held {
    pub const fn new() -> Self {
        Self { inflated: None, queues: None, times_taken: 0 }
    }

    pub fn forget_other_threads(&mut self, child: &Child) {
        self.queues = None;
        self.inflated.take_if(|table| {
            table.retain(|_, (holder, _)| child.has(*holder));
            table.is_empty()
        });
    }
}

/// Enters the monitor, or gives up if it is another thread's and `waits` is false.
/// Returns how often this thread has now entered it.
#[inline(always)]
pub fn enter(address: usize, waits: bool) -> Option<usize> {
    let (thin_lock, key, thread) =
        (side_table::thin_lock(address), Disguised::new(address), ThreadId::current());
    if thin_lock.is_held(key, thread) {
        let depth = thin_lock.depth.load(Relaxed) + 1;
        thin_lock.depth.store(depth, Relaxed);
        return Some(depth);
    }
    let mut stripe = side_table::lock(address);
    if thin_lock.latch.ticket().is_some() || stripe.monitors.inflated.is_some() {
        return enter_among_others(stripe, address, waits);
    }
    thin_lock.take(&mut stripe.monitors, key, thread);
    Some(1)
}

#[inline(never)]
fn enter_among_others(mut stripe: Locked, address: usize, waits: bool) -> Option<usize> {
    match try_enter(&mut stripe.monitors, address) {
        Ok(depth) => Some(depth),
        Err(_) if !waits => None,
        Err(_) => {
            drop(stripe);
            Some(enter_soon(address).unwrap_or_else(|| queue_and_enter(address)))
        }
    }
}

/// Most monitors are held for less time than it takes to join a queue.
fn enter_soon(address: usize) -> Option<usize> {
    let mut depth = None;
    spin_until(|| {
        if side_table::thin_lock(address).latch.ticket().is_none() {
            depth = try_enter(&mut side_table::lock(address).monitors, address).ok();
        }
        depth.is_some()
    });
    depth
}

/// Where another thread holds a monitor.
enum Obstacle {
    Thin(Ticket),
    Inflated,
}

fn try_enter(held: &mut Held, address: usize) -> Result<usize, Obstacle> {
    let (thin_lock, key, thread) =
        (side_table::thin_lock(address), Disguised::new(address), ThreadId::current());
    match (held.inflated.as_mut().and_then(|table| table.get_mut(&key)), thin_lock.latch.ticket()) {
        (Some((holder, depth)), _) if *holder == thread => {
            *depth += 1;
            return Ok(*depth);
        }
        (Some(_), _) => return Err(Obstacle::Inflated),
        (None, Some(ticket)) if thin_lock.key.load(Relaxed) == key.bits() => {
            return Err(Obstacle::Thin(ticket));
        }
        (None, Some(_)) => _ = held.inflated.get_or_insert_default().insert(key, (thread, 1)),
        (None, None) => thin_lock.take(held, key, thread),
    }
    Ok(1)
}

#[cold]
fn queue_and_enter(address: usize) -> usize {
    let (key, mut stripe) = (Disguised::new(address), side_table::lock(address));
    let queues = stripe.monitors.queues.get_or_insert_default();
    let queue = Arc::clone(queues.entry(key).or_insert_with(|| Arc::new(Latch::new())));
    if !queue.try_close() {
        drop(stripe);
        queue.await_and_close();
        stripe = side_table::lock(address);
    }
    let depth = loop {
        match try_enter(&mut stripe.monitors, address) {
            Ok(depth) => break depth,
            Err(Obstacle::Inflated) => stripe.wait(),
            Err(Obstacle::Thin(ticket)) => {
                drop(stripe);
                side_table::thin_lock(address).latch.await_end_of(ticket);
                stripe = side_table::lock(address);
            }
        }
    };
    // Every thread takes and gives up its share of the latch under the stripe's lock.
    queue.open();
    stripe.monitors.queues.take_if(|queues| {
        if Arc::strong_count(&queue) == 2 {
            queues.remove(&key);
        }
        queues.is_empty()
    });
    drop(queue);
    depth
}

/// Leaves the monitor, and says whether this thread was in it.
#[inline(always)]
pub fn exit(address: usize) -> bool {
    let thin_lock = side_table::thin_lock(address);
    if !thin_lock.is_held(Disguised::new(address), ThreadId::current()) {
        return exit_inflated(address);
    }
    match thin_lock.depth.load(Relaxed) {
        1 => thin_lock.vacate(),
        depth => thin_lock.depth.store(depth - 1, Relaxed),
    }
    true
}

#[inline(never)]
fn exit_inflated(address: usize) -> bool {
    let (key, mut stripe) = (Disguised::new(address), side_table::lock(address));
    let Some(table) = &mut stripe.monitors.inflated else {
        return false;
    };
    match table.get_mut(&key).filter(|(holder, _)| *holder == ThreadId::current()) {
        None => return false,
        Some((_, 1)) => {
            table.remove(&key);
            stripe.monitors.inflated.take_if(|table| table.is_empty());
            stripe.notify_all();
        }
        Some((_, depth)) => *depth -= 1,
    }
    true
}

/// Runs `body` in the monitor, telling it whether this is the thread's outermost entry.
pub fn holding<T>(address: usize, body: impl FnOnce(bool) -> T) -> T {
    let is_outermost = enter(address, true) == Some(1);
    let _exit = Finally(|| {
        exit(address);
    });
    body(is_outermost)
}
