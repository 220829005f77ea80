//! `<dispatch/group.h>`.
#![allow(unsafe_code)]

use std::mem;

use super::submit::access_of;
use super::{Context, job_of, required, wait_result};
use crate::base::block::Block;
use crate::base::clock::Time;
use crate::base::job::{Function, Job};
use crate::core::group::Group;
use crate::core::object::{Object, Ref};
use crate::core::queue::Queue;
use crate::core::share::Share;
use crate::core::work::{Access, Work};

pub fn notify(group: &Object<Group>, queue: &Object<Queue>, access: Access, job: Job) {
    let queue = queue.retain();
    group.when_empty(Job::new(move || queue.submit_as(access, job.into())));
}

#[unsafe(no_mangle)]
extern "C-unwind" fn dispatch_group_create() -> Ref<Group> {
    Ref::new(Group::default())
}

#[unsafe(no_mangle)]
extern "C-unwind" fn dispatch_group_enter(group: Option<&Object<Group>>) {
    mem::forget(required(group).enter());
}

#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn dispatch_group_leave(group: Option<&Object<Group>>) {
    // SAFETY: this is the share that `dispatch_group_enter` forgot. With none, the count says so.
    drop(unsafe { Share::new(required(group)) });
}

#[unsafe(no_mangle)]
extern "C-unwind" fn dispatch_group_wait(group: Option<&Object<Group>>, timeout: Time) -> isize {
    wait_result(required(group).wait(timeout.timeout()))
}

#[unsafe(no_mangle)]
extern "C-unwind" fn dispatch_group_async(
    group: Option<&Object<Group>>,
    queue: Option<&Object<Queue>>,
    block: Option<Block<'_>>,
) {
    let work = Work { job: job_of(block), group: Some(required(group).enter()) };
    required(queue).submit_as(access_of(block), work);
}

#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn dispatch_group_async_f(
    group: Option<&Object<Group>>,
    queue: Option<&Object<Queue>>,
    context: Context,
    function: Option<Function>,
) {
    // SAFETY: the caller pairs the function with its context.
    let job = unsafe { context.job(function) };
    required(queue).submit(Work { job, group: Some(required(group).enter()) });
}

#[unsafe(no_mangle)]
extern "C-unwind" fn dispatch_group_notify(
    group: Option<&Object<Group>>,
    queue: Option<&Object<Queue>>,
    block: Option<Block<'_>>,
) {
    notify(required(group), required(queue), access_of(block), job_of(block));
}

#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn dispatch_group_notify_f(
    group: Option<&Object<Group>>,
    queue: Option<&Object<Queue>>,
    context: Context,
    function: Option<Function>,
) {
    // SAFETY: the caller pairs the function with its context.
    notify(required(group), required(queue), Access::Shared, unsafe { context.job(function) });
}
