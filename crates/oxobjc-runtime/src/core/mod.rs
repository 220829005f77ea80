//! Classes, messages and objects, in one model for every ABI.
//!
//! These three use one another, since a class is an object and counting an object may take a message.

#[macro_use]
pub mod class;

pub mod messaging;
pub mod object;
