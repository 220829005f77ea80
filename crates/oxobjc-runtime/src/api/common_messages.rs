//! `objc-internal.h`: calls that stand for a common message.
#![allow(unsafe_code)]

use std::ffi::CStr;

use crate::base::Text;
use crate::base::cpu::align_function;
use crate::core::class::Class;
use crate::core::messaging::messages::{self, Arguments, Bool};
use crate::core::messaging::{Sel, lookup};
use crate::core::object::{Id, Obj, lifetime};

/// Sends a message that the runtime itself has no use for. No compiler emits these calls on Linux.
///
/// # Safety
/// The method takes these arguments and returns an `R`.
unsafe fn send<R>(receiver: Obj, name: &'static CStr, arguments: impl Arguments) -> R {
    let selector = Sel::register(Text::new(name));
    let imp = lookup::for_send(receiver, receiver.class(), selector);
    // SAFETY: the lookup was for this selector, whose signature the caller has spelled.
    unsafe { arguments.call(imp, receiver, selector) }
}

/// Sends a question whose one argument is a pointer.
fn ask(receiver: Id, name: &'static CStr, argument: *const ()) -> bool {
    // SAFETY: the `NSObject` protocol fixes the signatures of the questions below.
    receiver.is_some_and(|receiver| unsafe { send::<Bool>(receiver, name, (argument,)) }.is_true())
}

#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn objc_alloc(class: Id) -> Id {
    align_function();
    // SAFETY: the caller answers for this being a class that programs may allocate.
    unsafe { lifetime::alloc(class?) }
}

#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn objc_allocWithZone(class: Id) -> Id {
    // SAFETY: the caller answers for this being a class that programs may allocate.
    unsafe { lifetime::alloc_with_zone(class?) }
}

#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn objc_alloc_init(class: Id) -> Id {
    align_function();
    // SAFETY: the caller answers for this being a class that programs may allocate.
    unsafe { lifetime::alloc_init(class?) }
}

#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn objc_opt_new(class: Id) -> Id {
    // SAFETY: the caller answers for this being a class that programs may allocate.
    unsafe { messages::NEW.send_unchecked(class?, ()) }
}

#[unsafe(no_mangle)]
extern "C-unwind" fn objc_opt_self(object: Id) -> Id {
    // SAFETY: the `NSObject` protocol fixes the signature.
    unsafe { send(object?, c"self", ()) }
}

#[unsafe(no_mangle)]
extern "C-unwind" fn objc_opt_class(object: Id) -> Option<Class> {
    messages::CLASS.send(object?, ())
}

#[unsafe(no_mangle)]
extern "C-unwind" fn objc_opt_isKindOfClass(object: Id, class: *const ()) -> bool {
    ask(object, c"isKindOfClass:", class)
}

#[unsafe(no_mangle)]
extern "C-unwind" fn objc_opt_respondsToSelector(object: Id, selector: *const ()) -> bool {
    ask(object, c"respondsToSelector:", selector)
}

#[unsafe(no_mangle)]
extern "C-unwind" fn objc_isUniquelyReferenced(object: Id) -> bool {
    // SAFETY: the `NSObject` protocol fixes the signature.
    let count = |object| unsafe { send::<usize>(object, c"retainCount", ()) };
    object.filter(|object| !object.is_small()).map(count) == Some(1)
}
