//! Recording for `oxobjc trace`. When that is off, each call here is one test of one word.
#![allow(unsafe_code)]

use std::fs::File;
use std::os::fd::AsRawFd;
use std::path::Path;
use std::ptr::{self, NonNull};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Once, OnceLock};
use std::{io, process};

pub use oxobjc_abi::trace::Activity;
use oxobjc_abi::trace::{self, Header, Span};

use crate::base::{allocator, options};

struct Timeline {
    file: NonNull<Header>,
}

// SAFETY: the header is all atomics, and each span is written by one thread.
unsafe impl Sync for Timeline {}
// SAFETY: its pointers lead to a shared mapping that belongs to no thread.
unsafe impl Send for Timeline {}

static TIMELINE: OnceLock<Timeline> = OnceLock::new();

pub fn start_if_asked() {
    static ONCE: Once = Once::new();
    if let Some(path) = std::env::var_os(trace::VARIABLE).filter(|_| options::trusts_environment())
    {
        ONCE.call_once(|| start(path.as_ref()));
    }
}

#[cold]
fn start(path: &Path) {
    let file = match map(path) {
        Ok(file) => file,
        Err(error) => return warn!("cannot trace to {}: {error}", path.display()),
    };
    let timeline = Timeline { file };
    let header = timeline.header();
    if header.process.compare_exchange(0, process::id().into(), Relaxed, Relaxed).is_ok() {
        allocator::COUNTER.replace(Some(&header.bytes));
        header.linked.store(timeline.now(), Relaxed);
        TIMELINE.get_or_init(|| timeline);
        // SAFETY: this library is never unloaded.
        unsafe { libc::pthread_atfork(None, None, Some(stop_counting_memory)) };
    }
}

extern "C" fn stop_counting_memory() {
    allocator::COUNTER.replace(None);
}

fn map(path: &Path) -> io::Result<NonNull<Header>> {
    let file = File::options().read(true).write(true).open(path)?;
    if file.metadata()?.len() != trace::SIZE as u64 {
        return Err(io::Error::other("this version of `oxobjc trace` did not make that file"));
    }
    let access = libc::PROT_READ | libc::PROT_WRITE;
    // SAFETY: a new mapping of the whole file, wherever the kernel likes.
    let memory = unsafe {
        libc::mmap(ptr::null_mut(), trace::SIZE, access, libc::MAP_SHARED, file.as_raw_fd(), 0)
    };
    NonNull::new(memory.cast())
        .filter(|_| memory != libc::MAP_FAILED)
        .ok_or_else(io::Error::last_os_error)
}

impl Timeline {
    /// The child of a fork shares the file, and must leave it alone.
    #[inline]
    fn current() -> Option<&'static Self> {
        TIMELINE
            .get()
            .filter(|timeline| timeline.header().process.load(Relaxed) == process::id().into())
    }

    fn header(&self) -> &'static Header {
        // SAFETY: the file starts with one, and is never unmapped.
        unsafe { self.file.as_ref() }
    }

    fn now(&self) -> u64 {
        let mut time = libc::timespec { tv_sec: 0, tv_nsec: 0 };
        // SAFETY: it writes to the one record.
        unsafe { libc::clock_gettime(libc::CLOCK_MONOTONIC, &mut time) };
        let now = time.tv_sec as u64 * 1_000_000_000 + time.tv_nsec as u64;
        now.saturating_sub(self.header().origin.load(Relaxed)).max(1)
    }

    #[cold]
    fn begin(&self, activity: Activity, text: &str, address: usize) -> Option<NonNull<Span>> {
        let index = self.header().spans.fetch_add(1, Relaxed) as usize;
        if index >= trace::MAX_SPANS {
            return None;
        }
        let mut name = [0; _];
        let text = &text.as_bytes()[text.len().saturating_sub(size_of_val(&name))..];
        name[..text.len()].copy_from_slice(text);
        // SAFETY: the span is in the file, and no other thread was given this index.
        unsafe {
            let span = self.file.add(1).cast::<Span>().add(index);
            span.write(Span {
                start: 0,
                end: 0,
                thread: libc::gettid() as u64,
                activity: activity as u64,
                address: address as u64,
                name,
            });
            // Last, so that the page fault above is not counted.
            (*span.as_ptr()).start = self.now();
            Some(span)
        }
    }
}

/// Ends its span when it is dropped.
pub struct Recording(NonNull<Span>);

impl Drop for Recording {
    #[cold]
    fn drop(&mut self) {
        if let Some(timeline) = Timeline::current() {
            // SAFETY: `begin` gave this thread the span.
            unsafe { (*self.0.as_ptr()).end = timeline.now() };
        }
    }
}

#[inline]
pub fn record(activity: Activity, name: impl FnOnce() -> String) -> Option<Recording> {
    Timeline::current()?.begin(activity, &name(), 0).map(Recording)
}

/// `address` is the function's in the file at `path`.
pub fn record_constructor(path: &str, address: usize) -> Option<Recording> {
    Timeline::current()?.begin(Activity::Constructor, path, address).map(Recording)
}

pub fn is_recording() -> bool {
    Timeline::current().is_some()
}

#[inline]
pub fn count_realized_class() {
    if let Some(timeline) = Timeline::current() {
        timeline.header().classes_realized.fetch_add(1, Relaxed);
    }
}
