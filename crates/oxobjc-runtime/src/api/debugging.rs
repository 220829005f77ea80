//! `objc-internal.h`: what debuggers and memory tools ask.
#![allow(unsafe_code)]

use std::ffi::{CStr, c_char, c_void};

use crate::base::c_memory::{self, Out};
use crate::core::class::{self, Class, Runtime, runtime};
use crate::core::messaging::messages::{DESCRIPTION, UTF8_STRING};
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

#[unsafe(no_mangle)]
extern "C-unwind" fn oxobjc_copyDescription(object: Id) -> *mut c_char {
    let Some(object) = object else { return c_memory::string(b"nil") };
    let pool = pool::push();
    let string = DESCRIPTION.send_if_defined(object, ()).flatten();
    let copy = match string.and_then(|string| UTF8_STRING.send_if_defined(string, ())) {
        Some(text) if !text.is_null() => {
            // SAFETY: a string's text is terminated, and lasts until the pool is popped.
            c_memory::string(unsafe { CStr::from_ptr(text) }.to_bytes())
        }
        _ => c_memory::string(format!("<{}: {object:p}>", object.class().visible()).as_bytes()),
    };
    // SAFETY: the token is from the push above, and what the pool holds is no longer used.
    unsafe { pool::pop(pool) };
    copy
}

/// What gdb's `po` calls. No one frees the result.
#[unsafe(no_mangle)]
extern "C-unwind" fn _NSPrintForDebugger(object: Id) -> *mut c_char {
    oxobjc_copyDescription(object)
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
