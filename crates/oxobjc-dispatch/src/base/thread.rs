//! Starting threads, and asking about them.
#![allow(unsafe_code)]

use std::ffi::{CStr, c_int, c_void};
use std::mem::MaybeUninit;
use std::{fs, io, ptr};

use rustix::process::getpid;
use rustix::thread::{gettid, set_name};

use super::job::Job;

unsafe extern "C" {
    // libc's declaration would not let an exception leave `start`.
    fn pthread_create(
        thread: &mut libc::pthread_t,
        attributes: *const libc::pthread_attr_t,
        start: unsafe extern "C-unwind" fn(*mut c_void) -> *mut c_void,
        argument: *mut c_void,
    ) -> c_int;
}

/// Starts a detached thread. One of std's would catch an Objective-C exception, and abort before
/// the runtime could report it.
pub fn spawn(name: &'static CStr, body: impl FnOnce() + Send + 'static) -> io::Result<()> {
    unsafe extern "C-unwind" fn start(job: *mut c_void) -> *mut c_void {
        // SAFETY: `spawn` leaked this box for this one call.
        let job = *unsafe { Box::from_raw(job.cast::<Job>()) };
        job.run();
        ptr::null_mut()
    }
    let job = Box::new(Job::new(move || {
        let _ = set_name(name);
        body();
    }));
    let mut attributes = MaybeUninit::uninit();
    let attributes = attributes.as_mut_ptr();
    // SAFETY: the attributes are used only between their making and their destruction, and the
    // argument is the box that `start` expects.
    let error = unsafe {
        libc::pthread_attr_init(attributes);
        // LeakSanitizer remembers a thread that is detached later. When its id is used again, it
        // skips the new thread's stack and reports false leaks.
        libc::pthread_attr_setdetachstate(attributes, libc::PTHREAD_CREATE_DETACHED);
        let error = pthread_create(&mut 0, attributes, start, Box::into_raw(job).cast());
        libc::pthread_attr_destroy(attributes);
        error
    };
    if error == 0 { Ok(()) } else { Err(io::Error::from_raw_os_error(error)) }
}

/// Ends the program, for work that must have a thread and was given none.
pub fn refused(error: io::Error) {
    fatal!("dispatch cannot start a thread: {error}")
}

pub fn is_main() -> bool {
    thread_local!(static IS_MAIN: bool = gettid() == getpid());
    IS_MAIN.with(|is_main| *is_main)
}

pub fn id() -> i32 {
    gettid().as_raw_nonzero().get()
}

/// Whether one of this process's threads is running, or only waiting for a processor.
pub fn is_runnable(id: i32) -> bool {
    let status = fs::read(format!("/proc/self/task/{id}/stat")).unwrap_or_default();
    // The state follows the name, which is in brackets and may hold anything.
    status.rsplit(|&byte| byte == b')').next().is_some_and(|rest| rest.starts_with(b" R"))
}

pub fn call_in_children(handler: extern "C" fn()) {
    // SAFETY: the library is never unloaded, so the handler stays valid.
    unsafe { libc::pthread_atfork(None, None, Some(handler)) };
}
