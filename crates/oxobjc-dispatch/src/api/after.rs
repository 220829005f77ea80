//! `<dispatch/queue.h>`: giving work to a queue later.
#![allow(unsafe_code)]

use super::submit::access_of;
use super::{Context, job_of, required};
use crate::base::block::Block;
use crate::base::clock::Time;
use crate::base::job::Function;
use crate::core::object::Object;
use crate::core::queue::Queue;
use crate::core::work::Access;
use crate::features::events::timers::submit_at;

#[unsafe(no_mangle)]
extern "C-unwind" fn dispatch_after(
    when: Time,
    queue: Option<&Object<Queue>>,
    block: Option<Block<'_>>,
) {
    submit_at(when.timeout(), required(queue), access_of(block), || job_of(block));
}

#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn dispatch_after_f(
    when: Time,
    queue: Option<&Object<Queue>>,
    context: Context,
    function: Option<Function>,
) {
    // SAFETY: the caller pairs the function with its context.
    submit_at(when.timeout(), required(queue), Access::Shared, || unsafe { context.job(function) });
}
