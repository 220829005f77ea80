//! A latch that one thread closes with plain instructions, against others that want it.

use std::rc::Rc;

use super::counts::with_seats;
use super::{explore, increment, race, variable};
use crate::base::loom_shims::barrier::Kernel;
use crate::base::loom_shims::futex::NAPS_ARE_SHORT;
use crate::base::sync::biased_latch::{BiasedLatch, REVOKE};
use crate::core::object::owner;

fn enter<const TIMES: usize>(latch: Rc<BiasedLatch>) {
    for _ in 0..TIMES {
        assert!(latch.try_close() || latch.await_and_close_unless(|| false));
        increment(0);
        latch.open();
    }
}

/// The first thread has been the only user `EARLIER` times. Two make the latch its own.
fn contend<const EARLIER: usize, const N: usize>(
    kernel: Kernel,
    threads: [fn(Rc<BiasedLatch>); N],
) {
    REVOKE.replace(Some(owner::revoke_unless_own));
    NAPS_ARE_SHORT.set(true);
    with_seats(kernel, || {
        let mut latch = BiasedLatch::new();
        latch.may_be_biased = true;
        let latch = Rc::new(latch);
        variable(0);
        enter::<EARLIER>(Rc::clone(&latch));
        race(latch, threads);
        assert_eq!(variable(0).get(), EARLIER + 3);
    });
}

#[test]
fn a_stranger_excludes_the_thread_that_it_is_biased_to() {
    explore(2, || (), |()| contend::<2, 2>(Kernel::Working, [enter::<2>, enter::<1>]));
}

#[test]
fn so_it_does_when_the_kernel_refuses_the_barrier() {
    explore(2, || (), |()| contend::<2, 2>(Kernel::Refusing, [enter::<2>, enter::<1>]));
}

#[test]
fn a_waiter_is_not_left_behind_as_the_latch_becomes_biased() {
    explore(2, || (), |()| contend::<1, 2>(Kernel::Working, [enter::<2>, enter::<1>]));
}

#[test]
fn each_of_two_strangers_gets_its_turn() {
    explore(1, || (), |()| contend::<2, 3>(Kernel::Working, [enter::<1>; 3]));
}
