//! The end of a process whose exception nothing will catch.
#![allow(unsafe_code)]

use std::cell::Cell;

use super::{Exception, caught, cxx, hooks};
use crate::base::thread_local::{Area, Local};

/// Keeps the uncaught-exception handler from being called twice, or for its own exception.
// SAFETY: zero is false.
const REPORTED: Local<Cell<bool>> = unsafe { Local::new(Area::Termination) };

/// The stack is as it was at the throw, for the handler and for a debugger. Runs user code.
#[cold]
pub(super) fn unhandled(exception: Exception) -> ! {
    report(exception);
    caught::begin(exception);
    stop()
}

/// Compiled code calls this when a cleanup throws while another exception is in flight.
#[doc(alias = "objc_terminate")]
pub fn terminate() -> ! {
    match caught::current() {
        Some(exception) => report(exception),
        // A C++ runtime gives its own account.
        None if cxx::runtime().is_some() => {}
        None => warn!("terminating: an exception was thrown where none is allowed"),
    }
    stop()
}

/// Sees to it that an object is reported when C++ is what gives up on it: at a `noexcept` function,
/// or after `throw;`.
pub(super) fn watch_cxx(runtime: &cxx::Runtime) {
    runtime.watch(on_cxx_terminate);
}

extern "C-unwind" fn on_cxx_terminate() {
    let runtime = cxx::runtime();
    if let Some(exception) = runtime.and_then(cxx::Runtime::current)
        && exception.object().is_some()
        && !REPORTED.with(Cell::get)
    {
        report(exception);
    }
    if let Some(handler) = runtime.and_then(cxx::Runtime::displaced_handler) {
        handler();
    }
}

fn report(exception: Exception) {
    // The handler may free the object.
    let description = exception.to_string();
    if !REPORTED.with(|reported| reported.replace(true))
        && let Some(object) = exception.object()
    {
        hooks::uncaught(object);
    }
    warn!("terminating: nothing caught {description}");
}

fn stop() -> ! {
    if let Some(runtime) = cxx::runtime() {
        runtime.terminate();
    }
    std::process::abort()
}
