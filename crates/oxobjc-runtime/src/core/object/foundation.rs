//! Which Foundation the process has, and what the core asks of one that is self-contained.
//!
//! The table of hooks is empty unless such a Foundation is loaded. `features::foundation` fills it.
#![allow(unsafe_code)]

use std::sync::atomic::AtomicU8;
use std::sync::atomic::Ordering::Relaxed;

use super::Obj;
use crate::base::{AtomicOption, Text};
use crate::core::class::{self, Class, Runtime};
use crate::core::messaging::{Sel, lookup};
use crate::records::Foundation;

static DECLARED: AtomicU8 = AtomicU8::new(Foundation::Absent as u8);

/// Says whether this is the first.
pub fn declare(foundation: Foundation) -> bool {
    DECLARED.compare_exchange(Foundation::Absent as u8, foundation as u8, Relaxed, Relaxed).is_ok()
}

/// The Foundation, as far as it has been noticed.
pub fn declared() -> Foundation {
    use Foundation::*;
    [Absent, ForApple, ForGcc, ForLibobjc2][usize::from(DECLARED.load(Relaxed))]
}

/// The same, after looking for a Base built for libobjc2, which is known only by its pools being
/// built on the runtime's.
pub(super) fn current() -> Foundation {
    let is_built_on_ours = |pool: Class| {
        let marker = Sel::for_name(Text::new(c"_ARCCompatibleAutoreleasePool"));
        pool.if_realized().is_some() && lookup::method(pool, marker).is_some()
    };
    if declared() == Foundation::Absent
        && class::registered(Text::new(c"NSAutoreleasePool")).is_some_and(is_built_on_ours)
    {
        declare(Foundation::ForLibobjc2);
    }
    declared()
}

pub struct Hooks {
    /// Whether the class is one of the Foundation's own.
    pub defines: fn(&Runtime, Class) -> bool,
    /// Comes before an object that the runtime did not allocate gets an entry in the side table.
    pub watch_freeing: fn(),
    /// Comes before a weak reference is made to an object that counts its own references.
    pub watch_last_releases: fn(),
    pub is_known_to_be_dying: fn(Obj) -> bool,
    /// Takes over a reference, as [`super::pool::add`] does. Runs user code.
    pub add_to_pool: unsafe fn(Obj),
}

static HOOKS: AtomicOption<&Hooks> = AtomicOption::empty();

/// # Safety
/// Each hook does what its field describes.
pub unsafe fn install(hooks: &'static Hooks) {
    HOOKS.replace(Some(hooks));
}

#[inline(always)]
pub fn hooks() -> Option<&'static Hooks> {
    HOOKS.get()
}

#[inline(always)]
pub fn watch_freeing() {
    if let Some(hooks) = hooks() {
        (hooks.watch_freeing)();
    }
}
