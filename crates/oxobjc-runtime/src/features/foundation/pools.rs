//! `@autoreleasepool` on `NSAutoreleasePool`.
//!
//! Base adds to its pools and drains them without a call to the runtime, so the two can share only
//! if Base's are the only ones. A thread's own stack is then kept without room, which sends whatever
//! is added to it down the slow path and on to Base.
#![allow(unsafe_code)]

use std::ptr;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use super::pool_class;
use crate::core::messaging::messages;
use crate::core::object::Obj;
use crate::core::object::pool::{self, Token};

/// Tells the address of one of Base's pools from the height of a thread's own stack.
const IS_BASES: usize = 1 << (usize::BITS - 1);

static LOADS_HAVE_POOL: AtomicBool = AtomicBool::new(false);

/// Opens one of Base's pools, if the pools are Base's. Runs user code.
#[inline(always)]
pub fn push() -> Option<Token> {
    pool_class().map(|class| open(class.as_object()))
}

#[inline(never)]
fn open(class: Obj) -> Token {
    pool::settle_result();
    pool::give_up_room();
    // SAFETY: a pool's class is an ordinary one, and the token gets the new reference.
    let pool = unsafe { messages::NEW.send_unchecked(class, ()) };
    let pool = pool.unwrap_or_else(|| fatal!("+[NSAutoreleasePool new] returned nil"));
    Token(pool.as_ptr().expose_provenance() | IS_BASES)
}

/// Drains the pool if it is one of Base's, and says whether it was. Runs user code.
///
/// # Safety
/// The token came from a push on this thread, and has not been popped. Nothing uses an
/// object afterwards that only this pool kept alive.
#[inline(always)]
pub unsafe fn pop(token: Token) -> bool {
    let is_bases = token.0 & IS_BASES != 0 && pool_class().is_some();
    if is_bases {
        // SAFETY: that bit marks the tokens that `open` made.
        unsafe { close(token) };
    }
    is_bases
}

/// # Safety
/// The token came from [`open`], and has not been popped. Nothing uses an
/// object afterwards that only this pool kept alive.
#[inline(never)]
unsafe fn close(token: Token) {
    pool::settle_result();
    // SAFETY: the token came from `open`.
    let pool =
        unsafe { Obj::from_ptr::<u8>(ptr::with_exposed_provenance_mut(token.0 & !IS_BASES)) };
    if let Some(pool) = pool {
        // SAFETY: the token owns the pool, and is used this once.
        unsafe { messages::RELEASE.send_unchecked(pool, ()) };
    }
}

/// Notes that an image has been linked with this runtime, and so expects a pool in `+load`.
pub(super) fn provide_for_loads() {
    LOADS_HAVE_POOL.store(true, Relaxed);
}

/// Runs `+load` methods in one of Base's pools. Until one is expected there is none, as on GCC's
/// runtime: opening it initializes Base, which may itself still be loading. Runs user code.
///
/// # Safety
/// Nothing uses an object afterwards that only the pool around `run` kept alive.
pub unsafe fn around_loads(run: impl FnOnce()) {
    let pool = LOADS_HAVE_POOL.load(Relaxed).then(push).flatten();
    run();
    if let Some(pool) = pool {
        // SAFETY: the pool was pushed above, and `+load` keeps nothing that only the pool owns.
        unsafe { close(pool) };
    }
}

/// Adds to Base's current pool. Runs user code.
///
/// # Safety
/// The caller owns a reference and hands it to the pool, and does not rely on it once that is popped.
pub(super) unsafe fn add(object: Obj) {
    if let Some(class) = pool_class() {
        // SAFETY: `+addObject:` takes over the caller's reference.
        unsafe { messages::ADD_OBJECT.send_unchecked(class.as_object(), (object,)) };
    }
}
