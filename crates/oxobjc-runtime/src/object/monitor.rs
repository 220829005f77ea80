//! Recursive locks on any address, for `@synchronized`. One exists only while it is held.
//!
//! A monitor is first entered under its stripe's lock. It takes the stripe's [`Seat`] if that is free,
//! and then its holder enters it again and leaves it with no lock. The rest are in a table.
//!
//! Threads that want a held monitor queue for it on a latch of their own. Only the one at the head
//! watches the monitor, so leaving it wakes one thread however many are waiting.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use super::side::{self, Hidden, Locked};
use crate::support::{Finally, Map};
use crate::sync::atomic::AtomicUsize;
use crate::sync::fork::Child;
use crate::sync::{Latch, Ticket};
use crate::thread::ThreadId;

const NOBODY: usize = 0;

/// The place for one held monitor, which is taken while the latch is closed.
pub(super) struct Seat {
    latch: Latch,
    /// Changed only under the stripe's lock.
    key: AtomicUsize,
    /// Only a thread itself stores or removes its own id, so it can trust finding it here.
    holder: AtomicUsize,
    depth: AtomicUsize,
}

/// The monitors' share of what is inside a stripe's lock.
pub(super) struct Held {
    /// For each monitor without the seat, the thread and how often it has entered.
    standing: Option<Box<Map<Hidden, (ThreadId, usize)>>>,
    /// For each monitor that threads are waiting for, the latch that the first of them has closed.
    queues: Option<Box<Map<Hidden, Arc<Latch>>>>,
    times_seated: u32,
}

impl Seat {
    pub const fn new() -> Self {
        let (key, depth) = (AtomicUsize::new(0), AtomicUsize::new(0));
        Self { latch: Latch::new(), key, holder: AtomicUsize::new(NOBODY), depth }
    }

    #[inline(always)]
    fn is_held(&self, key: Hidden, thread: ThreadId) -> bool {
        self.holder.load(Relaxed) == thread.bits() && self.key.load(Relaxed) == key.bits()
    }

    #[inline(always)]
    fn take(&self, held: &mut Held, key: Hidden, thread: ThreadId) {
        held.times_seated = held.times_seated.wrapping_add(1);
        self.latch.close(Ticket::MIN | held.times_seated << 1);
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
        Self { standing: None, queues: None, times_seated: 0 }
    }

    pub fn forget_other_threads(&mut self, child: &Child) {
        self.queues = None;
        self.standing.take_if(|table| {
            table.retain(|_, (holder, _)| child.has(*holder));
            table.is_empty()
        });
    }
}

/// Enters the monitor, or gives up if it is another thread's and `waits` is false.
/// Returns how often this thread has now entered it.
#[inline(always)]
pub fn enter(address: usize, waits: bool) -> Option<usize> {
    let (seat, key, thread) = (side::seat(address), Hidden::new(address), ThreadId::current());
    if seat.is_held(key, thread) {
        let depth = seat.depth.load(Relaxed) + 1;
        seat.depth.store(depth, Relaxed);
        return Some(depth);
    }
    let mut stripe = side::lock(address);
    if seat.latch.ticket().is_some() || stripe.monitors.standing.is_some() {
        return enter_among_others(stripe, address, waits);
    }
    seat.take(&mut stripe.monitors, key, thread);
    Some(1)
}

#[inline(never)]
fn enter_among_others(mut stripe: Locked, address: usize, waits: bool) -> Option<usize> {
    match try_enter(&mut stripe.monitors, address) {
        Ok(depth) => Some(depth),
        Err(_) => waits.then(|| queue_and_enter(stripe, address)),
    }
}

/// Where another thread holds a monitor.
enum Obstacle {
    Seated(Ticket),
    Standing,
}

fn try_enter(held: &mut Held, address: usize) -> Result<usize, Obstacle> {
    let (seat, key, thread) = (side::seat(address), Hidden::new(address), ThreadId::current());
    match (held.standing.as_mut().and_then(|table| table.get_mut(&key)), seat.latch.ticket()) {
        (Some((holder, depth)), _) if *holder == thread => {
            *depth += 1;
            return Ok(*depth);
        }
        (Some(_), _) => return Err(Obstacle::Standing),
        (None, Some(ticket)) if seat.key.load(Relaxed) == key.bits() => {
            return Err(Obstacle::Seated(ticket));
        }
        (None, Some(_)) => _ = held.standing.get_or_insert_default().insert(key, (thread, 1)),
        (None, None) => seat.take(held, key, thread),
    }
    Ok(1)
}

#[cold]
fn queue_and_enter(mut stripe: Locked, address: usize) -> usize {
    let key = Hidden::new(address);
    let queues = stripe.monitors.queues.get_or_insert_default();
    let queue = Arc::clone(queues.entry(key).or_insert_with(|| Arc::new(Latch::new())));
    if !queue.try_close() {
        drop(stripe);
        queue.await_and_close();
        stripe = side::lock(address);
    }
    let depth = loop {
        match try_enter(&mut stripe.monitors, address) {
            Ok(depth) => break depth,
            Err(Obstacle::Standing) => stripe.wait(),
            Err(Obstacle::Seated(ticket)) => {
                drop(stripe);
                side::seat(address).latch.await_end_of(ticket);
                stripe = side::lock(address);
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
    let seat = side::seat(address);
    if !seat.is_held(Hidden::new(address), ThreadId::current()) {
        return exit_standing(address);
    }
    match seat.depth.load(Relaxed) {
        1 => seat.vacate(),
        depth => seat.depth.store(depth - 1, Relaxed),
    }
    true
}

#[inline(never)]
fn exit_standing(address: usize) -> bool {
    let (key, mut stripe) = (Hidden::new(address), side::lock(address));
    let Some(table) = &mut stripe.monitors.standing else {
        return false;
    };
    match table.get_mut(&key).filter(|(holder, _)| *holder == ThreadId::current()) {
        None => return false,
        Some((_, 1)) => {
            table.remove(&key);
            stripe.monitors.standing.take_if(|table| table.is_empty());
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
