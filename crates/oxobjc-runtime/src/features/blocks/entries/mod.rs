//! The code of methods that call a block, for each processor. [`super::trampolines`] lays it out.

#[cfg_attr(target_arch = "aarch64", path = "aarch64.rs")]
#[cfg_attr(target_arch = "x86_64", path = "x86_64.rs")]
mod processor;

pub use processor::{BLOCK_ENTRIES_SIZE, block_entries, flush_code};
