//! An image's dynamic symbols, read from the tables that the dynamic linker uses.
#![allow(unsafe_code)]

use std::ptr;

use libc::Elf64_Sym;

use super::elf::{self, DT_STRTAB, Object};
use crate::class::images::Image;
use crate::support::{Name, Text};

const DT_HASH: usize = 4;
const DT_SYMTAB: usize = 6;
const DT_GNU_HASH: usize = 0x6fff_fef5;
const SHN_UNDEF: u16 = 0;
const STB_WEAK: u8 = 2;

pub enum Symbol {
    Import(Name),
    /// A definition that yields to any other, and its address.
    WeakDefinition(Name, *mut u8),
    Definition(Name, *mut u8),
}

/// Visits the symbols of the image that holds this address, and returns that image. Their names
/// last as long as it does.
pub fn each_in_image_at(address: usize, mut visit: impl FnMut(&Image, Symbol)) -> Option<Image> {
    let mut found = None;
    elf::each_object(|object| {
        if object.contains(address) {
            let image = found.insert(object.image());
            symbols_of(&object).into_iter().flatten().for_each(|symbol| visit(image, symbol));
        }
    });
    found
}

/// Like `dlsym` on that image alone, but without the lock that a `+load` may be holding.
pub fn find_in_image_at(address: usize, wanted: Text<'_>) -> Option<*mut u8> {
    let mut found = None;
    each_in_image_at(address, |_, symbol| match symbol {
        Symbol::Definition(name, address) if name == wanted => found = Some(address),
        _ => {}
    });
    found
}

fn symbols_of(object: &Object<'_>) -> Option<impl Iterator<Item = Symbol>> {
    let (table, names) = (object.dynamic_address(DT_SYMTAB)?, object.dynamic_address(DT_STRTAB)?);
    // SAFETY: the symbol table is loaded, and has as many entries as its hash table says.
    let entries = unsafe { std::slice::from_raw_parts(table as *const Elf64_Sym, count(object)?) };
    let bias = object.bias();
    Some(entries.iter().filter_map(move |entry| {
        // SAFETY: a symbol's name is an offset into the string table.
        let name = || unsafe { Text::from_ptr((names + entry.st_name as usize) as *const _) };
        if entry.st_shndx == SHN_UNDEF {
            return name().map(Symbol::Import);
        }
        let address = ptr::with_exposed_provenance_mut(bias + entry.st_value as usize);
        Some(match entry.st_info >> 4 {
            STB_WEAK => Symbol::WeakDefinition(name()?, address),
            _ => Symbol::Definition(name()?, address),
        })
    }))
}

/// Only a hash table knows how many symbols there are.
fn count(object: &Object<'_>) -> Option<usize> {
    // SAFETY: each use below stays within a loaded hash table, whose header gives its sizes.
    let word = |table: usize, index: usize| unsafe { *(table as *const u32).add(index) as usize };
    if let Some(table) = object.dynamic_address(DT_HASH) {
        return Some(word(table, 1));
    }
    let table = object.dynamic_address(DT_GNU_HASH)?;
    let [bucket_count, first_hashed, filter_words] = [0, 1, 2].map(|index| word(table, index));
    let buckets = 4 + filter_words * 2;
    let chains = buckets + bucket_count;
    let last_chain = (buckets..chains).map(|index| word(table, index)).max()?;
    if last_chain < first_hashed {
        return Some(first_hashed);
    }
    // An odd hash ends a chain.
    let last =
        (last_chain..).find(|symbol| word(table, chains + symbol - first_hashed) & 1 == 1)?;
    Some(last + 1)
}
