//! ARC's way of returning an object without a pool.
//!
//! The callee puts its autorelease off, and notes where it returns to. If the caller's very next call
//! asks to retain that object, it is handed the callee's reference, and neither step happens.
#![allow(unsafe_code)]

use super::count::Counting;
use super::pool::{STACK, Stack};
use super::{Id, Obj, foundation, return_sites};
use crate::base::cpu::{self, ReturnAddress};

with_return_address!(objc_autoreleaseReturnValue, second, autorelease_return_value::<false>);
with_return_address!(objc_retainAutoreleaseReturnValue, second, autorelease_return_value::<true>);
with_return_address!(objc_retainAutoreleasedReturnValue, second, claim_return_value::<true>);
with_return_address!(objc_unsafeClaimAutoreleasedReturnValue, second, claim_return_value::<false>);

fn discards_result(returns_to: ReturnAddress<'_>) -> bool {
    returns_to.next_callee() == Some(objc_unsafeClaimAutoreleasedReturnValue as *const ())
}

/// The callee's half of the handshake, with the address that it returns to.
///
/// # Safety
/// Unless `RETAINS`, the callee owns a reference and gives it up.
#[doc(alias = "objc_autoreleaseReturnValue")]
unsafe extern "C-unwind" fn autorelease_return_value<const RETAINS: bool>(
    value: Id,
    returns_to: ReturnAddress<'_>,
) -> Id {
    cpu::align_function();
    let object = value?;
    let object = match object.direct_header().filter(|header| !header.is_deallocating()) {
        Some(header) if RETAINS => {
            header.increment();
            object
        }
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
        unsafe { pools.set_result(Some(object)) };
        pools.result_returns_to.set(returns_to.get());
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
unsafe extern "C-unwind" fn claim_return_value<const KEEPS: bool>(
    value: Id,
    returns_to: ReturnAddress<'_>,
) -> Id {
    cpu::align_function();
    let object = value?;
    // SAFETY: code that asks not to keep the result does not use it after its last owner goes.
    STACK.with(move |pools| unsafe { claim::<KEEPS>(pools, object, returns_to) })
}

/// # Safety
/// As for [`claim_return_value`].
#[inline(always)]
unsafe fn claim<const KEEPS: bool>(
    pools: &Stack,
    object: Obj,
    returns_to: ReturnAddress<'_>,
) -> Id {
    let value = Some(object);
    if !returns_to.follows(pools.result_returns_to.get()) {
        return claim_nothing::<KEEPS>(pools, object);
    }
    if pools.result() != value {
        return note_site_and_claim_nothing::<KEEPS>(pools, object);
    }
    // SAFETY: the caller takes over the slot's reference.
    unsafe { pools.set_result(None) };
    if !KEEPS {
        // SAFETY: the slot owned that reference, and the caller wants none.
        unsafe { object.release() };
    }
    value
}

/// There is no reference to take over. Runs user code.
#[inline(never)]
extern "C-unwind" fn claim_nothing<const KEEPS: bool>(pools: &Stack, object: Obj) -> Id {
    let value = if KEEPS { object.retain() } else { Some(object) };
    pools.settle_result();
    value
}

/// The callee autoreleased its result, though this caller would have taken it. Runs user code.
#[cold]
#[inline(never)]
extern "C-unwind" fn note_site_and_claim_nothing<const KEEPS: bool>(
    pools: &Stack,
    object: Obj,
) -> Id {
    return_sites::note_claim(pools.result_returns_to.get());
    claim_nothing::<KEEPS>(pools, object)
}
