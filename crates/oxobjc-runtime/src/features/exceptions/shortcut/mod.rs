//! Going straight from a throw to its handler, without the system's unwinder.
//!
//! That unwinder finds and interprets each frame's unwind information twice in every throw. Here it is
//! read once for each return address, and kept.
//!
//! The walk changes nothing and runs no user code until it has found the handler. So at anything out
//! of the ordinary it gives up, and the system's unwinder starts from the beginning:
//! - a frame of another language, or of an image that might be unloaded;
//! - a frame that has a cleanup to run, or a clause for a C++ type;
//! - a program's own matcher or alt handlers, a sanitizer or a shadow stack;
//! - the end of the stack.

mod rules;
mod walk;
mod x86_64;

pub(super) use walk::raise;
