//! `<dispatch/queue.h>`: giving work to a queue.
#![allow(unsafe_code)]

use std::ffi::c_void;

use super::{Context, job_of, required};
use crate::base::block::Block;
use crate::base::job::Function;
use crate::core::object::Object;
use crate::core::queue::Queue;
use crate::core::work::Access;
use crate::features::apply::apply;
use crate::features::tracked_block::Tracked;

/// A block may have been made a barrier.
#[inline(always)]
pub fn access_of(block: Option<Block<'_>>) -> Access {
    block.and_then(Tracked::of).map_or(Access::Shared, |tracked| tracked.access)
}

#[unsafe(no_mangle)]
extern "C-unwind" fn dispatch_async(queue: Option<&Object<Queue>>, block: Option<Block<'_>>) {
    required(queue).submit_as(access_of(block), job_of(block).into());
}

#[unsafe(no_mangle)]
extern "C-unwind" fn dispatch_barrier_async(
    queue: Option<&Object<Queue>>,
    block: Option<Block<'_>>,
) {
    required(queue).submit_as(Access::Exclusive, job_of(block).into());
}

#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn dispatch_async_f(
    queue: Option<&Object<Queue>>,
    context: Context,
    function: Option<Function>,
) {
    // SAFETY: the caller pairs the function with its context.
    required(queue).submit(unsafe { context.job(function) });
}

#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn dispatch_barrier_async_f(
    queue: Option<&Object<Queue>>,
    context: Context,
    function: Option<Function>,
) {
    // SAFETY: the caller pairs the function with its context.
    required(queue).submit_as(Access::Exclusive, unsafe { context.job(function) }.into());
}

/// Exports a call that waits, in its two forms. The `and_wait` calls may use any thread, and the
/// caller's own is the quickest.
macro_rules! waiting {
    ($($with_block:ident, $with_function:ident: $access:expr;)*) => {$(
        #[unsafe(no_mangle)]
        extern "C-unwind" fn $with_block(queue: Option<&Object<Queue>>, block: Option<Block<'_>>) {
            let (access, block) = ($access(block), required(block));
            required(queue).sync(access, move || block.call());
        }

        #[unsafe(no_mangle)]
        unsafe extern "C-unwind" fn $with_function(
            queue: Option<&Object<Queue>>,
            context: Context,
            function: Option<Function>,
        ) {
            // SAFETY: the caller pairs the function with its context.
            let job = unsafe { context.job(function) };
            required(queue).sync($access(None), move || job.run());
        }
    )*};
}

fn barrier(_: Option<Block<'_>>) -> Access {
    Access::Exclusive
}

waiting! {
    dispatch_sync, dispatch_sync_f: access_of;
    dispatch_async_and_wait, dispatch_async_and_wait_f: access_of;
    dispatch_barrier_sync, dispatch_barrier_sync_f: barrier;
    dispatch_barrier_async_and_wait, dispatch_barrier_async_and_wait_f: barrier;
}

#[unsafe(no_mangle)]
extern "C-unwind" fn dispatch_apply(
    count: usize,
    queue: Option<&Object<Queue>>,
    block: Option<Block<'_, fn(usize)>>,
) {
    let block = required(block);
    apply(count, queue, move |index| block.call(index));
}

#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn dispatch_apply_f(
    count: usize,
    queue: Option<&Object<Queue>>,
    context: Context,
    function: Option<unsafe extern "C-unwind" fn(*mut c_void, usize)>,
) {
    let function = required(function);
    // SAFETY: the caller pairs the function with its context, for several threads at once.
    apply(count, queue, move |index| unsafe { function(context.get(), index) });
}
