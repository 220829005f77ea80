//! An object that changes its class while other threads use it.
#![allow(unsafe_code)]

use std::cell::Cell;
use std::ptr::without_provenance_mut as value;
use std::rc::Rc;

use super::counts::with_seats;
use super::{dispose_classes, explore, make_class, race, selector, set_method};
use crate::base::loom_shims::barrier::Kernel;
use crate::core::class::Class;
use crate::core::messaging::lookup;
use crate::core::object::{Obj, lifetime};

/// An object of the first class. The others are its subclasses, and class n answers n + 1.
#[derive(Clone)]
struct Shared {
    object: Obj,
    classes: [Class; 3],
    /// What the change to each class found there before it.
    replaced: Rc<[Cell<Option<Class>>; 3]>,
}

fn change_to<const CLASS: usize>(Shared { object, classes, replaced }: Shared) {
    // SAFETY: none of the classes has an ivar, and the isa is always one of them.
    replaced[CLASS].set(unsafe { Class::from_ptr(object.replace_isa(classes[CLASS].as_ptr())) });
}

fn send(object: Obj) -> usize {
    lookup::for_send(object, object.class(), selector(c"answer")).as_ptr().addr()
}

fn run(threads: [fn(Shared); 2], check: fn(&Shared)) {
    let root = make_class(c"Before", None);
    let classes = [root, make_class(c"After", Some(root)), make_class(c"Rival", Some(root))];
    for (index, class) in classes.into_iter().enumerate() {
        set_method(class, c"answer", value(index + 1));
        class.initialize();
    }
    // SAFETY: it is an ordinary class.
    let object = unsafe { lifetime::create(root, 0) }.expect("it has no constructors");
    let shared = Shared { object, classes, replaced: Rc::default() };
    race(shared.clone(), threads);
    check(&shared);
    // SAFETY: the threads have ended.
    unsafe { lifetime::dispose(object) };
    dispose_classes(&classes);
}

#[test]
fn a_send_sees_the_old_class_or_the_new_and_never_goes_back() {
    fn sender(Shared { object, .. }: Shared) {
        assert!(matches!([(); 2].map(|()| send(object)), [1, 1] | [1, 2] | [2, 2]));
    }
    let model = |_| run([change_to::<1>, sender], |shared| assert_eq!(send(shared.object), 2));
    explore(3, || selector(c"answer"), model);
}

#[test]
fn each_of_two_changes_is_told_what_it_replaced() {
    fn check(Shared { object, classes, replaced }: &Shared) {
        let (last, first) = if object.class() == classes[1] { (1, 2) } else { (2, 1) };
        assert!(object.class() == classes[last]);
        assert!(replaced[last].get() == Some(classes[first]));
        assert!(replaced[first].get() == Some(classes[0]));
    }
    explore(3, || selector(c"answer"), |_| run([change_to::<1>, change_to::<2>], check));
    explore(
        2,
        || (),
        |()| with_seats(Kernel::Working, || run([change_to::<1>, change_to::<2>], check)),
    );
}
