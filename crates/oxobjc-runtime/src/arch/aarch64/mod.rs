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

mod block_entries;
mod handshake;
mod save;
mod sends;

use std::arch::asm;

pub use block_entries::{BLOCK_ENTRIES_SIZE, block_entries, flush_code};
pub use handshake::{discards_result, is_next_call};
pub use save::apply_forwarder;
pub use sends::{forwarder, nil_method};

use super::Returns;
use crate::dispatch::Sel;
use crate::thread::{Areas, Thread};

/// This thread's state.
#[inline(always)]
pub fn thread_state() -> *const Thread {
    let address;
    // SAFETY: it reads the thread pointer and a constant offset.
    unsafe {
        asm!(
            "adrp {offset}, :gottprel:oxobjc_thread",
            "ldr {offset}, [{offset}, :gottprel_lo12:oxobjc_thread]",
            "mrs {address}, tpidr_el0",
            "add {address}, {address}, {offset}",
            address = out(reg) address,
            offset = out(reg) _,
            options(pure, nomem, nostack, preserves_flags),
        );
    }
    address
}

/// The first word of this thread's state.
#[inline(always)]
#[cfg_attr(test, expect(dead_code))]
pub fn thread_areas() -> *mut Areas {
    // SAFETY: the state is this thread's own, and starts with that pointer.
    unsafe { *thread_state().cast() }
}

/// The address of a symbol that may be defined nowhere, in which case it is null.
macro_rules! weak_symbol {
    ($name:literal) => {{
        let address: *mut ();
        // SAFETY: it reads one entry of the global offset table.
        unsafe {
            std::arch::asm!(
                concat!(".weak ", $name),
                concat!("adrp {0}, :got:", $name),
                concat!("ldr {0}, [{0}, :got_lo12:", $name, "]"),
                out(reg) address,
                options(pure, nomem, nostack, preserves_flags),
            );
        }
        address
    }};
}
pub(crate) use weak_symbol;

/// Jumps to the one operand, with the return address as the argument in this position.
macro_rules! jump_with_return_address {
    (second) => {
        "mov x1, x30\nb {}"
    };
    (sixth) => {
        "mov x5, x30\nb {}"
    };
}
pub(crate) use jump_with_return_address;

/// Every processor has the same registers to save, so there is nothing to ask.
pub fn detect_features() {}

impl Returns {
    /// The address of a result in memory is in `x8`, so no type moves the arguments.
    pub fn of(_: Sel) -> Self {
        Self::InRegisters
    }
}
