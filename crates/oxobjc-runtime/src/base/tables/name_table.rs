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
use std::sync::atomic;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};

use bumpalo::Bump;
use oxobjc_abi::{Name, Text};

use super::HASHER;
use crate::base::c_memory;
use crate::base::sync::atomic::AtomicPtr;

const TAG: usize = !0 << 48;
/// Few enough under loom that a model can make a table grow.
const FEWEST_SLOTS: usize = if cfg!(test) { 4 } else { 512 };

/// Entries lie side by side in the order of their making, which the method caches count on.
#[repr(C, align(16))]
pub struct Entry {
    pub value: atomic::AtomicPtr<()>,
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
    mut visit: impl FnMut(&T, Hashed<'static>),
) {
    let mut hashed = [Hashed { name: Text::new(c""), hash: 0 }; 32];
    for group in items.chunks(hashed.len()) {
        let hashed = &mut hashed[..group.len()];
        for (item, Hashed { name, .. }) in group.iter().zip(&mut *hashed) {
            *name = name_of(item);
            black_box(name.is_empty());
        }
        for entry in &mut *hashed {
            *entry = Hashed::new(entry.name);
        }
        for Hashed { hash, .. } in &*hashed {
            black_box(slots[hash & (slots.len() - 1)].load(Relaxed));
        }
        for (item, &name) in group.iter().zip(&*hashed) {
            visit(item, name);
        }
    }
}

/// A name with its hash, in which some of the tag bits hold the name's length.
#[derive(Clone, Copy)]
pub struct Hashed<'a> {
    name: Text<'a>,
    hash: usize,
}

impl<'a> Hashed<'a> {
    const LONG: usize = 0xff;

    #[inline(always)]
    pub fn new(name: Text<'a>) -> Self {
        let (bytes, mut hasher) = (name.to_bytes(), HASHER.build_hasher());
        hasher.write(bytes);
        Self { name, hash: hasher.finish() as usize & !0 >> 8 | bytes.len().min(Self::LONG) << 56 }
    }

    pub fn text(self) -> Text<'a> {
        self.name
    }

    pub fn hash(self) -> usize {
        self.hash
    }

    /// Whether a slot's entry has this name. Equal lengths allow whole words to be compared inline.
    #[inline(always)]
    fn is_in(self, tagged: *mut Entry, entry: &Entry) -> bool {
        if (tagged.addr() ^ self.hash) & TAG != 0 {
            return false;
        }
        let len = self.hash >> 56;
        if len == Self::LONG {
            return entry.name == self.name;
        }
        // SAFETY: the tags say that both names have this length.
        let [a, b] = [entry.name, self.name]
            .map(|name| unsafe { std::slice::from_raw_parts(name.as_ptr().cast::<u8>(), len) });
        match len {
            8.. => {
                a.as_chunks::<8>().0.iter().eq(b.as_chunks::<8>().0)
                    && a.last_chunk::<8>() == b.last_chunk()
            }
            4.. => a.first_chunk::<4>() == b.first_chunk() && a.last_chunk::<4>() == b.last_chunk(),
            _ => a.iter().eq(b),
        }
    }
}

impl NameTable {
    pub const fn new() -> Self {
        Self { slots: AtomicPtr::new(ptr::from_ref(&NO_SLOTS).cast_mut()) }
    }

    fn slots(&self) -> &'static [Slot] {
        let word = self.slots.load(Acquire);
        // SAFETY: `reserve` made the word from an array of that length, which is never freed.
        unsafe { std::slice::from_raw_parts(word.map_addr(|a| a & !TAG), 1 << (word.addr() >> 48)) }
    }

    /// The entry for `name`, or else the empty slot where it belongs.
    #[inline(always)]
    fn probe(&self, name: Hashed<'_>) -> Result<&'static Entry, &'static Slot> {
        let slots = self.slots();
        let mut index = name.hash;
        loop {
            let slot = &slots[index & (slots.len() - 1)];
            let tagged = slot.load(Acquire);
            let entry = entry_in(tagged).ok_or(slot)?;
            if name.is_in(tagged, entry) {
                return Ok(entry);
            }
            index = index.wrapping_add(1);
        }
    }

    #[inline(always)]
    pub fn get(&self, name: Hashed<'_>) -> Option<&'static Entry> {
        self.probe(name).ok()
    }

    pub fn entries(&self) -> impl Iterator<Item = &'static Entry> + use<> {
        self.slots().iter().filter_map(|slot| entry_in(slot.load(Acquire)))
    }
}

impl NameWriter {
    /// # Safety
    /// The table has no other writer, and this one is never dropped.
    pub const unsafe fn new(table: &'static NameTable) -> Self {
        Self { table, len: 0, entries: None, arrays: Vec::new() }
    }

    pub fn len(&self) -> usize {
        self.len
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
        // Growing hashes every name again, so a table that is still small takes larger steps.
        let least = (self.table.slots().len() * 4).clamp(FEWEST_SLOTS, 1 << 15);
        let capacity = (len * 4 / 3 + 1).next_power_of_two().max(least);
        let memory = c_memory::zeroed_and_resident::<Slot>(capacity * size_of::<Slot>());
        // SAFETY: zeroed memory is empty slots, and it is never freed.
        let slots = unsafe { NonNull::slice_from_raw_parts(memory, capacity).as_ref() };
        let entries: Vec<_> = self.table.entries().collect();
        each_hashed(
            slots,
            &entries,
            |entry| entry.name,
            |entry, Hashed { hash, .. }| {
                let mut candidates =
                    (hash & (capacity - 1)..).map(|index| &slots[index & (capacity - 1)]);
                let slot = candidates.find(|slot| slot.load(Relaxed).is_null());
                Self::fill(slot.expect("the array has room"), entry, hash);
            },
        );
        let tag = (capacity.ilog2() as usize) << 48;
        self.table.slots.store(memory.as_ptr().map_addr(|address| address | tag), Release);
        self.arrays.push(slots);
    }

    fn fill(slot: &Slot, entry: &'static Entry, hash: usize) {
        slot.store(
            ptr::from_ref(entry).cast_mut().map_addr(|address| address | hash & TAG),
            Release,
        );
    }

    /// Finds the entry for `name`, or adds the one that `make` returns.
    #[inline]
    pub fn get_or_insert(
        &mut self,
        name: Hashed<'_>,
        make: impl FnOnce(&mut Self) -> &'static Entry,
    ) -> &'static Entry {
        self.reserve(1);
        self.table.probe(name).unwrap_or_else(|slot| {
            let entry = make(self);
            // A probe trusts the length in the tag.
            assert!(entry.name == name.name);
            Self::fill(slot, entry, name.hash);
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
        make: impl Fn(&mut Self, Hashed<'static>) -> &'static Entry,
        mut visit: impl FnMut(&T, &'static Entry),
    ) {
        each_hashed(self.table.slots(), items, name_of, |item, name| {
            visit(item, self.get_or_insert(name, |table| make(table, name)));
        });
    }

    /// Whether [`Self::new_entry`] has made one at this address.
    pub fn has_entry_at(&mut self, address: usize) -> bool {
        let mut chunks = self.entries.iter().flat_map(|entries| {
            // SAFETY: this has the writer, so nothing allocates meanwhile. No byte is read.
            unsafe { entries.iter_allocated_chunks_raw() }
        });
        address.is_multiple_of(size_of::<Entry>())
            && chunks.any(|(start, len)| address.wrapping_sub(start.addr()) < len)
    }

    #[inline]
    pub fn new_entry(&mut self, name: Name, value: *mut ()) -> &'static Entry {
        let entries = self.entries.get_or_insert_default();
        let entry = entries.alloc(Entry { value: atomic::AtomicPtr::new(value), name });
        // SAFETY: the writer is never dropped, and nothing resets its arena.
        unsafe { &*ptr::from_ref(entry) }
    }
}
