//! Which thread may count an object with plain instructions.
//!
//! A thread that makes objects takes a *seat*. The seat's token is its number and an *epoch*, and is
//! stamped on each new object's header. The thread owns the objects that bear its current token.
//!
//! Another thread that must change such a header first *revokes* the token: it starts the seat's next
//! epoch, and interrupts the owner. From then on the old token is *settled*, and belongs to no one.
//! Any thread may restamp a header that bears it with one atomic exchange. So a single interruption
//! frees all that the owner has made, and the owner pays one exchange for each object that it uses
//! again.
//!
//! Nothing here takes a lock or waits for a thread, and whoever finds a token unsettled settles it.
//! So signal handlers may count, and the child of a `fork` has nothing to mend.

use std::cell::Cell;
use std::mem::ManuallyDrop;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release, SeqCst};
use std::sync::atomic::{AtomicBool, AtomicIsize, compiler_fence};

use crate::base::options::Flag;
use crate::base::sync::atomic::AtomicUsize;
use crate::base::sync::barrier;
use crate::base::sync::permit::{self, Permit};
use crate::base::thread_local::{Area, Local};

/// A token lies in the bits from here up. The lowest hold the seat's number, and the epoch follows.
pub const TOKEN_SHIFT: u32 = 28;
/// Threads beyond this many count atomically.
const SEAT_COUNT: usize = 1 << 10;
const EPOCH: usize = SEAT_COUNT << TOKEN_SHIFT;
/// The token of a seat that is closed for good. No header has this bit, which epochs overflow into.
const CLOSED: usize = 1 << 62;
/// Every other token has this bit.
const OPEN: usize = 1 << 63;
/// Epochs start at a number that makes a token unlike any word that a program is likely to hold.
const FIRST_TOKEN: usize = OPEN + 0x1a_5c37 * EPOCH;

/// What a header bears in the bits of a token.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Stamp(usize);

#[repr(align(32))]
struct Seat {
    permit: Permit,
    /// The tokens below this are settled.
    settled: AtomicUsize,
    is_taken: AtomicUsize,
}

static SEATS: [Seat; SEAT_COUNT] = {
    let mut seats = [const { Seat::new(0) }; SEAT_COUNT];
    let mut number = 0;
    while number < SEAT_COUNT {
        // A model's atomics have destructors, which a constant may not run.
        _ = ManuallyDrop::new(std::mem::replace(&mut seats[number], Seat::new(number)));
        number += 1;
    }
    seats
};

/// Whether seats are given out.
static IS_ON: AtomicBool = AtomicBool::new(false);
/// How many seats are taken, until they have all been closed.
static TAKEN: AtomicIsize = AtomicIsize::new(0);

struct Sitting {
    seat: Cell<Option<&'static Seat>>,
    was_refused: Cell<bool>,
}

// SAFETY: zeroes are no seat, and false.
#[allow(unsafe_code)]
const SITTING: Local<Sitting> = unsafe { Local::new(Area::Seat) };

/// Lets threads own objects, if the kernel can take them away again. Best called before any thread
/// has been started.
pub fn start() {
    let is_wanted = !Flag::AtomicCounts.is_on() && !Flag::UseMalloc.is_on();
    IS_ON.store(is_wanted && permit::is_possible() && barrier::register(), Relaxed);
}

/// Gives up this thread's seat, so that others can have its objects with no interruption.
pub fn leave() {
    // In this order, so that a signal's handler cannot take up the same seat again.
    let seat = SITTING.if_present(|sitting| sitting.seat.take()).flatten();
    compiler_fence(SeqCst);
    permit::give_up();
    if let Some(seat) = seat {
        let token = seat.permit.token.load(Relaxed);
        if token != CLOSED {
            seat.end_epoch(token);
            seat.settle(token);
            seat.is_taken.store(0, Release);
            TAKEN.fetch_sub(1, Release);
        }
    }
}

/// Returns once no other thread can be reading the header of an object that has been freed.
pub fn before_unmapping() {
    let own = isize::from(permit::held().is_some());
    if TAKEN.fetch_add(0, SeqCst) > own && !barrier::interrupt_all() {
        close_all_seats();
    }
}

/// Returns once no other thread can be using a token, and says whether it was another thread's.
pub fn revoke_unless_own(token: usize) -> bool {
    let stamp = Stamp::of(token);
    let is_anothers = !stamp.is_of_own_seat();
    if is_anothers && !stamp.is_settled() {
        stamp.revoke();
    }
    is_anothers
}

impl Stamp {
    /// That of an object which no thread owns, or ever will.
    pub const SHARED: Self = Self(0);

    #[inline(always)]
    pub fn of(header: usize) -> Self {
        if header & OPEN == 0 { Self::SHARED } else { Self(header >> TOKEN_SHIFT << TOKEN_SHIFT) }
    }

    #[inline(always)]
    pub fn bits(self) -> usize {
        self.0
    }

    /// This thread's, if it has a seat. It may be revoked at any moment.
    #[inline(always)]
    pub fn own() -> Option<Self> {
        permit::held().map(|permit| Self(permit.token.load(Relaxed) & !CLOSED))
    }

    /// This thread's, after taking a seat if it can. Allocates nothing, so a signal's handler may
    /// call it.
    pub fn own_or_new() -> Self {
        Self::own().filter(|&own| own != Self::SHARED).unwrap_or_else(|| {
            if IS_ON.load(Relaxed) {
                SITTING.if_present(Sitting::take_seat);
            }
            Self::own().unwrap_or(Self::SHARED)
        })
    }

    /// The same where memory may be allocated, as a thread needs some before it takes a seat.
    #[inline(never)]
    pub fn for_first_object() -> Self {
        SITTING.with(|_| Self::own_or_new())
    }

    fn seat(self) -> &'static Seat {
        &SEATS[(self.0 >> TOKEN_SHIFT) % SEAT_COUNT]
    }

    /// Whether it is a token of this thread's seat, of any epoch.
    pub fn is_of_own_seat(self) -> bool {
        permit::held().is_some_and(|permit| std::ptr::eq(permit, &self.seat().permit))
    }

    /// Whether no thread can be counting under it, and all that was counted can be seen.
    pub fn is_settled(self) -> bool {
        self.0 < self.seat().settled.load(Acquire)
    }

    /// Makes it settled.
    #[cold]
    pub fn revoke(self) {
        self.seat().end_epoch(self.0);
        if barrier::interrupt_all() { self.seat().settle(self.0) } else { close_all_seats() }
    }
}

impl Seat {
    const fn new(number: usize) -> Self {
        let permit = Permit::new(FIRST_TOKEN | number << TOKEN_SHIFT);
        Self { permit, settled: AtomicUsize::new(0), is_taken: AtomicUsize::new(0) }
    }

    /// Does nothing if another thread already has.
    fn end_epoch(&self, token: usize) {
        let next = if (token + EPOCH) & CLOSED == 0 { token + EPOCH } else { CLOSED };
        _ = self.permit.token.compare_exchange(token, next, SeqCst, SeqCst);
    }

    fn settle(&self, token: usize) {
        let raise = |settled| (settled <= token).then_some(token + 1);
        _ = self.settled.fetch_update(Release, Relaxed, raise);
    }

    fn is_open(&self) -> bool {
        self.permit.token.load(Relaxed) != CLOSED
    }

    fn try_take(&self) -> bool {
        let is_won = self.is_taken.load(Relaxed) == 0
            && self.is_open()
            && self.is_taken.swap(1, Acquire) == 0;
        if is_won {
            TAKEN.fetch_add(1, SeqCst);
        }
        is_won
    }
}

impl Sitting {
    #[allow(unsafe_code)]
    fn take_seat(&self) {
        if self.was_refused.get() {
            return;
        }
        // A thread that cleans up after one that has ended finds that thread's seat here.
        let seat = self.seat.get().filter(|seat| seat.is_open());
        self.seat.set(seat.or_else(|| seats().iter().find(|seat| seat.try_take())));
        if let Some(seat) = self.seat.get() {
            // SAFETY: the seat stays taken until `leave`, which gives the permit up first.
            unsafe { seat.permit.hold() };
        }
        self.was_refused.set(self.seat.get().is_none() || permit::held().is_none());
    }
}

/// A model has few threads, and must see every atomic that is used.
fn seats() -> &'static [Seat] {
    if cfg!(test) { &SEATS[..3] } else { &SEATS }
}

/// With no quick way to revoke a token, all are revoked at once, and no more are made.
#[cold]
fn close_all_seats() {
    IS_ON.store(false, Relaxed);
    seats().iter().for_each(|seat| seat.permit.token.store(CLOSED, SeqCst));
    barrier::interrupt_all_slowly();
    seats().iter().for_each(|seat| seat.settled.store(usize::MAX, Release));
    TAKEN.store(isize::MIN / 2, Release);
}

/// Makes every run of a model start alike.
#[cfg(test)]
pub fn restart() {
    for (number, seat) in seats().iter().enumerate() {
        seat.permit.token.store(FIRST_TOKEN | number << TOKEN_SHIFT, Relaxed);
        seat.settled.store(0, Relaxed);
        seat.is_taken.store(0, Relaxed);
    }
    start();
}

#[cfg(test)]
pub fn stop() {
    IS_ON.store(false, Relaxed);
}
