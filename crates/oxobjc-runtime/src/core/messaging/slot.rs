//! Slots: lookups whose results libobjc2 lets a caller keep.
//!
//! A lasting slot is the `Method` itself, whose first word is its implementation. It answers for
//! its class and selector until [`VERSION`] moves on. Any other slot is the thread's scratch one.
#![allow(unsafe_code)]

use std::cell::Cell;
use std::ffi::c_int;
use std::mem::offset_of;
use std::ptr::NonNull;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};

use super::{Imp, Sel};
use crate::base::Name;
use crate::base::thread_local::{Area, Local};
use crate::core::class::{Class, Runtime};

/// Never 0, which marks a slot that must not be kept.
#[unsafe(export_name = "objc_method_cache_version")]
static VERSION: AtomicU64 = AtomicU64::new(1);

/// Read this before the lookup that it is to vouch for.
pub fn version() -> u64 {
    VERSION.load(Acquire)
}

/// Call this after any change to what a selector means in a class.
#[inline]
pub fn invalidate_all(_: &mut Runtime) {
    VERSION.store(VERSION.load(Relaxed) + 1, Release);
}

/// `struct objc_slot`, which gnustep-1.x code reads on every message to super.
#[repr(C)]
pub struct Scratch {
    owner: Cell<Option<Class>>,
    cached_for: Option<Class>,
    types: Cell<Option<Name>>,
    version: c_int,
    imp: Cell<Option<Imp>>,
    selector: Cell<Option<Sel>>,
}

// SAFETY: zeroes are a slot that holds nothing.
const SCRATCH: Local<Scratch> = unsafe { Local::new(Area::Slot) };

impl Scratch {
    /// Fills in the thread's slot, which a caller may read until its next lookup.
    #[inline(always)]
    pub fn holding(
        imp: Imp,
        selector: Sel,
        types: Option<Name>,
        owner: Option<Class>,
    ) -> NonNull<Self> {
        SCRATCH.with(move |slot| {
            slot.owner.set(owner);
            slot.types.set(types);
            slot.imp.set(Some(imp));
            slot.selector.set(Some(selector));
            slot.into()
        })
    }

    pub fn imp(&self) -> Option<Imp> {
        self.imp.get()
    }

    /// The same slot in the newer form.
    pub fn as_slot2(slot: NonNull<Self>) -> *const () {
        slot.as_ptr().wrapping_byte_add(offset_of!(Self, imp)).cast()
    }
}
