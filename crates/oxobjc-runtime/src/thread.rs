//! Each thread's own state, and what happens to it when the thread ends.
#![allow(unsafe_code)]

use std::cell::Cell;
use std::ffi::c_void;
use std::sync::OnceLock;

#[cfg(not(test))]
use crate::arch::thread_state;
use crate::dispatch::slot;
#[cfg(test)]
use crate::models::thread_state;
use crate::object::{heap, pool};

/// It starts as zeroes, which must be a valid value of every field. It lies in the static TLS
/// block, of which a library opened with `dlopen` gets little, so keep it small.
#[repr(C)]
pub struct Thread {
    pub pools: pool::Stack,
    pub heap: heap::ThreadCache,
    /// One bit for each rank of lock that the thread holds, in debug builds.
    pub held_ranks: Cell<u32>,
    cleans_up: Cell<bool>,
    pub slot: slot::Scratch,
}

/// Tells live threads apart.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct ThreadId(usize);

impl ThreadId {
    /// Never 0.
    pub fn bits(self) -> usize {
        self.0
    }
}

impl Thread {
    #[inline(always)]
    pub fn current() -> &'static Self {
        // SAFETY: the memory is this thread's and outlives its code, and a `&Thread` cannot be
        // sent to another.
        unsafe { &*thread_state() }
    }

    #[inline]
    pub fn id(&self) -> ThreadId {
        ThreadId(std::ptr::from_ref(self).addr())
    }

    /// Arranges for the pools to be drained and the heap cache returned when this thread ends.
    ///
    /// A pthread key does that for threads that others started, again if a later destructor makes
    /// more work, and not at all in `exit`.
    pub fn clean_up_at_exit(&self) {
        if !self.cleans_up.replace(true) {
            // SAFETY: the key is valid, and the value only needs to be other than null.
            unsafe { libc::pthread_setspecific(exit_key(), std::ptr::from_ref(self).cast()) };
        }
    }
}

pub fn exit_key() -> libc::pthread_key_t {
    static KEY: OnceLock<libc::pthread_key_t> = OnceLock::new();
    *KEY.get_or_init(|| {
        let mut key = 0;
        // SAFETY: `key` is writable, and this library is never unloaded.
        if unsafe { libc::pthread_key_create(&mut key, Some(clean_up)) } != 0 {
            fatal!("the process has used all its pthread keys");
        }
        key
    })
}

extern "C" fn clean_up(_: *mut c_void) {
    let thread = Thread::current();
    thread.pools.drain_all();
    thread.heap.give_back_all();
    thread.cleans_up.set(false);
}
