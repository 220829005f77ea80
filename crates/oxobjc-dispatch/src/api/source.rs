//! `<dispatch/source.h>`.
#![allow(unsafe_code)]

use super::required;
use crate::base::block::Block;
use crate::base::clock::Time;
use crate::base::job::Function;
use crate::core::object::{Object, Ref};
use crate::core::queue::Queue;
use crate::features::events::descriptor::Descriptor;
use crate::features::source::watch::{SourceType, Watch};
use crate::features::source::{Handler, Occasion, Source};

macro_rules! types {
    ($($symbol:ident: $type:ident,)*) => {$(
        #[unsafe(no_mangle)]
        static $symbol: SourceType = SourceType::$type;
    )*};
}

types! {
    _dispatch_source_type_data_add: DataAdd,
    _dispatch_source_type_data_or: DataOr,
    _dispatch_source_type_data_replace: DataReplace,
    _dispatch_source_type_timer: Timer,
    _dispatch_source_type_read: Read,
    _dispatch_source_type_write: Write,
    _dispatch_source_type_signal: Signal,
    _dispatch_source_type_proc: Process,
    _dispatch_source_type_vnode: File,
}

#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn dispatch_source_create(
    kind: Option<&SourceType>,
    handle: usize,
    mask: usize,
    queue: Option<&Object<Queue>>,
) -> Option<Ref<Source>> {
    // SAFETY: only the types that take a descriptor use this, and for them the caller keeps it open
    // until the source is cancelled or released.
    let descriptor = handle.try_into().ok().and_then(|number| unsafe { Descriptor::new(number) });
    Some(Source::new(Watch::new(*kind?, handle, descriptor, mask)?, handle, mask, queue))
}

/// Exports the call that sets a handler, in its two forms.
macro_rules! handlers {
    ($($with_block:ident, $with_function:ident: $occasion:ident;)*) => {$(
        #[unsafe(no_mangle)]
        extern "C-unwind" fn $with_block(source: Option<&Object<Source>>, block: Option<Block<'_>>) {
            required(source).set_handler(Occasion::$occasion, block.map(Handler::from_block));
        }

        #[unsafe(no_mangle)]
        unsafe extern "C-unwind" fn $with_function(
            source: Option<&Object<Source>>,
            function: Option<Function>,
        ) {
            // SAFETY: the caller pairs the function with the contexts that it gives the source.
            let handler = function.map(|function| unsafe { Handler::from_function(function) });
            required(source).set_handler(Occasion::$occasion, handler);
        }
    )*};
}

handlers! {
    dispatch_source_set_registration_handler, dispatch_source_set_registration_handler_f: Registration;
    dispatch_source_set_event_handler, dispatch_source_set_event_handler_f: Event;
    dispatch_source_set_cancel_handler, dispatch_source_set_cancel_handler_f: Cancellation;
}

#[unsafe(no_mangle)]
extern "C-unwind" fn dispatch_source_cancel(source: Option<&Object<Source>>) {
    required(source).cancel();
}

#[unsafe(no_mangle)]
extern "C-unwind" fn dispatch_source_testcancel(source: Option<&Object<Source>>) -> isize {
    required(source).is_cancelled().into()
}

#[unsafe(no_mangle)]
extern "C-unwind" fn dispatch_source_get_handle(source: Option<&Object<Source>>) -> usize {
    required(source).handle
}

#[unsafe(no_mangle)]
extern "C-unwind" fn dispatch_source_get_mask(source: Option<&Object<Source>>) -> usize {
    required(source).mask
}

#[unsafe(no_mangle)]
extern "C-unwind" fn dispatch_source_get_data(source: Option<&Object<Source>>) -> usize {
    required(source).data()
}

#[unsafe(no_mangle)]
extern "C-unwind" fn dispatch_source_merge_data(source: Option<&Object<Source>>, value: usize) {
    required(source).merge_data(value);
}

#[unsafe(no_mangle)]
extern "C-unwind" fn dispatch_source_set_timer(
    source: Option<&Object<Source>>,
    start: Time,
    interval: u64,
    leeway: u64,
) {
    required(source).set_timer(start.deadline(), interval, leeway);
}
