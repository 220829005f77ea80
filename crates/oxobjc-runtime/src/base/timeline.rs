//! Recording for `oxobjc trace`. When that is off, each call here is one test of one word.
#![allow(unsafe_code)]

use std::fs::File;
use std::os::fd::AsRawFd;
use std::path::Path;
use std::ptr::{self, NonNull};
use std::sync::OnceLock;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Instant;
use std::{io, process};

pub use oxobjc_abi::trace::Activity;
use oxobjc_abi::trace::{self, Header, Span};

use crate::base::allocator;

struct Timeline {
    file: NonNull<Header>,
    origin: Instant,
}

// SAFETY: the header is all atomics, and each span is written by one thread.
unsafe impl Sync for Timeline {}
// SAFETY: its pointers lead to a shared mapping that belongs to no thread.
unsafe impl Send for Timeline {}

static TIMELINE: OnceLock<Timeline> = OnceLock::new();

pub fn start_if_asked() {
    if let Some(path) = std::env::var_os(trace::VARIABLE) {
        start(path.as_ref());
    }
}

#[cold]
fn start(path: &Path) {
    let file = match map(path) {
        Ok(file) => file,
        Err(error) => return warn!("cannot trace to {}: {error}", path.display()),
    };
    let timeline = Timeline { file, origin: Instant::now() };
    let header = timeline.header();
    if header.process.compare_exchange(0, process::id().into(), Relaxed, Relaxed).is_ok() {
        allocator::COUNTER.replace(Some(&header.bytes));
        // Afresh, to leave out the page fault above.
        TIMELINE.get_or_init(|| Timeline { origin: Instant::now(), ..timeline });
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
        (self.origin.elapsed().as_nanos() as u64).max(1)
    }

    #[cold]
    fn begin(&self, activity: Activity, text: &str) -> Option<NonNull<Span>> {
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
    Timeline::current()?.begin(activity, &name()).map(Recording)
}

#[inline]
pub fn count_realized_class() {
    if let Some(timeline) = Timeline::current() {
        timeline.header().classes_realized.fetch_add(1, Relaxed);
    }
}
