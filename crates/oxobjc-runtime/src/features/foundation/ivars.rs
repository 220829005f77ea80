//! The offsets of ivars that gcc compiled, for code that clang compiled with ARC.
//!
//! Such code reads an ivar's offset from a variable, and defines that weakly as 0 in case the class
//! does not. gcc's classes never do, so the code would quietly use the isa in place of the ivar.
//! An image shows its variables by exporting them, or in a table that the link adds.
#![allow(unsafe_code)]

use std::ffi::CString;
use std::ptr;
use std::sync::atomic::AtomicI32;
use std::sync::atomic::Ordering::Relaxed;

use oxobjc_abi::gcc::IVAR_OFFSET_PREFIX;

use crate::base::Text;
use crate::base::elf::{self, Image};
use crate::core::class::{Runtime, runtime};

/// Stands for an ivar that does not exist. It leads far from any object, where 0 would be the isa.
const NOWHERE: i32 = i32::MIN;

/// An entry of the table that `start/ivar-table.S` makes. Each distance counts from its own field.
#[repr(C)]
pub struct TableEntry {
    /// Zero ends the table.
    to_variable: i32,
    to_name: i32,
    is_used: u32,
}

/// One image's variable for the offset of one ivar.
pub struct Offset {
    image: CString,
    class: CString,
    ivar: CString,
    variable: &'static AtomicI32,
    /// The table of GNUstep's ivars has those of several versions, whichever the image uses.
    is_used: bool,
}

/// # Safety
/// `table` is such a table, and the caller is a constructor of its image.
pub unsafe fn supply_from_table(table: *const TableEntry) {
    let Some(image) = elf::image_at(table.addr()) else { return };
    let follow = |field: &i32| {
        let address = ptr::from_ref(field).addr().wrapping_add_signed(*field as isize);
        ptr::with_exposed_provenance_mut::<u8>(address)
    };
    // SAFETY: reading stops at the entry that ends the table.
    let entries = (0..).map(|index| unsafe { &*table.add(index) });
    let offsets = entries.take_while(|entry| entry.to_variable != 0).filter_map(|entry| {
        // SAFETY: the entry leads to a name.
        let name = unsafe { Text::from_ptr(follow(&entry.to_name).cast_const().cast()) }?;
        // SAFETY: the entry leads to the image's variable of that name, and the image is kept
        // below.
        unsafe {
            Offset::named(&image, name.to_bytes(), follow(&entry.to_variable), entry.is_used != 0)
        }
    });
    let offsets = offsets.collect();
    image.keep_loaded();
    runtime().supply_ivar_offsets(offsets);
}

guarded_state!(waiting_offsets, waiting_offsets_mut: Vec<Offset> = Vec::new());

impl Offset {
    /// The variable at `address`, if `symbol` names one.
    ///
    /// # Safety
    /// The address is what the image has for that name, and the image is kept loaded.
    pub(super) unsafe fn new(image: &Image, symbol: Text<'_>, address: *mut u8) -> Option<Self> {
        let name = symbol.to_bytes().strip_prefix(IVAR_OFFSET_PREFIX.as_bytes())?;
        // SAFETY: the address is that of this symbol.
        unsafe { Self::named(image, name, address, true) }
    }

    /// `name` is `Class.ivar`.
    ///
    /// # Safety
    /// The address is what the image has for that name, and the image is kept loaded.
    unsafe fn named(image: &Image, name: &[u8], address: *mut u8, is_used: bool) -> Option<Self> {
        let mut names = name.split(|&byte| byte == b'.');
        let mut next = || CString::new(names.next()?).ok();
        Some(Self {
            image: image.path.clone(),
            class: next()?,
            ivar: next()?,
            // SAFETY: clang gives this name to a writable `int`, and the caller keeps its image.
            variable: unsafe { AtomicI32::from_ptr(address.cast()) },
            is_used,
        })
    }

    /// Whether the class is there yet.
    fn try_to_supply(&self, runtime: &mut Runtime) -> bool {
        let class = runtime.class_named(Text::new(&self.class));
        let Some(class) = class.filter(|&class| runtime.try_realize(class).is_ok()) else {
            return false;
        };
        let ivar = class.search_upwards(|class| class.own_ivar(runtime, Text::new(&self.ivar)));
        if ivar.is_none() && self.is_used {
            fatal!(
                "{} uses the ivar {} of {class}, but {} defines that class without it",
                self.image.to_string_lossy(),
                self.ivar.to_string_lossy(),
                runtime.images().describe(class.as_ptr().addr()),
            );
        }
        self.variable.store(ivar.map_or(NOWHERE, |ivar| ivar.offset as i32), Relaxed);
        true
    }
}

impl Runtime {
    /// Fills in these offsets and any from before. Those whose class has not been loaded wait.
    pub fn supply_ivar_offsets(&mut self, mut offsets: Vec<Offset>) {
        offsets.append(self.waiting_offsets_mut());
        offsets.retain(|offset| !offset.try_to_supply(self));
        *self.waiting_offsets_mut() = offsets;
    }
}
