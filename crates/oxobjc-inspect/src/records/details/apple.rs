//! The details in objc4's records.

use std::sync::Arc;

use anyhow::Result;
use oxobjc_abi::apple::{
    Category, Class, ClassData, Ivar, ListHeader, Method, Property, Protocol, RelativeMethod,
};

use super::Reader;
use crate::details::{self, Details, MethodDetails};
use crate::image::Abi;
use crate::memory::{WORD, field};
use crate::records::apple::{data_of, list, protocols};
use crate::records::both_sides;

/// In the flags of an image's information. Before it, a category's record was shorter.
const HAS_CLASS_PROPERTIES_IN_CATEGORIES: u32 = 1 << 6;

pub fn class(reader: Reader, record: u64) -> Result<Details> {
    let memory = reader.memory;
    let metaclass = memory.follow(at!(record, Class, header.isa))?;
    let [data, metadata] = [data_of(memory, record)?, data_of(memory, metaclass)?];
    reader.claim(metaclass, size_of::<Class>());
    reader.claim(metadata, size_of::<ClassData>());
    note_protocols(reader, at!(data, ClassData, protocols))?;
    let ivar = |entry| {
        let offset = memory.follow(at!(entry, Ivar, offset)).and_then(|it| memory.u32(it));
        anyhow::Ok(details::Ivar {
            name: reader.string(at!(entry, Ivar, name))?,
            types: reader.string(at!(entry, Ivar, types))?,
            offset: offset.ok().map(|offset| offset as i32),
            size: Some(memory.u32(at!(entry, Ivar, size))?),
            alignment: Some(Ivar::alignment_of(memory.u32(at!(entry, Ivar, alignment_log2))?)),
        })
    };
    let ivars = list(memory, at!(data, ClassData, ivars))?.1;
    let properties = [
        properties(reader, at!(data, ClassData, properties))?,
        properties(reader, at!(metadata, ClassData, properties))?,
    ];
    let bytes = 2 * (size_of::<Class>() + size_of::<ClassData>())
        + ivars.len() * size_of::<Ivar>()
        + properties.iter().flatten().count() * size_of::<Property>();
    Ok(Details {
        methods: [
            methods(reader, at!(data, ClassData, methods))?,
            methods(reader, at!(metadata, ClassData, methods))?,
        ],
        properties,
        ivars: ivars.into_iter().map(ivar).collect::<Result<_>>()?,
        has_relative_offsets: false,
        bytes: bytes as u64,
    })
}

pub fn category(reader: Reader, record: u64) -> Result<Details> {
    let memory = reader.memory;
    let has_class_properties =
        reader.collector.has_class_properties_in_categories.get_or_init(|| {
            let information = memory.entries("objc_imageinfo", WORD).unwrap_or_default();
            let flags = information.first().and_then(|&it| memory.u32(field(it, 4)).ok());
            flags.is_some_and(|flags| flags & HAS_CLASS_PROPERTIES_IN_CATEGORIES != 0)
        });
    note_protocols(reader, at!(record, Category, protocols))?;
    let first = at!(record, Category, properties);
    Ok(Details {
        methods: both_sides(at!(record, Category, methods), |list| methods(reader, list))?,
        properties: both_sides(first, |list| match list == first || *has_class_properties {
            true => properties(reader, list),
            false => Ok(Vec::new()),
        })?,
        bytes: size_of::<Category>() as u64,
        ..Details::default()
    })
}

pub fn protocol(reader: Reader, record: u64) -> Result<details::Protocol> {
    let memory = reader.memory;
    // Older compilers' records stop before these fields.
    let end = field(record, memory.u32(at!(record, Protocol, size))? as usize);
    let [extended, class_properties] =
        [at!(record, Protocol, extended_types), at!(record, Protocol, class_properties)]
            .map(|address| (address < end).then_some(address));
    let mut extended = extended.and_then(|pointer| memory.follow(pointer).ok());

    note_protocols(reader, at!(record, Protocol, protocols))?;
    let mut protocol = details::Protocol {
        name: reader.string(at!(record, Protocol, header.name))?,
        protocols: protocols(memory, at!(record, Protocol, protocols))?,
        ..Default::default()
    };
    for (index, found) in protocol.methods.as_flattened_mut().iter_mut().enumerate() {
        let pointer = field(at!(record, Protocol, methods), index * WORD);
        let selectors = crate::records::apple::methods(memory, pointer)?;
        for (method, plain) in selectors.into_iter().zip(methods(reader, pointer)?) {
            let types = extended.and_then(|entry| reader.string(entry).ok());
            extended = extended.map(|entry| field(entry, WORD));
            let types = types.filter(|types| !types.is_empty()).unwrap_or(plain.types);
            found.push((Arc::from(method.selector), types));
        }
    }
    protocol.properties[0] = [
        properties(reader, at!(record, Protocol, properties))?,
        class_properties.map_or(Ok(Vec::new()), |list| properties(reader, list))?,
    ];
    Ok(protocol)
}

fn methods(reader: Reader, pointer: u64) -> Result<Vec<MethodDetails>> {
    let (flags, entries) = list(reader.memory, pointer)?;
    let read = |entry| {
        let types = match flags & ListHeader::RELATIVE {
            0 => reader.string(at!(entry, Method, types))?,
            _ => {
                let types = reader.memory.follow_relative(at!(entry, RelativeMethod, types))?;
                reader.collector.string_at(reader.memory, types)?
            }
        };
        Ok(MethodDetails { types, bytes: (flags & ListHeader::STRIDE).into() })
    };
    entries.into_iter().map(read).collect()
}

fn properties(reader: Reader, pointer: u64) -> Result<Vec<details::Property>> {
    reader.properties(list(reader.memory, pointer)?.1)
}

fn note_protocols(reader: Reader, pointer: u64) -> Result<()> {
    if let Some(list) = reader.memory.optional(pointer)? {
        let count = reader.memory.u64(list)? as usize;
        reader.note_protocols(Abi::Apple, reader.memory.array(field(list, WORD), count, WORD)?);
    }
    Ok(())
}
