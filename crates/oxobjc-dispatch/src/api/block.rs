//! `<dispatch/block.h>`.
#![allow(unsafe_code)]

use std::ffi::c_int;
use std::sync::atomic::Ordering::Relaxed;

use super::submit::access_of;
use super::{group, job_of, required, wait_result};
use crate::base::block::{Block, OwnedBlock};
use crate::base::clock::Time;
use crate::core::object::Object;
use crate::core::queue::attributes::Quality;
use crate::core::queue::{Queue, current};
use crate::core::work::Access;
use crate::features::tracked_block::Tracked;

const BARRIER: usize = 0x1;
const ASSIGN_CURRENT: usize = 0x4;
const NO_QUALITY: usize = 0x8;
const ALL_FLAGS: usize = 0x3f;

fn tracked(block: Option<Block<'_>>) -> &Tracked {
    Tracked::of(required(block)).unwrap_or_else(|| {
        fatal!("only a block from dispatch_block_create can be cancelled or waited for")
    })
}

#[unsafe(no_mangle)]
extern "C-unwind" fn dispatch_block_create_with_qos_class(
    flags: usize,
    class: u32,
    priority: c_int,
    block: Option<Block<'_>>,
) -> Option<OwnedBlock> {
    let (quality, _) =
        Quality::with_priority(class, priority).filter(|_| flags & !ALL_FLAGS == 0)?;
    let takes_current = flags & (ASSIGN_CURRENT | NO_QUALITY) == ASSIGN_CURRENT;
    let quality = quality.specified().or_else(|| takes_current.then(current::quality));
    let access = if flags & BARRIER == 0 { Access::Shared } else { Access::Exclusive };
    Some(Tracked::wrap(required(block), access, quality))
}

#[unsafe(no_mangle)]
extern "C-unwind" fn dispatch_block_create(
    flags: usize,
    block: Option<Block<'_>>,
) -> Option<OwnedBlock> {
    dispatch_block_create_with_qos_class(flags, Quality::Unspecified as u32, 0, block)
}

/// No flag changes a call that is made at once, on the caller's thread.
#[unsafe(no_mangle)]
extern "C-unwind" fn dispatch_block_perform(_: usize, block: Option<Block<'_>>) {
    required(block).call();
}

#[unsafe(no_mangle)]
extern "C-unwind" fn dispatch_block_wait(block: Option<Block<'_>>, timeout: Time) -> isize {
    wait_result(tracked(block).completion.wait(timeout.timeout()))
}

#[unsafe(no_mangle)]
extern "C-unwind" fn dispatch_block_notify(
    block: Option<Block<'_>>,
    queue: Option<&Object<Queue>>,
    notification: Option<Block<'_>>,
) {
    let access = access_of(notification);
    group::notify(&tracked(block).completion, required(queue), access, job_of(notification));
}

#[unsafe(no_mangle)]
extern "C-unwind" fn dispatch_block_cancel(block: Option<Block<'_>>) {
    tracked(block).is_cancelled.store(true, Relaxed);
}

#[unsafe(no_mangle)]
extern "C-unwind" fn dispatch_block_testcancel(block: Option<Block<'_>>) -> isize {
    tracked(block).is_cancelled.load(Relaxed).into()
}
