//! `dispatch_apply`: a loop whose iterations are shared among threads.
//!
//! The caller runs iterations itself, so a loop never waits for a helper to start. A helper joins
//! whichever loop is open by the time it does, so a run of short loops needs only a few.
#![allow(unsafe_code)]

use std::ops::Range;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::{AcqRel, Acquire, Relaxed};
use std::sync::{Arc, LazyLock};
use std::time::{Duration, Instant};
use std::{iter, mem, ptr, thread};

use crate::base::clock::Deadline;
use crate::base::condition::Condition;
use crate::base::job::Job;
use crate::base::lock::Lock;
use crate::base::{Finally, spin};
use crate::core::object::Object;
use crate::core::queue::attributes::Quality;
use crate::core::queue::current::{self, Frames};
use crate::core::queue::{Queue, roots};
use crate::core::work::Access;
use crate::core::{pool, wait};

/// A thread claims more iterations at once until they take this long.
const CHUNK_TIME: Duration = Duration::from_micros(10);
/// A loop shorter than this is quicker on one thread, since its data would have to change caches.
const SHORT_LOOP: Duration = Duration::from_micros(2);
const NAP: Duration = Duration::from_micros(100);

/// What the caller lends to the helpers.
struct Body<'a> {
    iterate: &'a (dyn Fn(Range<usize>) + Sync),
    frames: Frames<'a>,
}

struct Loop {
    count: usize,
    claimed: AtomicUsize,
    finished: AtomicUsize,
    ended: Condition,
    /// Valid until every iteration is counted as finished.
    body: *const Body<'static>,
}

// SAFETY: the one pointer is to a `Body`, which is `Sync`, and is only read.
unsafe impl Send for Loop {}
// SAFETY: as for `Send`.
unsafe impl Sync for Loop {}

#[derive(Default)]
struct Open {
    loops: Vec<Arc<Loop>>,
    /// How many there have ever been.
    opened: usize,
    /// Helpers that have been submitted, and have not yet looked for a loop.
    helpers_coming: usize,
}

static OPEN: LazyLock<Lock<Open>> = LazyLock::new(Lock::default);

/// With no queue, it takes the global one of the caller's quality.
pub fn apply(count: usize, queue: Option<&Object<Queue>>, iteration: impl Fn(usize) + Sync) {
    let queue = queue.unwrap_or_else(|| roots::global(current::quality()));
    let iterate = |indices: Range<usize>| indices.for_each(&iteration);
    let quality = quality_if_parallel(queue).filter(|_| count > 1 && pool::processors() > 1);
    let run = || match quality {
        Some(quality) => in_parallel(count, quality, &iterate),
        None => iterate(0..count),
    };
    match current::access_to(queue) {
        _ if count == 0 => {}
        // This thread has its place in the queue already.
        Some(Access::Shared) => current::within(queue, Access::Shared, run),
        _ => queue.sync(Access::Shared, run),
    }
}

/// That of the global queue at the end of its targets, if none on the way is serial.
fn quality_if_parallel(queue: &Queue) -> Option<Quality> {
    match queue.attributes() {
        attributes if queue.is_global() => Some(attributes.quality),
        attributes if attributes.is_concurrent => quality_if_parallel(&*queue.target()?),
        _ => None,
    }
}

fn in_parallel(count: usize, quality: Quality, iterate: &(dyn Fn(Range<usize>) + Sync)) {
    current::lend(|frames| {
        let body = Body { iterate, frames };
        let shared = Arc::new(Loop {
            count,
            claimed: AtomicUsize::new(0),
            finished: AtomicUsize::new(0),
            ended: Condition::default(),
            body: ptr::from_ref(&body).cast(),
        });
        // Even if an iteration throws, the body must outlast the helpers' use of it.
        let _close = Finally(|| shared.close());
        let mut open = OPEN.lock();
        open.loops.push(shared.clone());
        open.opened = open.opened.wrapping_add(1);
        let wanted = (pool::processors() - 1 - open.helpers_coming).min(count - 1);
        open.helpers_coming += wanted;
        drop(open);
        (0..wanted).for_each(|_| roots::global(quality).submit(Job::new(help)));
        shared.take_part();
    });
}

fn help() {
    // While loops end before a helper could be of use, it naps, and callers send for no other.
    let mut opened = OPEN.lock().opened;
    let mut keeps_opening = |least: usize| {
        let now = OPEN.lock().opened;
        now.wrapping_sub(mem::replace(&mut opened, now)) >= least
    };
    spin::pause(SHORT_LOOP);
    if keeps_opening(1) {
        pool::while_blocked(|| {
            thread::sleep(NAP);
            while keeps_opening(NAP.div_duration_f32(SHORT_LOOP) as usize) {
                thread::sleep(NAP);
            }
        });
    }
    OPEN.lock().helpers_coming -= 1;
    let has_more = |shared: &&Arc<Loop>| shared.claimed.load(Relaxed) < shared.count;
    let next_loop = || OPEN.lock().loops.iter().find(has_more).cloned();
    iter::from_fn(next_loop).for_each(|shared| shared.take_part());
}

impl Loop {
    /// A claim shrinks with what is left, so that the threads end together.
    fn largest_claim(&self, first: usize) -> usize {
        ((self.count - first) / (4 * pool::processors())).max(1)
    }

    fn claim(&self, most: usize) -> Option<Range<usize>> {
        let end = |first: usize| first + most.min(self.largest_claim(first));
        let advance = |first| (first < self.count).then(|| end(first));
        self.claimed.fetch_update(Relaxed, Relaxed, advance).ok().map(|first| first..end(first))
    }

    fn take_part(&self) {
        let own = std::cell::Cell::new(0);
        let _report = Finally(|| self.finish(own.get()));
        let mut most = 1;
        while let Some(indices) = self.claim(most) {
            own.set(own.get() + indices.len());
            let start = (most < self.largest_claim(indices.end)).then(Instant::now);
            // SAFETY: these iterations are not counted as finished until this function returns.
            let body = unsafe { &*self.body };
            body.frames.adopt(|| (body.iterate)(indices));
            if start.is_some_and(|start| start.elapsed() < CHUNK_TIME) {
                most *= 4;
            }
        }
    }

    fn finish(&self, count: usize) {
        if count > 0 && self.finished.fetch_add(count, AcqRel) + count == self.count {
            self.ended.wake_one();
        }
    }

    /// Drops any iterations that an exception has left unclaimed, and waits for the others.
    fn close(self: &Arc<Self>) {
        OPEN.lock().loops.retain(|other| !Arc::ptr_eq(self, other));
        self.finish(self.count - self.claimed.swap(self.count, Relaxed));
        wait::until(&self.ended, Deadline::Never, || self.finished.load(Acquire) == self.count);
    }
}
