//! Lasting copies of the names and encodings that programs pass in.

use std::ffi::CStr;

use super::Runtime;
use crate::base::{HASHER, Name, Set, Text};

guarded_state!(strings, strings_mut: Set<Name> = Set::with_hasher(HASHER));

impl Runtime {
    /// A permanent copy of a caller's string. Equal strings share one.
    pub fn keep(&mut self, text: &CStr) -> Name {
        *self.strings_mut().get_or_insert_with(text, |text| Text::new(Box::leak(text.into())))
    }
}
