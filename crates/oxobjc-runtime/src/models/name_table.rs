//! Readers of a name table, against its writer.
#![allow(unsafe_code)]

use std::cell::RefCell;
use std::ffi::CStr;
use std::ptr;

use super::{explore, increment, race, variable};
use crate::base::Text;
use crate::base::{Hashed, NameTable, NameWriter};

const OLD: [&CStr; 3] = [c"first", c"second", c"third"];
const NEW: &CStr = c"newcomer";

/// Only the writing thread borrows the writer.
type Shared = (&'static NameTable, &'static RefCell<NameWriter>);

fn insert((_, writer): Shared, name: &'static CStr) {
    let name = Text::new(name);
    let make = |writer: &mut NameWriter| writer.new_entry(name, ptr::null_mut());
    writer.borrow_mut().get_or_insert(Hashed::new(name), make);
}

fn has((table, _): Shared, name: &CStr) -> bool {
    table.get(Hashed::new(Text::new(name))).is_some()
}

/// With `filled` names present, the writer adds one more. Variable 0 stands for what it leads to.
fn add_against_lookups(filled: usize) {
    let table = &*Box::leak(Box::new(NameTable::new()));
    // SAFETY: this is its one writer, and is leaked.
    let shared = (table, &*Box::leak(Box::new(RefCell::new(unsafe { NameWriter::new(table) }))));
    OLD[..filled].iter().for_each(|name| insert(shared, name));
    variable(0);
    let writer = |shared| {
        increment(0);
        insert(shared, NEW);
    };
    let reader = |shared| {
        if has(shared, NEW) {
            assert_eq!(variable(0).get(), 1);
            assert!(has(shared, NEW));
        }
        assert!(has(shared, OLD[0]));
    };
    race(shared, [writer, reader]);
    assert!(has(shared, NEW));
}

#[test]
fn a_name_is_published_with_what_it_leads_to() {
    explore(4, || 1, add_against_lookups);
}

#[test]
fn growth_hides_no_name() {
    // The first array takes three.
    explore(3, || 3, add_against_lookups);
}
