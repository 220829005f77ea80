//! `<dispatch/queue.h>` and `<sys/qos.h>`: attributes, and quality of service.
#![allow(unsafe_code)]

use std::ffi::c_int;
use std::sync::{Mutex, PoisonError};

use crate::core::queue::attributes::{Attributes, Quality};
use crate::core::queue::{current, roots};

#[unsafe(no_mangle)]
static _dispatch_queue_attr_concurrent: Attributes = Attributes::CONCURRENT;

/// Nobody frees an attribute, so there is one of each. Only a few hundred are possible.
fn constant(wanted: Attributes) -> &'static Attributes {
    static MADE: Mutex<Vec<&Attributes>> = Mutex::new(Vec::new());
    let mut made = MADE.lock().unwrap_or_else(PoisonError::into_inner);
    made.iter().copied().find(|&&it| it == wanted).unwrap_or_else(|| {
        let new = Box::leak(Box::new(wanted));
        made.push(new);
        new
    })
}

#[unsafe(no_mangle)]
extern "C" fn dispatch_queue_attr_make_initially_inactive(
    base: Option<&Attributes>,
) -> &'static Attributes {
    constant(Attributes { starts_inactive: true, ..base.copied().unwrap_or_default() })
}

/// Every item has a pool of its own, which any frequency allows.
#[unsafe(no_mangle)]
extern "C" fn dispatch_queue_attr_make_with_autorelease_frequency(
    base: Option<&Attributes>,
    _: usize,
) -> &'static Attributes {
    constant(base.copied().unwrap_or_default())
}

#[unsafe(no_mangle)]
extern "C" fn dispatch_queue_attr_make_with_qos_class(
    base: Option<&Attributes>,
    class: u32,
    priority: c_int,
) -> Option<&'static Attributes> {
    let (quality, relative_priority) = Quality::with_priority(class, priority)?;
    Some(constant(Attributes { quality, relative_priority, ..base.copied().unwrap_or_default() }))
}

#[unsafe(no_mangle)]
extern "C-unwind" fn qos_class_self() -> u32 {
    current::quality() as u32
}

#[unsafe(no_mangle)]
extern "C" fn qos_class_main() -> u32 {
    roots::MAIN_QUALITY as u32
}
