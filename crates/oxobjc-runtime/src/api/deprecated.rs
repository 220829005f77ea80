//! `objc.h` and `runtime.h`: calls that objc4 still declares, for old programs.

use super::method::{class_getMethodImplementation, class_respondsToSelector};
use crate::class::{Class, runtime};
use crate::dispatch::{Imp, Sel, lookup};
use crate::object::Id;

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
    let mut runtime = runtime();
    let tops = class.map_or_else(|| runtime.root_classes(), |class| vec![class]);
    for top in tops.into_iter().filter(|top| top.if_realized().is_some()) {
        top.each_subclass(&mut runtime, |runtime, class| {
            lookup::forget_refusals(runtime, class);
            lookup::forget_refusals(runtime, class.metaclass());
        });
    }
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
