//! What is built on queues.

pub mod apply;
pub mod data;
pub mod events;
pub mod io;
pub mod once;
pub mod semaphore;
pub mod source;
pub mod tracked_block;
