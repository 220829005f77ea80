//! `thr.h`: GCC's threads, recursive mutexes and conditions, which are pthreads underneath.
//!
//! These locks are the program's own. The runtime never takes one, so they have no rank.
#![allow(unsafe_code)]

use std::cell::{Cell, UnsafeCell};
use std::ffi::{c_int, c_void};
use std::mem::MaybeUninit;
use std::ptr;
use std::sync::atomic::Ordering::{Relaxed, SeqCst};
use std::sync::atomic::{AtomicBool, AtomicI32, AtomicUsize};

use libc::{pthread_cond_t, pthread_mutex_t, pthread_t};

use crate::base::AtomicOption;
use crate::base::thread_local::{Area, Local};
use crate::core::messaging::messages::Arguments;
use crate::core::messaging::{Sel, lookup};
use crate::core::object::Id;

const FAILURE: c_int = -1;
const NO_OWNER: usize = 0;

// The libc crate declares these as never unwinding, but `pthread_exit` unwinds its thread.
unsafe extern "C-unwind" {
    fn pthread_create(
        thread: *mut pthread_t,
        attributes: *const libc::pthread_attr_t,
        start: unsafe extern "C-unwind" fn(*mut c_void) -> *mut c_void,
        argument: *mut c_void,
    ) -> c_int;
    fn pthread_exit(status: *const AtomicI32) -> !;
}

/// Only the thread that holds `backend` writes the other fields.
#[repr(C)]
struct Mutex {
    owner: AtomicUsize,
    depth: AtomicI32,
    backend: Box<UnsafeCell<pthread_mutex_t>>,
}

impl Mutex {
    fn is_held_here(&self) -> bool {
        self.owner.load(Relaxed) == objc_thread_id()
    }

    /// Returns the new depth.
    fn lock_with(&self, lock: unsafe extern "C" fn(*mut pthread_mutex_t) -> c_int) -> c_int {
        // SAFETY: the backend is initialized and does not move.
        if !self.is_held_here() && unsafe { lock(self.backend.get()) } != 0 {
            return FAILURE;
        }
        self.set_depth(self.depth.load(Relaxed) + 1)
    }

    fn set_depth(&self, depth: c_int) -> c_int {
        let owner = if depth > 0 { objc_thread_id() } else { NO_OWNER };
        self.owner.store(owner, Relaxed);
        self.depth.store(depth, Relaxed);
        depth
    }
}

#[unsafe(no_mangle)]
extern "C" fn objc_mutex_allocate() -> Box<Mutex> {
    Box::new(Mutex {
        owner: AtomicUsize::new(NO_OWNER),
        depth: AtomicI32::new(0),
        backend: Box::new(UnsafeCell::new(libc::PTHREAD_MUTEX_INITIALIZER)),
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn objc_mutex_deallocate(mutex: *mut Mutex) -> c_int {
    // SAFETY: it came from `objc_mutex_allocate`. Locking it waits for its last user to finish.
    unsafe {
        let depth = objc_mutex_lock(mutex.as_ref());
        if depth != FAILURE {
            drop(Box::from_raw(mutex));
        }
        depth
    }
}

#[unsafe(no_mangle)]
extern "C" fn objc_mutex_lock(mutex: Option<&Mutex>) -> c_int {
    mutex.map_or(FAILURE, |mutex| mutex.lock_with(libc::pthread_mutex_lock))
}

#[unsafe(no_mangle)]
extern "C" fn objc_mutex_trylock(mutex: Option<&Mutex>) -> c_int {
    mutex.map_or(FAILURE, |mutex| mutex.lock_with(libc::pthread_mutex_trylock))
}

#[unsafe(no_mangle)]
extern "C" fn objc_mutex_unlock(mutex: Option<&Mutex>) -> c_int {
    let Some(mutex) = mutex.filter(|mutex| mutex.is_held_here()) else {
        return FAILURE;
    };
    let depth = mutex.set_depth(mutex.depth.load(Relaxed) - 1);
    if depth == 0 {
        // SAFETY: this thread holds it.
        unsafe { libc::pthread_mutex_unlock(mutex.backend.get()) };
    }
    depth
}

#[repr(C)]
struct Condition {
    backend: Box<UnsafeCell<pthread_cond_t>>,
}

fn operate(
    condition: Option<&Condition>,
    operation: unsafe extern "C" fn(*mut pthread_cond_t) -> c_int,
) -> c_int {
    // SAFETY: the backend is initialized and does not move.
    condition.map_or(FAILURE, |condition| unsafe { operation(condition.backend.get()) })
}

#[unsafe(no_mangle)]
extern "C" fn objc_condition_allocate() -> Box<Condition> {
    Box::new(Condition { backend: Box::new(UnsafeCell::new(libc::PTHREAD_COND_INITIALIZER)) })
}

#[unsafe(no_mangle)]
extern "C" fn objc_condition_deallocate(condition: Option<Box<Condition>>) -> c_int {
    operate(condition.as_deref(), libc::pthread_cond_broadcast);
    operate(condition.as_deref(), libc::pthread_cond_destroy)
}

#[unsafe(no_mangle)]
extern "C" fn objc_condition_signal(condition: Option<&Condition>) -> c_int {
    operate(condition, libc::pthread_cond_signal)
}

#[unsafe(no_mangle)]
extern "C" fn objc_condition_broadcast(condition: Option<&Condition>) -> c_int {
    operate(condition, libc::pthread_cond_broadcast)
}

#[unsafe(no_mangle)]
extern "C" fn objc_condition_wait(condition: Option<&Condition>, mutex: Option<&Mutex>) -> c_int {
    let is_held_once = |mutex: &&Mutex| mutex.is_held_here() && mutex.depth.load(Relaxed) == 1;
    let Some((condition, mutex)) = condition.zip(mutex.filter(is_held_once)) else {
        return FAILURE;
    };
    mutex.set_depth(0);
    // SAFETY: both are initialized, and this thread holds the mutex.
    unsafe { libc::pthread_cond_wait(condition.backend.get(), mutex.backend.get()) };
    mutex.set_depth(1);
    0
}

type Callback = extern "C-unwind" fn();

static CALLBACK: AtomicOption<Callback> = AtomicOption::empty();
static HAS_SECOND_THREAD: AtomicBool = AtomicBool::new(false);

#[unsafe(export_name = "__objc_thread_exit_status")]
static EXIT_STATUS: AtomicI32 = AtomicI32::new(0);

// SAFETY: zero is null.
const DATA: Local<Cell<*mut c_void>> = unsafe { Local::new(Area::GccThreadData) };

/// The message that a detached thread sends.
struct Start {
    selector: Sel,
    receiver: Id,
    argument: Id,
}

/// # Safety
/// `start` is a boxed [`Start`].
unsafe extern "C-unwind" fn run_detached(start: *mut c_void) -> *mut c_void {
    // SAFETY: the box is this thread's. It is freed now, so that `objc_thread_exit` leaves nothing to drop.
    let Start { selector, receiver, argument } = *unsafe { Box::from_raw(start.cast()) };
    if !HAS_SECOND_THREAD.swap(true, SeqCst)
        && let Some(callback) = CALLBACK.get()
    {
        callback();
    }
    if let Some(receiver) = receiver {
        let imp = lookup::for_send(receiver, receiver.class(), selector);
        // SAFETY: the caller of `objc_thread_detach` named a method that takes an object.
        unsafe { (argument,).call::<()>(imp, receiver, selector) };
    }
    EXIT_STATUS.as_ptr().cast()
}

#[unsafe(no_mangle)]
extern "C" fn objc_thread_detach(selector: Option<Sel>, receiver: Id, argument: Id) -> usize {
    let Some(selector) = selector else {
        return 0;
    };
    let start = Box::into_raw(Box::new(Start { selector, receiver, argument }));
    let mut thread = 0;
    // SAFETY: `start` goes to the new thread, or back into a box if there is none.
    unsafe {
        if pthread_create(&mut thread, ptr::null(), run_detached, start.cast()) != 0 {
            drop(Box::from_raw(start));
            return 0;
        }
        libc::pthread_detach(thread);
    }
    thread as usize
}

#[unsafe(no_mangle)]
extern "C" fn objc_set_thread_callback(callback: Option<Callback>) -> Option<Callback> {
    CALLBACK.replace(callback)
}

#[unsafe(no_mangle)]
extern "C-unwind" fn objc_thread_exit() -> c_int {
    // SAFETY: the runtime's frames under user code all allow unwinding.
    unsafe { pthread_exit(&EXIT_STATUS) }
}

#[unsafe(no_mangle)]
extern "C" fn objc_thread_id() -> usize {
    // SAFETY: it has no requirements.
    unsafe { libc::pthread_self() as usize }
}

#[unsafe(no_mangle)]
extern "C" fn objc_thread_yield() {
    std::thread::yield_now();
}

/// The calling thread's scheduling policy and its parameters.
fn scheduling() -> Option<(c_int, libc::sched_param)> {
    let (mut policy, mut parameters) = (0, MaybeUninit::uninit());
    // SAFETY: the call fills both in when it succeeds.
    unsafe {
        (libc::pthread_getschedparam(libc::pthread_self(), &mut policy, parameters.as_mut_ptr())
            == 0)
            .then(|| (policy, parameters.assume_init()))
    }
}

#[unsafe(no_mangle)]
extern "C" fn objc_thread_get_priority() -> c_int {
    scheduling().map_or(FAILURE, |(_, parameters)| parameters.sched_priority)
}

#[unsafe(no_mangle)]
extern "C" fn objc_thread_set_priority(priority: c_int) -> c_int {
    // SAFETY: these calls take any numbers, and the thread is the caller's own.
    let is_set = scheduling().is_some_and(|(policy, _)| unsafe {
        let priority = priority
            .max(libc::sched_get_priority_min(policy))
            .min(libc::sched_get_priority_max(policy));
        libc::pthread_setschedprio(libc::pthread_self(), priority) == 0
    });
    if is_set { 0 } else { FAILURE }
}

#[unsafe(no_mangle)]
extern "C" fn objc_thread_set_data(value: *mut c_void) -> c_int {
    DATA.with(|data| data.set(value));
    0
}

#[unsafe(no_mangle)]
extern "C" fn objc_thread_get_data() -> *mut c_void {
    DATA.with(Cell::get)
}

#[unsafe(no_mangle)]
extern "C" fn objc_thread_add() {
    HAS_SECOND_THREAD.store(true, SeqCst);
}

/// GCC's runtime counts threads to know when it can free old dispatch tables. This one need not.
#[unsafe(no_mangle)]
extern "C" fn objc_thread_remove() {}

#[unsafe(no_mangle)]
extern "C" fn __objc_init_thread_system() -> c_int {
    0
}
