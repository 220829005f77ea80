//! The selectors that the GNU compilers emit, which are aliases of the canonical ones.
//!
//! Programs treat a selector as a pointer in two ways, and both need to know these. They compare
//! `@selector(name)` with what `sel_registerName` gives, which on the GNU runtimes is the first one
//! that was loaded. And they pass `_cmd` or `@selector(name)` as the key of an association.
//!
//! Loading only puts a file on a list. Its selectors are read when one of those first happens.
#![allow(unsafe_code)]

use std::ptr;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};

use super::Sel;
use super::cache::{self, Cache};
use crate::base::{Entry, Hashed, NameTable, NameWriter, Text};
use crate::core::class::{Runtime, runtime};
use crate::records::SelectorSource;

/// From a name to the selector that programs are given for it.
static PUBLIC: NameTable = NameTable::new();
/// Code of Apple's ABI came first, so that is always the canonical one.
static IS_ALL_CANONICAL: AtomicBool = AtomicBool::new(false);

/// From each stretch of 64 words to one bit for each word that starts an alias.
static LOCATIONS: Cache = Cache::new();
static HAS_UNLOCATED: AtomicBool = AtomicBool::new(false);

struct Aliases {
    sources: Vec<&'static dyn SelectorSource>,
    /// How many of the sources have been read into each table.
    named: usize,
    located: usize,
    public: NameWriter,
    locations: cache::Tables,
}

guarded_state!(aliases, aliases_mut: Aliases = Aliases::new());

fn selector_in(entry: &Entry) -> Sel {
    // SAFETY: the values of `PUBLIC` are selectors.
    unsafe { Sel::from_ptr(entry.value.load(Acquire)) }
}

/// The key in [`LOCATIONS`] for an address, and its bit there. A misaligned address has none.
#[inline(always)]
fn location_of(address: usize) -> (usize, usize) {
    let word = address / size_of::<usize>();
    let bit = usize::from(address.is_multiple_of(size_of::<usize>())) << (word % 64);
    (cache::key_for_address(word / 64), bit)
}

impl Aliases {
    const fn new() -> Self {
        Self {
            sources: Vec::new(),
            named: 0,
            located: 0,
            // SAFETY: only the static state above is made with this.
            public: unsafe { NameWriter::new(&PUBLIC) },
            locations: cache::Tables::new(),
        }
    }

    /// The entry for the selector's name, which holds this selector if it is new.
    fn offer(&mut self, selector: Sel) -> &'static Entry {
        let name = selector.name();
        let add = |table: &mut NameWriter| table.new_entry(name, selector.as_ptr());
        self.public.get_or_insert(Hashed::new(name), add)
    }

    fn locate(&mut self, alias: Sel) {
        let (key, bit) = location_of(alias.as_ptr().expose_provenance());
        let bits = LOCATIONS.get(key).map_or(0, <*mut ()>::addr) | bit;
        // SAFETY: these tables are static, and readers take the value for bits.
        unsafe { LOCATIONS.set(&mut self.locations, key, ptr::without_provenance_mut(bits)) };
    }
}

impl Runtime {
    pub(super) fn selector_sources(&self) -> &[&'static dyn SelectorSource] {
        &self.aliases().sources
    }

    pub fn add_selector_source(&mut self, source: &'static dyn SelectorSource) {
        self.aliases_mut().sources.push(source);
        HAS_UNLOCATED.store(true, Release);
    }

    pub(super) fn locate_alias(&mut self, alias: Sel) {
        self.aliases_mut().locate(alias);
    }

    /// Has `sel_registerName` give the canonical selectors that code of Apple's ABI refers to.
    pub fn prefer_canonical(&mut self, referenced: impl Iterator<Item = Sel>) {
        let aliases = self.aliases_mut();
        if aliases.sources.is_empty() {
            IS_ALL_CANONICAL.store(true, Relaxed);
        }
        if !IS_ALL_CANONICAL.load(Relaxed) {
            referenced.for_each(|selector| {
                aliases.offer(selector).value.store(selector.as_ptr(), Release)
            });
        }
    }

    /// The untyped selector that programs are given in place of a canonical one.
    pub fn public_selector(&mut self, canonical: Sel) -> Sel {
        if IS_ALL_CANONICAL.load(Relaxed) {
            return canonical;
        }
        let aliases = self.aliases_mut();
        while let Some(&source) = aliases.sources.get(aliases.named) {
            aliases.named += 1;
            source.selectors(&mut |record| {
                // SAFETY: a source lists the selectors of a GNU compiler's image.
                let alias = unsafe { Sel::from_record(record) };
                if alias.types().is_none() {
                    aliases.offer(alias);
                }
            });
        }
        selector_in(aliases.offer(canonical))
    }
}

/// Whether programs are given canonical selectors. Once they are, that stays so.
#[inline]
pub(super) fn is_all_canonical() -> bool {
    IS_ALL_CANONICAL.load(Relaxed)
}

/// [`Runtime::public_selector`] without the lock, if that can be.
#[inline]
pub fn public_selector(canonical: Sel) -> Sel {
    if IS_ALL_CANONICAL.load(Relaxed) { canonical } else { register(canonical.name()) }
}

#[doc(alias = "sel_registerName")]
#[inline]
pub fn register(name: Text<'_>) -> Sel {
    #[cold]
    fn register_new(name: Text<'_>) -> Sel {
        let canonical = Sel::register(name);
        runtime().public_selector(canonical)
    }
    // Apart, so that the other case needs no stack frame.
    #[inline(never)]
    fn register_public(name: Text<'_>) -> Sel {
        PUBLIC.get(Hashed::new(name)).map_or_else(|| register_new(name), selector_in)
    }
    if IS_ALL_CANONICAL.load(Relaxed) { Sel::register(name) } else { register_public(name) }
}

/// The alias that lies at an address, which may be any number: nothing is read from there.
#[inline(always)]
pub fn at(address: usize) -> Option<Sel> {
    locate_new();
    located_at(address)
}

/// Brings [`located_at`] up to date, which may take the runtime lock.
#[inline(always)]
pub fn locate_new() {
    if HAS_UNLOCATED.load(Acquire) {
        locate_all();
    }
}

/// Like [`at`], but it takes no lock, and knows only of images that came before [`locate_new`].
#[inline(always)]
pub fn located_at(address: usize) -> Option<Sel> {
    let (key, bit) = location_of(address);
    let is_alias = LOCATIONS.get(key)?.addr() & bit != 0;
    // SAFETY: `locate` set that bit, and exposed the address, for a selector. None is ever freed.
    is_alias.then(|| unsafe { Sel::from_ptr(ptr::with_exposed_provenance_mut(address)) })
}

#[cold]
fn locate_all() {
    let mut runtime = runtime();
    let aliases = runtime.aliases_mut();
    while let Some(&source) = aliases.sources.get(aliases.located) {
        aliases.located += 1;
        // SAFETY: a source lists the selectors of a GNU compiler's image.
        source.selectors(&mut |record| aliases.locate(unsafe { Sel::from_record(record) }));
    }
    HAS_UNLOCATED.store(false, Release);
}
