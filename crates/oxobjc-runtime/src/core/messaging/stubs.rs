//! Stubs, which stand in the caches for methods whose implementation keeps changing.
//!
//! A cache holds implementations, so changing one visits every subclass. A stub is a jump through a
//! word of its own. Once the caches hold that instead, a change is one store, and each send of that
//! one method pays for a second jump.
//!
//! Only the sends in assembly ever run a stub. A lookup gives what the stub leads to, since its caller
//! may compare that, or keep it to call after the next change.
#![allow(unsafe_code)]

use std::num::NonZeroU16;
use std::ptr;
use std::sync::atomic::Ordering::{Acquire, Release};

use super::{Imp, arch};
use crate::base::sync::atomic::AtomicPtr;
use crate::base::unlikely;
use crate::core::class::{Class, Runtime};

/// Methods beyond these many are changed in every cache, as any other is.
pub const COUNT: usize = 512;

/// Where each stub jumps to.
pub static TARGETS: [AtomicPtr<()>; COUNT] = [const { AtomicPtr::new(ptr::null_mut()) }; COUNT];

guarded_state! {
    /// The class whose method has each stub.
    stub_owners, stub_owners_mut: Vec<Option<Class>> = Vec::new()
}

/// A stub's position, counted from 1.
#[derive(Clone, Copy)]
pub struct Stub(NonZeroU16);

impl Stub {
    /// A free stub, which leads to `imp` and is free again once `owner` is disposed of.
    pub fn claim(runtime: &mut Runtime, owner: Class, imp: Imp) -> Option<Self> {
        let owners = runtime.stub_owners_mut();
        if owners.len() < COUNT && !owners.contains(&None) {
            owners.push(None);
        }
        let position = owners.iter().position(Option::is_none)?;
        owners[position] = Some(owner.realized().class);
        let stub = Self(NonZeroU16::new(position as u16 + 1)?);
        // SAFETY: no cache holds the stub yet.
        unsafe { stub.lead_to(runtime, imp) };
        Some(stub)
    }

    fn position(self) -> usize {
        usize::from(self.0.get() - 1) % COUNT
    }

    /// # Safety
    /// The code suits every send that a cache answers with this stub.
    #[inline]
    pub unsafe fn lead_to(self, _: &mut Runtime, imp: Imp) {
        TARGETS[self.position()].store(imp.as_ptr(), Release);
    }

    pub fn code(self) -> *mut () {
        (arch::stubs as *mut ())
            .wrapping_byte_add(self.position() * arch::STUB_SIZE + arch::STUB_ENTRY)
    }
}

/// Frees the stubs of a class and its metaclass, whose caches will not be read again.
pub fn release_those_of(runtime: &mut Runtime, class: Class) {
    for owner in runtime.stub_owners_mut() {
        owner.take_if(|owner| *owner == class);
    }
}

/// The implementation that a cached value stands for.
///
/// # Safety
/// The value is an implementation, or the code of a stub that has been claimed.
#[inline(always)]
pub unsafe fn follow(cached: *mut ()) -> Imp {
    let offset = cached.addr().wrapping_sub((arch::stubs as *mut ()).addr());
    let imp = if offset < COUNT * arch::STUB_SIZE {
        unlikely();
        TARGETS[offset / arch::STUB_SIZE].load(Acquire)
    } else {
        cached
    };
    // SAFETY: a claimed stub leads to an implementation.
    unsafe { Imp::new(imp) }
}
