//! The read-write layer of a class, and its extension.
#![allow(unsafe_code)]

use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicI32, AtomicU32};

use smallvec::SmallVec;

use super::listings::Listings;
use super::method_index::Index;
use super::protocol::Protocol;
use super::shared::Published;
use super::{Class, ClassOwned, Guarded, Method, Runtime, swift_names, tree};
use crate::base::sync::atomic::AtomicU16;
use crate::base::{Name, SmallMap};
use crate::core::messaging::{Sel, cache};
use crate::core::object::sharing;
use crate::records::{Abi, Category, Dialect, Members};

bitflags::bitflags! {
    #[derive(Clone, Copy, PartialEq, Eq)]
    pub struct Flags: u16 {
        const LOAD_SCHEDULED = 1 << 0;
        /// Its own `+initialize` has returned or thrown.
        const INITIALIZE_RAN = 1 << 1;
        /// So has every superclass's, and its caches may be filled.
        const INITIALIZED = 1 << 2;
        const FORBIDS_ASSOCIATIONS = 1 << 3;
        /// Allocated by `objc_allocateClassPair` and not yet registered.
        const UNDER_CONSTRUCTION = 1 << 4;
        /// One of the methods that the shortcuts depend on is the class's own.
        const DEFINES_WATCHED = 1 << 5;
        /// One of those has had its implementation changed.
        const SWIZZLED = 1 << 6;

        /// The four flags below have been worked out.
        const SHORTCUTS_KNOWN = 1 << 7;
        /// Its retain and release are the runtime's.
        const PLAIN_COUNTS = 1 << 8;
        /// Its `+alloc` is the runtime's.
        const PLAIN_ALLOC = 1 << 9;
        /// It or a superclass has ivars to construct.
        const CONSTRUCTS = 1 << 10;
        /// It or a superclass has ivars to destroy.
        const DESTRUCTS = 1 << 11;
        /// The class and its metaclass lie in memory that the program gave.
        const IN_CALLERS_MEMORY = 1 << 12;
        /// Retaining and releasing an instance do nothing.
        const UNCOUNTED = 1 << 13;
        /// More than one class in its ancestry has ivars to destroy.
        const DESTRUCTS_AGAIN = 1 << 14;
        /// Its name needs no demangling, nor asking for.
        const HAS_PLAIN_NAME = 1 << 15;
    }
}

/// What realization adds to a class and its metaclass. The fields outside `state` need no lock.
#[doc(alias = "class_rw_t")]
#[repr(C, align(16))]
pub struct Realized {
    /// First, where the readers of records look for it.
    pub(super) metaclass: Class,
    flags: AtomicU16,
    pub(super) abi: Abi,
    pub dialect: Dialect,
    pub(super) instance_size: AtomicU32,
    pub version: AtomicI32,
    pub sharing: sharing::Account,
    /// The one of the pair that is not the metaclass.
    pub class: Class,
    /// That of a class made at run time is freed with this, so only [`Class::name`] may hand it out.
    pub(super) name: Name,
    pub(super) listings: Published<Listings>,
    pub(super) state: Guarded<State>,
}

#[derive(Default)]
pub(super) struct State {
    pub links: tree::Links,
    /// Those that were known at realization, in the order of attachment.
    pub categories: Box<[Category]>,
    pub member_tables: [MemberTables; 2],
}

#[derive(Default)]
pub(super) struct MemberTables {
    /// Of the record's methods and those of `State::categories`, once a search has needed them.
    pub index: Option<Index>,
    /// A filter: no own method's selector has any of these bits. None is set until they are read.
    pub lacks: u64,
    cache: cache::Tables,
    pub extension: Option<Box<Extension>>,
}

/// What was added to one side of a class after it was realized, oldest first.
#[doc(alias = "class_rw_ext_t")]
#[derive(Default)]
pub(super) struct Extension {
    pub categories: Vec<Category>,
    pub method_lists: SmallVec<[Box<[Method]>; 1]>,
    /// For each selector in those lists, the method that wins.
    pub methods: SmallMap<Sel, ClassOwned<Method>>,
    pub protocols: Vec<Protocol>,
}

impl Realized {
    pub(super) fn new(class: Class, name: Name, abi: Abi, dialect: Dialect, size: u32) -> Self {
        let flags =
            if swift_names::is_plain(name) { Flags::HAS_PLAIN_NAME } else { Flags::empty() };
        Self {
            flags: AtomicU16::new(flags.bits()),
            abi,
            dialect,
            instance_size: AtomicU32::new(size),
            version: AtomicI32::new(0),
            sharing: sharing::Account::default(),
            class,
            metaclass: class.isa(),
            name,
            listings: Published::default(),
            state: Guarded::default(),
        }
    }

    pub(super) fn into_owned(self) -> ClassOwned<Self> {
        // SAFETY: only `dispose_pair` frees the box.
        unsafe { ClassOwned::new(Box::into_raw(Box::new(self))) }
    }

    /// That of the class, and not of the metaclass.
    #[inline(always)]
    pub fn instance_size(&self) -> usize {
        self.instance_size.load(Relaxed) as usize
    }

    #[inline(always)]
    pub fn flags(&self) -> Flags {
        Flags::from_bits_retain(self.flags.load(Acquire))
    }

    #[inline(always)]
    pub fn has(&self, flags: Flags) -> bool {
        self.flags().contains(flags)
    }

    /// Turns off `off`, then turns on `on`, as one change.
    pub(super) fn change_flags(&self, _: &mut Runtime, off: Flags, on: Flags) {
        self.flags.store(((self.flags() - off) | on).bits(), Release);
    }

    pub(super) fn mark(&self, runtime: &mut Runtime, flags: Flags) {
        self.change_flags(runtime, Flags::empty(), flags);
    }
}

/// These are for realized classes.
impl Class {
    #[inline(always)]
    pub(super) fn state(self, runtime: &Runtime) -> &State {
        self.realized().under(runtime).state.get(runtime)
    }

    pub(super) fn state_mut(self, runtime: &mut Runtime) -> &mut State {
        // SAFETY: the data is freed only under the lock, which the result keeps borrowed.
        unsafe { &*self.realized().as_ptr() }.state.get_mut(runtime)
    }

    #[inline(always)]
    pub(super) fn member_tables(self, runtime: &Runtime) -> &MemberTables {
        &self.state(runtime).member_tables[self.member_kind() as usize]
    }

    pub(super) fn member_tables_mut(self, runtime: &mut Runtime) -> &mut MemberTables {
        &mut self.state_mut(runtime).member_tables[self.member_kind() as usize]
    }

    pub(super) fn extension(self, runtime: &Runtime) -> Option<&Extension> {
        self.member_tables(runtime).extension.as_deref()
    }

    pub(super) fn extend(self, runtime: &mut Runtime) -> &mut Extension {
        self.member_tables_mut(runtime).extension.get_or_insert_with(|| {
            trace!(PrintClasses, "CLASS: extending {} ({} side)", self, self.member_kind().sign());
            Box::default()
        })
    }

    /// Notes that the class's `+load` has been queued, and says whether that is new.
    pub fn mark_load_scheduled(self, runtime: &mut Runtime) -> bool {
        let is_new = !self.realized().has(Flags::LOAD_SCHEDULED);
        if is_new {
            self.realized().mark(runtime, Flags::LOAD_SCHEDULED);
        }
        is_new
    }

    pub fn has_extension(self, runtime: &Runtime) -> bool {
        self.extension(runtime).is_some()
    }

    /// Stores a value in the class's cache.
    ///
    /// # Safety
    /// The value is what readers of such a key take it for.
    pub unsafe fn set_cached(self, runtime: &mut Runtime, key: usize, value: *mut ()) {
        // A compiled class whose instances are in use soon outgrows the smallest table.
        let realized = self.realized();
        let is_busy =
            !self.is_meta() && realized.abi != Abi::None && realized.has(Flags::INITIALIZED);
        let tables = &mut self.member_tables_mut(runtime).cache;
        // SAFETY: these are this cache's tables, and they are dropped with the class.
        unsafe {
            if is_busy {
                self.cache().expect_many(tables);
            }
            self.cache().set(tables, key, value);
        }
    }

    pub(super) fn forget_cached_selectors(self, runtime: &mut Runtime) {
        // SAFETY: these are this cache's tables.
        unsafe { self.cache().forget_selectors(&mut self.member_tables_mut(runtime).cache) };
    }

    /// Where the members that the class was realized with come from, in the order of search.
    pub(super) fn sources(self, runtime: &Runtime) -> impl Iterator<Item = &'static dyn Members> {
        let categories = self.state(runtime).categories.iter().rev();
        let own = self.realized().class.record().map(|record| record as &dyn Members);
        categories.map(|&category| category as &dyn Members).chain(own)
    }
}
