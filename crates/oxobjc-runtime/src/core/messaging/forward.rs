//! Messages that the receiver has no method for.
//!
//! A class compiled for a GNU runtime is offered to that runtime's hooks. Otherwise the message goes
//! to the receiver's forwarding target, to the program's handler, or to `doesNotRecognizeSelector:`.
#![allow(unsafe_code)]

use super::slot::Scratch;
use super::{Imp, Sel, lookup, messages};
use crate::base::AtomicOption;
use crate::core::class::Class;
use crate::core::messaging::arch::{self, Returns};
use crate::core::object::{Id, Obj};

/// Makes an implementation for one call. Its result is never cached.
#[unsafe(export_name = "__objc_msg_forward2")]
static HOOK: AtomicOption<extern "C-unwind" fn(Id, Sel) -> Option<Imp>> = AtomicOption::empty();

/// The older form, without the receiver.
#[unsafe(export_name = "__objc_msg_forward")]
static OLD_HOOK: AtomicOption<extern "C-unwind" fn(Sel) -> Option<Imp>> = AtomicOption::empty();

/// libobjc2's form, which gives a slot.
#[unsafe(export_name = "__objc_msg_forward3")]
static SLOT_HOOK: AtomicOption<extern "C-unwind" fn(Id, Sel) -> Option<&'static Scratch>> =
    AtomicOption::empty();

/// Names another receiver, or the same one after adding the method to it.
#[unsafe(export_name = "objc_proxy_lookup")]
static PROXY_HOOK: AtomicOption<extern "C-unwind" fn(Obj, Sel) -> Id> = AtomicOption::empty();

/// From `objc_setForwardHandler`, in the order of [`Returns`].
static HANDLERS: [AtomicOption<Imp>; 2] = [AtomicOption::empty(), AtomicOption::empty()];

/// # Safety
/// The handler can stand in for any method whose result comes back in that way.
pub unsafe fn set_handler(returns: Returns, handler: Option<Imp>) {
    HANDLERS[returns as usize].replace(handler);
}

/// An implementation that forwards the message. A caller that does not know how the result comes
/// back leaves that to the selector's types. Runs user code.
#[cold]
pub fn imp_for(receiver: Id, class: Class, selector: Sel, returns: Option<Returns>) -> Imp {
    let from_hook = || {
        HOOK.get()
            .and_then(|hook| hook(receiver, selector))
            .or_else(|| SLOT_HOOK.get()?(receiver, selector)?.imp())
            .or_else(|| OLD_HOOK.get()?(selector))
    };
    let from_hook = class.dialect().uses_forwarding_hooks().then(from_hook).flatten();
    from_hook.unwrap_or_else(|| arch::forwarder(returns.unwrap_or_else(|| Returns::of(selector))))
}

/// Where a message goes once a forwarder has been called. It may change the receiver.
pub fn redirect(receiver: &mut Obj, selector: Sel, returns: Returns) -> Imp {
    let target = messages::FORWARDING_TARGET.send_if_defined(*receiver, (selector,)).flatten();
    if let Some(target) = target.filter(|target| target != receiver) {
        *receiver = target;
        return for_movable_send(receiver, selector, Some(returns));
    }
    let class = receiver.class();
    if class.dialect().sends_forward()
        && lookup::method(class, messages::FORWARD.selector()).is_some()
    {
        return arch::apply_forwarder(selector, returns);
    }
    HANDLERS[returns as usize].get().unwrap_or_else(|| {
        messages::DOES_NOT_RECOGNIZE.send_if_defined(*receiver, (selector,));
        unrecognized(*receiver, selector)
    })
}

/// Sends `-forward::` with a call's saved arguments, and returns its saved result or null. Runs
/// user code.
///
/// # Safety
/// `arguments` are the saved ones of a message with this receiver and selector.
pub unsafe extern "C-unwind" fn to_method(
    receiver: Obj,
    selector: Sel,
    arguments: *mut (),
) -> *mut () {
    // SAFETY: the arguments are the saved frame that `forward::` takes.
    unsafe { messages::FORWARD.send_unchecked(receiver, (selector, arguments)) }
}

/// The lookup after a cache miss in `objc_msgSend` and its kin.
#[inline]
pub fn for_any_send(receiver: Id, class: Class, selector: Sel, returns: Returns) -> Imp {
    lookup::miss(receiver, class, selector)
        .unwrap_or_else(|| imp_for(receiver, class, selector, Some(returns)))
}

/// The same for a caller that lets a proxy change the receiver. Runs user code.
#[inline]
pub fn for_movable_send(receiver: &mut Obj, selector: Sel, returns: Option<Returns>) -> Imp {
    lookup::miss(Some(*receiver), receiver.class(), selector)
        .unwrap_or_else(|| follow_proxies(receiver, selector, returns))
}

#[cold]
fn follow_proxies(receiver: &mut Obj, selector: Sel, returns: Option<Returns>) -> Imp {
    while receiver.class().dialect().uses_forwarding_hooks()
        && let Some(target) = PROXY_HOOK.get().and_then(|hook| hook(*receiver, selector))
    {
        let asked = std::mem::replace(receiver, target);
        if let Some(imp) = lookup::miss(Some(target), target.class(), selector) {
            return imp;
        }
        if target == asked {
            break;
        }
    }
    imp_for(Some(*receiver), receiver.class(), selector, returns)
}

pub fn unrecognized(receiver: Obj, selector: Sel) -> ! {
    fatal!("{}: unrecognized selector sent to {receiver:p}", receiver.class().describe(selector))
}
