//! What the core asks of a Foundation that allocates, counts and pools its objects without the runtime.
//!
//! The table is empty unless such a Foundation is loaded. `features::foundation` fills it.
#![allow(unsafe_code)]

use super::Obj;
use crate::base::AtomicOption;
use crate::core::class::{Class, Runtime};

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

pub fn install(hooks: &'static Hooks) {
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
