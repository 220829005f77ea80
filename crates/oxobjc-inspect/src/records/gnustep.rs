//! The records of clang's gnustep-2.x.

use std::mem::offset_of;

use anyhow::{Context, Result};
use oxobjc_abi::SelectorRecord;
use oxobjc_abi::gnustep::{
    Category, Class, ConstantString, Ivar, IvarsHeader, Method, MethodsHeader, ProtocolsHeader,
};

use super::{
    both_sides, details, link, link_by_name, listed_class, method, names_at, protocol_names,
};
use crate::image::{self, Abi, Image, Members, MethodRecord, Unit};
use crate::memory::{Memory, Pointer, WORD, field};

pub fn read(memory: &Memory, image: &mut Image) -> Result<()> {
    let mut unit = Unit::default();
    for entry in entries(memory, "__objc_classes", WORD)? {
        unit.classes.push(image.add_class(class(memory, entry)?));
    }
    for record in entries(memory, "__objc_cats", size_of::<Category>())? {
        let category = category(memory, record)?;
        unit.categories.push(image.add_category(category));
    }
    for string in entries(memory, "__objc_constant_string", size_of::<ConstantString>())? {
        let class = link(memory, at!(string, ConstantString, isa), name_of)?;
        if class.as_ref() != unit.literal_classes.last() {
            unit.literal_classes.extend(class);
        }
    }
    if !(unit.classes.is_empty() && unit.categories.is_empty() && unit.literal_classes.is_empty()) {
        image.add_unit(Abi::Gnustep, unit);
    }
    Ok(())
}

/// A section's entries, less the zeroed ones with which clang makes sure that it exists.
fn entries(memory: &Memory, section: &str, size: usize) -> Result<Vec<u64>> {
    let mut entries = memory.entries(section, size)?;
    entries.retain(|&entry| !matches!(memory.pointer(entry), Ok(Pointer::Null)));
    Ok(entries)
}

fn name_of(memory: &Memory, class: u64) -> Result<String> {
    // The word that the runtime later takes for the cache.
    memory.name(at!(class, Class, header.cache))
}

fn class(memory: &Memory, entry: u64) -> Result<image::Class> {
    let (entry, record) = listed_class(memory, entry, name_of)?;
    let name = entry.name.clone();
    let rest = || {
        let metaclass = memory.follow(at!(record, Class, header.isa))?;
        anyhow::Ok(image::Class {
            entry,
            place: (memory.member, record),
            abi: Abi::Gnustep,
            is_for_gcc_runtime: false,
            superclass: link(memory, at!(record, Class, header.superclass), name_of)?,
            is_swift: false,
            layout: None,
            ivars: ivars(memory, at!(record, Class, ivars))?,
            members: Members {
                methods: [
                    methods(memory, at!(record, Class, methods))?,
                    methods(memory, at!(metaclass, Class, methods))?,
                ],
                protocols: protocols(memory, at!(record, Class, protocols))?,
                details: None,
            }
            .with_details(memory, |reader| details::gnustep::class(reader, record))?,
        })
    };
    rest().with_context(|| format!("class {name}"))
}

fn category(memory: &Memory, record: u64) -> Result<image::Category> {
    Ok(image::Category {
        name: memory.name(at!(record, Category, name))?,
        object: memory.member,
        class: link_by_name(memory, at!(record, Category, class_name))?,
        members: Members {
            methods: both_sides(at!(record, Category, methods), |list| methods(memory, list))?,
            protocols: protocols(memory, at!(record, Category, protocols))?,
            details: None,
        }
        .with_details(memory, |reader| details::gnustep::category(reader, record))?,
    })
}

fn methods(memory: &Memory, pointer: u64) -> Result<Vec<MethodRecord>> {
    let Some(list) = memory.optional(pointer)? else {
        return Ok(Vec::new());
    };
    let entries = memory.array(
        field(list, size_of::<MethodsHeader>()),
        memory.u32(at!(list, MethodsHeader, count))? as usize,
        memory.u64(at!(list, MethodsHeader, stride))? as usize,
    )?;
    let read = |entry| {
        let selector = memory.follow(at!(entry, Method, selector))?;
        let selector = memory.name(at!(selector, SelectorRecord, name))?;
        Ok(method(memory, selector, memory.follow(at!(entry, Method, imp))))
    };
    entries.map(read).collect()
}

fn ivars(memory: &Memory, pointer: u64) -> Result<Vec<String>> {
    let Some(list) = memory.optional(pointer)? else {
        return Ok(Vec::new());
    };
    let entries = memory.array(
        field(list, size_of::<IvarsHeader>()),
        memory.u32(at!(list, IvarsHeader, count))? as usize,
        memory.u64(at!(list, IvarsHeader, stride))? as usize,
    )?;
    names_at(memory, entries, offset_of!(Ivar, name))
}

pub(super) fn protocols(memory: &Memory, pointer: u64) -> Result<Vec<String>> {
    let Some(list) = memory.optional(pointer)? else {
        return Ok(Vec::new());
    };
    let count = memory.u64(at!(list, ProtocolsHeader, count))? as usize;
    protocol_names(memory, field(list, size_of::<ProtocolsHeader>()), count)
}
