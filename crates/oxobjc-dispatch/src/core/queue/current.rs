//! The queues that this thread is on.
//!
//! They form a list through the thread's stack, the innermost first.
#![allow(unsafe_code)]

use std::cell::Cell;
use std::{iter, ptr};

use super::attributes::Quality;
use super::{Queue, roots};
use crate::base::{Finally, thread, thread_words};
use crate::core::object::{Object, Ref};
use crate::core::work::Access;

/// It does not change once it is in the list.
struct Frame<'a> {
    queue: &'a Object<Queue>,
    access: Access,
    outer: Option<&'a Frame<'a>>,
}

thread_local! {
    /// What the running block asked for.
    static BLOCK_QUALITY: Cell<Quality> = const { Cell::new(Quality::Unspecified) };
}

/// The queues that a thread is on, for another to work on its behalf.
#[derive(Clone, Copy)]
pub struct Frames<'a>(Option<&'a Frame<'a>>);

impl<'a> Frames<'a> {
    /// Runs `body` as if on these queues, and on no others.
    #[inline(always)]
    pub fn adopt<R>(self, body: impl FnOnce() -> R) -> R {
        thread_words::with(|words| {
            let own =
                words.innermost_frame.replace(self.0.map_or(ptr::null(), ptr::from_ref).cast());
            let _restore = Finally(|| words.innermost_frame.set(own));
            body()
        })
    }

    fn iter(self) -> impl Iterator<Item = &'a Frame<'a>> {
        iter::successors(self.0, |frame| frame.outer)
    }
}

#[inline(always)]
pub fn lend<R>(borrower: impl FnOnce(Frames<'_>) -> R) -> R {
    let innermost = thread_words::with(|words| words.innermost_frame.get());
    // SAFETY: only `adopt` sets it, to a frame that outlives that call, and so this one.
    borrower(Frames(unsafe { innermost.cast::<Frame>().as_ref() }))
}

#[inline(always)]
pub fn within<R>(queue: &Object<Queue>, access: Access, body: impl FnOnce() -> R) -> R {
    lend(|outer| Frames(Some(&Frame { queue, access, outer: outer.0 })).adopt(body))
}

/// Runs work that has nothing to do with this thread's present queues.
pub fn apart<R>(body: impl FnOnce() -> R) -> R {
    Frames(None).adopt(body)
}

/// How this thread holds the queue itself, if it does.
pub fn access_to(queue: &Object<Queue>) -> Option<Access> {
    lend(|frames| frames.iter().find(|frame| frame.queue.is(queue)).map(|frame| frame.access))
}

/// Outside any item, it is the main queue on the main thread, and the default queue on others.
#[inline]
pub fn with_queue<R>(action: impl FnOnce(&Object<Queue>) -> R) -> R {
    lend(|frames| match frames.0 {
        Some(frame) => action(frame.queue),
        None if thread::is_main() => action(roots::main()),
        None => action(roots::default_queue()),
    })
}

pub fn queue() -> Ref<Queue> {
    with_queue(Object::retain)
}

/// Whether this thread is on the queue, or on one that targets it.
pub fn is_on(queue: &Object<Queue>) -> bool {
    let leads_there = |frame: &Frame| frame.queue.with_targets().any(|target| target.is(queue));
    roots::is_main(queue) && thread::is_main() || lend(|frames| frames.iter().any(leads_there))
}

pub fn with_quality<R>(quality: Quality, body: impl FnOnce() -> R) -> R {
    let outer = BLOCK_QUALITY.replace(quality);
    let _restore = Finally(|| BLOCK_QUALITY.set(outer));
    body()
}

/// That of the running block, or else of the main thread or the current queue.
pub fn quality() -> Quality {
    let of_queue = |queue: &Object<Queue>| {
        queue.with_targets().find_map(|queue| queue.attributes.quality.specified())
    };
    let of_thread = || lend(|frames| frames.iter().find_map(|frame| of_queue(frame.queue)));
    let of_main = || thread::is_main().then_some(roots::MAIN_QUALITY);
    BLOCK_QUALITY.get().specified().or_else(of_main).or_else(of_thread).unwrap_or(Quality::Default)
}
