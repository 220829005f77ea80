//! An Objective-C runtime with the design of objc4, for every ABI that clang and gcc emit.
//!
//! Each folder is a layer, and imports only from those below it. A test holds it to that.
//!
//! ```text
//! api        the C exports; start-up, fork and the end of a thread
//! load       each ABI's way in, and the queue of +load calls
//! features   blocks, exceptions, the built-in classes, support for a Foundation
//! core       class, messaging and object, which may use one another
//! records    one reader for each ABI
//! base       locks, tables, logging, options, ELF, the processor
//! ```
//!
//! `docs/architecture.md` gives the reasons.

// From the bottom up, which is also the order in which macros become visible.
#[macro_use]
mod base;

mod records;

#[macro_use]
mod core;

mod features;

mod load;

mod api;

#[cfg(test)]
mod models;
