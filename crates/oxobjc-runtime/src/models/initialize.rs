//! Threads that meet in `+initialize`. Class number n counts its calls in variable n.

use std::ffi::CStr;
use std::rc::Rc;

use super::{
    class_named, dispose_classes, explore, increment, make_class, race, set_method, variable,
};
use crate::core::class::Class;
use crate::core::messaging::Sel;

const NAMES: [&CStr; 3] = [c"First", c"Second", c"Third"];

/// The `+initialize` of class `OWN`, which uses class `OTHER` before it has finished.
extern "C-unwind" fn initializer<const OWN: usize, const OTHER: usize>(_: Class, _: Sel) {
    class_named(NAMES[OTHER]).initialize();
    increment(OWN);
}

type Classes = Rc<[Class]>;
type Initializer = extern "C-unwind" fn(Class, Sel);

/// A thread that uses a class, and must then see all that its `+initialize` did.
fn user<const CLASS: usize>(classes: Classes) {
    classes[CLASS].initialize();
    assert_eq!(variable(CLASS).get(), 1);
}

fn run<const N: usize>(initializers: &[Initializer], are_related: bool, threads: [fn(Classes); N]) {
    variable(0);
    let mut classes = Vec::new();
    for (name, &initializer) in NAMES.iter().zip(initializers) {
        let class = make_class(name, classes.last().copied().filter(|_| are_related));
        set_method(class.isa(), c"initialize", initializer as *const ());
        classes.push(class);
    }
    race(classes.as_slice().into(), threads);
    assert!((0..classes.len()).all(|index| variable(index).get() == 1));
    dispose_classes(&classes);
}

#[test]
fn it_runs_once_and_others_wait() {
    let model = |()| run(&[initializer::<0, 0>], false, [user::<0>, user::<0>]);
    explore(2, || (), model);
}

#[test]
fn a_subclass_that_finishes_first_waits_for_its_superclass() {
    fn subclass_user(classes: Classes) {
        user::<1>(classes);
        assert_eq!(variable(0).get(), 1);
    }
    const INITIALIZERS: &[Initializer] = &[initializer::<0, 1>, initializer::<1, 1>];
    let model = |()| run(INITIALIZERS, true, [user::<0>, subclass_user]);
    explore(1, || (), model);
}

#[test]
fn a_cycle_of_two_is_broken() {
    const CYCLE: &[Initializer] = &[initializer::<0, 1>, initializer::<1, 0>];
    explore(2, || (), |()| run(CYCLE, false, [user::<0>, user::<1>]));
}

#[test]
fn a_cycle_of_three_is_broken() {
    /// Gives way, so that all three start without a preemption.
    extern "C-unwind" fn link<const OWN: usize, const NEXT: usize>(class: Class, selector: Sel) {
        loom::thread::yield_now();
        initializer::<OWN, NEXT>(class, selector);
    }
    const CYCLE: &[Initializer] = &[link::<0, 1>, link::<1, 2>, link::<2, 0>];
    let model = |()| run(CYCLE, false, [user::<0>, user::<1>, user::<2>]);
    explore(1, || (), model);
}
