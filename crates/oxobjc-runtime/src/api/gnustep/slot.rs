//! `slot.h`: libobjc2's lookups.
#![allow(unsafe_code)]

use std::ptr::{self, NonNull};

use crate::base::c_memory::{self, Out};
use crate::core::class::Class;
use crate::core::messaging::slot::{self, Scratch};
use crate::core::messaging::{Imp, Sel, arch, forward, lookup};
use crate::core::object::{Id, Super};

/// A `struct objc_slot2 *`.
type Slot = *const ();

/// The slot of a message that runs `imp`, and the version for which it holds.
fn slot_of(class: Option<Class>, selector: Sel, imp: Imp, version: u64) -> (Slot, u64) {
    let method = class.and_then(|class| lookup::method(class, selector));
    match method.filter(|method| method.imp() == imp) {
        Some(method) => (method.as_ptr().cast_const().cast(), version),
        None => (Scratch::as_slot2(for_message(imp, selector)), 0),
    }
}

#[inline(always)]
fn for_message(imp: Imp, selector: Sel) -> NonNull<Scratch> {
    Scratch::holding(imp, selector, selector.types(), None)
}

#[unsafe(no_mangle)]
extern "C-unwind" fn objc_get_slot2(
    class: Option<Class>,
    selector: Option<Sel>,
    version: Out<'_, u64>,
) -> Slot {
    c_memory::set(version, slot::version());
    let method = class.zip(selector).and_then(|(class, selector)| lookup::method(class, selector));
    method.map_or(ptr::null(), |method| method.as_ptr().cast_const().cast())
}

#[unsafe(no_mangle)]
extern "C-unwind" fn objc_get_slot(
    class: Option<Class>,
    selector: Option<Sel>,
) -> Option<NonNull<Scratch>> {
    let method = lookup::method(class?, selector?)?;
    Some(Scratch::holding(method.imp(), selector?, method.types(), Some(method.owner())))
}

#[unsafe(no_mangle)]
extern "C-unwind" fn objc_msg_lookup2(receiver: &mut Id, selector: Sel) -> Imp {
    match receiver {
        Some(receiver) => lookup::cached_imp(receiver.class(), selector)
            .unwrap_or_else(|| forward::for_movable_send(receiver, selector, None)),
        None => arch::nil_method(selector),
    }
}

#[unsafe(no_mangle)]
extern "C-unwind" fn objc_slot_lookup_version(
    receiver: &mut Id,
    selector: Sel,
    version: Out<'_, u64>,
) -> Slot {
    let (asked, current) = (*receiver, slot::version());
    let imp = objc_msg_lookup2(receiver, selector);
    // A proxy may choose another target next time.
    let current = if *receiver == asked { current } else { 0 };
    let (slot, holds_for) =
        slot_of(receiver.map(|receiver| receiver.class()), selector, imp, current);
    c_memory::set(version, holds_for);
    slot
}

#[unsafe(no_mangle)]
extern "C-unwind" fn objc_msg_lookup_sender(
    receiver: &mut Id,
    selector: Sel,
    _sender: Id,
) -> NonNull<Scratch> {
    for_message(objc_msg_lookup2(receiver, selector), selector)
}

#[inline(always)]
fn look_up_super(start: &Super, selector: Sel) -> Imp {
    match start.receiver {
        Some(receiver) => lookup::for_send(receiver, start.class, selector),
        None => arch::nil_method(selector),
    }
}

#[unsafe(no_mangle)]
extern "C-unwind" fn objc_slot_lookup_super(start: &Super, selector: Sel) -> NonNull<Scratch> {
    for_message(look_up_super(start, selector), selector)
}

#[unsafe(no_mangle)]
extern "C-unwind" fn objc_slot_lookup_super2(start: &Super, selector: Sel) -> Slot {
    slot_of(Some(start.class), selector, look_up_super(start, selector), 0).0
}
