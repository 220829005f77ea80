//! Calls whose types are known only at run time, which the overlay's `NSInvocation` is built on.
//!
//! A call is held as its registers and its stack arguments. A `Plan` says which bytes of which
//! value lie where, and the same plan serves the side that calls and the side that is called.

mod call;
#[cfg_attr(target_arch = "aarch64", path = "aarch64.rs")]
#[cfg_attr(target_arch = "x86_64", path = "x86_64.rs")]
mod processor;

pub use call::{Call, Handler, Values, make, set_handler};
