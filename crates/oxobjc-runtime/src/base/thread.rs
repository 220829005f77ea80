//! Each thread's identity, and the three words of static thread-local storage that it has.
//!
//! The runtime reaches them by the initial-exec model, which is as quick as a global. A library that
//! is opened with `dlopen` then has to fit in the little static storage that glibc keeps spare, beside
//! graphics drivers and allocators. So `thread_local!` must not be used: the module of that name keeps
//! a thread's variables in memory from `malloc`.
#![allow(unsafe_code)]

use std::cell::Cell;
use std::ffi::OsStr;
use std::fs::File;
use std::io::{self, Cursor, Read, Write};
use std::mem::offset_of;
use std::os::unix::ffi::OsStrExt;
use std::sync::atomic::Ordering::Relaxed;

use super::cpu;

/// What lies in the static storage. It starts as zeroes.
#[derive(Default)]
#[repr(C)]
struct Thread {
    variables: Cell<*mut ()>,
    permit: Cell<*mut ()>,
    held_ranks: Cell<u32>,
}

const _: () = assert!(size_of::<Thread>() <= cpu::THREAD_STORAGE_SIZE);

#[inline(always)]
fn address() -> *const Thread {
    // Loom's threads all run on one real thread, so they cannot use its storage. None is freed: a real
    // thread gets an ended one's address only through a lock, which loom would not see here.
    #[cfg(test)]
    if super::loom_shims::atomic::is_shadowed() {
        loom::thread_local! { static STATE: &'static Thread = Box::leak(Box::default()); }
        return STATE.with(|state| &raw const **state);
    }
    cpu::thread_storage().cast()
}

#[inline(always)]
fn with<R>(action: impl FnOnce(&Thread) -> R) -> R {
    // SAFETY: the memory is this thread's, so it outlives the call, and zeroes are a `Thread`.
    action(unsafe { &*address() })
}

/// Tells live threads apart.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct ThreadId(usize);

impl ThreadId {
    #[inline(always)]
    pub fn current() -> Self {
        Self(address().addr())
    }

    /// Never 0.
    pub fn bits(self) -> usize {
        self.0
    }
}

/// Whether the process is known never to have had another thread. glibc says so since 2.32.
#[inline(always)]
pub fn is_the_only_one() -> bool {
    let flag = weak_symbol!("__libc_single_threaded").cast::<std::sync::atomic::AtomicU8>();
    // SAFETY: where glibc has that variable, it is one byte.
    !cfg!(test) && unsafe { flag.as_ref() }.is_some_and(|flag| flag.load(Relaxed) != 0)
}

/// The kernel's number for this thread.
pub fn kernel_id() -> i32 {
    // SAFETY: it takes nothing and cannot fail.
    unsafe { libc::gettid() }
}

/// Whether one of this process's threads is waiting for something other than a processor or the
/// kernel's own work. It does not call `malloc`.
pub fn is_asleep(kernel_id: i32) -> io::Result<bool> {
    let (mut path, mut status) = (Cursor::new([0; 48]), [0; 48]);
    write!(path, "/proc/self/task/{kernel_id}/stat")?;
    let path = OsStr::from_bytes(&path.get_ref()[..path.position() as usize]);
    File::open(path)?.read_exact(&mut status)?;
    // The state follows the name, which is in brackets and may hold anything.
    Ok(status.rsplit(|&byte| byte == b')').next().is_some_and(|rest| rest.starts_with(b" S")))
}

/// One bit for each rank of lock that the thread holds, in debug builds.
pub(super) fn with_held_ranks<R>(action: impl FnOnce(&Cell<u32>) -> R) -> R {
    with(|thread| action(&thread.held_ranks))
}

/// Where this thread's variables are. Null until it has needed one.
#[inline(always)]
pub(super) fn variables() -> *mut () {
    if cfg!(test) {
        return with(|thread| thread.variables.get());
    }
    cpu::thread_word::<{ offset_of!(Thread, variables) }>()
}

/// # Safety
/// `variables` is null, or what every reader of [`variables`] takes it for.
pub(super) unsafe fn set_variables(variables: *mut ()) {
    with(|thread| thread.variables.set(variables));
}

/// The permit that this thread holds, or null.
#[inline(always)]
pub(super) fn permit() -> *mut () {
    if cfg!(test) {
        return with(|thread| thread.permit.get());
    }
    cpu::thread_word::<{ offset_of!(Thread, permit) }>()
}

/// # Safety
/// `permit` is null, or what every reader of [`permit`] takes it for.
pub(super) unsafe fn set_permit(permit: *mut ()) {
    with(|thread| thread.permit.set(permit));
}
