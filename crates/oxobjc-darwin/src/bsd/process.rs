//! The program's name and exit, and what `<pthread.h>` can say of a thread.
#![allow(unsafe_code)]

use std::ffi::{c_char, c_int, c_void};
use std::mem::MaybeUninit;
use std::ptr;

use libc::{pthread_cond_t, pthread_mutex_t, pthread_t, timespec};

use crate::objc::Block;

unsafe extern "C-unwind" {
    static mut program_invocation_short_name: *const c_char;
    fn _Block_copy(block: *const Block) -> *const Block;
    fn __cxa_atexit(run: *const c_void, argument: *const Block, image: *const c_void) -> c_int;
    fn pthread_cond_clockwait(
        condition: *mut pthread_cond_t,
        mutex: *mut pthread_mutex_t,
        clock: libc::clockid_t,
        deadline: &timespec,
    ) -> c_int;
}

#[unsafe(no_mangle)]
unsafe extern "C" fn getprogname() -> *const c_char {
    // SAFETY: as on a Mac, the caller does not set it at the same time.
    unsafe { program_invocation_short_name }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn setprogname(path: *const c_char) {
    // SAFETY: the path is a string that the caller keeps, so a character follows any slash.
    unsafe {
        let slash = libc::strrchr(path, b'/'.into());
        program_invocation_short_name = if slash.is_null() { path } else { slash.add(1) };
    }
}

#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn atexit_b(block: *const Block) -> c_int {
    // SAFETY: the block's code takes only the block, whose copy is never released.
    unsafe { __cxa_atexit((*block).code, _Block_copy(block), ptr::null()) }
}

#[unsafe(no_mangle)]
extern "C" fn pthread_main_np() -> c_int {
    // SAFETY: neither has a precondition.
    unsafe { libc::gettid() == libc::getpid() }.into()
}

#[unsafe(no_mangle)]
unsafe extern "C" fn pthread_threadid_np(thread: pthread_t, id: Option<&mut u64>) -> c_int {
    let Some(id) = id else { return libc::EINVAL };
    let mut clock = 0;
    // SAFETY: the thread is this one, or one that the caller has not yet joined.
    let error = unsafe {
        libc::pthread_getcpuclockid(
            if thread == 0 { libc::pthread_self() } else { thread },
            &mut clock,
        )
    };
    if error == 0 {
        // The kernel numbers a thread's clock by the complement of its id, above three bits of kind.
        *id = !(clock >> 3) as u64;
    }
    error
}

/// The lowest address of a thread's stack, and its size.
///
/// # Safety
/// The thread has not been joined.
unsafe fn stack(thread: pthread_t) -> (*mut c_void, usize) {
    let (mut attributes, mut bottom, mut size) = (MaybeUninit::uninit(), ptr::null_mut(), 0);
    // SAFETY: the attributes are read and destroyed only if they were filled.
    unsafe {
        if libc::pthread_getattr_np(thread, attributes.as_mut_ptr()) == 0 {
            libc::pthread_attr_getstack(attributes.as_ptr(), &mut bottom, &mut size);
            libc::pthread_attr_destroy(attributes.as_mut_ptr());
        }
    }
    (bottom, size)
}

#[unsafe(no_mangle)]
unsafe extern "C" fn pthread_get_stacksize_np(thread: pthread_t) -> usize {
    // SAFETY: the caller names a live thread.
    unsafe { stack(thread) }.1
}

#[unsafe(no_mangle)]
unsafe extern "C" fn pthread_get_stackaddr_np(thread: pthread_t) -> *mut c_void {
    // SAFETY: the caller names a live thread.
    let (bottom, size) = unsafe { stack(thread) };
    bottom.wrapping_byte_add(size)
}

/// Darwin's `pthread_setname_np`, which names the calling thread.
#[unsafe(no_mangle)]
unsafe extern "C" fn oxobjc_nameThisThread(name: *const c_char) -> c_int {
    // SAFETY: the name is a string. The kernel keeps 15 bytes, where glibc's call would refuse more.
    if unsafe { libc::prctl(libc::PR_SET_NAME, name) } == 0 { 0 } else { crate::c::errno() }
}

#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn pthread_cond_timedwait_relative_np(
    condition: *mut pthread_cond_t,
    mutex: *mut pthread_mutex_t,
    wait: &timespec,
) -> c_int {
    const SECOND: i64 = 1_000_000_000;
    if !(0..SECOND).contains(&wait.tv_nsec) {
        return libc::EINVAL;
    }
    let mut time = timespec { tv_sec: 0, tv_nsec: 0 };
    // SAFETY: it fills `time`.
    unsafe { libc::clock_gettime(libc::CLOCK_MONOTONIC, &mut time) };
    time.tv_nsec += wait.tv_nsec;
    time.tv_sec = (time.tv_sec + time.tv_nsec / SECOND).saturating_add(wait.tv_sec);
    time.tv_nsec %= SECOND;
    // SAFETY: the caller holds the mutex, as for any wait.
    unsafe { pthread_cond_clockwait(condition, mutex, libc::CLOCK_MONOTONIC, &time) }
}
