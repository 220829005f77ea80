//! Retaining an object that is known to be alive only while a stripe is locked.
//!
//! No user code runs under that lock. So a reader that has to *send* `-retain` pins the object,
//! unlocks and sends. Whoever is about to give up the reference that the reader was relying on waits
//! for the pin to go.

use smallvec::SmallVec;

use super::side::{Hidden, Locked, Stripe};
use super::{Id, Obj};
use crate::class::Flags;
use crate::support::Finally;
use crate::thread::ThreadId;

/// Each pinned object, with the thread that is retaining it.
pub(super) type Pins = SmallVec<[(Hidden, ThreadId); 1]>;

/// Retains the object that `find` returns with the stripe that keeps it alive. Runs user code.
#[inline(always)]
pub(super) fn retain(find: impl Fn() -> Option<(Locked, Obj)>) -> Id {
    let (stripe, object) = find()?;
    let Some(header) = object.direct_header() else {
        return retain_with(Obj::retain, (stripe, object), &find);
    };
    header.increment();
    Some(object)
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
    let mut usable = None;
    while let Some(class) = object.class_if_any().filter(|&class| Some(class) != usable)
        && !class.if_realized().is_some_and(|realized| realized.has(Flags::INITIALIZED))
    {
        drop(stripe);
        class.initialize();
        usable = Some(class);
        (stripe, object) = find()?;
    }
    let pin = (Hidden::new(object.address()), ThreadId::current());
    stripe.pins.push(pin);
    let lock = stripe.unlock();
    let _unpin = Finally(|| {
        let mut stripe = lock.lock();
        if let Some(index) = stripe.pins.iter().position(|&other| other == pin) {
            stripe.pins.swap_remove(index);
        }
        stripe.notify_all();
    });
    retain(object)
}

/// Whether another thread is about to retain `object` on the strength of this stripe's lock.
#[inline(always)]
pub(super) fn has_readers(stripe: &Stripe, object: Obj) -> bool {
    !stripe.pins.is_empty() && is_pinned_by_another(&stripe.pins, object)
}

#[cold]
fn is_pinned_by_another(pins: &Pins, object: Obj) -> bool {
    pins.iter().any(|&(pinned, thread)| {
        pinned.address() == object.address() && thread != ThreadId::current()
    })
}

#[inline(always)]
pub(super) fn await_readers(stripe: &mut Locked, object: Obj) {
    while has_readers(stripe, object) {
        stripe.wait();
    }
}

pub(super) fn forget_other_threads(stripe: &mut Stripe) {
    stripe.pins.retain(|&mut (_, thread)| thread == ThreadId::current());
}
