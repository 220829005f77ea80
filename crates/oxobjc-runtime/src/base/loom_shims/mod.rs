//! What takes the place of atomics and futexes in unit tests, so that loom sees the runtime use them.

pub mod atomic;
pub mod futex;
