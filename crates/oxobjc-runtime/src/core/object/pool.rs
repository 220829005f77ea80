//! Autorelease pools.
//!
//! A thread's pools are one stack of objects, in which a nil marks the start of each pool.
#![allow(unsafe_code)]

use std::cell::Cell;

use super::header::Presumed;
use super::{Id, Obj, count, foundation};
use crate::base::options::Flag;
use crate::base::thread_local::{Area, Local};

const FIRST_CAPACITY: usize = 256;
/// A stack larger than this is halved when it is mostly empty.
const KEPT_CAPACITY: usize = 1 << 16;

/// Not a `Vec`, because it has to start as zeroes and is used again while it is being drained.
pub(super) struct Stack {
    entries: Cell<*mut Id>,
    len: Cell<usize>,
    capacity: Cell<usize>,
    /// A function's result whose autorelease is put off, in case the caller retains it at once.
    result: Cell<Id>,
    pub result_returns_to: Cell<usize>,
}

/// Names a pool: the height of the stack just after it was pushed, mixed with the stack's address.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Token(pub usize);

// SAFETY: zeroes are a stack with no memory and no result.
pub(super) const STACK: Local<Stack> = unsafe { Local::new(Area::Pools) };

/// Adds to the innermost pool, or with none, to be released when the thread ends.
///
/// # Safety
/// The caller owns a reference and hands it to the pool, and does not rely on it once that is popped.
#[inline(always)]
pub unsafe fn add(object: Obj) {
    // SAFETY: the caller's reference goes to the pool once, here.
    STACK.with(move |stack| unsafe { stack.add(object) });
}

/// The part of [`add`] that makes no call. It does nothing unless it returns true.
///
/// # Safety
/// As for [`add`].
#[inline(always)]
pub(super) unsafe fn add_if_room(object: Obj) -> bool {
    let add = |stack: &Stack| {
        usually!(!stack.is_full());
        // SAFETY: there is room, and the caller's reference goes to the pool.
        unsafe { stack.append(Some(object)) };
        Some(())
    };
    STACK.if_present(add).flatten().is_some()
}

/// Runs user code.
#[inline]
pub fn push() -> Token {
    STACK.with(Stack::push)
}

/// Drains a pool and every pool inside it. Runs user code.
///
/// # Safety
/// Nothing uses an object afterwards that only these pools kept alive.
#[inline]
pub unsafe fn pop(token: Token) {
    // SAFETY: the caller has finished with what those entries keep alive.
    STACK.with(move |stack| unsafe { stack.pop(token) });
}

/// Autoreleases a result that no caller took. Runs user code.
#[inline(always)]
pub fn settle_result() {
    STACK.if_present(Stack::settle_result);
}

/// Frees this thread's stack if it is empty, so that the next autorelease takes the slow path. Says
/// whether the thread has nothing left to release.
pub fn give_up_room() -> bool {
    let give_up = |stack: &Stack| {
        if stack.len.get() == 0 && stack.capacity.get() > 0 {
            // SAFETY: the stack is empty.
            unsafe { stack.resize(0) };
        }
        stack.len.get() == 0 && stack.result.get().is_none()
    };
    STACK.if_present(give_up).unwrap_or(true)
}

/// For the end of the thread. Runs user code.
///
/// # Safety
/// Nothing uses an object afterwards that only this thread's pools kept alive.
pub unsafe fn drain_all() {
    // SAFETY: the caller has finished with what those entries keep alive.
    STACK.if_present(|stack| unsafe { stack.drain_to(0) });
}

/// What this thread's pools hold, oldest first, with a nil at the start of each pool.
pub fn contents() -> Vec<Id> {
    STACK.with(|stack| {
        let entries = (0..).map_while(|index| stack.get(index));
        entries.chain(stack.result.get().map(Some)).collect()
    })
}

impl Stack {
    /// With a Foundation's pools in charge, the stack is kept so.
    #[inline(always)]
    pub fn has_no_room(&self) -> bool {
        self.capacity.get() == 0
    }

    #[inline(always)]
    fn get(&self, index: usize) -> Option<Id> {
        // SAFETY: the entries below `len` have been written.
        (index < self.len.get()).then(|| unsafe { self.entries.get().add(index).read() })
    }

    /// # Safety
    /// The stack is not full, and takes over a reference to the entry.
    #[inline(always)]
    unsafe fn append(&self, entry: Id) {
        let len = self.len.get();
        // SAFETY: the stack is not full.
        unsafe { self.entries.get().add(len).write(entry) };
        self.len.set(len + 1);
    }

    #[inline(always)]
    fn is_full(&self) -> bool {
        self.len.get() == self.capacity.get()
    }

    /// # Safety
    /// The entries fit in the new capacity.
    #[cold]
    unsafe fn resize(&self, capacity: usize) {
        let old = self.entries.get().cast();
        // SAFETY: the old memory came from here. glibc frees it for a size of 0, and returns null.
        let new = unsafe { libc::realloc(old, capacity * size_of::<Id>()) };
        if new.is_null() && capacity > 0 {
            fatal!("out of memory: the autorelease pools cannot grow to {capacity} objects");
        }
        self.entries.set(new.cast());
        self.capacity.set(capacity);
    }

    #[cold]
    fn grow(&self) {
        // SAFETY: it only grows.
        unsafe { self.resize((self.capacity.get() * 2).max(FIRST_CAPACITY)) };
    }

    /// # Safety
    /// The caller owns a reference and hands it to the pool, and does not rely on it once that is
    /// popped.
    #[inline(always)]
    unsafe fn add(&self, object: Obj) {
        if self.is_full() {
            // SAFETY: the caller's reference goes to the pool once, here.
            return unsafe { self.add_when_full(object) };
        }
        // SAFETY: there is room, and the caller's reference goes to the pool.
        unsafe { self.append(Some(object)) };
    }

    /// # Safety
    /// The caller owns a reference and hands it to the pool, and does not rely on it once that is
    /// popped.
    #[cold]
    #[inline(never)]
    unsafe fn add_when_full(&self, object: Obj) {
        if let Some(hooks) = foundation::hooks().filter(|_| self.len.get() == 0) {
            // SAFETY: the reference was given to the pools, and those are the Foundation's.
            return unsafe { (hooks.add_to_pool)(object) };
        }
        if self.len.get() == 0 && Flag::DebugMissingPools.is_on() {
            return complain!(
                DebugMissingPools,
                "MISSING POOLS: {object:p}, an instance of {}, leaks: there is no pool",
                object.class()
            );
        }
        self.grow();
        // SAFETY: there is room, and the caller's reference goes to the pool.
        unsafe { self.append(Some(object)) };
    }

    #[inline]
    fn push(&self) -> Token {
        self.settle_result();
        if self.is_full() {
            self.grow();
        }
        // SAFETY: there is room, and a nil marks the start of a pool.
        unsafe { self.append(None) };
        Token(self.len.get() ^ self.signature())
    }

    /// Makes another thread's token stand for a height that this stack has never had. Even with
    /// AArch64's addresses of 48 bits it leaves the top bit clear, which marks a pool of Base's.
    #[inline(always)]
    fn signature(&self) -> usize {
        std::ptr::from_ref(self).addr() << 15
    }

    /// # Safety
    /// Nothing uses an object afterwards that only the entries to be released kept alive.
    #[inline]
    unsafe fn pop(&self, token: Token) {
        let start = (token.0 ^ self.signature()).wrapping_sub(1);
        if self.get(start) != Some(None) {
            // SAFETY: the caller has finished with what those entries keep alive.
            return unsafe { self.pop_again(token, start) };
        }
        // SAFETY: the caller has finished with what those entries keep alive.
        unsafe { self.drain_to(start + 1) };
        self.len.set(self.len.get().min(start));
        let capacity = self.capacity.get();
        if capacity > KEPT_CAPACITY && start < capacity / 8 {
            // SAFETY: the stack fills at most an eighth of the old capacity.
            unsafe { self.resize(capacity / 2) };
        } else if start == 0 && (Flag::DebugMissingPools.is_on() || foundation::hooks().is_some()) {
            // With no room left, the next autorelease takes the slow path.
            // SAFETY: the outermost pool has gone, so the stack is empty.
            unsafe { self.resize(0) };
        }
    }

    /// # Safety
    /// Nothing uses an object afterwards that only the entries to be released kept alive.
    #[cold]
    unsafe fn pop_again(&self, token: Token, start: usize) {
        if start > u32::MAX as usize || !foundation::current().pops_a_pool_repeatedly() {
            fatal!(
                "{:#x} is not an autorelease pool of this thread, or it was popped already",
                token.0
            );
        }
        // SAFETY: the caller has finished with what those entries keep alive.
        unsafe { self.drain_to(start) };
    }

    /// # Safety
    /// Nothing uses an object afterwards that only the entries to be released kept alive.
    #[inline(always)]
    unsafe fn drain_to(&self, height: usize) {
        self.settle_result();
        // Each release may add more.
        while self.len.get() > height {
            // SAFETY: the pool owned those references, and its end is when they are due.
            unsafe { count::release(self.drain_quickly_to(height)) };
            self.settle_result();
        }
    }

    /// Takes entries off until one is a nil, or its release may run user code, and returns that one.
    ///
    /// # Safety
    /// As for [`Self::drain_to`], the stack is higher than that, and the caller takes over the
    /// reference to the result.
    #[inline(always)]
    unsafe fn drain_quickly_to(&self, height: usize) -> Id {
        let (entries, mut len) = (self.entries.get(), self.len.get());
        let top = loop {
            len -= 1;
            // SAFETY: that entry was written. It is cleared so that a leak checker does not see it.
            let entry = unsafe { entries.add(len).replace(None) };
            if !Presumed::of(entry).is_some_and(Presumed::decrement_unless_last) {
                break entry;
            }
            if len == height {
                break None;
            }
        };
        self.len.set(len);
        top
    }

    #[inline(always)]
    pub fn result(&self) -> Id {
        self.result.get()
    }

    /// # Safety
    /// The slot is empty, and takes over a reference to the result.
    #[inline(always)]
    pub unsafe fn put_off(&self, result: Id, returns_to: usize) {
        self.result.set(result);
        self.result_returns_to.set(returns_to);
    }

    /// # Safety
    /// The caller takes over the slot's reference.
    #[inline(always)]
    pub unsafe fn forget_result(&self) {
        self.result.set(None);
    }

    #[inline(always)]
    pub fn settle_result(&self) {
        if self.result.get().is_some() {
            self.autorelease_result();
        }
    }

    #[inline(never)]
    fn autorelease_result(&self) {
        while let Some(object) = self.result.take() {
            // SAFETY: the slot owned the reference that it has just given up.
            unsafe { object.autorelease() };
        }
    }
}
