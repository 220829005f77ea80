//! What a block's helpers ask of the runtime for each thing that it captures.
#![allow(unsafe_code)]

use std::ffi::c_int;

use super::Block;
use super::byref::Byref;
use crate::core::object::Obj;

/// Says which a [`Capture`] is: the specification's `BLOCK_FIELD_*` flags.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(transparent)]
pub struct Kind(c_int);

// Any other kind is not owned. That is a weak capture, or what a `__block` variable points at when
// there is no ARC.
impl Kind {
    const OBJECT: Self = Self(3);
    const BLOCK: Self = Self(7);
    const BYREF: Self = Self(8);
    const WEAK_BYREF: Self = Self(8 | 16);
}

#[derive(Clone, Copy)]
#[repr(C)]
pub union Capture {
    object: Option<Obj>,
    block: Option<Block>,
    byref: Option<Byref>,
}

impl Capture {
    /// Stores what a heap block should hold in place of this. Runs user code.
    ///
    /// # Safety
    /// It is null or of that kind.
    #[doc(alias = "_Block_object_assign")]
    #[inline(always)]
    pub unsafe fn retain_into(self, field: &mut Self, kind: Kind) {
        *field = self;
        // SAFETY: `kind` says what the pointer is, and each arm treats it as that.
        unsafe {
            match kind {
                Kind::OBJECT => _ = self.object.and_then(Obj::retain),
                _ => field.retain_other(kind),
            }
        }
    }

    /// Runs user code.
    ///
    /// # Safety
    /// It is null or of that kind, and the caller owns it if that kind is owned.
    #[doc(alias = "_Block_object_dispose")]
    #[inline(always)]
    pub unsafe fn release(self, kind: Kind) {
        // SAFETY: `kind` says what the pointer is, and only the owned kinds are released.
        unsafe {
            match kind {
                Kind::OBJECT => _ = self.object.map(|object| object.release()),
                _ => self.release_other(kind),
            }
        }
    }

    // These have C's calling convention so that the exported functions can jump to them, and need no
    // frame of their own for the common case of an object.

    #[inline(never)]
    unsafe extern "C-unwind" fn retain_other(&mut self, kind: Kind) {
        // SAFETY: as in `retain_into`.
        unsafe {
            match kind {
                Kind::BLOCK => self.block = self.block.map(Block::copy),
                Kind::BYREF | Kind::WEAK_BYREF => self.byref = self.byref.map(Byref::retain),
                _ => {}
            }
        }
    }

    #[inline(never)]
    unsafe extern "C-unwind" fn release_other(self, kind: Kind) {
        // SAFETY: as in `release`.
        unsafe {
            match kind {
                Kind::BLOCK => _ = self.block.map(|block| block.release()),
                Kind::BYREF | Kind::WEAK_BYREF => _ = self.byref.map(|byref| byref.release()),
                _ => {}
            }
        }
    }
}
