//! The handlers that a thread has entered and not yet left.
//!
//! An exception lives until the last handler that has it open ends, unless it was rethrown. The C++
//! runtime keeps that account for its own exceptions, so that `throw;` and `std::current_exception`
//! work inside `@catch`. For the rest it is kept here, where they can nest to any depth.
#![allow(unsafe_code)]

use std::ffi::c_void;
use std::ptr;

use super::{Exception, cxx, unwinder};
use crate::base::thread_local::{Area, Boxed, Local};
use crate::core::object::Id;

#[derive(Clone, Copy)]
struct Open {
    exception: Exception,
    state: State,
}

#[derive(Clone, Copy)]
enum State {
    Held,
    Rethrown,
    KeptByCxx(&'static cxx::Runtime),
}

impl Open {
    #[inline]
    fn new(exception: Exception) -> Self {
        trace!(PrintExceptions, "catching {exception}");
        let state = match cxx::runtime() {
            Some(runtime) if runtime.owns(exception) => {
                runtime.begin_catch(exception);
                State::KeptByCxx(runtime)
            }
            _ => {
                set_state(exception, State::Held);
                State::Held
            }
        };
        Self { exception, state }
    }

    /// # Safety
    /// The handler is over, so nothing uses its exception unless that was rethrown.
    #[inline]
    unsafe fn close(self) {
        trace!(PrintExceptions, "leaving a handler");
        match self.state {
            // SAFETY: `new` made the matching call.
            State::KeptByCxx(runtime) => unsafe { runtime.end_catch() },
            State::Held if !is_open(self.exception) => {
                // No handler can call off a thread's exit: glibc would abort.
                if self.exception.is_forced() {
                    // SAFETY: its last handler has ended, and only the unwinder has it from here.
                    unsafe { super::raise(self.exception) };
                }
                // SAFETY: it is not in flight, and this was the last handler that had it.
                unsafe { unwinder::delete(self.exception) }
            }
            _ => {}
        }
    }
}

/// The innermost is last.
// SAFETY: zero is no box.
const OPEN: Local<Boxed<Vec<Open>>> = unsafe { Local::new(Area::OpenHandlers) };

fn innermost() -> Option<Open> {
    OPEN.with_mut(|open| open.last().copied())
}

/// For the end of the thread.
pub fn forget_all() {
    OPEN.clear();
}

/// Gives the handler its value: the object, or else the exception's address.
#[doc(alias = "objc_begin_catch")]
pub fn begin(exception: Exception) -> *mut c_void {
    let handler = Open::new(exception);
    OPEN.with_mut(|open| open.push(handler));
    exception.object().map_or(exception.as_ptr(), address)
}

/// Runs user code, and may unwind.
///
/// # Safety
/// The innermost handler is over, so nothing uses its exception unless that was rethrown.
#[doc(alias = "objc_end_catch")]
pub unsafe fn end() {
    let innermost = OPEN.with_mut(Vec::pop);
    // SAFETY: the handler is over.
    unsafe {
        innermost.unwrap_or_else(|| fatal!("objc_end_catch was called outside any handler")).close()
    };
}

/// Finishes with the exception and gives its object, for a handler that makes neither call. Runs
/// user code.
///
/// # Safety
/// The exception has reached its handler, and is not used afterwards.
pub(super) unsafe fn begin_and_end(exception: Exception) -> *mut c_void {
    let object = exception.autoreleased_object();
    // SAFETY: the handler is over.
    unsafe { Open::new(exception).close() };
    address(object)
}

/// The exception of the innermost handler, of either language.
pub(super) fn current() -> Option<Exception> {
    kept_here().or_else(|| cxx::runtime()?.current())
}

/// Whether `value` is no object, but what a `@catch (...)` was given in place of one. On the GNUstep
/// ABIs, `@throw;` passes that to `objc_exception_throw`.
pub(super) fn current_is_known_as(value: Id) -> bool {
    let value = address(value);
    let known_here = kept_here().is_some_and(|exception| exception.as_ptr() == value);
    known_here
        || cxx::runtime().is_some_and(|runtime| match runtime.current() {
            Some(exception) if runtime.owns(exception) => exception.as_ptr() == value,
            Some(_) => value.is_null(),
            None => false,
        })
}

/// Gives the current exception to be raised again. The end of its handler will not destroy it.
#[inline(never)]
pub(super) fn give_up_current() -> Exception {
    let exception = kept_here()
        .inspect(|&exception| set_state(exception, State::Rethrown))
        .or_else(|| cxx::runtime()?.give_up_current())
        .unwrap_or_else(|| fatal!("objc_exception_rethrow was called outside any handler"));
    trace!(PrintExceptions, "rethrowing {exception}");
    exception
}

fn kept_here() -> Option<Exception> {
    let innermost = innermost()?;
    (!matches!(innermost.state, State::KeptByCxx(_))).then_some(innermost.exception)
}

/// An exception is open more than once when it is rethrown and caught inside its own handler, so
/// the handlers that have it are the innermost ones.
fn set_state(exception: Exception, state: State) {
    OPEN.with_mut(|open| {
        (open.iter_mut().rev())
            .take_while(|handler| handler.exception == exception)
            .for_each(|handler| handler.state = state);
    });
}

fn is_open(exception: Exception) -> bool {
    innermost().is_some_and(|handler| handler.exception == exception)
}

fn address(object: Id) -> *mut c_void {
    object.map_or(ptr::null_mut(), |object| object.as_ptr().cast())
}
