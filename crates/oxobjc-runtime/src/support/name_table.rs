//! A table of names that is read without a lock. It serves selectors and classes.
//!
//! Slots are open-addressed and only ever filled. Each holds an entry's address under 16 bits of
//! its hash, so that a probe rarely touches an entry or a name that is not the one it wants.
//! A writer fills an entry, then stores its slot with release order; it fills a larger array, then
//! publishes that the same way. Outgrown arrays stay, since a reader may still be in one.
#![allow(unsafe_code)]

use std::hash::{BuildHasher, Hasher};
use std::hint::black_box;
use std::ptr::{self, NonNull};
use std::sync::atomic::AtomicPtr;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};

use bumpalo::Bump;

use super::{HASHER, Name, Text, c_memory};

const TAG: usize = !0 << 48;

/// Entries lie side by side in the order of their making, which the method caches count on.
#[repr(C, align(16))]
pub struct Entry {
    pub value: AtomicPtr<()>,
    pub name: Name,
}

type Slot = AtomicPtr<Entry>;

pub struct NameTable {
    /// The slots' address, with the logarithm of their number in the tag bits.
    slots: AtomicPtr<Slot>,
}

/// The right to change one [`NameTable`]. It lives inside that table's lock.
pub struct NameWriter {
    table: &'static NameTable,
    len: usize,
    entries: Option<Bump>,
    arrays: Vec<&'static [Slot]>,
}

static NO_SLOTS: Slot = Slot::new(ptr::null_mut());

fn entry_in(slot: *mut Entry) -> Option<&'static Entry> {
    // SAFETY: a slot holds null or a tagged entry, and entries are never freed.
    unsafe { slot.map_addr(|address| address & !TAG).as_ref() }
}

/// Visits each item with its name and hash. Nearly every name and slot is a cache miss, so they are
/// touched a group at a time, which lets the misses overlap.
#[inline]
fn each_hashed<T>(
    slots: &[Slot],
    items: &[T],
    name_of: impl Fn(&T) -> Name,
    mut visit: impl FnMut(&T, Name, usize),
) {
    let mut hashed = [(Text::new(c""), 0); 32];
    for group in items.chunks(hashed.len()) {
        let hashed = &mut hashed[..group.len()];
        for (item, (name, _)) in group.iter().zip(&mut *hashed) {
            *name = name_of(item);
            black_box(name.is_empty());
        }
        for (name, hash) in &mut *hashed {
            *hash = NameTable::hash(*name);
        }
        for &(_, hash) in &*hashed {
            black_box(slots[hash & (slots.len() - 1)].load(Relaxed));
        }
        for (item, &(name, hash)) in group.iter().zip(&*hashed) {
            visit(item, name, hash);
        }
    }
}

impl NameTable {
    pub const fn new() -> Self {
        Self {
            slots: AtomicPtr::new(ptr::from_ref(&NO_SLOTS).cast_mut()),
        }
    }

    #[inline]
    pub fn hash(name: Text<'_>) -> usize {
        let mut hasher = HASHER.build_hasher();
        hasher.write(name.to_bytes());
        hasher.finish() as usize
    }

    fn slots(&self) -> &'static [Slot] {
        let word = self.slots.load(Acquire);
        // SAFETY: `reserve` made the word from an array of that length, which is never freed.
        unsafe { std::slice::from_raw_parts(word.map_addr(|a| a & !TAG), 1 << (word.addr() >> 48)) }
    }

    /// The entry for `name`, or else the empty slot where it belongs.
    #[inline]
    fn probe(&self, name: Text<'_>, hash: usize) -> Result<&'static Entry, &'static Slot> {
        let slots = self.slots();
        let mut index = hash;
        loop {
            let slot = &slots[index & (slots.len() - 1)];
            let tagged = slot.load(Acquire);
            let entry = entry_in(tagged).ok_or(slot)?;
            if (tagged.addr() ^ hash) & TAG == 0 && entry.name == name {
                return Ok(entry);
            }
            index = index.wrapping_add(1);
        }
    }

    #[inline]
    pub fn get(&self, name: Text<'_>, hash: usize) -> Option<&'static Entry> {
        self.probe(name, hash).ok()
    }

    pub fn entries(&self) -> impl Iterator<Item = &'static Entry> + use<> {
        self.slots()
            .iter()
            .filter_map(|slot| entry_in(slot.load(Acquire)))
    }
}

impl NameWriter {
    pub const fn new(table: &'static NameTable) -> Self {
        Self {
            table,
            len: 0,
            entries: None,
            arrays: Vec::new(),
        }
    }

    /// Makes room for `more` names at once, which saves growing step by step.
    #[inline]
    pub fn reserve(&mut self, more: usize) {
        if (self.len + more) * 4 > self.table.slots().len() * 3 {
            self.grow(self.len + more);
        }
    }

    #[cold]
    fn grow(&mut self, len: usize) {
        let capacity = (len * 4 / 3 + 1).next_power_of_two().max(512);
        let memory = c_memory::zeroed_and_resident::<Slot>(capacity * size_of::<Slot>());
        // SAFETY: zeroed memory is empty slots, and it is never freed.
        let slots = unsafe { NonNull::slice_from_raw_parts(memory, capacity).as_ref() };
        let entries: Vec<_> = self.table.entries().collect();
        each_hashed(
            slots,
            &entries,
            |entry| entry.name,
            |entry, _, hash| {
                let mut candidates =
                    (hash & (capacity - 1)..).map(|index| &slots[index & (capacity - 1)]);
                let slot = candidates.find(|slot| slot.load(Relaxed).is_null());
                Self::fill(slot.expect("the array has room"), entry, hash);
            },
        );
        let tag = (capacity.ilog2() as usize) << 48;
        self.table
            .slots
            .store(memory.as_ptr().map_addr(|address| address | tag), Release);
        self.arrays.push(slots);
    }

    fn fill(slot: &Slot, entry: &'static Entry, hash: usize) {
        slot.store(
            ptr::from_ref(entry)
                .cast_mut()
                .map_addr(|address| address | hash & TAG),
            Release,
        );
    }

    /// Finds the entry for `name`, or adds the one that `make` returns.
    #[inline]
    pub fn get_or_insert(
        &mut self,
        name: Text<'_>,
        hash: usize,
        make: impl FnOnce(&mut Self) -> &'static Entry,
    ) -> &'static Entry {
        self.reserve(1);
        self.table.probe(name, hash).unwrap_or_else(|slot| {
            let entry = make(self);
            Self::fill(slot, entry, hash);
            self.len += 1;
            entry
        })
    }

    /// Like [`Self::get_or_insert`] for the name of each item, and quicker than one at a time.
    #[inline]
    pub fn get_or_insert_each<T>(
        &mut self,
        items: &[T],
        name_of: impl Fn(&T) -> Name,
        make: impl Fn(&mut Self, Name) -> &'static Entry,
        mut visit: impl FnMut(&T, &'static Entry),
    ) {
        each_hashed(self.table.slots(), items, name_of, |item, name, hash| {
            visit(
                item,
                self.get_or_insert(name, hash, |table| make(table, name)),
            );
        });
    }

    #[inline]
    pub fn new_entry(&mut self, name: Name, value: *mut ()) -> &'static Entry {
        let entries = self.entries.get_or_insert_default();
        let entry = entries.alloc(Entry {
            value: AtomicPtr::new(value),
            name,
        });
        // SAFETY: writers live in statics, so the arena is never dropped or reset.
        unsafe { &*ptr::from_ref(entry) }
    }
}
