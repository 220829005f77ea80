//! Running the caller's code on a queue, on the caller's thread.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::gate::Item;
use super::{Queue, State, Target, current, roots};
use crate::base::condition::Bell;
use crate::base::job::Job;
use crate::base::lock::Guard;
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
        let (backoff, mut start) = (Backoff::default(), None);
        let mut state = self.state.lock();
        while !state.gate.try_enter(access) {
            match current::access_to(self) {
                None => {}
                Some(held) if [held, access].contains(&Access::Exclusive) => self.deadlock(),
                // No barrier can begin before the reader that this is inside has ended.
                Some(_) if !state.gate.is_paused() => {
                    state.gate.admit(access);
                    break;
                }
                Some(_) => {}
            }
            // A writer that only tried would never find a gap between readers.
            let is_behind_readers = access == Access::Exclusive && state.gate.has_readers();
            let is_patient = start.is_none_or(|start: Instant| start.elapsed() < PATIENCE);
            if is_behind_readers || !is_patient || !state.gate.has_only_callers() {
                self.wait_in_line(state, access);
                return self.state.lock().target.clone();
            }
            drop(state);
            start.get_or_insert_with(Instant::now);
            pool::while_polling(|| backoff.pause());
            state = self.state.lock();
        }
        state.target.clone()
    }

    fn wait_in_line<'a>(&'a self, mut state: Guard<'a, State>, access: Access) {
        let bell = Arc::new(Bell::default());
        state.gate.push(Item::Caller(access, bell.clone()));
        if pool::is_worker() && matches!(state.target, Target::Pool(_)) {
            // Some worker must run what is ahead, and this one has nothing else to do.
            current::apart(|| self.drain(state, 2));
        } else {
            self.unlock(state);
        }
        wait::for_bell(&bell);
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
