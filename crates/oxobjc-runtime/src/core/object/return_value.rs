//! ARC's way of returning an object without a pool.
//!
//! The callee puts its autorelease off, and notes where it returns to. If the caller's very next call
//! asks to retain that object, it is handed the callee's reference, and neither step happens.
#![allow(unsafe_code)]

use super::count::{self, Counting};
use super::header::Presumed;
use super::pool::{STACK, Stack};
use super::{Id, Obj, foundation, pointer_of, return_sites};
use crate::base::cpu::{self, ReturnAddress};
use crate::base::unlikely;

with_return_address!(fn objc_autoreleaseReturnValue(value: Id) -> Id = give::<false>);
with_return_address!(fn objc_retainAutoreleaseReturnValue(value: Id) -> Id = give::<true>);
with_return_address!(fn objc_retainAutoreleasedReturnValue(value: Id) -> Id = claim::<true>);
with_return_address!(fn objc_unsafeClaimAutoreleasedReturnValue(value: Id) -> Id = claim::<false>);

fn discards_result(returns_to: ReturnAddress<'_>) -> bool {
    returns_to.next_callee() == Some(objc_unsafeClaimAutoreleasedReturnValue as *const ())
}

/// The callee's half of the handshake, with the address that it returns to.
///
/// # Safety
/// Unless `RETAINS`, the callee owns a reference and gives it up.
#[doc(alias = "objc_autoreleaseReturnValue")]
#[inline(always)]
pub(super) unsafe extern "C-unwind" fn give<const RETAINS: bool>(
    value: Id,
    returns_to: ReturnAddress<'_>,
) -> Id {
    cpu::align_function();
    let is_put_off = STACK.if_present(|pools| {
        let is_plain = pools.result().is_none()
            && foundation::hooks().is_none()
            && Presumed::of(value).is_some_and(|header| {
                !header.is_deallocating() && (!RETAINS || header.increment())
            });
        if is_plain {
            // SAFETY: the slot is empty, and takes the callee's reference.
            unsafe { pools.put_off(value, returns_to.get()) };
        }
        is_plain
    });
    if is_put_off == Some(true) {
        return value;
    }
    unlikely();
    // SAFETY: nothing has been done yet with the callee's reference.
    unsafe { give_slowly::<RETAINS>(value, returns_to) }
}

/// # Safety
/// As for [`give`].
#[inline(never)]
unsafe extern "C-unwind" fn give_slowly<const RETAINS: bool>(
    value: Id,
    returns_to: ReturnAddress<'_>,
) -> Id {
    let object = value?;
    let object = match object.direct_header().filter(|header| !header.is_deallocating()) {
        Some(header) if RETAINS => header.increment(),
        Some(_) => object,
        None => match prepare_to_give(object, RETAINS, returns_to) {
            Some(owned) => owned,
            None => return value,
        },
    };
    STACK.with(move |pools| {
        if pools.has_no_room()
            && foundation::hooks().is_some()
            && !return_sites::claims(returns_to.get())
        {
            // SAFETY: the reference is the callee's own, or was taken above.
            return unsafe { autorelease_and_watch_caller(pools, object, returns_to) };
        }
        pools.settle_result();
        // SAFETY: the slot was just emptied, and takes the callee's reference.
        unsafe { pools.put_off(Some(object), returns_to.get()) };
        Some(object)
    })
}

/// The reference to hand over, for an object that is not simply counted in its header. There is none
/// if the object is dying, or if the callee owns none and the caller wants none. Runs user code.
#[inline(never)]
fn prepare_to_give(object: Obj, is_borrowed: bool, returns_to: ReturnAddress<'_>) -> Id {
    // The autorelease may come at any later time, which `+initialize` should not.
    object.class().initialize();
    if object.counting() == Counting::Runtime && object.root_is_deallocating() {
        return None;
    }
    match is_borrowed {
        true if discards_result(returns_to) => None,
        true => object.retain(),
        false => Some(object),
    }
}

/// # Safety
/// The callee owns a reference and gives it up.
#[inline(never)]
unsafe fn autorelease_and_watch_caller(
    pools: &Stack,
    object: Obj,
    returns_to: ReturnAddress<'_>,
) -> Id {
    pools.settle_result();
    // SAFETY: the caller returns a reference of its own.
    let result = unsafe { object.autorelease() };
    pools.result_returns_to.set(returns_to.get());
    result
}

/// The caller's half. It takes over the callee's reference only if it is the very next call, since
/// otherwise the code in between may be counting on the pool.
///
/// # Safety
/// Unless `KEEPS`, the result is used only while something else owns it.
#[doc(alias = "objc_retainAutoreleasedReturnValue")]
#[inline(always)]
unsafe extern "C-unwind" fn claim<const KEEPS: bool>(
    value: Id,
    returns_to: ReturnAddress<'_>,
) -> Id {
    cpu::align_function();
    let take_over = |pools: &Stack| {
        if !returns_to.follows(pools.result_returns_to.get()) {
            return pools.result().map(|_| claim_nothing::<KEEPS>(value, pools));
        }
        if pointer_of(pools.result()) != pointer_of(value) {
            return Some(note_site_and_claim_nothing::<KEEPS>(value, pools));
        }
        // SAFETY: the caller takes over the slot's reference, or else wants none.
        unsafe {
            pools.forget_result();
            if !KEEPS {
                count::release(value);
            }
        }
        Some(value)
    };
    match STACK.if_present(take_over).flatten() {
        Some(value) => value,
        None if KEEPS => count::retain(value),
        None => value,
    }
}

/// There is no reference to take over. Runs user code.
#[cold]
#[inline(never)]
extern "C-unwind" fn claim_nothing<const KEEPS: bool>(value: Id, pools: &Stack) -> Id {
    let value = if KEEPS { count::retain(value) } else { value };
    pools.settle_result();
    value
}

/// The callee autoreleased its result, though this caller would have taken it. Runs user code.
#[cold]
#[inline(never)]
extern "C-unwind" fn note_site_and_claim_nothing<const KEEPS: bool>(
    value: Id,
    pools: &Stack,
) -> Id {
    return_sites::note_claim(pools.result_returns_to.get());
    claim_nothing::<KEEPS>(value, pools)
}
