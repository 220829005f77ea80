//! Retaining an object that is known to be alive only while a stripe is locked.
//!
//! No user code runs under that lock. So a reader that has to *send* `-retain` pins the object,
//! unlocks and sends. Whoever is about to give up the reference that the reader was relying on waits
//! for the pins that are there at that moment to go. Later ones rely on some other reference.

use smallvec::SmallVec;

use super::side_table::{Disguised, Locked, Stripe};
use super::{Id, Obj};
use crate::base::Finally;
use crate::base::sync::fork::Child;
use crate::base::thread::ThreadId;
use crate::core::class::{Class, Flags};

struct Pin {
    object: Disguised,
    reader: ThreadId,
    number: u64,
}

pub(super) struct Pins {
    /// The oldest first.
    list: SmallVec<[Pin; 1]>,
    /// How many there have ever been.
    count: u64,
}

impl Pins {
    pub const fn new() -> Self {
        Self { list: SmallVec::new_const(), count: 0 }
    }

    /// Whether another thread has one of the first `count` pins, on this object.
    fn holds(&self, object: Obj, count: u64) -> bool {
        let mut early = self.list.iter().take_while(|pin| pin.number < count);
        early.any(|pin| {
            pin.object.address() == object.address() && pin.reader != ThreadId::current()
        })
    }

    pub fn forget_other_threads(&mut self, child: &Child) {
        self.list.retain(|pin| child.has(pin.reader));
    }
}

/// Retains the object that `find` returns with the stripe that keeps it alive. Runs user code.
#[inline(always)]
pub(super) fn retain(find: impl Fn() -> Option<(Locked, Obj)>) -> Id {
    let (stripe, object) = find()?;
    let Some(header) = object.direct_header() else {
        return retain_with(Obj::retain, (stripe, object), &find);
    };
    Some(header.increment())
}

/// Calls `retain` on a pinned object: the one `found`, or whichever `find` gives if that takes a
/// second look. Runs user code.
#[inline(never)]
pub(super) fn retain_with(
    retain: fn(Obj) -> Id,
    found: (Locked, Obj),
    find: &dyn Fn() -> Option<(Locked, Obj)>,
) -> Id {
    let (mut stripe, mut object) = found;
    // Waiting for +initialize with a pin would deadlock if that method let the object go.
    // A hidden class goes with its object, so that is not the one to wait for.
    let mut usable = None;
    while let Some(class) =
        object.class_if_any().map(Class::visible).filter(|&class| Some(class) != usable)
        && !class.if_realized().is_some_and(|realized| realized.has(Flags::INITIALIZED))
    {
        drop(stripe);
        class.initialize();
        usable = Some(class);
        (stripe, object) = find()?;
    }
    let Pins { list, count } = &mut stripe.pins;
    let number = std::mem::replace(count, *count + 1);
    list.push(Pin {
        object: Disguised::new(object.address()),
        reader: ThreadId::current(),
        number,
    });
    let lock = stripe.unlock();
    let _unpin = Finally(|| {
        let mut stripe = lock.lock();
        stripe.pins.list.retain(|pin| pin.number != number);
        stripe.notify_all();
    });
    retain(object)
}

/// Whether another thread is about to retain `object` on the strength of this stripe's lock.
#[inline(always)]
pub(super) fn has_readers(stripe: &Stripe, object: Obj) -> bool {
    stripe.pins.holds(object, u64::MAX)
}

/// Waits for the threads that are about to retain `object` now, and not for any that come later.
#[inline(always)]
pub(super) fn await_readers(stripe: &mut Locked, object: Obj) {
    #[cold]
    #[inline(never)]
    fn wait(stripe: &mut Locked, object: Obj) {
        let count = stripe.pins.count;
        while stripe.pins.holds(object, count) {
            stripe.wait();
        }
    }
    if !stripe.pins.list.is_empty() {
        wait(stripe, object);
    }
}
