//! `<dispatch/queue.h>`: making queues, and asking about them.
#![allow(unsafe_code)]

use std::ffi::{CStr, c_char, c_int, c_void};
use std::os::fd::AsRawFd;
use std::ptr::NonNull;

use super::required;
use crate::base::job::Function;
use crate::core::object::{Object, Ref};
use crate::core::queue::attributes::{Attributes, Quality};
use crate::core::queue::{Queue, Specific, current, main_thread, roots};
use crate::core::work::Access;

/// The one flag that Apple's headers hide and programs pass anyway. It changes nothing here.
const OVERCOMMIT: usize = 2;

#[unsafe(no_mangle)]
extern "C-unwind" fn dispatch_get_global_queue(
    identifier: isize,
    flags: usize,
) -> Option<&'static Object<Queue>> {
    let quality = match identifier {
        2 => Quality::UserInitiated,
        -2 => Quality::Utility,
        -32768 => Quality::Background,
        class => Quality::from_class(class.try_into().ok()?)?,
    };
    (flags & !OVERCOMMIT == 0).then(|| roots::global(quality))
}

#[unsafe(no_mangle)]
extern "C-unwind" fn dispatch_get_main_queue() -> &'static Object<Queue> {
    roots::main()
}

#[unsafe(no_mangle)]
extern "C-unwind" fn dispatch_main() -> ! {
    main_thread::run_for_ever()
}

#[unsafe(no_mangle)]
extern "C-unwind" fn dispatch_get_main_queue_handle_np() -> c_int {
    main_thread::descriptor().as_raw_fd()
}

#[unsafe(no_mangle)]
extern "C-unwind" fn dispatch_main_queue_drain_np() {
    main_thread::drain();
}

#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn dispatch_queue_create_with_target(
    label: Option<NonNull<c_char>>,
    attributes: Option<&Attributes>,
    target: Option<&Object<Queue>>,
) -> Ref<Queue> {
    // SAFETY: a label is a C string, and `Queue::new` copies it.
    let label = label.map_or(c"", |label| unsafe { CStr::from_ptr(label.as_ptr()) });
    Queue::new(label, attributes.copied().unwrap_or_default(), target)
}

#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn dispatch_queue_create(
    label: Option<NonNull<c_char>>,
    attributes: Option<&Attributes>,
) -> Ref<Queue> {
    // SAFETY: the label is this caller's.
    unsafe { dispatch_queue_create_with_target(label, attributes, None) }
}

#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn dispatch_workloop_create(label: Option<NonNull<c_char>>) -> Ref<Queue> {
    // SAFETY: the label is this caller's.
    unsafe { dispatch_queue_create(label, None) }
}

#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn dispatch_workloop_create_inactive(
    label: Option<NonNull<c_char>>,
) -> Ref<Queue> {
    let attributes = Attributes { starts_inactive: true, ..Attributes::SERIAL };
    // SAFETY: the label is this caller's.
    unsafe { dispatch_queue_create(label, Some(&attributes)) }
}

/// Every item has a pool of its own, which any frequency allows.
#[unsafe(no_mangle)]
extern "C" fn dispatch_workloop_set_autorelease_frequency(_: &Object<Queue>, _: usize) {}

#[unsafe(no_mangle)]
extern "C-unwind" fn dispatch_queue_get_label(queue: Option<&Object<Queue>>) -> *const c_char {
    let label = |queue: &Object<Queue>| queue.label().as_ptr();
    queue.map_or_else(|| current::with_queue(label), label)
}

#[unsafe(no_mangle)]
extern "C-unwind" fn dispatch_queue_get_qos_class(
    queue: Option<&Object<Queue>>,
    relative_priority: Option<&mut std::mem::MaybeUninit<c_int>>,
) -> u32 {
    let attributes = required(queue).attributes();
    if let Some(priority) = relative_priority {
        priority.write(attributes.relative_priority.into());
    }
    attributes.quality as u32
}

#[unsafe(no_mangle)]
extern "C-unwind" fn dispatch_get_current_queue() -> NonNull<Object<Queue>> {
    current::with_queue(|queue| queue.into())
}

#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn dispatch_queue_set_specific(
    queue: Option<&Object<Queue>>,
    key: *const c_void,
    value: Option<NonNull<c_void>>,
    destructor: Option<Function>,
) {
    // SAFETY: the caller pairs the destructor with its value.
    let entry = value.map(|value| unsafe { Specific::new(key, value, destructor) });
    required(queue).set_specific(key, entry);
}

#[unsafe(no_mangle)]
extern "C-unwind" fn dispatch_queue_get_specific(
    queue: Option<&Object<Queue>>,
    key: *const c_void,
) -> Option<NonNull<c_void>> {
    required(queue).specific(key)
}

#[unsafe(no_mangle)]
extern "C-unwind" fn dispatch_get_specific(key: *const c_void) -> Option<NonNull<c_void>> {
    Queue::current_specific(key)
}

#[unsafe(no_mangle)]
extern "C-unwind" fn dispatch_assert_queue(queue: Option<&Object<Queue>>) {
    let queue = required(queue);
    if !current::is_on(queue) {
        fatal!("this was to run on {}, but is on {}", **queue, **current::queue());
    }
}

#[unsafe(no_mangle)]
extern "C-unwind" fn dispatch_assert_queue_barrier(queue: Option<&Object<Queue>>) {
    dispatch_assert_queue(queue);
    let queue = required(queue);
    if queue.attributes().is_concurrent && current::access_to(queue) != Some(Access::Exclusive) {
        fatal!("this was to be a barrier of {}, but shares it", **queue);
    }
}

#[unsafe(no_mangle)]
extern "C-unwind" fn dispatch_assert_queue_not(queue: Option<&Object<Queue>>) {
    let queue = required(queue);
    if current::is_on(queue) {
        fatal!("this was not to run on {}, but does", **queue);
    }
}
