//! Selectors.
//!
//! A `SEL` points at two words, of which the first is the method cache's key:
//!
//! | | first word | second word |
//! |---|---|---|
//! | canonical: one for each name | its own address, marked | the name |
//! | an alias, once used | the canonical address, marked | the types |
//! | an alias, as the GNU compilers emit it | the name | the types |
//!
//! An unused alias matches nothing in any cache, so its first send misses and interns it. That is
//! why loading has nothing to do for the GNU ABIs' selectors.
#![allow(unsafe_code)]

use std::fmt;
use std::ptr::{self, NonNull};
use std::sync::atomic::Ordering::{Acquire, Release};

use bumpalo::Bump;
use oxobjc_abi::SelectorRecord;

use super::{Imp, messages};
use crate::base::sync::{Guard, Lock, Rank, Ranked};
use crate::base::{Entry, Hashed, Name, NameTable, NameWriter, Text};
use crate::records::{MemberKind, Members, MethodName};

/// No address of a name has this bit.
const INTERNED: usize = 1 << 63;

/// The mark also holds the selector's tag, between its address and the two bits that caches read.
const TAG_SHIFT: u32 = 48;
const TAG_MASK: usize = (1 << 14) - 1;

/// The [`Sel::tag`] of the selector with this name.
#[inline(always)]
fn tag_of(name: Text<'_>) -> u16 {
    tag_in(Hashed::new(name))
}

#[inline(always)]
fn tag_in(name: Hashed<'_>) -> u16 {
    (name.hash() >> 32 & TAG_MASK) as u16
}

/// Equality is by address, so it means something only between canonical selectors.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[repr(transparent)]
pub struct Sel(NonNull<SelectorRecord>);

// SAFETY: the record is `Sync` and is never freed.
unsafe impl Send for Sel {}
// SAFETY: its name is read atomically, and nothing else in it changes.
unsafe impl Sync for Sel {}

static TABLE: NameTable = NameTable::new();

pub struct Writer {
    table: NameWriter,
    /// Copies of the names that are not in any image.
    names: Option<Bump>,
    has_known_messages: bool,
}

pub static WRITER: Lock<Writer> = Lock::new(Writer {
    // SAFETY: this static is its one writer, and is never dropped.
    table: unsafe { NameWriter::new(&TABLE) },
    names: None,
    has_known_messages: false,
});

impl Ranked for Writer {
    const RANK: Rank = Rank::Selectors;
}

impl Sel {
    /// # Safety
    /// The record is a selector: one that a GNU compiler emitted, or one that this module made.
    pub const unsafe fn from_record(record: &'static SelectorRecord) -> Self {
        Self(NonNull::from_ref(record))
    }

    pub(super) const fn from_entry(entry: &'static Entry) -> Self {
        Self(NonNull::from_ref(entry).cast())
    }

    /// # Safety
    /// `pointer` is a selector.
    pub unsafe fn from_ptr(pointer: *mut ()) -> Self {
        // SAFETY: a selector is never null.
        Self(unsafe { NonNull::new_unchecked(pointer.cast()) })
    }

    pub fn as_ptr(self) -> *mut () {
        self.0.as_ptr().cast()
    }

    #[inline(always)]
    pub fn record(self) -> &'static SelectorRecord {
        // SAFETY: a selector is never freed, and starts with these words.
        unsafe { self.0.as_ref() }
    }

    /// The first word. It finds nothing in a cache until the selector has been interned.
    #[inline(always)]
    pub fn key(self) -> usize {
        self.record().name.load(Acquire).addr()
    }

    /// The canonical selector, or else the name of an alias that has not been used.
    #[inline]
    fn interned(self) -> Result<Self, Name> {
        let word = self.record().name.load(Acquire);
        // SAFETY: the word is one or the other, as the mark says.
        unsafe {
            match word.addr() & INTERNED {
                0 => Err(Text::from_ptr(word.cast()).unwrap_unchecked()),
                _ => Ok(Self::from_ptr(word.map_addr(|address| address & !(!0 << TAG_SHIFT)))),
            }
        }
    }

    /// A few bits of the hash of a canonical selector's name.
    #[inline(always)]
    pub fn tag(self) -> u16 {
        (self.key() >> TAG_SHIFT & TAG_MASK) as u16
    }

    /// The same for a selector that may not have been interned.
    #[inline(always)]
    fn tag_of_alias(self) -> u16 {
        self.interned().map_or_else(tag_of, |_| self.tag())
    }

    fn point_at(self, canonical: Self) -> Self {
        // SAFETY: it takes the word of the canonical selector, which has the same name.
        unsafe { self.record().name.store(canonical.record().name.load(Acquire), Release) };
        canonical
    }

    #[inline]
    pub fn canonical(self) -> Self {
        self.interned().unwrap_or_else(|name| self.point_at(Self::for_name(name)))
    }

    pub fn name(self) -> Name {
        // SAFETY: a canonical selector is an entry of the table.
        self.interned().map_or_else(
            |name| name,
            |canonical| unsafe { canonical.0.cast::<Entry>().as_ref() }.name,
        )
    }

    pub fn types(self) -> Option<Name> {
        self.record().types.filter(|_| self.interned() != Ok(self))
    }

    /// The canonical selector with this name, if there is one.
    #[inline]
    pub fn find(name: Text<'_>) -> Option<Self> {
        TABLE.get(Hashed::new(name)).map(Self::from_entry)
    }

    /// The canonical selector for a name that will last.
    #[inline(never)]
    pub fn for_name(name: Name) -> Self {
        Self::find(name).unwrap_or_else(|| Interner::new().intern(name))
    }

    /// The canonical selector for a name that has to be copied if it is new.
    #[inline]
    pub fn register(name: Text<'_>) -> Self {
        Self::find(name).unwrap_or_else(|| Interner::new().intern_copy(name))
    }

    /// A new alias of a selector.
    pub(super) fn with_types(self, types: Name) -> Self {
        // SAFETY: the word is filled in below, before anything reads it.
        let name = unsafe { oxobjc_abi::Trusted::new(Default::default()) };
        let record = SelectorRecord { name, types: Some(types) };
        // SAFETY: the record is leaked, and points at its canonical selector before anyone sees it.
        let alias = unsafe { Self::from_record(Box::leak(Box::new(record))) };
        alias.point_at(self.canonical());
        alias
    }
}

/// Whether a canonical selector lies at an address, which may be any number.
pub fn is_canonical_at(address: usize) -> bool {
    let is_known = messages::KNOWN.iter().any(|entry| ptr::from_ref(entry).addr() == address);
    is_known || WRITER.lock().table.has_entry_at(address)
}

impl fmt::Display for Sel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.name().fmt(f)
    }
}

/// Interns many names while taking the lock once.
pub struct Interner(Guard<'static, Writer>);

impl Interner {
    pub fn new() -> Self {
        let mut writer = WRITER.lock();
        if !std::mem::replace(&mut writer.has_known_messages, true) {
            for entry in &messages::KNOWN {
                let name = Hashed::new(entry.name);
                writer.table.get_or_insert(name, |_| make_canonical(entry, name));
            }
        }
        Self(writer)
    }

    pub fn reserve(&mut self, count: usize) {
        self.0.table.reserve(count);
    }

    /// Visits each item with the canonical selector for its name.
    #[inline]
    pub fn intern_each<T>(
        &mut self,
        items: &[T],
        name_of: impl Fn(&T) -> Name,
        mut visit: impl FnMut(&T, Sel),
    ) {
        let visit = |item: &T, entry| visit(item, Sel::from_entry(entry));
        self.0.table.get_or_insert_each(items, name_of, new_selector, visit);
    }

    fn intern(&mut self, name: Name) -> Sel {
        let name = Hashed::new(name);
        Sel::from_entry(self.0.table.get_or_insert(name, |table| new_selector(table, name)))
    }

    #[cold]
    fn intern_copy(&mut self, name: Text<'_>) -> Sel {
        let names = self.0.names.get_or_insert_default();
        let copy = names.alloc_slice_copy(name.as_c_str().to_bytes_with_nul()).as_ptr();
        // SAFETY: the copy is terminated, and the arena is in a static and is never reset.
        self.intern(unsafe { Text::from_ptr(copy.cast()).unwrap_unchecked() })
    }
}

#[inline]
fn new_selector(table: &mut NameWriter, name: Hashed<'static>) -> &'static Entry {
    make_canonical(table.new_entry(name.text(), ptr::null_mut()), name)
}

fn make_canonical(entry: &'static Entry, name: Hashed<'_>) -> &'static Entry {
    let mark = INTERNED | usize::from(tag_in(name)) << TAG_SHIFT;
    entry.value.store(Sel::from_entry(entry).as_ptr().map_addr(|address| address | mark), Release);
    entry
}

/// A method's name, as a record has it.
pub trait Named: Copy {
    fn text(self) -> Name;

    /// The [`Sel::tag`] of its selector, which this does not intern.
    fn tag(self) -> u16;

    /// The canonical selector.
    fn intern(self) -> Sel;
}

impl Named for MethodName {
    fn text(self) -> Name {
        match self {
            Self::Text(name) => name,
            // SAFETY: such a name comes from a GNU compiler's method list, and is its selector.
            Self::Selector(record) => unsafe { Sel::from_record(record) }.name(),
        }
    }

    #[inline(always)]
    fn tag(self) -> u16 {
        match self {
            Self::Text(name) => tag_of(name),
            // SAFETY: such a name comes from a GNU compiler's method list, and is its selector.
            Self::Selector(record) => unsafe { Sel::from_record(record) }.tag_of_alias(),
        }
    }

    fn intern(self) -> Sel {
        match self {
            Self::Text(name) => Sel::for_name(name),
            // SAFETY: such a name comes from a GNU compiler's method list, and is its selector.
            Self::Selector(record) => unsafe { Sel::from_record(record) }.canonical(),
        }
    }
}

/// The `+load` of a class or a category.
pub fn load_method(members: &(impl Members + ?Sized)) -> Option<Imp> {
    let mut methods = members.methods(MemberKind::Class).iter();
    methods.find(|method| method.name.text() == Text::new(c"load")).map(|method| method.imp)
}
