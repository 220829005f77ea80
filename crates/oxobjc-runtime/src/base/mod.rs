//! Tools that know nothing of Objective-C's classes or objects.

#[macro_use]
pub mod control;
#[macro_use]
pub mod cpu;
#[macro_use]
pub mod log;
#[macro_use]
pub mod options;

pub mod allocator;
mod atomic_option;
pub mod c_memory;
pub mod elf;
pub mod errno;
#[cfg(test)]
pub mod loom_shims;
pub mod sync;
mod tables;
pub mod thread;
pub mod thread_local;
pub mod timeline;

pub use atomic_option::AtomicOption;
pub use control::{Finally, unlikely};
pub use oxobjc_abi::{Name, Text};
pub use tables::{Entry, HASHER, Hashed, Hasher, Map, NameTable, NameWriter, Set, SmallMap};
