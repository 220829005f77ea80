//! The offsets of ivars that gcc compiled, for code that clang compiled with ARC.
//!
//! Such code reads an ivar's offset from a variable, and defines that weakly as 0 in case the class
//! does not. gcc's classes never do, so the code would quietly use the isa in place of the ivar.
#![allow(unsafe_code)]

use std::ffi::CString;
use std::sync::atomic::AtomicI32;
use std::sync::atomic::Ordering::Relaxed;

use oxobjc_abi::gcc::IVAR_OFFSET_PREFIX;

use crate::class::Runtime;
use crate::support::{Name, Text};

/// One image's variable for the offset of one ivar.
pub struct Offset {
    image: Name,
    class: CString,
    ivar: CString,
    variable: &'static AtomicI32,
}

impl Offset {
    /// The variable at `address`, if `symbol` names one.
    pub(super) fn new(image: Name, symbol: Name, address: *mut u8) -> Option<Self> {
        let mut names = symbol
            .to_bytes()
            .strip_prefix(IVAR_OFFSET_PREFIX.as_bytes())?
            .split(|&byte| byte == b'.');
        let mut next = || CString::new(names.next()?).ok();
        Some(Self {
            image,
            class: next()?,
            ivar: next()?,
            // SAFETY: clang gives this name to a writable `int`, and the caller keeps its image.
            variable: unsafe { AtomicI32::from_ptr(address.cast()) },
        })
    }

    /// Whether the class is there yet.
    fn try_to_supply(&self, runtime: &mut Runtime) -> bool {
        let class = runtime.class_named(Text::new(&self.class));
        let Some(class) = class.filter(|&class| runtime.try_realize(class).is_ok()) else {
            return false;
        };
        let Some(ivar) = class.find_ivar(runtime, Text::new(&self.ivar)) else {
            fatal!(
                "{} uses the ivar {} of {class}, but {} defines that class without it",
                self.image,
                self.ivar.to_string_lossy(),
                runtime.images.describe(class.as_ptr().addr()),
            );
        };
        self.variable.store(ivar.offset as i32, Relaxed);
        true
    }
}

impl Runtime {
    /// Fills in these offsets and any from before. Those whose class has not been loaded wait.
    pub fn supply_ivar_offsets(&mut self, mut offsets: Vec<Offset>) {
        offsets.append(&mut self.loader.ivar_offsets);
        offsets.retain(|offset| !offset.try_to_supply(self));
        self.loader.ivar_offsets = offsets;
    }
}
