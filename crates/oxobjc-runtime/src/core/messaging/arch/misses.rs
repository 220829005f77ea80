//! The Rust halves of a send that misses the cache or is forwarded.
//!
//! All but the lookups are called by `save_and_call` with the saved arguments, which they may change.
//! Each returns the code to jump to, and can run user code.
#![allow(unsafe_code)]

use super::{Returns, nil_method};
use crate::base::cpu::align_function;
use crate::core::messaging::{Imp, Sel, forward, lookup};
use crate::core::object::{self, Id, Obj};

/// The saved argument registers, from the first on. `HIDDEN` is 1 if that is a result's address.
#[repr(C)]
pub struct Arguments<const HIDDEN: usize, Receiver> {
    hidden: [usize; HIDDEN],
    receiver: Receiver,
    selector: Sel,
}

impl<const HIDDEN: usize, Receiver> Arguments<HIDDEN, Receiver> {
    const RETURNS: Returns = [Returns::InRegisters, Returns::InMemory][HIDDEN];
}

pub extern "C-unwind" fn send_missed<const HIDDEN: usize>(
    call: &mut Arguments<HIDDEN, Obj>,
) -> Imp {
    let returns = Some(Arguments::<HIDDEN, Obj>::RETURNS);
    forward::for_movable_send(&mut call.receiver, call.selector, returns)
}

/// A super send's first argument, and what replaces it before the method runs.
#[repr(C)]
pub union SuperReceiver {
    pair: &'static object::Super,
    object: Id,
}

pub extern "C-unwind" fn super_send_missed<const HIDDEN: usize, const ABOVE: bool>(
    call: &mut Arguments<HIDDEN, SuperReceiver>,
) -> Imp {
    // SAFETY: the caller passed the pair.
    let object::Super { receiver, class } = *unsafe { call.receiver.pair };
    call.receiver.object = receiver;
    let class = if ABOVE { class.superclass().unwrap_or(class) } else { class };
    forward::for_any_send(receiver, class, call.selector, Arguments::<HIDDEN, Obj>::RETURNS)
}

pub extern "C-unwind" fn forwarded<const HIDDEN: usize>(call: &mut Arguments<HIDDEN, Id>) -> Imp {
    match &mut call.receiver {
        Some(receiver) => {
            forward::redirect(receiver, call.selector, Arguments::<HIDDEN, Id>::RETURNS)
        }
        None => nil_method(call.selector),
    }
}

/// The whole of `objc_msg_lookup`, which on x86-64 starts in assembly.
#[cfg_attr(target_arch = "aarch64", unsafe(export_name = "objc_msg_lookup"))]
pub extern "C-unwind" fn look_up(receiver: Id, selector: Sel) -> Imp {
    align_function();
    match receiver {
        Some(receiver) if !receiver.is_small() => {
            lookup::for_send(receiver, receiver.class(), selector)
        }
        _ => look_up_nil_or_small(receiver, selector),
    }
}

#[cold]
#[inline(never)]
pub extern "C-unwind" fn look_up_nil_or_small(receiver: Id, selector: Sel) -> Imp {
    receiver.map_or_else(
        || nil_method(selector),
        |small| lookup::for_send(small, small.class(), selector),
    )
}
