//! Running the caller's code on a queue, on the caller's thread.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::gate::Item;
use super::{Queue, Target, current, roots};
use crate::base::condition::Bell;
use crate::base::job::Job;
use crate::base::spin::Backoff;
use crate::base::{Finally, thread};
use crate::core::object::Object;
use crate::core::work::Access;
use crate::core::{pool, wait};

/// How long a caller tries for a queue that is being used as a lock, before it takes a place in
/// line. Handing over in strict order would cost a change of thread for every call.
const PATIENCE: Duration = Duration::from_millis(1);

impl Object<Queue> {
    /// Holds this queue and its targets while `body` runs. That is on this thread, unless the last
    /// of them is the main queue.
    #[doc(alias = "dispatch_sync")]
    #[inline(always)]
    pub fn sync(&self, access: Access, body: impl FnOnce() + Send) {
        let access = self.access_for(access);
        if !self.is_global && self.state.try_lend(access as u8) {
            let _leave = Finally(|| {
                if !self.state.try_end_loan(access as u8) {
                    self.leave(access, 1);
                }
            });
            return current::within(self, access, body);
        }
        let mut body = Some(body);
        self.sync_slowly(access, &mut || body.take().map_or((), |body| body()));
    }

    #[inline(never)]
    fn sync_slowly(&self, access: Access, body: &mut (dyn FnMut() + Send)) {
        if self.is_global {
            return current::within(self, Access::Shared, body);
        }
        if roots::is_main(self) {
            return self.sync_on_main_thread(body);
        }
        let access = self.access_for(access);
        let target = self.enter(access);
        let _leave = Finally(|| _ = self.leave(access, 1));
        let mut body = || current::within(self, access, &mut *body);
        match target {
            Target::Queue(target) => target.sync_slowly(Access::Shared, &mut body),
            _ => body(),
        }
    }

    /// Waits until this thread holds the queue, and gives the target that it has then.
    fn enter(&self, access: Access) -> Target {
        let (backoff, mut start, mut has_helped) = (Backoff::default(), None, false);
        let mut state = self.state.lock();
        while !state.gate.try_enter(access) {
            if let Some(held) = current::access_to(self)
                && (held == Access::Exclusive
                    || access == Access::Exclusive
                    || !state.gate.is_paused())
            {
                self.deadlock();
            }
            let is_pools = matches!(state.target, Target::Pool(_));
            // A writer that only tried would never find a gap between readers.
            let is_behind_readers = access == Access::Exclusive && state.gate.has_readers();
            if state.gate.has_only_callers()
                && !is_behind_readers
                && start.is_none_or(|start: Instant| start.elapsed() < PATIENCE)
            {
                drop(state);
                start.get_or_insert_with(Instant::now);
                pool::while_polling(|| backoff.pause());
            } else if !has_helped && is_pools && pool::is_worker() {
                // Some worker must run what is ahead, and this one has nothing else to do.
                has_helped = true;
                current::apart(|| self.drain(state, 2));
            } else {
                let bell = Arc::new(Bell::default());
                state.gate.push(Item::Caller(access, bell.clone()));
                self.unlock(state);
                wait::for_bell(&bell);
                return self.state.lock().target.clone();
            }
            state = self.state.lock();
        }
        state.target.clone()
    }

    #[allow(unsafe_code)]
    fn sync_on_main_thread(&self, body: &mut (dyn FnMut() + Send)) {
        if thread::is_main() {
            self.deadlock();
        }
        let bell = Arc::new(Bell::default());
        let done = bell.clone();
        current::lend(|callers| {
            let body = move || {
                let _ring = Finally(|| done.ring());
                callers.adopt(|| current::within(self, Access::Exclusive, body));
            };
            // SAFETY: what it captures is `Send`. The bell rings after its last use of what it
            // borrows, and this function does not return before then.
            self.submit(unsafe { Job::new_unchecked(body) });
            wait::for_bell(&bell);
        });
    }

    #[cold]
    fn deadlock(&self) -> ! {
        fatal!("dispatch_sync onto {}, which this thread is on, would never return", **self)
    }
}
