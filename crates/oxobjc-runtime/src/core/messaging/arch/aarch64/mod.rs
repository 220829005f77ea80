//! AArch64, under its standard calling convention.
//!
//! # Memory ordering
//!
//! This processor may perform a load before an earlier one, even across a branch on the earlier
//! one's value. It does keep a load after one that its *address* was computed from, and everything
//! after an `ldar`. The writers are Rust, and publish with release stores. A cache hit pairs with
//! them like this:
//!
//! | The send loads | and must then see | because |
//! |---|---|---|
//! | isa, a small object's class or a superclass | that class's cache word | the address depends on it |
//! | the cache word | the buckets that were filled before it | the address depends on it |
//! | a bucket's key | the value that was stored before it | the address is made to depend on it |
//! | the value | what the method relies on: the work of `+initialize`, ivar offsets, the old implementation that a swizzler saved | it is an `ldar` |
//!
//! Two shortcuts would be wrong. `ldp` may read a bucket's halves in either order, and so pair a new
//! key with a null value. A plain load of the value would let the method's own loads overtake it.
//!
//! The selector's first word needs no order, as it is only compared. A stale one, like a stale cache
//! word or key, causes a miss, and a miss looks again under the lock.
//!
//! A block's entry loads the block and then its code, which is one more dependent address. The
//! entries themselves are written and flushed before their page is first executable, so no core can
//! have fetched an older instruction from there.
//!
//! The Rust side assumes nothing of x86-64's stronger order. The cache's probe and a class's state
//! load with `Acquire`. The counting bits of that state are read relaxed, but only choose a path,
//! and the release that ends an object acquires its header. The lock's one unordered pair, the
//! unlocking store and the look for sleepers, is unordered on x86-64 too, and its timer covers both.

mod save;
mod sends;
mod stubs;

pub use save::apply_forwarder;
pub use sends::{forwarder, nil_method};
pub use stubs::{STUB_ENTRY, STUB_SIZE, stubs};

use super::Returns;
use crate::core::messaging::Sel;

/// Every processor has the same registers to save, so there is nothing to ask.
pub fn detect_features() {}

impl Returns {
    /// The address of a result in memory is in `x8`, so no type moves the arguments.
    pub fn of(_: Sel) -> Self {
        Self::InRegisters
    }
}
