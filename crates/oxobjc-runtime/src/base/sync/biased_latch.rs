//! A [`Latch`] that one thread can close without an atomic instruction, once it is the only user.
//!
//! A thread that has closed the latch many times running leaves it closed, and puts the token of its
//! [`permit`] in a second word. From then on that word stands for the latch:
//!
//! ```text
//!             opened after a streak               add_if, by the token's holder
//!  unbiased  ---------------------->  token      ------------------------------>  token + INSIDE
//!            <----------------------             <------------------------------
//!             an exchange, by anyone              a plain store, by the same thread
//! ```
//!
//! Any other thread finds the latch closed. It revokes the token, waits until the holder is not
//! inside, and clears the word. Whoever clears it has the closed latch, as if it had just closed it.
//!
//! A revocation costs as much as a few hundred exchanges. So each makes the next streak four times as
//! long, and a latch that threads share costs a bounded sum.

use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU8, AtomicU16, AtomicU32};

use super::atomic::AtomicUsize;
use super::{Latch, permit};
use crate::base::atomic_option::AtomicOption;

const UNBIASED: usize = 0;
const INSIDE: usize = 1;

const FIRST_STREAK: u32 = if cfg!(test) { 1 } else { 128 };
const MOST_DOUBLINGS: u8 = 24;

/// Returns once no other thread can change a word under this token, and says whether the token was
/// another thread's. No latch is biased until this is set.
pub static REVOKE: AtomicOption<fn(usize) -> bool> = AtomicOption::empty();

/// All zeroes when new.
#[repr(C)]
pub struct BiasedLatch {
    bias: AtomicUsize,
    latch: Latch,
    /// These three belong to whoever has the latch closed.
    streak: AtomicU32,
    last_user: AtomicU16,
    doublings: AtomicU8,
    /// Every run of a model must start alike, which those of a static latch would not.
    #[cfg(test)]
    pub may_be_biased: bool,
}

impl BiasedLatch {
    pub const fn new() -> Self {
        Self {
            bias: AtomicUsize::new(UNBIASED),
            latch: Latch::new(),
            streak: AtomicU32::new(0),
            last_user: AtomicU16::new(0),
            doublings: AtomicU8::new(0),
            #[cfg(test)]
            may_be_biased: false,
        }
    }

    #[inline(always)]
    fn may_be_biased(&self) -> bool {
        #[cfg(test)]
        return self.may_be_biased;
        #[cfg(not(test))]
        true
    }

    #[inline(always)]
    fn bias(&self) -> usize {
        if self.may_be_biased() { self.bias.load(Relaxed) } else { UNBIASED }
    }

    /// The token's holder was the last one inside, so it has nothing to acquire.
    #[inline(always)]
    pub fn try_close(&self) -> bool {
        if self.bias() == UNBIASED {
            return self.latch.try_close();
        }
        permit::add_if::<0, { !0 }, { INSIDE as isize }>(&self.bias)
    }

    /// Says whether it closed the latch. Whoever makes `gives_up` true must call [`Self::wake_all`].
    #[cold]
    pub fn await_and_close_unless(&self, gives_up: impl Fn() -> bool) -> bool {
        let (mut revoked, mut was_anothers) = (UNBIASED, false);
        loop {
            let token = self.bias() & !INSIDE;
            if token != UNBIASED {
                if token != revoked {
                    was_anothers = REVOKE.get().is_some_and(|revoke| revoke(token));
                    revoked = token;
                }
                if self.bias.compare_exchange(token, UNBIASED, Acquire, Relaxed).is_ok() {
                    self.note_end_of_bias(was_anothers);
                    return true;
                }
            }
            let has_work = || ![UNBIASED, revoked | INSIDE].contains(&self.bias());
            if self.latch.await_and_close_unless(|| gives_up() || has_work()) {
                return true;
            }
            if gives_up() {
                return false;
            }
        }
    }

    /// A thread whose token has changed for some other reason is given the latch again at once.
    fn note_end_of_bias(&self, was_anothers: bool) {
        if was_anothers {
            self.doublings.store(MOST_DOUBLINGS.min(self.doublings.load(Relaxed) + 2), Relaxed);
        }
    }

    #[inline(always)]
    pub fn open(&self) {
        match self.bias() {
            UNBIASED => self.open_unbiased(),
            bias => self.leave_biased(bias & !INSIDE),
        }
    }

    /// The order of these two steps is as in [`Latch::open`], and so is what covers a missed wake.
    #[inline(always)]
    fn leave_biased(&self, token: usize) {
        self.bias.store(token, Release);
        self.latch.wake_one();
    }

    /// Apart, and with C's convention, so that a guard's drop stays small enough to be inlined.
    #[inline(never)]
    extern "C" fn open_unbiased(&self) {
        let user = permit::holder_number();
        let streak =
            if self.last_user.load(Relaxed) == user { self.streak.load(Relaxed) } else { 0 };
        self.last_user.store(user, Relaxed);
        if streak >= FIRST_STREAK << self.doublings.load(Relaxed) {
            return self.bias_or_open();
        }
        self.streak.store(streak + 1, Relaxed);
        self.latch.open();
    }

    #[cold]
    #[inline(never)]
    fn bias_or_open(&self) {
        match (self.may_be_biased() && REVOKE.get().is_some()).then(permit::token).flatten() {
            Some(token) => self.leave_biased(token),
            None => {
                self.streak.store(0, Relaxed);
                self.latch.open();
            }
        }
    }

    /// Has every sleeper look again at its reason for waiting.
    pub fn wake_all(&self) {
        self.latch.wake_all();
    }
}
