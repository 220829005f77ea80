//! Readers of a method cache, against its writer.
#![allow(unsafe_code)]

use std::ptr::without_provenance_mut as value;
use std::rc::Rc;
use std::sync::atomic::Ordering::{Acquire, Release};

use loom::sync::atomic::AtomicBool;

use super::{dispose_classes, explore, make_class, race, selector, set_method};
use crate::core::class::Class;
use crate::core::messaging::cache::{Cache, Tables, key_for_address};
use crate::core::messaging::lookup;

/// These all start their search at the same bucket.
fn key(number: usize) -> usize {
    key_for_address(number * 64)
}

struct Shared {
    cache: Cache,
    /// Only the writer uses it.
    tables: std::cell::RefCell<Tables>,
    has_changed: AtomicBool,
}

impl Shared {
    fn set(&self, number: usize, to: usize) {
        let tables = &mut self.tables.borrow_mut();
        // SAFETY: these are its only tables, and the readers take values for numbers.
        unsafe { self.cache.set(tables, key(number), value(to)) };
    }

    fn get(&self, number: usize) -> Option<usize> {
        self.cache.get(key(number)).map(<*mut ()>::addr)
    }
}

/// With `filled` keys present, the writer adds one more and then changes the first.
fn add_and_change(filled: usize) {
    let shared = Rc::new(Shared {
        cache: Cache::new(),
        tables: Tables::new().into(),
        has_changed: AtomicBool::new(false),
    });
    (0..filled).for_each(|number| shared.set(number, 10));
    let writer = |shared: Rc<Shared>| {
        shared.set(99, 30);
        shared.set(0, 20);
        shared.has_changed.store(true, Release);
    };
    let reader = |shared: Rc<Shared>| {
        let has_changed = shared.has_changed.load(Acquire);
        match (shared.get(99), shared.get(0)) {
            (Some(30), Some(20)) => {}
            (Some(30) | None, Some(10 | 20)) if !has_changed => {}
            wrong => panic!("the reader saw {wrong:?}"),
        }
    };
    race(shared, [writer, reader]);
}

#[test]
fn a_key_is_published_with_its_value() {
    explore(4, || 1, add_and_change);
}

#[test]
fn growth_loses_nothing() {
    // The first table takes six.
    explore(4, || 6, add_and_change);
}

/// A send that misses races with a swizzle in the superclass, or with an override in its own class.
fn miss_against(change: fn([Class; 2])) {
    let upper = make_class(c"Upper", None);
    let classes = [upper, make_class(c"Lower", Some(upper))];
    set_method(upper, c"answer", value(1));
    classes[1].initialize();
    fn send(class: Class) -> usize {
        lookup::for_class(class, selector(c"answer")).as_ptr().addr()
    }
    let sender = |[_, lower]: [Class; 2]| {
        assert!(matches!([(); 2].map(|()| send(lower)), [1, 1] | [1, 2] | [2, 2]))
    };
    race(classes, [change, sender]);
    assert_eq!(send(classes[1]), 2);
    dispose_classes(&classes);
}

#[test]
fn a_swizzle_is_not_lost_to_a_miss() {
    fn swizzle([upper, _]: [Class; 2]) {
        set_method(upper, c"answer", value(2));
    }
    explore(4, || selector(c"answer"), |_| miss_against(swizzle));
}

#[test]
fn an_override_is_not_lost_to_a_miss() {
    fn add_override([_, lower]: [Class; 2]) {
        set_method(lower, c"answer", value(2));
    }
    explore(4, || selector(c"answer"), |_| miss_against(add_override));
}
