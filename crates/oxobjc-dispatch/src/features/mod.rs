//! What is built on queues.

pub mod apply;
pub mod once;
pub mod semaphore;
pub mod tracked_block;
