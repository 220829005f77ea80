//! Exceptions, for every ABI in one process. `docs/architecture.md` gives the design.
//!
//! A thrown object travels in a record laid out as a C++ exception ([`exception`]). If the process
//! has a C++ runtime ([`cxx`]), the record really is one, and C++ code treats it as its own. If not,
//! nothing here needs one. The ABIs differ only in how a frame names what it catches and in what
//! its landing pad expects, and [`personality`] settles both frame by frame.

pub mod alt_handlers;
pub mod caught;
pub mod cxx;
mod exception;
pub mod hooks;
pub mod personality;
mod pointers;
#[cfg(target_arch = "x86_64")]
mod shortcut;
mod terminate;
pub mod type_info;
pub mod unwinder;

pub use exception::Exception;
pub use terminate::terminate;

use crate::core::object::Id;

/// Runs user code, and unwinds.
///
/// The system's unwinder looks up and decodes every frame twice, which is nearly all the cost of a
/// throw that needs it. So the caller's frame is the only one that the runtime adds, and it is kept simple.
#[doc(alias = "objc_exception_throw")]
#[inline(always)]
#[allow(unsafe_code)]
pub fn throw(object: Id) -> ! {
    // SAFETY: the exception is new, or its handler has just given it up.
    unsafe { raise(exception_to_throw(object)) }
}

/// Throws the exception of the innermost open handler again.
///
/// # Safety
/// The handler does not use its exception afterwards.
#[doc(alias = "objc_exception_rethrow")]
#[inline(always)]
#[allow(unsafe_code)]
pub unsafe fn rethrow() -> ! {
    // SAFETY: its handler has just given it up.
    unsafe { raise(caught::give_up_current()) }
}

/// # Safety
/// The exception is not in flight, and nothing but the handler that catches it uses it afterwards.
#[inline(always)]
#[allow(unsafe_code)]
unsafe fn raise(exception: Exception) -> ! {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: it is used below only if this leaves it untouched.
    unsafe {
        shortcut::raise(exception)
    };
    // SAFETY: it is used below only if nothing would catch it.
    unsafe { unwinder::raise(exception) };
    terminate::unhandled(exception)
}

#[inline(never)]
fn exception_to_throw(object: Id) -> Exception {
    if caught::current_is_known_as(object) {
        return caught::give_up_current();
    }
    hooks::rethrow_if_boxed(object);
    let exception = Exception::new(hooks::preprocess(object));
    trace!(PrintExceptions, "throwing {exception}");
    exception
}
