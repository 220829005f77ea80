//! How every call that blocks its caller waits.

use super::pool;
use crate::base::clock::Deadline;
use crate::base::condition::{Bell, Condition};
use crate::base::spin::Spinner;

thread_local!(static SPINNER: Spinner = const { Spinner::new() });

/// Waits until `attempt` succeeds, with the pool's work going on meanwhile. False if the deadline
/// came first.
pub fn until(condition: &Condition, deadline: Deadline, mut attempt: impl FnMut() -> bool) -> bool {
    if attempt() {
        return true;
    }
    if deadline.has_passed() {
        return false;
    }
    SPINNER.with(|spinner| spinner.spin(|| attempt().then_some(()))).is_some()
        || pool::while_blocked(|| condition.sleep_until(deadline, attempt))
}

pub fn for_bell(bell: &Bell) {
    until(&bell.condition, Deadline::Never, || bell.answer());
}
