//! Writes the offsets of ivars into a linked image's DWARF.
//!
//! clang gives each as 0, since only the runtime is sure of it. gdb believes that, and so shows the
//! isa for every ivar. Once an image is linked its superclasses are known, and so are the offsets.
//!
//! Nothing may change size. So a field of one byte that needs two takes the byte of the attribute
//! after it, which is the ivar's visibility or the class's file, and that attribute is dropped.

use std::collections::{HashMap, HashSet};
use std::fs::{self, OpenOptions};
use std::os::unix::fs::FileExt;
use std::path::Path;

use anyhow::{Context, Result};
use gimli::{DwAt, DwForm, EndianSlice, LittleEndian, Reader as _, SectionId};
use object::read::elf::ElfFile64;
use object::{CompressionFormat, Object, ObjectKind, ObjectSection};
use oxobjc_inspect::Layout;

type Bytes<'a> = EndianSlice<'a, LittleEndian>;

/// An attribute of an abbreviation: the table's offset, the code, and the attribute's index.
type Column = (usize, u64, usize);

/// A size or an offset in `.debug_info`.
struct Field {
    position: usize,
    column: Column,
    name: DwAt,
    form: DwForm,
    value: u64,
    may_widen: bool,
    /// The class that it describes, and the ivar.
    owner: (Option<String>, Option<String>),
}

impl Field {
    fn true_value(&self, layouts: &HashMap<String, Layout>) -> Option<u64> {
        let layout = layouts.get(self.owner.0.as_ref()?)?;
        let Some(ivar) = &self.owner.1 else { return Some(layout.size) };
        let &(_, offset) = layout.offsets.iter().find(|(name, _)| name == ivar)?;
        match self.name {
            gimli::DW_AT_data_member_location => Some(offset),
            gimli::DW_AT_data_bit_offset => Some(offset * 8 + self.value % 8),
            _ => None,
        }
    }
}

/// Does nothing to a file that describes no class, or whose DWARF is compressed.
pub fn place_ivars(path: &Path) -> Result<()> {
    let mut bytes = fs::read(path)?;
    let file = ElfFile64::<object::Endianness>::parse(&*bytes)?;
    let range = |id: SectionId| {
        let range = file.section_by_name(id.name())?.compressed_file_range().ok()?;
        let start = range.offset as usize;
        (range.format == CompressionFormat::None)
            .then_some(start..start + range.compressed_size as usize)
    };
    let (Some(info), Some(abbreviations)) =
        (range(SectionId::DebugInfo), range(SectionId::DebugAbbrev))
    else {
        return Ok(());
    };
    if file.kind() == ObjectKind::Relocatable {
        return Ok(());
    }
    let section =
        |id| Bytes::new(range(id).and_then(|it| bytes.get(it)).unwrap_or_default(), LittleEndian);
    let fields = fields(&gimli::Dwarf::load(|id| anyhow::Ok(section(id)))?)?;
    if fields.iter().all(|field| field.owner.0.is_none()) {
        return Ok(());
    }

    let layouts = oxobjc_inspect::layouts(path)?;
    let values =
        Vec::from_iter(fields.iter().map(|it| it.true_value(&layouts).unwrap_or(it.value)));
    let crowded =
        fields.iter().zip(&values).filter(|(field, value)| field.may_widen && **value > 0xff);
    let widened: HashSet<Column> = crowded.map(|(field, _)| field.column).collect();
    for &column in &widened {
        widen(&mut bytes[abbreviations.clone()], column)?;
    }
    for (field, value) in fields.iter().zip(values) {
        let width = match field.form {
            gimli::DW_FORM_data1 => 1 + usize::from(widened.contains(&field.column)),
            gimli::DW_FORM_data2 => 2,
            gimli::DW_FORM_data4 => 4,
            _ => continue,
        };
        let value = if value >> (8 * width) == 0 { value } else { field.value };
        bytes[info.start + field.position..][..width]
            .copy_from_slice(&value.to_le_bytes()[..width]);
    }
    let file = OpenOptions::new().write(true).open(path)?;
    for section in [info, abbreviations] {
        file.write_all_at(&bytes[section.clone()], section.start as u64)?;
    }
    Ok(())
}

/// Those of every struct and member, since C's and C++'s may share an abbreviation with a class's.
fn fields(dwarf: &gimli::Dwarf<Bytes>) -> Result<Vec<Field>> {
    let (mut fields, mut headers) = (Vec::new(), dwarf.units());
    while let Some(header) = headers.next()? {
        let Some(start) = header.offset().as_debug_info_offset() else { continue };
        let unit = dwarf.unit(header)?;
        let mut entries = unit.entries_raw(None)?;
        // For each entry that encloses this one, its name if it is a class.
        let mut classes: Vec<Option<String>> = Vec::new();
        while !entries.is_empty() {
            let Some(abbreviation) = entries.read_abbreviation()? else {
                classes.pop();
                continue;
            };
            let (tag, attributes) = (abbreviation.tag(), abbreviation.attributes());
            let (first, mut name, mut is_class) = (fields.len(), None, false);
            if !matches!(tag, gimli::DW_TAG_structure_type | gimli::DW_TAG_member) {
                entries.skip_attributes(attributes)?;
                classes.extend(abbreviation.has_children().then_some(None));
                continue;
            }
            for (index, &specification) in attributes.iter().enumerate() {
                let position = start.0 + entries.next_offset().0;
                let attribute = entries.read_attribute(specification)?;
                match attribute.name() {
                    gimli::DW_AT_name => {
                        name = Some(
                            dwarf
                                .attr_string(&unit, attribute.value())?
                                .to_string_lossy()
                                .into_owned(),
                        )
                    }
                    gimli::DW_AT_APPLE_runtime_class => is_class = true,
                    gimli::DW_AT_byte_size
                    | gimli::DW_AT_data_member_location
                    | gimli::DW_AT_data_bit_offset => {
                        let is_spare = |next: &gimli::AttributeSpecification| {
                            matches!(
                                next.name(),
                                gimli::DW_AT_accessibility | gimli::DW_AT_decl_file
                            ) && next.form() == gimli::DW_FORM_data1
                        };
                        fields.extend(attribute.udata_value().map(|value| Field {
                            position,
                            column: (header.debug_abbrev_offset().0, abbreviation.code(), index),
                            name: attribute.name(),
                            form: specification.form(),
                            value,
                            may_widen: specification.form() == gimli::DW_FORM_data1
                                && attributes.get(index + 1).is_some_and(is_spare),
                            owner: (None, None),
                        }));
                    }
                    _ => {}
                }
            }
            let owner = match (tag, name) {
                (gimli::DW_TAG_member, Some(ivar)) => {
                    (classes.last().cloned().flatten(), Some(ivar))
                }
                (_, name) => (name.filter(|_| is_class), None),
            };
            fields[first..].iter_mut().for_each(|field| field.owner = owner.clone());
            classes.extend(abbreviation.has_children().then_some(owner.0));
        }
    }
    Ok(fields)
}

/// Gives the attribute two bytes, and makes the next one a flag that has none and means nothing.
fn widen(section: &mut [u8], (table, code, index): Column) -> Result<()> {
    let mut rest =
        Bytes::new(section.get(table..).context("there is no such table")?, LittleEndian);
    let position = 'found: loop {
        let (this_code, _tag, _has_children) =
            (rest.read_uleb128()?, rest.read_uleb128()?, rest.read_u8()?);
        for this_index in 0.. {
            if (this_code, this_index) == (code, index) {
                break 'found section.len() - rest.len();
            }
            match (rest.read_uleb128()?, DwForm(rest.read_uleb128_u16()?)) {
                (0, _) => break,
                (_, gimli::DW_FORM_implicit_const) => drop(rest.read_sleb128()?),
                _ => {}
            }
        }
    };
    // Each of these names and forms is below 128, and so is one byte.
    let replacement =
        [gimli::DW_FORM_data2.0, gimli::DW_AT_prototyped.0, gimli::DW_FORM_flag_present.0];
    section[position + 1..][..3].copy_from_slice(&replacement.map(|it| it as u8));
    Ok(())
}
