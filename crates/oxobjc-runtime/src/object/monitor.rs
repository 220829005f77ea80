//! Recursive locks on any address, for `@synchronized`. One exists only while it is held.

use super::side::{self, Hidden, Stripe};
use crate::support::{Finally, SmallMap};
use crate::thread::{Thread, ThreadId};

/// For each monitor that is held, the thread and how often it has entered.
pub(super) type Held = SmallMap<Hidden, (ThreadId, usize)>;

/// Enters the monitor, or gives up if it is another thread's and `waits` is false.
/// Returns how often this thread has now entered it.
#[inline(always)]
pub fn enter(address: usize, waits: bool) -> Option<usize> {
    let (key, thread) = (Hidden::new(address), Thread::current().id());
    let mut stripe = side::lock(address);
    let depth = loop {
        match stripe.monitors.get(key) {
            None => break 1,
            Some((holder, depth)) if holder == thread => break depth + 1,
            Some(_) if waits => stripe.wait(),
            Some(_) => return None,
        }
    };
    stripe.monitors.insert(key, (thread, depth));
    Some(depth)
}

/// Leaves the monitor, and says whether this thread was in it.
#[inline(always)]
pub fn exit(address: usize) -> bool {
    let (key, thread) = (Hidden::new(address), Thread::current().id());
    let mut stripe = side::lock(address);
    match stripe.monitors.get(key) {
        Some((holder, 1)) if holder == thread => {
            stripe.monitors.remove(key);
            stripe.notify_all();
        }
        Some((holder, depth)) if holder == thread => {
            _ = stripe.monitors.insert(key, (thread, depth - 1))
        }
        _ => return false,
    }
    true
}

pub(super) fn forget_other_threads(stripe: &mut Stripe) {
    stripe.monitors.take().for_each(|key, held| {
        if held.0 == Thread::current().id() {
            stripe.monitors.insert(key, held);
        }
    });
}

/// Runs `body` in the monitor, telling it whether this is the thread's outermost entry.
pub fn holding<T>(address: usize, body: impl FnOnce(bool) -> T) -> T {
    let is_outermost = enter(address, true) == Some(1);
    let _exit = Finally(|| {
        exit(address);
    });
    body(is_outermost)
}
