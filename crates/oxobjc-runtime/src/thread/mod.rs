//! Each thread's identity and its own state.
//!
//! The runtime reaches its thread-local storage by the initial-exec model, which is as quick as a
//! global. A library that is opened with `dlopen` then has to fit in the little static storage that
//! glibc keeps spare, beside graphics drivers and allocators. So only a [`Thread`] lies there, and
//! `thread_local!` must not be used. Everything else is a [`Local`], in memory from `malloc`.
#![allow(unsafe_code)]

pub mod exit;
mod local;

use std::cell::Cell;
use std::ptr::NonNull;

pub use local::{Area, Areas, Boxed, Local};

#[cfg(not(test))]
use crate::arch::{thread_areas, thread_state};
#[cfg(test)]
use crate::models::{thread_areas, thread_state};

/// What lies in static thread-local storage. It starts as zeroes.
#[derive(Default)]
#[repr(C)]
pub struct Thread {
    /// First, where `thread_areas` reads it. `None` until the thread needs a [`Local`].
    areas: Cell<Option<NonNull<Areas>>>,
    /// One bit for each rank of lock that the thread holds, in debug builds.
    pub held_ranks: Cell<u32>,
}

const _: () = assert!(size_of::<Thread>() <= 16);

/// Tells live threads apart.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct ThreadId(usize);

impl ThreadId {
    #[inline(always)]
    pub fn current() -> Self {
        Self(thread_state().addr())
    }

    /// Never 0.
    pub fn bits(self) -> usize {
        self.0
    }
}

impl Thread {
    #[inline(always)]
    pub fn with<R>(action: impl FnOnce(&Self) -> R) -> R {
        // SAFETY: the memory is this thread's, so it outlives the call, and zeroes are a `Thread`.
        action(unsafe { &*thread_state() })
    }

    /// The state of one of loom's threads, which has no pthread of its own to clean up after.
    #[cfg(test)]
    pub fn unregistered() -> Self {
        Self { areas: Some(Areas::allocate()).into(), ..Self::default() }
    }
}

#[inline(always)]
fn current_areas() -> Option<NonNull<Areas>> {
    NonNull::new(thread_areas())
}

/// Makes these the areas in which this thread's [`Local`]s lie, and returns the ones from before.
///
/// # Safety
/// They came from [`Areas::allocate`], and no other thread uses them.
unsafe fn replace_areas(areas: Option<NonNull<Areas>>) -> Option<NonNull<Areas>> {
    Thread::with(|thread| thread.areas.replace(areas))
}
