//! Recursive locks on any address, for `@synchronized`. One exists only while it is held.
//!
//! A monitor is first entered under its stripe's lock. It takes the stripe's [`Seat`] if that is free,
//! and then its holder enters it again and leaves it with no lock. The rest are in a table.

use std::sync::atomic::Ordering::Relaxed;

use super::side::{self, Hidden, Locked};
use crate::support::{Finally, Map};
use crate::sync::atomic::AtomicUsize;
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
        self.latch.open();
    }
}

impl Held {
    pub const fn new() -> Self {
        Self { standing: None, times_seated: 0 }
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
    let (seat, key, thread) = (side::seat(address), Hidden::new(address), ThreadId::current());
    loop {
        let standing = stripe.monitors.standing.as_mut().and_then(|table| table.get_mut(&key));
        match (standing, seat.latch.ticket()) {
            (Some((holder, depth)), _) if *holder == thread => {
                *depth += 1;
                return Some(*depth);
            }
            (Some(_), _) => waits.then(|| stripe.wait())?,
            (None, Some(ticket)) if seat.key.load(Relaxed) == key.bits() => {
                drop(stripe);
                waits.then(|| seat.latch.await_end_of(ticket))?;
                stripe = side::lock(address);
            }
            (None, Some(_)) => {
                stripe.monitors.standing.get_or_insert_default().insert(key, (thread, 1));
                return Some(1);
            }
            (None, None) => {
                seat.take(&mut stripe.monitors, key, thread);
                return Some(1);
            }
        }
    }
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

/// Frees the monitors of the threads that a fork did not copy.
pub fn forget_other_threads() {
    let survivor = ThreadId::current();
    for (seat, stripe) in side::seats().zip(side::stripes()) {
        if seat.holder.load(Relaxed) != survivor.bits() {
            seat.vacate();
        }
        stripe.lock().monitors.standing.take_if(|table| {
            table.retain(|_, (holder, _)| *holder == survivor);
            table.is_empty()
        });
    }
}

/// Runs `body` in the monitor, telling it whether this is the thread's outermost entry.
pub fn holding<T>(address: usize, body: impl FnOnce(bool) -> T) -> T {
    let is_outermost = enter(address, true) == Some(1);
    let _exit = Finally(|| {
        exit(address);
    });
    body(is_outermost)
}
