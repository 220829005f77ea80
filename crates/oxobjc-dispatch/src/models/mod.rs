//! Runs the library's own code under loom, which tries every interleaving of a few threads and
//! every stale value that the memory model lets them read.
//!
//! Unit tests are built with loom's atomics and with `base/loom_futex.rs`, and never spin. A queue's own state
//! is all inside one lock, so [`gate`] tries it with random steps instead.

mod gate;
mod roster;
mod runtime;
mod waiting;

use std::rc::Rc;

/// Runs the threads on a fresh `T`, and then `check`, once for each interleaving in which a thread
/// that could go on is stopped three times at most. `LOOM_MAX_PREEMPTIONS` raises that.
fn explore<T: 'static, const N: usize>(set_up: fn() -> T, threads: [fn(&T); N], check: fn(&T)) {
    let mut builder = loom::model::Builder::new();
    builder.preemption_bound.get_or_insert(3);
    builder.check(move || {
        let shared = Rc::new(set_up());
        let spawn = |&body: &fn(&T)| {
            let shared = shared.clone();
            loom::thread::spawn(move || body(&shared))
        };
        let others = Vec::from_iter(threads[1..].iter().map(spawn));
        threads[0](&shared);
        others.into_iter().for_each(|thread| thread.join().expect("the thread ends"));
        check(&shared);
    });
}
