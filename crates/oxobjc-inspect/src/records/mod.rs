//! Reading each ABI's records, at the offsets that the runtime's own declarations give.

/// The address of a field in the record of this type at this address.
macro_rules! at {
    ($record:expr, $type:ty, $($field:tt)+) => {
        $crate::memory::field($record, std::mem::offset_of!($type, $($field)+))
    };
}

pub mod apple;
pub mod details;
pub mod gcc;
pub mod gnustep;

use anyhow::{Context, Result};
use oxobjc_abi::{ProtocolHeader, swift};

use crate::image::{Binding, Link, MethodRecord, Source};
use crate::memory::{Memory, Pointer, WORD, field};

/// What each ABI puts before a class's name to make its symbol.
const CLASS_PREFIXES: [&str; 4] =
    ["_OBJC_CLASS_$_", "OBJC_CLASS_$_", "._OBJC_CLASS_", "_OBJC_CLASS_"];

/// A class's name as programs see it.
pub fn readable(name: String) -> String {
    match swift::Kind::Class.demangle(name.as_bytes()) {
        Some(dotted) => String::from_utf8_lossy(&dotted).into_owned(),
        None => name,
    }
}

/// The name of the class that a symbol stands for.
pub fn class_of_symbol(symbol: &[u8]) -> Option<String> {
    let mut prefixes = CLASS_PREFIXES.iter();
    let name = prefixes.find_map(|prefix| symbol.strip_prefix(prefix.as_bytes()))?;
    Some(readable(String::from_utf8_lossy(name).into_owned()))
}

/// As [`class_of_symbol`], knowing Swift's own symbols for a top-level class and for its stub too.
pub fn describe_symbol(symbol: &[u8]) -> String {
    let from_swift = || {
        let rest = symbol.strip_prefix(b"_$s")?;
        let path = rest.strip_suffix(b"CN").or(rest.strip_suffix(b"CMs"))?;
        swift::Kind::Class.demangle(&[b"_TtC", path].concat())
    };
    class_of_symbol(symbol).unwrap_or_else(|| {
        String::from_utf8_lossy(from_swift().as_deref().unwrap_or(symbol)).into_owned()
    })
}

/// Reads a pointer to a class. `name_of` reads the name of a class that is in this file.
fn link(
    memory: &Memory,
    address: u64,
    name_of: fn(&Memory, u64) -> Result<String>,
) -> Result<Option<Link>> {
    let (name, binding) = match memory.pointer(address)? {
        Pointer::Null => return Ok(None),
        Pointer::Address(class) => {
            (name_of(memory, class)?, Binding::Address((memory.member, class)))
        }
        Pointer::Symbol(symbol) => {
            memory.budget.spend(symbol.name.len())?;
            let binding = Binding::Symbol {
                library: symbol.library.map(usize::from),
                is_weak: symbol.is_weak,
            };
            (describe_symbol(symbol.name), binding)
        }
    };
    Ok(Some(Link { name, binding }))
}

/// Reads a class list's entry, and gives the address of this file's own record too.
fn listed_class(
    memory: &Memory,
    entry: u64,
    name_of: fn(&Memory, u64) -> Result<String>,
) -> Result<(Link, u64)> {
    let class = memory.follow(entry)?;
    let mut link = link(memory, entry, name_of)?.context("a class list has a null entry")?;
    if !matches!(link.binding, Binding::Address(_)) {
        link.name = name_of(memory, class)?;
    }
    Ok((link, class))
}

fn link_by_name(memory: &Memory, address: u64) -> Result<Link> {
    Ok(Link { name: memory.name(address)?, binding: Binding::Name })
}

/// The two lists of a category, instance methods first.
fn both_sides<T>(first: u64, read: impl Fn(u64) -> Result<T>) -> Result<[T; 2]> {
    Ok([read(first)?, read(field(first, WORD))?])
}

/// The code may be in another file, and nothing is lost if it cannot be found.
fn method(memory: &Memory, selector: String, code: Result<u64>) -> MethodRecord {
    let code = code.ok().map(|address| (memory.member, address));
    MethodRecord { selector, code, source: Source::Listed }
}

/// The names of the protocols that an array points at.
fn protocol_names(memory: &Memory, first: u64, count: usize) -> Result<Vec<String>> {
    let name = |entry| match memory.pointer(entry)? {
        Pointer::Symbol(symbol) if symbol.address.is_none() => {
            memory.budget.spend(symbol.name.len())?;
            let symbol = String::from_utf8_lossy(symbol.name);
            let name = symbol.split_once("OBJC_PROTOCOL_").map_or(&*symbol, |p| p.1);
            Ok(name.trim_start_matches("$_").to_owned())
        }
        _ => memory.name(at!(memory.follow(entry)?, ProtocolHeader, name)),
    };
    memory.array(first, count, WORD)?.map(name).collect()
}

/// The names that the entries hold at this offset. Padding ivars have none.
fn names_at(
    memory: &Memory,
    entries: impl IntoIterator<Item = u64>,
    offset: usize,
) -> Result<Vec<String>> {
    let mut names = Vec::new();
    for address in entries.into_iter().map(|entry| field(entry, offset)) {
        if memory.optional(address)?.is_some() {
            names.push(memory.name(address)?);
        }
    }
    Ok(names)
}
