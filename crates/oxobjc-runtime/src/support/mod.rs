//! Small tools that know nothing of Objective-C.

#[macro_use]
pub mod log;

pub mod allocator;
pub mod c_memory;
mod errno;
mod hook;
mod name_table;
mod small_map;

pub use errno::keeping_errno;
pub use hook::Hook;
pub use name_table::{Entry, Hashed, NameTable, NameWriter};
pub use oxobjc_abi::{Name, Text};
pub use small_map::SmallMap;

/// Keys are addresses and the program's own names, so a fixed seed will do.
pub type Hasher = foldhash::fast::FixedState;
pub type Map<K, V> = hashbrown::HashMap<K, V, Hasher>;
pub type Set<T> = hashbrown::HashSet<T, Hasher>;

pub const HASHER: Hasher = Hasher::with_seed(0);

/// Tells the optimizer that this path is rarely taken.
#[cold]
#[inline]
pub fn unlikely() {}

/// Runs a closure when dropped, which includes an exception passing through.
pub struct Finally<F: FnMut()>(pub F);

impl<F: FnMut()> Drop for Finally<F> {
    fn drop(&mut self) {
        (self.0)();
    }
}
