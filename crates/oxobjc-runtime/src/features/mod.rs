//! The parts of the language that are built on the core, and that it does not know of.

pub mod blocks;
pub mod builtin;
pub mod exceptions;
pub mod foundation;
