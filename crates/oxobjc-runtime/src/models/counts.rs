//! An owner's plain counts against other threads that take its objects over.
#![allow(unsafe_code)]

use std::ffi::CStr;
use std::rc::Rc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use super::weak::{DEALLOCATIONS, nil_variable, own, prepare};
use super::{explore, race, variable};
use crate::base::Finally;
use crate::base::loom_shims::barrier::{KERNEL, Kernel};
use crate::core::class::Class;
use crate::core::object::owner::{self, Stamp};
use crate::core::object::{Location, Obj, heap, lifetime, weak};

/// Runs `model` on a thread that has a seat.
pub(super) fn with_seats(kernel: Kernel, model: impl FnOnce()) {
    KERNEL.set(kernel);
    owner::restart();
    assert!(Stamp::for_first_object() != Stamp::SHARED);
    // The other models count atomically.
    let _afterwards = Finally(owner::stop);
    model();
    owner::leave();
}

/// Runs `model` on a thread that owns what it makes.
fn with_owners(kernel: Kernel, class: Class, model: impl FnOnce()) {
    class.realized().sharing.clear();
    variable(DEALLOCATIONS);
    with_seats(kernel, model);
}

fn release(object: Obj) {
    assert_eq!(variable(DEALLOCATIONS).get(), 0, "it died with a reference left");
    // SAFETY: each model releases as often as it has retained.
    unsafe { object.release() };
}

fn retain_and_release_twice(object: Obj) {
    object.retain();
    release(object);
    release(object);
}

/// The owner and another thread have a reference each, and both count.
fn share(kernel: Kernel, class: Class) {
    with_owners(kernel, class, || {
        race(own(class).root_retain(), [retain_and_release_twice; 2]);
        assert_eq!(variable(DEALLOCATIONS).get(), 1, "it leaked");
    });
}

fn class(name: &CStr) -> Class {
    prepare(name, false)
}

#[test]
fn no_count_is_lost_in_a_revocation() {
    explore(3, || class(c"Revoked"), |class| share(Kernel::Working, class));
}

#[test]
fn nor_when_the_kernel_refuses_the_barrier() {
    explore(2, || class(c"Refused"), |class| share(Kernel::Refusing, class));
}

/// The owner and two others retain on the strength of one reference. Counts the interleavings in
/// which that does not come to four.
fn lost_counts(prepare: fn() -> (Kernel, Class)) -> usize {
    static LOST: AtomicUsize = AtomicUsize::new(0);
    explore(2, prepare, |(kernel, class)| {
        with_owners(kernel, class, || {
            let object = own(class);
            race(object, [|object| _ = object.retain(); 3]);
            LOST.fetch_add(usize::from(object.root_retain_count() != 4), Relaxed);
            // SAFETY: the model has finished with it.
            unsafe { lifetime::free(object) };
        })
    });
    LOST.swap(0, Relaxed)
}

#[test]
fn borrowers_lose_no_count_unless_a_fault_is_planted_in_the_barrier() {
    assert_eq!(lost_counts(|| (Kernel::Working, class(c"Borrowed"))), 0);
    assert_ne!(lost_counts(|| (Kernel::Lying, class(c"Planted"))), 0);
}

/// One revocation frees both objects, so the second may change owners while the first counts it.
#[test]
fn an_object_moves_to_a_new_owner() {
    let model = |class| {
        with_owners(Kernel::Working, class, || {
            let objects = [own(class), own(class)];
            let owner = |[_, second]: [Obj; 2]| _ = second.root_retain().root_retain();
            let taker = |[first, second]: [Obj; 2]| {
                Stamp::for_first_object();
                first.retain();
                second.root_retain().root_retain();
                owner::leave();
            };
            race(objects, [owner, taker]);
            assert_eq!(objects.map(Obj::root_retain_count), [2, 5]);
            // SAFETY: the model has finished with them.
            objects.into_iter().for_each(|it| unsafe { lifetime::free(it) });
        })
    };
    explore(3, || class(c"Moved"), model);
}

#[test]
fn a_seat_is_taken_again_while_its_objects_live() {
    let model = |class| {
        with_owners(Kernel::Working, class, || {
            let object = own(class).root_retain();
            owner::leave();
            let newcomer = |object| {
                Stamp::for_first_object();
                retain_and_release_twice(object);
                heap::give_back_all();
                owner::leave();
            };
            race(object, [newcomer; 2]);
            assert_eq!(variable(DEALLOCATIONS).get(), 1);
        })
    };
    explore(2, || class(c"Orphaned"), model);
}

#[test]
fn a_weak_load_on_either_thread_gets_a_living_object_or_nil() {
    type Shared = (Obj, Rc<Location>);
    const RELEASE: fn(Shared) = |(object, _)| release(object);
    // SAFETY: it is a weak variable.
    const LOAD: fn(Shared) = |(_, weak)| _ = unsafe { weak::load_retained(&weak) }.map(release);
    fn run(class: Class, threads: [fn(Shared); 2]) {
        with_owners(Kernel::Working, class, || {
            let shared = (own(class), Rc::new(nil_variable()));
            // SAFETY: the variable outlives the object.
            unsafe { weak::init(&shared.1, Some(shared.0)) };
            race(shared, threads);
            assert_eq!(variable(DEALLOCATIONS).get(), 1);
        })
    }
    explore(3, || class(c"LoadedByOwner"), |class| run(class, [LOAD, RELEASE]));
    explore(3, || class(c"LoadedByOther"), |class| run(class, [RELEASE, LOAD]));
}
