//! An Objective-C runtime with the design of objc4, for every ABI that clang and gcc emit.
//!
//! ```text
//! load -> records -> class -> dispatch        object
//! find    read an    realize, cache, look up,  allocate, count,
//! images  ABI        attach   forward          weak, associate
//! ```
//!
//! `api` has the C exports, `builtin` the runtime's own classes and `arch` the assembly.
//! `foundation` brings ARC and blocks to Debian's GNUstep Base. `docs/architecture.md` gives the reasons.

#[macro_use]
mod support;
#[macro_use]
mod builtin;

mod api;
mod arch;
mod blocks;
mod class;
mod dialect;
mod dispatch;
mod exceptions;
mod foundation;
mod load;
#[cfg(test)]
mod models;
mod object;
mod options;
mod records;
mod sync;
mod thread;
mod timeline;
