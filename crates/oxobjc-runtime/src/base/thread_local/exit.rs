//! Cleaning up after a thread.
//!
//! A pthread key's destructor does it, for threads that others started too, and again if a later
//! destructor makes more work. But there are only four rounds of destructors, and a thread that uses
//! the runtime in the last one gets no further call. So every thread's areas are on a list, and
//! threads that start or end look at a few of them for one whose thread has gone.
#![allow(unsafe_code)]

use std::collections::BTreeMap;
use std::ffi::c_void;
use std::ops::Bound::{Excluded, Unbounded};
use std::ptr::NonNull;
use std::sync::OnceLock;

use super::{Areas, current_areas, replace_areas};
use crate::base::errno::keeping_errno;
use crate::base::sync::fork::Child;
use crate::base::sync::{Lock, Rank, Ranked};

/// More than the one that a thread adds, so that the ended ones cannot pile up.
const CHECKS_PER_THREAD: usize = 2;

/// What the layers above do with the current thread's variables when it ends.
pub struct Cleanup {
    /// Releases the objects that they hold. Runs user code, and is only for a thread that has ended.
    pub release_objects: unsafe fn(),
    /// Frees the memory that they own, and says whether that was all: no object was left.
    pub free_memory: fn() -> bool,
}

static CLEANUP: OnceLock<(libc::pthread_key_t, Cleanup)> = OnceLock::new();

/// A process and one of its threads, as the kernel numbers them.
#[derive(Clone, Copy)]
struct Task(libc::pid_t, libc::pid_t);

pub struct Registry {
    threads: BTreeMap<NonNull<Areas>, Task>,
    last_checked: NonNull<Areas>,
}

pub static REGISTRY: Lock<Registry> =
    Lock::new(Registry { threads: BTreeMap::new(), last_checked: NonNull::dangling() });

// SAFETY: the registry only names areas. They are used through it once their thread has gone.
unsafe impl Send for Registry {}

impl Ranked for Registry {
    const RANK: Rank = Rank::Threads;

    /// A thread that the fork left behind may have been in the middle of changing its areas.
    fn recover_in_child(&mut self, _: &Child) {
        self.threads.clear();
    }
}

impl Task {
    fn current() -> Self {
        // SAFETY: neither call has any requirement.
        unsafe { Self(libc::getpid(), libc::gettid()) }
    }

    /// A number that has been given to a new thread only puts the answer off.
    fn has_ended(self) -> bool {
        // SAFETY: signal 0 is never delivered.
        let probe = || unsafe { libc::syscall(libc::SYS_tgkill, self.0, self.1, 0) };
        self.0 as u32 == std::process::id() && keeping_errno(probe) == libc::ESRCH
    }
}

impl Registry {
    /// Checks the next thread in turn, and takes it off the list if it has gone.
    fn take_next_if_ended(&mut self) -> Option<(NonNull<Areas>, Task)> {
        let later = self.threads.range((Excluded(self.last_checked), Unbounded));
        let (&areas, &task) = later.chain(&self.threads).next()?;
        self.last_checked = areas;
        task.has_ended().then(|| self.threads.remove_entry(&areas))?
    }
}

/// Call once, at start-up, so that no fork can cut off the thread that is making the key.
pub fn install(cleanup: Cleanup) {
    let mut key = 0;
    // SAFETY: `key` is writable, and this library is never unloaded.
    if unsafe { libc::pthread_key_create(&mut key, Some(at_thread_exit)) } != 0 {
        fatal!("the process has used all its pthread keys");
    }
    _ = CLEANUP.set((key, cleanup));
}

/// Gives a thread that has no areas new ones.
#[cold]
pub(super) fn register_thread() -> NonNull<Areas> {
    // One of loom's threads is no pthread, and has no end that could be seen here.
    let is_real = !cfg!(test);
    if is_real {
        clean_up_after_others(false);
    }
    let areas = Areas::allocate();
    // SAFETY: they are new.
    unsafe { replace_areas(Some(areas)) };
    if !is_real {
        return areas;
    }
    REGISTRY.lock().threads.insert(areas, Task::current());
    if let Some(&(key, _)) = CLEANUP.get() {
        // SAFETY: `install` made the key, and the value only needs to be other than null.
        unsafe { libc::pthread_setspecific(key, areas.as_ptr().cast()) };
    }
    areas
}

extern "C" fn at_thread_exit(_: *mut c_void) {
    if let Some(areas) = current_areas() {
        // SAFETY: a destructor runs with none of the thread's other frames on the stack.
        while !unsafe { try_to_free_current(areas, true) } {}
    }
    clean_up_after_others(true);
}

/// For a thread that has no areas of its own just now, and so can borrow another's.
fn clean_up_after_others(may_run_user_code: bool) {
    for _ in 0..CHECKS_PER_THREAD {
        let Some((areas, task)) = REGISTRY.lock().take_next_if_ended() else { continue };
        // SAFETY: their thread has gone, and they are off the list, so nothing else uses them.
        unsafe {
            replace_areas(Some(areas));
            if !try_to_free_current(areas, may_run_user_code) {
                replace_areas(None);
                REGISTRY.lock().threads.insert(areas, task);
            }
        }
    }
}

/// Frees the current areas and all that they own, and says whether it could.
///
/// # Safety
/// `areas` are the current ones, and no [`super::Local`] in them is borrowed.
unsafe fn try_to_free_current(areas: NonNull<Areas>, may_run_user_code: bool) -> bool {
    let Some((_, cleanup)) = CLEANUP.get() else { return false };
    if may_run_user_code {
        // SAFETY: the thread has finished its work, so it uses none of them again.
        unsafe { (cleanup.release_objects)() };
    }
    let is_empty = (cleanup.free_memory)();
    if is_empty {
        REGISTRY.lock().threads.remove(&areas);
        // SAFETY: nothing names them any more, and the caller says that nothing borrows them.
        unsafe {
            replace_areas(None);
            libc::free(areas.as_ptr().cast());
        }
    }
    is_empty
}
