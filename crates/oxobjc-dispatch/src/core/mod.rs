//! Objects, work, groups, queues and the pool. These may use one another.

pub mod anchor;
pub mod group;
pub mod object;
pub mod pool;
pub mod queue;
pub mod share;
pub mod wait;
pub mod work;
