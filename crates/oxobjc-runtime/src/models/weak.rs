//! Weak loads and stores against the last release.
#![allow(unsafe_code)]

use std::ffi::CStr;
use std::rc::Rc;

use super::{class_named, explore, increment, make_class, race, set_method, variable};
use crate::base::c_memory;
use crate::core::class::Class;
use crate::core::messaging::Sel;
use crate::core::object::{Location, Obj, lifetime, weak};

pub const DEALLOCATIONS: usize = 0;

extern "C-unwind" fn dealloc(object: Obj, _: Sel) {
    if crate::base::loom_shims::atomic::is_shadowed() {
        increment(DEALLOCATIONS);
    }
    // SAFETY: that was the last reference.
    unsafe { lifetime::dispose(object) };
}

extern "C-unwind" fn retain(object: Obj, _: Sel) -> Obj {
    object.root_retain()
}

pub fn nil_variable() -> Location {
    // SAFETY: zero is nil.
    unsafe { std::mem::zeroed() }
}

/// One object's life beforehand fills the caches, so that every interleaving starts alike.
pub fn prepare(name: &CStr, counts_for_itself: bool) -> Class {
    let class = make_class(name, Some(class_named(c"NSObject")));
    set_method(class, c"dealloc", dealloc as *const ());
    if counts_for_itself {
        set_method(class, c"retain", retain as *const ());
    }
    let (object, variable) = (own(class), nil_variable());
    // SAFETY: each release matches a reference, and the last one clears the variable.
    unsafe {
        weak::init(&variable, Some(object));
        weak::load_retained(&variable).inspect(|object| object.release());
        object.release();
    }
    class
}

pub fn own(class: Class) -> Obj {
    // SAFETY: it is an ordinary class.
    unsafe { lifetime::create(class, 0) }.expect("it has no constructors")
}

fn foreign(class: Class) -> Obj {
    // SAFETY: the memory is new, and large enough.
    let object = unsafe { lifetime::construct_in(class, c_memory::zeroed(class.instance_size())) };
    object.expect("it has no constructors")
}

type Shared = (Obj, Rc<Location>);

fn release((object, _): Shared) {
    // SAFETY: the model gives this thread a reference.
    unsafe { object.release() };
}

fn load((_, weak): Shared) {
    // SAFETY: it is a weak variable.
    if let Some(object) = unsafe { weak::load_retained(&weak) } {
        assert_eq!(variable(DEALLOCATIONS).get(), 0);
        // SAFETY: the load took that reference.
        unsafe { object.release() };
    }
}

fn store_and_release((object, weak): Shared) {
    // SAFETY: the variable outlives the object, and the model gives this thread a reference.
    unsafe {
        weak::store(&weak, Some(object));
        object.release();
    }
}

/// The threads give up every reference between them.
fn run<const N: usize>(shared: Shared, threads: [fn(Shared); N]) {
    variable(DEALLOCATIONS);
    race(shared.clone(), threads);
    assert!(variable(DEALLOCATIONS).get() == 1 && shared.1.get().is_none());
}

fn load_against_release(object: Obj) {
    let weak = Rc::new(nil_variable());
    // SAFETY: the variable outlives the object.
    unsafe { weak::init(&weak, Some(object)) };
    run((object, weak), [release, load]);
}

#[test]
fn a_load_gets_a_living_object_or_nil() {
    explore(3, || prepare(c"Own", false), |class| load_against_release(own(class)));
}

#[test]
fn so_does_one_that_has_to_send_a_message() {
    explore(3, || prepare(c"Custom", true), |class| load_against_release(own(class)));
}

#[test]
fn so_does_one_of_a_foreign_object() {
    explore(3, || prepare(c"Foreign", false), |class| load_against_release(foreign(class)));
}

#[test]
fn two_stores_into_nil_are_both_cleared() {
    let model = |class| {
        let object = own(class).root_retain();
        run((object, Rc::new(nil_variable())), [store_and_release; 2]);
    };
    explore(3, || prepare(c"Stored", false), model);
}
