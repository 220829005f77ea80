//! The C exports, grouped as the headers group them, which is where they are documented.
//!
//! They only check for null and convert. Their parameter types stand for the caller's side of the
//! contract: a `Class` is a class, a `Text` is a terminated string. Those that are
//! written in assembly lie with the core.

mod accessor;
mod arc;
mod block;
mod calls;
mod class;
mod common_messages;
mod constructors;
mod debugging;
mod deprecated;
mod encoding;
mod exception;
mod gnustep;
mod image;
mod internal;
mod memory;
mod message;
mod method;
mod method_types;
mod object;
mod process;
mod property;
mod property_attributes;
mod protocol;
mod reshape;
mod root;
mod selector;
mod swift;
mod sync;
mod threads;
