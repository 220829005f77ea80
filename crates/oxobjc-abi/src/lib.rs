//! What Objective-C compilers emit, and the rules for loading it. Nothing here has state.

pub mod apple;
pub mod attributes;
mod common;
pub mod encoding;
pub mod gcc;
pub mod gnustep;
pub mod lsda;
pub mod order;
pub mod schedule;
pub mod swift;
mod text;
pub mod trace;
mod trusted;

pub use common::{ClassHeader, Imp, ProtocolHeader, SelectorRecord, Trailing};
pub use text::{Name, Text};
pub use trusted::{Trusted, TrustedPtr};
