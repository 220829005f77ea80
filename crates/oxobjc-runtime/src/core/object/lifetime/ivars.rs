//! Runs the compiler's methods that construct and destroy an object's ivars.
#![allow(unsafe_code)]

use smallvec::SmallVec;

use crate::base::Finally;
use crate::core::class::{Class, ClassOwned, Flags, Method};
use crate::core::messaging::{Sel, lookup, messages};
use crate::core::object::{Id, Obj};

/// Each class's own method for a selector, from `class` up to the root.
#[inline]
fn overridden(class: Option<Class>, selector: Sel) -> impl Iterator<Item = ClassOwned<Method>> {
    let find = move |class: Option<Class>| lookup::method(class?, selector);
    std::iter::successors(find(class), move |method| find(method.owner().superclass()))
}

/// # Safety
/// The object is zeroed, and no constructor has run on it.
pub(super) unsafe fn construct(object: Obj) -> Id {
    let constructors: SmallVec<[_; 8]> =
        overridden(Some(object.class()), messages::CONSTRUCT.selector()).collect();
    for constructor in constructors.into_iter().rev() {
        // SAFETY: the object never came to life, and only the superclasses have constructed their
        // ivars.
        let on_failure =
            Finally(|| unsafe { destroy_ivars(object, constructor.owner().superclass()) });
        // SAFETY: the method is one of the object's class's, and runs once, after its
        // superclasses'.
        unsafe { messages::CONSTRUCT.call(constructor.imp(), object, ()) }?;
        std::mem::forget(on_failure);
    }
    Some(object)
}

/// # Safety
/// The object is being deallocated, so nothing relies on what it owns.
#[inline(never)]
unsafe fn destroy_ivars(object: Obj, from: Option<Class>) {
    for destructor in overridden(from, messages::DESTRUCT.selector()) {
        // SAFETY: the method is one of the object's class's, and runs once, as the object dies.
        unsafe { messages::DESTRUCT.call(destructor.imp(), object, ()) };
    }
}

/// # Safety
/// The object is being deallocated, so it is not small, and nothing relies on what it owns.
#[inline(always)]
pub(super) unsafe fn destroy_all_ivars(object: Obj) {
    // SAFETY: each method is one of the object's class's, and runs once, as the object dies.
    unsafe {
        let class = object.plain_class();
        let flags = class.with_shortcuts().flags();
        if flags.contains(Flags::DESTRUCTS_AGAIN) {
            destroy_ivars(object, Some(class));
        } else if flags.contains(Flags::DESTRUCTS)
            && let Some(destructor) = lookup::method(class, messages::DESTRUCT.selector())
        {
            messages::DESTRUCT.call(destructor.imp(), object, ());
        }
    }
}
