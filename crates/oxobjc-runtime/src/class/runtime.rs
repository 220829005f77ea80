//! The runtime lock, and all that lives inside it.
#![allow(unsafe_code)]

use std::cell::UnsafeCell;
use std::ffi::CStr;

use super::{Class, category, images, initialize, names, protocol, remap};
use crate::blocks::trampolines::Trampolines;
use crate::dispatch::{aliases, lookup, typed};
use crate::support::{HASHER, Map, Name, Set, Text};
use crate::sync::fork::Child;
use crate::sync::{Guard, Lock, Rank, Ranked};

/// There is one, so a `&mut Runtime` is proof of holding the lock.
pub struct Runtime {
    pub images: images::Images,
    pub(super) names: names::Names,
    /// What the hook has called the classes whose records have no name.
    pub(super) lazy_names: Map<Class, Name>,
    pub(super) remapped: remap::Remapped,
    /// The classes that share another's metaclass. None is ever disposed of.
    pub(super) duplicates: Vec<Class>,
    /// Swift's class stubs, until a listing of all classes has made theirs.
    pub stubs: Vec<Class>,
    pub(super) waiting_categories: category::Waiting,
    pub(super) protocols: protocol::Protocols,
    pub(super) initializing: initialize::InProgress,
    pub ever_cached: lookup::EverCached,
    pub aliases: aliases::Aliases,
    pub typed_selectors: typed::Table,
    pub loader: crate::load::Pending,
    pub trampolines: Trampolines,
    strings: Set<Name>,
}

pub static RUNTIME: Lock<Runtime> = Lock::new(Runtime {
    images: images::Images::new(),
    names: names::Names::new(),
    lazy_names: Map::with_hasher(HASHER),
    remapped: remap::Remapped::new(),
    duplicates: Vec::new(),
    stubs: Vec::new(),
    waiting_categories: category::Waiting::new(),
    protocols: protocol::Protocols::new(),
    initializing: initialize::InProgress::new(),
    ever_cached: lookup::EverCached::new(),
    aliases: aliases::Aliases::new(),
    typed_selectors: typed::Table::new(),
    loader: crate::load::Pending::new(),
    trampolines: Trampolines::new(),
    strings: Set::with_hasher(HASHER),
});

// SAFETY: its pointers lead to records and tables that no thread owns.
unsafe impl Send for Runtime {}

impl Ranked for Runtime {
    const RANK: Rank = Rank::Runtime;

    fn recover_in_child(&mut self, child: &Child) {
        self.initializing.forget_other_threads(child);
    }
}

#[inline]
pub fn runtime() -> Guard<'static, Runtime> {
    RUNTIME.lock()
}

impl Runtime {
    /// A permanent copy of a caller's string. Equal strings share one.
    pub fn keep(&mut self, text: &CStr) -> Name {
        *self.strings.get_or_insert_with(text, |text| Text::new(Box::leak(text.into())))
    }
}

/// Data that lies outside [`Runtime`] but belongs to its lock.
#[derive(Default)]
pub struct Guarded<T>(UnsafeCell<T>);

// SAFETY: every access borrows the one `Runtime`, in the same way as it borrows the data.
unsafe impl<T> Sync for Guarded<T> {}

impl<T> Guarded<T> {
    pub fn get<'a>(&'a self, _: &'a Runtime) -> &'a T {
        // SAFETY: see the `Sync` impl.
        unsafe { &*self.0.get() }
    }

    pub fn get_mut<'a>(&'a self, _: &'a mut Runtime) -> &'a mut T {
        // SAFETY: see the `Sync` impl.
        unsafe { &mut *self.0.get() }
    }
}
