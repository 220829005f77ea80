//! Finds where functions and classes are declared, in one pass over a file's DWARF.

use std::collections::BTreeSet;
use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Result;
use gimli::{AttributeValue, EndianSlice, LittleEndian, Section, UnitOffset, UnitType};

use super::Location;
use super::sections::Sections;
use crate::Map;
use crate::inputs::files::normalize;
use crate::memory::Budget;

type Bytes<'a> = EndianSlice<'a, LittleEndian>;

#[derive(Debug, PartialEq, Eq, Hash)]
pub enum Subject {
    /// By the address at which it starts.
    Function(u64),
    Class(String),
}

/// Fills in what it finds.
pub fn look_up(sections: &Sections, wanted: &mut Map<Subject, Option<Location>>) -> Result<()> {
    let dwarf = sections.all.borrow(|section| Bytes::new(section, LittleEndian));
    let budget = Budget::for_size(sections.size);
    let addresses = BTreeSet::from_iter(wanted.keys().filter_map(|subject| match subject {
        Subject::Function(address) => Some(*address),
        Subject::Class(_) => None,
    }));
    let wants_classes = addresses.len() < wanted.len();

    let (mut headers, mut units) = (Vec::new(), dwarf.units());
    while let Some(header) = units.next()? {
        headers.extend((header.type_() == UnitType::Compilation).then_some(header));
    }
    // Each table of abbreviations is read once, and must end before the next.
    headers.sort_by_key(|header| header.debug_abbrev_offset().0);
    let mut tables = dwarf.debug_abbrev.reader().slice();
    for group in headers.chunk_by(|a, b| a.debug_abbrev_offset() == b.debug_abbrev_offset()).rev() {
        let start = group[0].debug_abbrev_offset();
        let table = Arc::new(gimli::DebugAbbrev::new(tables, LittleEndian).abbreviations(start)?);
        tables = &tables[..start.0.min(tables.len())];
        for &header in group {
            let unit = gimli::Unit::new_with_abbreviations(&dwarf, header, table.clone())?;
            let unit = Unit { unit: unit.unit_ref(&dwarf), budget: &budget };
            unit.pay_for_opening()?;
            let has_code = unit.covers(&addresses)?;
            if has_code || wants_classes {
                unit.read_declarations(wanted)?;
            }
            if has_code {
                unit.read_lines(wanted)?;
            }
        }
    }
    Ok(())
}

/// The code that a linker has discarded may be left at addresses that wrap.
fn unless_discarded<T>(entry: gimli::Result<T>) -> Result<Option<T>> {
    match entry {
        Err(gimli::Error::AddressOverflow) => Ok(None),
        other => Ok(Some(other?)),
    }
}

struct Unit<'a> {
    unit: gimli::UnitRef<'a, Bytes<'a>>,
    budget: &'a Budget,
}

impl<'a> Unit<'a> {
    /// Units could otherwise share one long table of lines, or of attributes.
    fn pay_for_opening(&self) -> Result<()> {
        let root = self.unit.entries_raw(None)?.read_abbreviation()?;
        let lines = self.unit.line_program.as_ref().map_or(0, |it| it.header().unit_length());
        let names = [self.unit.name, self.unit.comp_dir].map(|it| it.map_or(0, |it| it.len()));
        self.budget.spend(lines + names[0] + names[1] + root.map_or(0, |it| it.attributes().len()))
    }

    fn covers(&self, addresses: &BTreeSet<u64>) -> Result<bool> {
        let mut ranges = self.unit.unit_ranges()?;
        while let Some(range) = ranges.next().transpose() {
            self.budget.spend(size_of::<gimli::Range>())?;
            if let Some(range) = unless_discarded(range)?
                && addresses.range(range.begin..).next().is_some_and(|&it| it < range.end)
            {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn read_declarations(&self, wanted: &mut Map<Subject, Option<Location>>) -> Result<()> {
        let mut entries = self.unit.entries_raw(None)?;
        while !entries.is_empty() {
            let offset = entries.next_offset();
            let Some(abbreviation) = entries.read_abbreviation()? else {
                continue;
            };
            let attributes = abbreviation.attributes();
            self.budget.spend(attributes.len())?;
            let is_class =
                attributes.iter().any(|it| it.name() == gimli::DW_AT_APPLE_objc_complete_type);
            if !is_class && abbreviation.tag() != gimli::DW_TAG_subprogram {
                entries.skip_attributes(attributes)?;
                continue;
            }
            let mut subject = None;
            for &specification in attributes {
                let attribute = entries.read_attribute(specification)?;
                match (attribute.name(), attribute.value()) {
                    (gimli::DW_AT_low_pc, value) => {
                        subject = self.unit.attr_address(value)?.map(Subject::Function);
                    }
                    (gimli::DW_AT_name, value) if is_class => {
                        subject = Some(Subject::Class(self.text(value)?.to_string_lossy().into()));
                    }
                    _ => {}
                }
            }
            if let Some(slot @ None) = subject.and_then(|subject| wanted.get_mut(&subject)) {
                *slot = self.declaration(offset)?;
            }
        }
        Ok(())
    }

    /// An entry leaves out what it shares with the function that it is a copy of, or with a declaration.
    fn declaration(&self, offset: UnitOffset) -> Result<Option<Location>> {
        const MOST_ENTRIES: usize = 3;
        let (mut next, mut file, mut line) = (Some(offset), None, None);
        for _ in 0..MOST_ENTRIES {
            let Some(offset) = next.take() else { break };
            let entry = self.unit.entry(offset)?;
            let mut attributes = entry.attrs();
            while let Some(attribute) = attributes.next()? {
                self.budget.spend(1)?;
                match (attribute.name(), attribute.value()) {
                    (gimli::DW_AT_decl_file, AttributeValue::FileIndex(it)) => {
                        file = file.or(Some(it))
                    }
                    (gimli::DW_AT_decl_line, value) => line = line.or(value.udata_value()),
                    (
                        gimli::DW_AT_abstract_origin | gimli::DW_AT_specification,
                        AttributeValue::UnitRef(other),
                    ) => next = Some(other),
                    _ => {}
                }
            }
        }
        match file.zip(line) {
            Some((file, line @ 1..)) => self.location(file, Some(line)),
            _ => Ok(None),
        }
    }

    /// For the functions that are not declared, as with `-gline-tables-only`, or that the compiler made.
    fn read_lines(&self, wanted: &mut Map<Subject, Option<Location>>) -> Result<()> {
        let Some(mut rows) = self.unit.line_program.clone().map(|program| program.rows()) else {
            return Ok(());
        };
        while let Some(row) = rows.next_row().transpose() {
            if let Some((_, row)) = unless_discarded(row)?.filter(|(_, row)| !row.end_sequence())
                && let Some(slot @ None) = wanted.get_mut(&Subject::Function(row.address()))
            {
                *slot = self.location(row.file_index(), row.line().map(u64::from))?;
            }
        }
        Ok(())
    }

    fn text(&self, value: AttributeValue<Bytes<'a>>) -> Result<&'a OsStr> {
        let text = self.unit.attr_string(value)?.slice();
        self.budget.spend(text.len())?;
        Ok(OsStr::from_bytes(text))
    }

    fn location(&self, file: u64, line: Option<u64>) -> Result<Option<Location>> {
        let header = self.unit.line_program.as_ref().map(|program| program.header());
        let Some((header, entry)) = header.and_then(|header| Some((header, header.file(file)?)))
        else {
            return Ok(None);
        };
        let start = self.unit.comp_dir.map_or(&[][..], |folder| folder.slice());
        self.budget.spend(start.len())?;
        let mut path = PathBuf::from(OsStr::from_bytes(start));
        // Folder 0 is the one that the compiler ran in.
        if let Some(folder) = entry.directory(header).filter(|_| entry.directory_index() != 0) {
            path.push(self.text(folder)?);
        }
        path.push(self.text(entry.path_name())?);
        Ok(Some(Location { file: normalize(&path), line }))
    }
}
