//! The C exports, a file for each header in `include/dispatch`, which says what each does.
//!
//! A function is `unsafe` where C's caller promises more than its parameters' types say.

mod after;
mod benchmark;
mod block;
mod data;
mod group;
mod io;
mod object;
mod once;
mod queue;
mod queue_attributes;
mod semaphore;
mod source;
mod submit;
mod time;

use std::ffi::c_void;

use crate::base::block::Block;
use crate::base::job::{Function, Job};
use crate::core::queue::current;

/// A context that the caller has agreed may go to another thread.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Context(*mut c_void);

// SAFETY: only C makes one, as an argument of a call that is documented to send it.
#[allow(unsafe_code)]
unsafe impl Send for Context {}
// SAFETY: as for `Send`.
#[allow(unsafe_code)]
unsafe impl Sync for Context {}

impl Context {
    fn get(self) -> *mut c_void {
        self.0
    }

    /// # Safety
    /// The function takes this context.
    #[inline(always)]
    #[allow(unsafe_code)]
    unsafe fn job(self, function: Option<Function>) -> Job {
        // SAFETY: the caller pairs them, and a context may go to any thread.
        unsafe { Job::from_function(required(function), self.0) }
    }
}

#[inline(always)]
fn job_of(block: Option<Block<'_>>) -> Job {
    let block = required(block).copy();
    Job::new(move || block.get().call())
}

/// A null argument is a common mistake, and would otherwise crash later, on another thread.
#[inline(always)]
fn required<T>(argument: Option<T>) -> T {
    #[cold]
    fn refuse() -> ! {
        fatal!("dispatch was given a null object, block or function, on {}", **current::queue())
    }
    argument.unwrap_or_else(|| refuse())
}

/// What a wait returns.
fn wait_result(has_succeeded: bool) -> isize {
    if has_succeeded { 0 } else { -1 }
}
