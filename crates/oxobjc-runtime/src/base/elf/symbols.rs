//! An image's dynamic symbols, and its references to them, in the tables that the dynamic linker uses.
#![allow(unsafe_code)]

use std::ffi::CStr;
use std::ops::Range;
use std::ptr;
use std::sync::atomic::{AtomicPtr, Ordering::Release};

use libc::{Elf64_Rela, Elf64_Sym};
use oxobjc_abi::Text;

use super::{DT_STRTAB, Image, Object, each_object};

const DT_HASH: usize = 4;
const DT_SYMTAB: usize = 6;
const DT_GNU_HASH: usize = 0x6fff_fef5;
/// The tags of the address and the size of each table of relocations: the PLT's, and the rest.
const RELOCATION_TABLES: [(usize, usize); 2] = [(23, 2), (7, 8)];
/// The kinds of relocation that store a symbol's address: in data, in the GOT and for the PLT.
const STORES_ADDRESS: [u32; 3] =
    if cfg!(target_arch = "aarch64") { [257, 1025, 1026] } else { [1, 6, 7] };
const SHN_UNDEF: u16 = 0;
const STB_WEAK: u8 = 2;

pub enum Symbol<'a> {
    Import(Text<'a>),
    /// A definition that yields to any other, and its address.
    WeakDefinition(Text<'a>, *mut u8),
    Definition(Text<'a>, *mut u8),
}

/// Visits the symbols of the image that holds this address, and returns that image.
pub fn each_in_image_at(
    address: usize,
    mut visit: impl FnMut(&Image, Symbol<'_>),
) -> Option<Image> {
    let mut found = None;
    each_object(|object| {
        if object.contains(address) {
            let image = found.insert(object.image());
            symbols_of(&object).into_iter().flatten().for_each(|symbol| visit(image, symbol));
        }
    });
    found
}

/// Whether compiled code gives its blocks the class with this symbol.
pub fn is_class_of_blocks(symbol: &[u8]) -> bool {
    matches!(symbol, b"_NSConcreteStackBlock" | b"_NSConcreteGlobalBlock")
}

pub fn makes_blocks(address_in_image: usize) -> bool {
    let mut found = false;
    each_in_image_at(address_in_image, |_, symbol| {
        found |= matches!(symbol, Symbol::Import(name) if name.starts_with(b"_NSC") && is_class_of_blocks(name.to_bytes()));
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

/// Points the references that these images have to each name at a new address. Each image is given
/// by an address inside it, and has been relocated.
///
/// # Safety
/// Each target can stand in for what its name meant, and the images are not unloaded meanwhile.
pub unsafe fn rebind(images: &[usize], targets: &[(&CStr, *mut u8)]) {
    // The visit holds a lock of the dynamic linker's, so two threads cannot be at one page.
    each_object(|object| {
        if images.iter().any(|&image| object.contains(image)) {
            for (name, slot, addend) in references_of(&object).into_iter().flatten() {
                if let Some((_, target)) =
                    targets.iter().find(|(wanted, _)| Text::new(wanted) == name)
                {
                    let value = target.wrapping_offset(addend);
                    // SAFETY: the dynamic linker stored an address there, for this very name.
                    unsafe { overwrite(slot, 1, value, object.protected_after_relocation()) };
                }
            }
        }
    });
}

/// Stores one value in `count` words.
///
/// # Safety
/// Each is writable, or lies in the whole pages of `protected`.
pub(super) unsafe fn overwrite(
    first: usize,
    count: usize,
    value: *mut u8,
    protected: Range<usize>,
) {
    // SAFETY: `sysconf` takes any name.
    let page_size = unsafe { libc::sysconf(libc::_SC_PAGESIZE) } as usize;
    let page_of = |address: usize| address & !(page_size - 1);
    let words = first..first + count * size_of::<usize>();
    let pages = page_of(first.max(protected.start))..words.end.min(page_of(protected.end));
    let protect = |access| {
        // SAFETY: the pages are data, and stay readable.
        let change = || unsafe { libc::mprotect(pages.start as *mut _, pages.len(), access) };
        if !pages.is_empty() && change() != 0 {
            fatal!("cannot change the pointer at {first:#x}: {}", std::io::Error::last_os_error());
        }
    };
    protect(libc::PROT_READ | libc::PROT_WRITE);
    for slot in words.step_by(size_of::<usize>()).map(ptr::with_exposed_provenance_mut) {
        // SAFETY: it is writable now. Other threads only load it, as one word.
        unsafe { AtomicPtr::from_ptr(slot) }.store(value, Release);
    }
    protect(libc::PROT_READ);
}

/// Each word that holds a symbol's address, with the symbol's name and what is added to its address.
fn references_of<'a>(
    object: &'a Object<'_>,
) -> Option<impl Iterator<Item = (Text<'a>, usize, isize)>> {
    let (table, names) = (object.dynamic_address(DT_SYMTAB)?, object.dynamic_address(DT_STRTAB)?);
    let tables = RELOCATION_TABLES.into_iter().filter_map(|(address, size)| {
        let count = object.dynamic_values(size).next()? / size_of::<Elf64_Rela>();
        // SAFETY: the dynamic segment gives the place and the size of a loaded table.
        Some(unsafe {
            std::slice::from_raw_parts(object.dynamic_address(address)? as *const Elf64_Rela, count)
        })
    });
    let stores = tables.flatten().filter(|entry| STORES_ADDRESS.contains(&(entry.r_info as u32)));
    Some(stores.filter_map(move |entry| {
        // SAFETY: a relocation has the index of a symbol, whose name is in the string table.
        let name = unsafe {
            let symbol = &*(table as *const Elf64_Sym).add((entry.r_info >> 32) as usize);
            Text::from_ptr((names + symbol.st_name as usize) as *const _)
        };
        Some((name?, object.bias() + entry.r_offset as usize, entry.r_addend as isize))
    }))
}

fn symbols_of<'a>(object: &'a Object<'_>) -> Option<impl Iterator<Item = Symbol<'a>>> {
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
