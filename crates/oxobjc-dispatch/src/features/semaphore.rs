//! Counting semaphores.
//!
//! Below zero, the value counts the waiters. A signal that finds one leaves a permit, which exactly
//! one waiter takes, so there is no system call unless somebody has to wait.

use crate::base::atomic::Ordering::{AcqRel, Acquire, Relaxed, Release};
use crate::base::atomic::{AtomicIsize, AtomicU32};
use crate::base::clock::{Deadline, Time};
use crate::base::condition::Condition;
use crate::core::object::{ClassOf, Kind};
use crate::core::wait;

#[derive(Default)]
pub struct Semaphore {
    value: AtomicIsize,
    permits: AtomicU32,
    permitted: Condition,
}

impl Kind for Semaphore {
    fn class() -> &'static ClassOf {
        static CLASS: ClassOf = ClassOf::named(c"OS_dispatch_semaphore");
        &CLASS
    }
}

impl Semaphore {
    pub fn new(value: isize) -> Self {
        Self { value: AtomicIsize::new(value), ..Self::default() }
    }

    /// Says whether there was a waiter. If so, `keep_alive` is called first, and its result held:
    /// the waiter may release the semaphore as soon as it has its permit.
    #[inline(always)]
    pub fn signal<K>(&self, keep_alive: impl FnOnce() -> K) -> bool {
        match self.value.fetch_add(1, Release) {
            ..0 => self.permit(keep_alive()),
            isize::MAX => fatal!("a semaphore was signalled more often than it can count"),
            _ => false,
        }
    }

    #[inline(never)]
    fn permit<K>(&self, _keep_alive: K) -> bool {
        self.permits.fetch_add(1, Release);
        self.permitted.wake_one();
        true
    }

    /// False if the time ran out.
    #[inline(always)]
    pub fn wait(&self, timeout: Time) -> bool {
        self.value.fetch_sub(1, Acquire) > 0 || self.wait_for_permit(timeout.timeout())
    }

    #[inline(never)]
    fn wait_for_permit(&self, deadline: Deadline) -> bool {
        let take =
            || self.permits.fetch_update(Acquire, Relaxed, |left| left.checked_sub(1)).is_ok();
        let withdraw = |value: isize| (value < 0).then_some(value + 1);
        wait::until(&self.permitted, deadline, take)
            // If a signal has already counted this thread, its permit is on the way.
            || self.value.fetch_update(AcqRel, Acquire, withdraw).is_err()
                && wait::until(&self.permitted, Deadline::Never, take)
    }
}
