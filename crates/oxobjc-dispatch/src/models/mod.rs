//! Runs the library's own code under loom, which tries every interleaving of a few threads and
//! every stale value that the memory model lets them read.
//!
//! Unit tests are built with loom's atomics and with [`futex`], and nothing else differs.

pub mod futex;
