//! The memory that the runtime's own objects live in.
//!
//! Each object lies in a *slot*, at a multiple of 16 and after a header word that the heap never
//! reads. An address alone says whether it is the start of one, and only then is there a header.
//!
//! ```text
//! objects         allocating, zeroing and freeing
//! thread_cache    each thread's stacks of free slots, which need no lock
//! slabs           runs of a few pages, each divided into slots of one size_class
//! page_map        for each page, where objects start in it
//! pages           the free pages, which serve every size, and when to give them up
//! address_space   the kernel's mappings
//! ```

mod address_space;
mod first_fit;
mod objects;
pub mod page_map;
mod pages;
#[cfg(test)]
mod pages_tests;
mod size_class;
mod slabs;
mod slot_stack;
mod thread_cache;

use std::ptr::NonNull;

pub use objects::*;
pub use slabs::SLABS;
pub use thread_cache::give_back_all;

const HEADER: usize = size_of::<usize>();
const ALIGNMENT: usize = 16;
/// Up to this, an object is as aligned as its slot's size is.
const LARGEST_ALIGNMENT: usize = 512;
/// The heap's unit of bookkeeping. The kernel's pages may be larger.
const PAGE: usize = 4096;

/// A slot that is not in use, by the address that its object will have. It has one owner.
#[repr(transparent)]
struct Slot(NonNull<u8>);
