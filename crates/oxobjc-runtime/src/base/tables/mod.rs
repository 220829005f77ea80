//! Hash tables.

mod name_table;
mod small_map;

pub use name_table::{Entry, Hashed, NameTable, NameWriter};
pub use small_map::SmallMap;

/// Keys are addresses and the program's own names, so a fixed seed will do.
pub type Hasher = foldhash::fast::FixedState;
pub type Map<K, V> = hashbrown::HashMap<K, V, Hasher>;
pub type Set<T> = hashbrown::HashSet<T, Hasher>;

pub const HASHER: Hasher = Hasher::with_seed(0);
