//! From a receiver and a selector to the code that runs.

pub mod aliases;
pub mod arch;
pub mod cache;
pub mod forward;
pub mod lookup;
pub mod messages;
pub mod selector;
pub mod slot;
pub mod stubs;
pub mod typed;

pub use oxobjc_abi::Imp;
pub use selector::{Named, Sel, load_method};
pub use typed::PublicSelector;
