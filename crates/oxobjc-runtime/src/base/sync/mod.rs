//! The runtime's locks, and the one order in which they are taken.

#[cfg(not(test))]
pub mod barrier;
pub mod biased_latch;
pub mod fork;
#[cfg(not(test))]
mod futex;
mod latch;
mod lock;
pub mod permit;

// Code whose races loom checks takes its atomics from here.
#[cfg(not(test))]
pub use std::sync::atomic;

#[cfg(test)]
pub use crate::base::loom_shims::{atomic, barrier, futex};
pub use latch::{Latch, Ticket, spin_until};
pub use lock::{Guard, Lock};

/// Every lock has one of these ranks, and a thread takes them from the top down. Debug builds check
/// that. No user code runs under any of them.
///
/// `+load` runs under a monitor, the same kind that `@synchronized` uses, which comes before all.
#[derive(Clone, Copy, Debug)]
pub enum Rank {
    /// Classes, categories, protocols, cache writes and the states of `+initialize`.
    Runtime,
    /// Adding a selector.
    Selectors,
    /// The side table. Two stripes are taken in the order of their addresses.
    Stripe,
    /// The list of threads.
    Threads,
    /// The object heap's slabs.
    Heap,
}

/// Gives the data inside a [`Lock`] its rank.
pub trait Ranked {
    const RANK: Rank;

    /// Forgets the threads that a fork did not copy.
    fn recover_in_child(&mut self, _: &fork::Child) {}
}
