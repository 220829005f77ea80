//! `<dispatch/io.h>`.
#![allow(unsafe_code)]

use std::ffi::{CStr, c_char, c_int, c_ulong};
use std::ptr::{self, NonNull};

use rustix::fs::{Mode, OFlags};
use rustix::io::Errno;

use super::{job_of, required};
use crate::base::block::Block;
use crate::core::object::{Object, Ref};
use crate::core::queue::{Queue, roots};
use crate::features::data::Data;
use crate::features::data::rope::Rope;
use crate::features::events::descriptor::Descriptor;
use crate::features::io::{Addressing, Channel, Origin, Report, Transfer, perform_once};

/// `DISPATCH_IO_STOP`.
const STOP: c_ulong = 1;
/// `DISPATCH_IO_STRICT_INTERVAL`.
const STRICT_INTERVAL: c_ulong = 1;

type Cleanup<'a> = Option<Block<'a, fn(c_int)>>;
type LastHandler<'a> = Option<Block<'a, fn(*const Object<Data>, c_int)>>;
type Handler<'a> = Option<Block<'a, fn(bool, *const Object<Data>, c_int)>>;

fn code(error: Option<Errno>) -> c_int {
    error.map_or(0, Errno::raw_os_error)
}

/// Lends the bytes to a handler, as an object.
fn lend(rope: Option<Rope>, handler: impl FnOnce(*const Object<Data>)) {
    handler(rope.map(Data::new).as_deref().map_or(ptr::null(), ptr::from_ref));
}

fn writing(data: Option<&Object<Data>>) -> Transfer {
    Transfer::Write { rest: required(data).rope.clone() }
}

#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn dispatch_read(
    number: c_int,
    len: usize,
    queue: Option<&Object<Queue>>,
    handler: LastHandler<'_>,
) {
    // SAFETY: the caller keeps it open until the handler runs.
    let (descriptor, handler) = (unsafe { Descriptor::new(number) }, required(handler).copy());
    perform_once(descriptor, Transfer::read(len), required(queue), move |report| {
        let data = report.data.unwrap_or_default();
        lend(Some(data), |data| handler.get().call(data, code(report.error)));
    });
}

#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn dispatch_write(
    number: c_int,
    data: Option<&Object<Data>>,
    queue: Option<&Object<Queue>>,
    handler: LastHandler<'_>,
) {
    // SAFETY: the caller keeps it open until the handler runs.
    let (descriptor, handler) = (unsafe { Descriptor::new(number) }, required(handler).copy());
    perform_once(descriptor, writing(data), required(queue), move |report| {
        lend(report.data, |data| handler.get().call(data, code(report.error)));
    });
}

fn create(
    kind: c_ulong,
    origin: Origin,
    queue: Option<&Object<Queue>>,
    cleanup: Cleanup,
) -> Option<Ref<Channel>> {
    let addressing = match kind {
        0 => Addressing::Stream,
        1 => Addressing::Random,
        _ => return None,
    };
    let cleanup = cleanup.map(Block::copy).map(|block| move |error| block.get().call(code(error)));
    Some(Channel::new(addressing, origin, queue.unwrap_or(roots::default_queue()), cleanup))
}

#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn dispatch_io_create(
    kind: c_ulong,
    number: c_int,
    queue: Option<&Object<Queue>>,
    cleanup: Cleanup<'_>,
) -> Option<Ref<Channel>> {
    // SAFETY: the caller keeps it open until the cleanup handler runs.
    create(kind, Origin::Descriptor(unsafe { Descriptor::new(number) }), queue, cleanup)
}

#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn dispatch_io_create_with_path(
    kind: c_ulong,
    path: Option<NonNull<c_char>>,
    flags: c_int,
    mode: libc::mode_t,
    queue: Option<&Object<Queue>>,
    cleanup: Cleanup<'_>,
) -> Option<Ref<Channel>> {
    // SAFETY: the caller gives a string that ends in a zero.
    let path = unsafe { CStr::from_ptr(path?.as_ptr()) };
    // It is opened later, when the working folder may be another.
    let path = path.to_bytes().starts_with(b"/").then(|| path.to_owned())?;
    let flags = OFlags::from_bits_retain(flags.cast_unsigned());
    create(kind, Origin::Path(path, flags, Mode::from_bits_truncate(mode)), queue, cleanup)
}

#[unsafe(no_mangle)]
extern "C-unwind" fn dispatch_io_create_with_io(
    kind: c_ulong,
    channel: Option<&Object<Channel>>,
    queue: Option<&Object<Queue>>,
    cleanup: Cleanup<'_>,
) -> Option<Ref<Channel>> {
    create(kind, Origin::Channel(required(channel)), queue, cleanup)
}

fn reporter(handler: Handler<'_>) -> impl Fn(Report) + Send + Sync + use<> {
    let handler = required(handler).copy();
    move |Report { is_done, data, error }| {
        lend(data, |data| handler.get().call(is_done, data, code(error)))
    }
}

#[unsafe(no_mangle)]
extern "C-unwind" fn dispatch_io_read(
    channel: Option<&Object<Channel>>,
    offset: i64,
    len: usize,
    queue: Option<&Object<Queue>>,
    handler: Handler<'_>,
) {
    required(channel).perform(Transfer::read(len), offset, required(queue), reporter(handler));
}

#[unsafe(no_mangle)]
extern "C-unwind" fn dispatch_io_write(
    channel: Option<&Object<Channel>>,
    offset: i64,
    data: Option<&Object<Data>>,
    queue: Option<&Object<Queue>>,
    handler: Handler<'_>,
) {
    required(channel).perform(writing(data), offset, required(queue), reporter(handler));
}

#[unsafe(no_mangle)]
extern "C-unwind" fn dispatch_io_barrier(
    channel: Option<&Object<Channel>>,
    block: Option<Block<'_>>,
) {
    required(channel).barrier(job_of(block));
}

#[unsafe(no_mangle)]
extern "C-unwind" fn dispatch_io_close(channel: Option<&Object<Channel>>, flags: c_ulong) {
    required(channel).close(flags & STOP != 0);
}

#[unsafe(no_mangle)]
extern "C-unwind" fn dispatch_io_get_descriptor(channel: Option<&Object<Channel>>) -> c_int {
    required(channel).descriptor().map_or(-1, Descriptor::number)
}

#[unsafe(no_mangle)]
extern "C-unwind" fn dispatch_io_set_high_water(channel: Option<&Object<Channel>>, bytes: usize) {
    required(channel).change_policy(|policy| policy.set_high_water(bytes));
}

#[unsafe(no_mangle)]
extern "C-unwind" fn dispatch_io_set_low_water(channel: Option<&Object<Channel>>, bytes: usize) {
    required(channel).change_policy(|policy| policy.set_low_water(bytes));
}

#[unsafe(no_mangle)]
extern "C-unwind" fn dispatch_io_set_interval(
    channel: Option<&Object<Channel>>,
    interval: u64,
    flags: c_ulong,
) {
    let is_strict = flags & STRICT_INTERVAL != 0;
    required(channel).change_policy(|policy| policy.set_interval(interval, is_strict));
}
