//! `<dispatch/data.h>`.
#![allow(unsafe_code)]

use std::ffi::c_void;
use std::mem::MaybeUninit;
use std::{ptr, slice};

use super::{job_of, required};
use crate::base::block::{Block, Header};
use crate::base::job::Job;
use crate::core::object::{Object, Ref};
use crate::core::queue::{Queue, roots};
use crate::features::data::Data;
use crate::features::data::rope::Rope;

/// A destructor that is known by its address. It is a real block, since ARC retains it.
#[repr(transparent)]
struct Marker(Header);

// SAFETY: nothing writes to a global block.
unsafe impl Sync for Marker {}

unsafe extern "C" {
    static _NSConcreteGlobalBlock: c_void;
}

impl Marker {
    const fn new() -> Self {
        const IS_GLOBAL: u32 = 1 << 28;
        static DESCRIPTOR: [usize; 2] = [0, size_of::<Header>()];
        extern "C" fn invoke() {
            fatal!("a DISPATCH_DATA_DESTRUCTOR_ can only be given to dispatch_data_create")
        }
        Self(Header {
            isa: &raw const _NSConcreteGlobalBlock,
            flags: IS_GLOBAL,
            reserved: 0,
            invoke: invoke as *const c_void,
            descriptor: (&raw const DESCRIPTOR).cast(),
        })
    }

    fn is(&self, block: Block<'_>) -> bool {
        ptr::eq(&self.0, block.as_ptr().as_ptr())
    }
}

static FREE: Marker = Marker::new();
static UNMAP: Marker = Marker::new();
#[unsafe(no_mangle)]
static _dispatch_data_destructor_free: &Marker = &FREE;
#[unsafe(no_mangle)]
static _dispatch_data_destructor_munmap: &Marker = &UNMAP;

/// The caller's buffer, which does not change until this is dropped.
struct Lent {
    start: *mut c_void,
    len: usize,
    destructor: Option<Destructor>,
}

enum Destructor {
    Free,
    Unmap,
    Submit(Ref<Queue>, Job),
}

// SAFETY: the caller agrees that the buffer may be given back on any thread.
unsafe impl Send for Lent {}
// SAFETY: a shared reference only reads the bytes, which nothing writes.
unsafe impl Sync for Lent {}

impl AsRef<[u8]> for Lent {
    fn as_ref(&self) -> &[u8] {
        if self.start.is_null() {
            return &[];
        }
        // SAFETY: `dispatch_data_create` was promised this many bytes, until they are given back.
        unsafe { slice::from_raw_parts(self.start.cast(), self.len) }
    }
}

impl Drop for Lent {
    fn drop(&mut self) {
        match self.destructor.take() {
            // SAFETY: the caller said that it came from malloc, and nothing can read it now.
            Some(Destructor::Free) => unsafe { libc::free(self.start) },
            // SAFETY: the same, for mmap.
            Some(Destructor::Unmap) => _ = unsafe { libc::munmap(self.start, self.len) },
            Some(Destructor::Submit(queue, job)) => queue.submit(job),
            None => {}
        }
    }
}

#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn dispatch_data_create(
    start: *mut c_void,
    len: usize,
    queue: Option<&Object<Queue>>,
    destructor: Option<Block<'_>>,
) -> Option<Ref<Data>> {
    let destructor = destructor.map(|block| match block {
        _ if FREE.is(block) => Destructor::Free,
        _ if UNMAP.is(block) => Destructor::Unmap,
        _ => Destructor::Submit(
            queue.unwrap_or(roots::default_queue()).retain(),
            job_of(Some(block)),
        ),
    });
    let lent = Lent { start, len, destructor };
    let rope = match lent.destructor {
        Some(_) => Rope::new(lent),
        None => Rope::copy_of(lent.as_ref().len(), [lent.as_ref()])?,
    };
    Some(Data::new(rope))
}

#[unsafe(no_mangle)]
extern "C-unwind" fn _dispatch_data_get_empty() -> &'static Object<Data> {
    Data::empty()
}

#[unsafe(no_mangle)]
extern "C-unwind" fn dispatch_data_get_size(data: Option<&Object<Data>>) -> usize {
    required(data).rope.len()
}

#[unsafe(no_mangle)]
extern "C-unwind" fn dispatch_data_create_map(
    data: Option<&Object<Data>>,
    start: Option<&mut MaybeUninit<*const c_void>>,
    len: Option<&mut MaybeUninit<usize>>,
) -> Option<Ref<Data>> {
    let map = required(data).flattened();
    start.map(|start| start.write(map.as_ref().map_or(ptr::null(), |map| map.address())));
    len.map(|len| len.write(map.as_ref().map_or(0, |map| map.rope.len())));
    map
}

#[unsafe(no_mangle)]
extern "C-unwind" fn dispatch_data_create_concat(
    first: Option<&Object<Data>>,
    second: Option<&Object<Data>>,
) -> Option<Ref<Data>> {
    required(first).concat(required(second))
}

#[unsafe(no_mangle)]
extern "C-unwind" fn dispatch_data_create_subrange(
    data: Option<&Object<Data>>,
    offset: usize,
    len: usize,
) -> Ref<Data> {
    let data = required(data);
    data.part(data.rope.slice(offset, offset.saturating_add(len)))
}

#[unsafe(no_mangle)]
extern "C-unwind" fn dispatch_data_copy_region(
    data: Option<&Object<Data>>,
    location: usize,
    offset: Option<&mut MaybeUninit<usize>>,
) -> Ref<Data> {
    let data = required(data);
    let (region, start) = data.rope.region_at(location);
    offset.map(|offset| offset.write(start));
    data.part(region)
}

/// `dispatch_data_applier_t`.
type Applier = fn(*const Object<Data>, usize, *const u8, usize) -> bool;

#[unsafe(no_mangle)]
extern "C-unwind" fn dispatch_data_apply(
    data: Option<&Object<Data>>,
    applier: Option<Block<'_, Applier>>,
) -> bool {
    let (data, applier, mut offset) = (required(data), required(applier), 0);
    data.rope.regions().all(|(region, bytes)| {
        let region = data.part(region.clone());
        offset += bytes.len();
        applier.call(&*region, offset - bytes.len(), bytes.as_ptr(), bytes.len())
    })
}
