//! What the symbols of functions add: the names of initializers, and the sources of merged methods.

use crate::Map;
use crate::image::{Category, Class, Initializer, Members, Side, Source};

/// A symbol and its address.
pub type Function<'a> = (u64, &'a [u8]);

/// A method's address, side, class and selector. Functions with the same code may share an address.
type Key<'a> = (u64, Side, &'a [u8], &'a [u8]);

/// A method and its category.
type Symbol<'a> = (Key<'a>, Option<&'a [u8]>);

pub fn name_initializers(functions: &[Function], initializers: &mut [Initializer]) {
    let mut names: Map<u64, Vec<&[u8]>> = Map::default();
    for &(address, name) in functions.iter().rev() {
        names.entry(address).or_default().push(name);
    }
    for initializer in initializers.iter_mut().filter(|it| it.name.is_none()) {
        let name = initializer.code.and_then(|(_, address)| next(names.get_mut(&address)?));
        initializer.name = name.map(|name| String::from_utf8_lossy(name).into_owned());
    }
}

/// Takes each name once, and then repeats the last.
fn next<T: Copy>(names: &mut Vec<T>) -> Option<T> {
    if names.len() > 1 { names.pop() } else { names.last().copied() }
}

/// Gives each method of a Mach-O file its [`Source`].
pub fn credit_methods(functions: &[Function], classes: &mut [Class], categories: &mut [Category]) {
    let mut symbols = Vec::from_iter(functions.iter().filter_map(|&function| parse(function)));
    symbols.sort_unstable();
    for class in classes {
        credit(&symbols, &class.entry.name, None, &mut class.members);
    }
    for category in categories {
        credit(&symbols, &category.class.name, Some(&category.name), &mut category.members);
    }
}

fn credit(symbols: &[Symbol], class: &str, category: Option<&str>, members: &mut Members) {
    // Objective-C knows a Swift class without its module.
    let class = class.rsplit('.').next().unwrap_or(class).as_bytes();
    let listed = category.map(str::as_bytes);
    // How many of the symbols that start at an index have been given out.
    let mut used: Map<usize, usize> = Map::default();
    for (side, methods) in Side::BOTH.into_iter().zip(&mut members.methods) {
        for method in methods {
            let symbol = method.code.and_then(|(_, address)| {
                let key = (address, side, class, method.selector.as_bytes());
                let first = symbols.partition_point(|symbol| symbol.0 < key);
                let rest = &symbols[first..];
                if rest.get(1).is_none_or(|second| second.0 != key) {
                    return rest.first().filter(|only| only.0 == key);
                }
                // The linker folded methods that have the same code. This list's own goes first.
                let folded = &rest[..rest.partition_point(|symbol| symbol.0 == key)];
                let own = folded.binary_search_by_key(&listed, |symbol| symbol.1).unwrap_or(0);
                let used = used.entry(first).and_modify(|count| *count += 1).or_default();
                folded.get((own + *used) % folded.len())
            });
            method.source = match symbol.map(|symbol| symbol.1) {
                Some(name) if name == listed => Source::Listed,
                Some(Some(name)) => Source::Merged(String::from_utf8_lossy(name).into_owned()),
                _ => Source::Unknown,
            };
        }
    }
}

/// Takes `-[Class(Category) selector]` apart.
fn parse((address, symbol): Function<'_>) -> Option<Symbol<'_>> {
    let (side, inside) = match symbol {
        [b'-', b'[', inside @ .., b']'] => (Side::Instance, inside),
        [b'+', b'[', inside @ .., b']'] => (Side::Class, inside),
        _ => return None,
    };
    let (owner, selector) = split(inside, b' ')?;
    let (class, category) = match split(owner, b'(') {
        Some((class, rest)) => (class, Some(rest.strip_suffix(b")")?)),
        None => (owner, None),
    };
    Some(((address, side, class, selector), category))
}

fn split(bytes: &[u8], separator: u8) -> Option<(&[u8], &[u8])> {
    let at = bytes.iter().position(|&byte| byte == separator)?;
    Some((&bytes[..at], &bytes[at + 1..]))
}
