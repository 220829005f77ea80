//! The lock of `@synchronized`.

use super::{explore, increment, race, variable};
use crate::core::object::monitor;

const ADDRESS: usize = 0x1000;

fn enter_once((): ()) {
    monitor::holding(ADDRESS, |_| increment(0));
}

fn enter_twice((): ()) {
    monitor::holding(ADDRESS, |_| {
        enter_once(());
        increment(0);
    });
}

#[test]
fn it_is_recursive_and_only_its_holder_leaves_it() {
    fn stranger((): ()) {
        assert!(!monitor::exit(ADDRESS));
        enter_once(());
    }
    let model = |()| {
        variable(0);
        race((), [enter_twice, stranger]);
        assert_eq!(variable(0).get(), 3);
    };
    explore(2, || (), model);
}

#[test]
fn it_excludes_while_a_neighbour_comes_and_goes() {
    /// It shares a stripe, and so a thin lock, with `ADDRESS`.
    const NEIGHBOUR: usize = ADDRESS + 1;
    fn enter_beside_neighbour((): ()) {
        monitor::enter(NEIGHBOUR, true);
        monitor::holding(ADDRESS, |_| {
            assert!(monitor::exit(NEIGHBOUR));
            enter_once(());
        });
    }
    let model = |()| {
        variable(0);
        race((), [enter_beside_neighbour, enter_once]);
        assert_eq!(variable(0).get(), 2);
    };
    explore(2, || (), model);
}

#[test]
fn every_waiter_gets_its_turn() {
    let model = |()| {
        variable(0);
        race((), [enter_once; 3]);
        assert_eq!(variable(0).get(), 3);
    };
    explore(1, || (), model);
}
