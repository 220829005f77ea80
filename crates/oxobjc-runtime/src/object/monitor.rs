//! Recursive locks on any address, for `@synchronized`. One exists only while it is held.

use super::side::{self, Claim};
use crate::support::Finally;
use crate::thread::Thread;

/// Enters the monitor, or gives up if it is another thread's and `waits` is false.
/// Returns how often this thread has now entered it.
#[inline(always)]
pub fn enter(address: usize, waits: bool) -> Option<usize> {
    let thread = Thread::current().id();
    let mut stripe = side::lock(address);
    loop {
        match stripe
            .claims
            .iter_mut()
            .find(|claim| claim.is_monitor_on(address))
        {
            None => {
                stripe.claims.push(Claim {
                    address,
                    thread,
                    depth: 1,
                });
                return Some(1);
            }
            Some(claim) if claim.thread == thread => {
                claim.depth += 1;
                return Some(claim.depth);
            }
            Some(_) if waits => stripe.wait(),
            Some(_) => return None,
        }
    }
}

/// Leaves the monitor, and says whether this thread was in it.
#[inline(always)]
pub fn exit(address: usize) -> bool {
    let thread = Thread::current().id();
    let mut stripe = side::lock(address);
    let is_mine = |claim: &Claim| claim.is_monitor_on(address) && claim.thread == thread;
    let Some(index) = stripe.claims.iter().position(is_mine) else {
        return false;
    };
    if stripe.claims[index].depth > 1 {
        stripe.claims[index].depth -= 1;
    } else {
        stripe.claims.swap_remove(index);
        stripe.notify_all();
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
