//! Grand Central Dispatch, over the runtime's public interface.
//!
//! Imports go one way, down these layers:
//!
//! | Layer | Holds |
//! |---|---|
//! | `api` | the C exports, a file for each header |
//! | `features` | what is built on queues: semaphores, `apply`, sources and so on |
//! | `core` | objects, work, groups, queues and the pool, which may use one another |
//! | `base` | locks, waiting, clocks, threads and blocks |

#[macro_use]
mod base;
mod api;
mod core;
mod features;
#[cfg(test)]
mod models;
