//! The records of gcc and of clang's gnustep-1.x. They have no section of their own.

use std::ffi::c_int;
use std::mem::offset_of;

use anyhow::{Context, Result};
use oxobjc_abi::gcc::{Category, ChainHeader, Class, Ivar, Method, Module, Symbols};

use super::{both_sides, details, link_by_name, listed_class, method, names_at, protocol_names};
use crate::image::{self, Abi, Image, Members, MethodRecord, Unit};
use crate::memory::{Memory, WORD, field};

/// The addresses in this data that start as a module does: with a version and the module's size.
pub fn find_candidates(address: u64, data: &[u8]) -> impl Iterator<Item = u64> {
    let skip = (address.wrapping_neg() as usize % WORD).min(data.len());
    let words = data[skip..].as_chunks::<WORD>().0;
    let pairs = words.windows(2).enumerate();
    pairs.filter_map(move |(index, pair)| {
        let [version, size] = [pair[0], pair[1]].map(|word| u64::from_le_bytes(word) as usize);
        // The last version adds one field.
        let sizes = [size_of::<Module>(), size_of::<Module>() + WORD];
        (Module::VERSIONS.contains(&version) && sizes.contains(&size))
            .then(|| field(address, skip + index * WORD))
    })
}

/// Whether a candidate goes on as a module does: with a file name and a table.
pub fn is_module(memory: &Memory, module: u64) -> bool {
    let table = memory.follow(at!(module, Module, symbols));
    table.is_ok_and(|table| memory.bytes(table, size_of::<Symbols>()).is_ok())
        && memory.follow(at!(module, Module, source_name)).is_ok()
}

pub fn read(memory: &Memory, module: u64, image: &mut Image) -> Result<()> {
    let table = memory.follow(at!(module, Module, symbols))?;
    let classes = usize::from(memory.u16(at!(table, Symbols, class_count))?);
    let categories = usize::from(memory.u16(at!(table, Symbols, category_count))?);
    let first = field(table, size_of::<Symbols>());
    let mut entries = memory.array(first, classes + categories, WORD)?;

    let mut unit = Unit::default();
    for entry in entries.by_ref().take(classes) {
        unit.classes.push(image.add_class(class(memory, entry)?));
    }
    for entry in entries {
        let category = category(memory, memory.follow(entry)?)?;
        if category.class.name.as_bytes() != Category::PROTOCOL_HOLDER.to_bytes() {
            unit.categories.push(image.add_category(category));
        }
    }
    image.add_unit(Abi::Gcc, unit);
    Ok(())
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
        let superclass = at!(record, Class, header.superclass);
        let superclass = (memory.optional(superclass)?).map(|_| link_by_name(memory, superclass));
        anyhow::Ok(image::Class {
            entry,
            place: (memory.member, record),
            abi: Abi::Gcc,
            is_for_gcc_runtime: memory.u64(at!(record, Class, info))? as usize & Class::EXTENDED
                == 0,
            superclass: superclass.transpose()?,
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
            .with_details(memory, |reader| details::gcc::class(reader, record))?,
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
        .with_details(memory, |reader| details::gcc::category(reader, record))?,
    })
}

/// The first entry and the length of the list that a pointer leads to.
pub(super) fn chained(memory: &Memory, pointer: u64) -> Result<(u64, usize)> {
    let Some(list) = memory.optional(pointer)? else {
        return Ok((0, 0));
    };
    let count = memory.u32(at!(list, ChainHeader, count))?;
    Ok((field(list, size_of::<ChainHeader>()), count as usize))
}

pub(super) fn method_entries(memory: &Memory, pointer: u64) -> Result<Vec<u64>> {
    let (first, count) = chained(memory, pointer)?;
    let entries = memory.array(first, count, size_of::<Method>())?;
    let named =
        entries.filter(|&entry| !matches!(memory.optional(at!(entry, Method, name)), Ok(None)));
    Ok(named.collect())
}

fn methods(memory: &Memory, pointer: u64) -> Result<Vec<MethodRecord>> {
    let read = |entry| {
        let selector = memory.name(at!(entry, Method, name))?;
        Ok(method(memory, selector, memory.follow(at!(entry, Method, imp))))
    };
    method_entries(memory, pointer)?.into_iter().map(read).collect()
}

pub(super) fn protocols(memory: &Memory, pointer: u64) -> Result<Vec<String>> {
    let (first, count) = chained(memory, pointer)?;
    protocol_names(memory, first, count)
}

/// The entries of a list that starts with its count.
pub(super) fn counted<T>(memory: &Memory, pointer: u64) -> Result<Vec<u64>> {
    let Some(list) = memory.optional(pointer)? else {
        return Ok(Vec::new());
    };
    let first = field(list, size_of::<c_int>().next_multiple_of(align_of::<T>()));
    Ok(memory.array(first, memory.u32(list)? as usize, size_of::<T>())?.collect())
}

fn ivars(memory: &Memory, pointer: u64) -> Result<Vec<String>> {
    names_at(memory, counted::<Ivar>(memory, pointer)?, offset_of!(Ivar, name))
}
