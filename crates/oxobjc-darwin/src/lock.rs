//! `os_unfair_lock`, `OSSpinLock` and the atomic queue: each is one word on a futex.
//!
//! The word is 0, or its holder's number with `WAITED_FOR` set if a thread may be asleep on it. A
//! thread that has slept cannot know that it was the only one, so it takes the lock with that bit
//! set. Taking acquires and giving back releases; nothing else is ordered.
#![allow(unsafe_code)]

use std::cell::Cell;
use std::ffi::c_void;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicPtr, AtomicU32};
use std::{hint, ptr};

use rustix::thread::futex::{self, Flags};

use crate::c;

const WAITED_FOR: u32 = 1;
/// The holder of a lock that any thread may unlock.
const ANYONE: u32 = 2;
/// About as long as a short critical section, and far less than a sleep.
const SPINS: u32 = 100;

#[repr(transparent)]
struct Lock(AtomicU32);

impl Lock {
    fn holder(&self) -> u32 {
        self.0.load(Relaxed) & !WAITED_FOR
    }

    fn try_take(&self, holder: u32) -> bool {
        self.0.compare_exchange(0, holder, Acquire, Relaxed).is_ok()
    }

    fn take(&self, holder: u32) {
        if !self.try_take(holder) {
            self.wait_and_take(holder);
        }
    }

    #[cold]
    fn wait_and_take(&self, mut holder: u32) {
        if holder != ANYONE && self.holder() == holder {
            c::die(format!(
                "the os_unfair_lock at {self:p} was locked by the thread that holds it"
            ));
        }
        let mut spins = 0;
        loop {
            let word = self.0.load(Relaxed);
            let marked = word | WAITED_FOR;
            if word == 0 {
                if self.try_take(holder) {
                    return;
                }
            } else if word != marked && spins < SPINS {
                spins += 1;
                hint::spin_loop();
            } else if self.0.compare_exchange(word, marked, Relaxed, Relaxed).is_ok() {
                // Whatever ends the wait, the word is read again.
                let _ = futex::wait(&self.0, Flags::PRIVATE, marked, None);
                holder |= WAITED_FOR;
            }
        }
    }

    /// Gives the number of the thread that held it.
    fn give_back(&self) -> u32 {
        let word = self.0.swap(0, Release);
        if word & WAITED_FOR != 0 {
            // The lock may have been freed by now, and then there is no one to wake.
            let _ = futex::wake(&self.0, Flags::PRIVATE, 1);
        }
        word & !WAITED_FOR
    }
}

/// Not the kernel's number, so that the child of a fork still holds what its parent did.
fn this_thread() -> u32 {
    static NEXT: AtomicU32 = AtomicU32::new(0);
    thread_local!(static NUMBER: Cell<u32> = const { Cell::new(0) });
    NUMBER.with(|number| {
        while number.get() <= ANYONE {
            number.set(NEXT.fetch_add(2, Relaxed));
        }
        number.get()
    })
}

#[unsafe(no_mangle)]
extern "C" fn os_unfair_lock_lock(lock: &Lock) {
    lock.take(this_thread());
}

#[unsafe(no_mangle)]
extern "C" fn os_unfair_lock_trylock(lock: &Lock) -> bool {
    lock.try_take(this_thread())
}

#[unsafe(no_mangle)]
extern "C" fn os_unfair_lock_unlock(lock: &Lock) {
    if lock.give_back() != this_thread() {
        c::die(format!(
            "the os_unfair_lock at {lock:p} was unlocked by a thread that does not hold it"
        ));
    }
}

#[unsafe(no_mangle)]
extern "C" fn os_unfair_lock_assert_owner(lock: &Lock) {
    if lock.holder() != this_thread() {
        c::die(format!("this thread should hold the os_unfair_lock at {lock:p}, and does not"));
    }
}

#[unsafe(no_mangle)]
extern "C" fn os_unfair_lock_assert_not_owner(lock: &Lock) {
    if lock.holder() == this_thread() {
        c::die(format!("this thread holds the os_unfair_lock at {lock:p}, and should not"));
    }
}

#[unsafe(no_mangle)]
extern "C" fn OSSpinLockLock(lock: &Lock) {
    lock.take(ANYONE);
}

#[unsafe(no_mangle)]
extern "C" fn OSSpinLockTry(lock: &Lock) -> bool {
    lock.try_take(ANYONE)
}

#[unsafe(no_mangle)]
extern "C" fn OSSpinLockUnlock(lock: &Lock) {
    lock.give_back();
}

/// `OSQueueHead`, which despite its name is a stack. Its links are inside the caller's elements.
#[repr(C)]
struct Stack {
    top: AtomicPtr<c_void>,
    lock: Lock,
}

#[unsafe(no_mangle)]
unsafe extern "C" fn OSAtomicEnqueue(stack: &Stack, element: *mut c_void, link_offset: usize) {
    stack.lock.take(ANYONE);
    // SAFETY: the caller gives up the pointer at this offset until the element is dequeued.
    unsafe { element.byte_add(link_offset).cast::<*mut c_void>().write(stack.top.load(Relaxed)) };
    stack.top.store(element, Relaxed);
    stack.lock.give_back();
}

#[unsafe(no_mangle)]
unsafe extern "C" fn OSAtomicDequeue(stack: &Stack, link_offset: usize) -> *mut c_void {
    stack.lock.take(ANYONE);
    let top = stack.top.load(Relaxed);
    // SAFETY: the element is still on the stack, and was enqueued with the same offset.
    let below =
        (!top.is_null()).then(|| unsafe { top.byte_add(link_offset).cast::<*mut c_void>().read() });
    stack.top.store(below.unwrap_or(ptr::null_mut()), Relaxed);
    stack.lock.give_back();
    top
}
