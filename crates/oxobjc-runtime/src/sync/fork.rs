//! Holds every lock across `fork`, so that the child finds the runtime consistent.
#![allow(unsafe_code)]

use super::{Lock, Ranked};

trait Forkable {
    fn hold(&self);
    /// # Safety
    /// This thread called `hold`.
    unsafe fn let_go(&self, in_child: bool);
}

impl<T: Ranked> Forkable for Lock<T> {
    fn hold(&self) {
        std::mem::forget(self.lock_beside_peer());
    }

    unsafe fn let_go(&self, in_child: bool) {
        // SAFETY: the caller's promise.
        let mut guard = unsafe { self.resume() };
        if in_child {
            guard.recover_in_child();
        }
    }
}

/// Visits every lock, in the order of [`super::Rank`].
fn each_lock(mut visit: impl FnMut(&dyn Forkable)) {
    visit(&crate::class::RUNTIME);
    visit(&crate::dispatch::selector::WRITER);
    crate::object::side::stripes().for_each(|stripe| visit(stripe));
    visit(&crate::thread::exit::REGISTRY);
    visit(&crate::object::heap::SLABS);
}

pub fn install_handlers() {
    extern "C" fn prepare() {
        each_lock(|lock| lock.hold());
    }
    extern "C" fn resume<const IN_CHILD: bool>() {
        // SAFETY: `prepare` ran on this thread.
        each_lock(|lock| unsafe { lock.let_go(IN_CHILD) });
        if IN_CHILD {
            crate::object::monitor::forget_other_threads();
        }
    }
    // SAFETY: this library is never unloaded.
    unsafe { libc::pthread_atfork(Some(prepare), Some(resume::<false>), Some(resume::<true>)) };
}
