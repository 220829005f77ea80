//! `objc.h` and `runtime.h`: calls that objc4 still declares, for old programs.
#![allow(unsafe_code)]

use super::debugging::each_realized;
use super::method::{class_getMethodImplementation, class_respondsToSelector};
use super::object::object_copy;
use crate::core::class::{Class, runtime};
use crate::core::messaging::messages::Zone;
use crate::core::messaging::{Imp, Sel, lookup};
use crate::core::object::{Id, lifetime};

#[unsafe(no_mangle)]
extern "C-unwind" fn class_lookupMethod(
    class: Option<Class>,
    selector: Option<Sel>,
) -> Option<Imp> {
    class_getMethodImplementation(class, selector)
}

#[unsafe(no_mangle)]
extern "C-unwind" fn class_respondsToMethod(class: Option<Class>, selector: Option<Sel>) -> bool {
    class_respondsToSelector(class, selector)
}

#[unsafe(no_mangle)]
extern "C-unwind" fn _objc_flush_caches(class: Option<Class>) {
    each_realized(&mut runtime(), class, |runtime, class| {
        lookup::forget_refusals(runtime, class);
        lookup::forget_refusals(runtime, class.metaclass());
    });
}

#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn class_createInstanceFromZone(
    class: Option<Class>,
    extra_bytes: usize,
    _: Zone,
) -> Id {
    // SAFETY: the caller answers for this being a class that programs may allocate.
    unsafe { lifetime::create(class?, extra_bytes) }
}

#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn object_copyFromZone(object: Id, extra_bytes: usize, _: Zone) -> Id {
    // SAFETY: the caller says that the original has the extra bytes too.
    unsafe { object_copy(object, extra_bytes) }
}

/// The forerunners of ARC's bridged casts. What they mean lies in their declarations.
macro_rules! casts {
    ($($name:ident),*) => {$(
        #[unsafe(no_mangle)]
        extern "C" fn $name(object: Id) -> Id {
            object
        }
    )*};
}

casts!(objc_retainedObject, objc_unretainedObject, objc_unretainedPointer);
