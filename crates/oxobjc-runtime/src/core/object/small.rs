//! Small objects, whose low three bits select their class, as in GNUstep.
#![allow(unsafe_code)]

use super::Obj;
use crate::base::AtomicOption;
use crate::core::class::{Class, Runtime};

pub const TAG_MASK: usize = 7;

#[repr(transparent)]
pub struct ClassesByTag([AtomicOption<Class>; TAG_MASK + 1]);

/// Public only so that the send path can read it.
pub static CLASSES: ClassesByTag = ClassesByTag([const { AtomicOption::empty() }; TAG_MASK + 1]);

/// Gives a tag its class, and says whether it was free.
///
/// # Safety
/// The class expects its instances to be held in the pointer, with this tag.
pub unsafe fn register(_: &mut Runtime, class: Class, tag: usize) -> bool {
    let entry = CLASSES.0.get(tag).filter(|entry| tag != 0 && entry.get().is_none());
    entry.map(|entry| entry.replace(Some(class))).is_some()
}

#[inline]
pub fn registered_class(object: Obj) -> Option<Class> {
    CLASSES.0[object.address() & TAG_MASK].get()
}

#[inline]
pub fn class_of(object: Obj) -> Class {
    registered_class(object).unwrap_or_else(|| no_class(object))
}

#[cold]
fn no_class(object: Obj) -> ! {
    fatal!("{object:p} is not an object: it is misaligned, and no class is registered for its tag")
}
