//! `objc-internal.h`: what debuggers and memory tools ask.
#![allow(unsafe_code)]

use std::ffi::c_void;

use crate::base::c_memory::{self, Out};
use crate::core::class::{self, Class, Runtime, runtime};
use crate::core::object::{Id, freed, heap, pool};

#[unsafe(no_mangle)]
extern "C-unwind" fn gdb_class_getClass(class: Option<Class>) -> Option<Class> {
    class::named(class?.name())
}

#[unsafe(no_mangle)]
extern "C-unwind" fn gdb_object_getClass(object: Id) -> Option<Class> {
    gdb_class_getClass(object?.class_if_any().map(Class::visible))
}

#[unsafe(no_mangle)]
extern "C" fn _objc_getFreedObjectClass() -> Class {
    freed::class()
}

#[unsafe(no_mangle)]
extern "C" fn oxobjc_getHeapSize(address: *const c_void) -> usize {
    heap::room_at(address.addr()).unwrap_or(0)
}

/// Visits the realized classes from `top` down, or all of them.
pub(super) fn each_realized(
    runtime: &mut Runtime,
    top: Option<Class>,
    mut visit: impl FnMut(&mut Runtime, Class),
) {
    let tops = top.map_or_else(|| runtime.root_classes(), |class| vec![class]);
    for top in tops.into_iter().filter(|top| top.if_realized().is_some()) {
        top.each_subclass(runtime, &mut visit);
    }
}

#[unsafe(no_mangle)]
extern "C-unwind" fn objc_copyRealizedClassList(count: Out<'_, u32>) -> *mut Class {
    let mut classes = Vec::new();
    each_realized(&mut runtime(), None, |runtime, class| {
        // Not a hidden class, nor one that is still being built.
        if runtime.class_named(class.name()) == Some(class) {
            classes.push(class);
        }
    });
    c_memory::list(&classes, count)
}

#[unsafe(no_mangle)]
extern "C-unwind" fn _objc_autoreleasePoolPrint() {
    let entries = pool::contents();
    warn!(
        "{} releases wait in this thread's pools, oldest first",
        entries.iter().flatten().count()
    );
    for entry in entries {
        match entry {
            None => warn!("pool"),
            Some(object) => warn!("  {object:p} {}", object.class().visible()),
        }
    }
}
