//! The fourth word of a class, as far as reading its record depends on that.
//!
//! Before realization it is a small number that names the ABI. Afterwards it is the address of the
//! core's data for the class, which starts with the address of the metaclass. The low bits are the core's.
#![allow(unsafe_code)]

use std::ptr;
use std::sync::atomic::Ordering::{Acquire, Relaxed};

use oxobjc_abi::ClassHeader;

use super::Abi;

pub const ABI_SHIFT: u32 = 4;
pub const STATE_BITS: usize = (1 << ABI_SHIFT) - 1;
/// A state this large is an address.
pub const FIRST_ADDRESS: usize = 4096;

pub const fn unrealized_state(abi: Abi) -> *mut () {
    ptr::without_provenance_mut((abi as usize) << ABI_SHIFT)
}

/// The record of the metaclass that a class was compiled with. Its isa may since have been changed.
///
/// # Safety
/// `class` starts a compiled class's record, and its metaclass's has the form `T`.
pub(super) unsafe fn metaclass_record<T>(class: &ClassHeader) -> &'static T {
    let state = class.state.load(Acquire);
    // SAFETY: the core keeps to the layout above, and an image with a class in it is never unloaded.
    unsafe {
        match state.addr() {
            ..FIRST_ADDRESS => class.isa.load(Relaxed).cast::<T>().as_ref().unwrap_or_else(|| {
                fatal!("{class:p} is asked for class methods, but has no metaclass")
            }),
            _ => *state.map_addr(|address| address & !STATE_BITS).cast(),
        }
    }
}
