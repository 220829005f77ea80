//! The details in the records of gcc and of clang's gnustep-1.x.

use anyhow::Result;
use oxobjc_abi::gcc::{
    Category, Class, ExtendedClass, ExtendedProtocol, Ivar, Method, MethodDescription, Property,
    Protocol,
};

use super::Reader;
use crate::details::{self, Details, MethodDetails};
use crate::image::Abi;
use crate::memory::{WORD, field};
use crate::records::both_sides;
use crate::records::gcc::{chained, counted, method_entries, protocols};

pub fn class(reader: Reader, record: u64) -> Result<Details> {
    let memory = reader.memory;
    let metaclass = memory.follow(at!(record, Class, header.isa))?;
    reader.claim(metaclass, size_of::<Class>());
    note_protocols(reader, at!(record, Class, protocols))?;
    let ivar = |entry| {
        anyhow::Ok(details::Ivar {
            name: reader.string(at!(entry, Ivar, name))?,
            types: reader.string(at!(entry, Ivar, types))?,
            offset: Some(memory.u32(at!(entry, Ivar, offset))? as i32),
            size: None,
            alignment: None,
        })
    };
    let ivars = counted::<Ivar>(memory, at!(record, Class, ivars))?;
    let mut details = Details {
        methods: [
            methods(reader, at!(record, Class, methods))?,
            methods(reader, at!(metaclass, Class, methods))?,
        ],
        bytes: (2 * size_of::<Class>() + ivars.len() * size_of::<Ivar>()) as u64,
        ivars: ivars.into_iter().map(ivar).collect::<Result<_>>()?,
        has_relative_offsets: (memory.u64(at!(record, Class, instance_size))? as i64) < 0,
        ..Details::default()
    };
    if memory.u64(at!(record, Class, info))? as usize & Class::EXTENDED != 0 {
        details.properties = [
            properties(reader, at!(record, ExtendedClass, properties))?,
            properties(reader, at!(metaclass, ExtendedClass, properties))?,
        ];
    }
    Ok(details)
}

pub fn category(reader: Reader, record: u64) -> Result<Details> {
    note_protocols(reader, at!(record, Category, protocols))?;
    Ok(Details {
        methods: both_sides(at!(record, Category, methods), |list| methods(reader, list))?,
        bytes: size_of::<Category>() as u64,
        ..Details::default()
    })
}

pub fn protocol(reader: Reader, record: u64) -> Result<details::Protocol> {
    let memory = reader.memory;
    let requirements = |pointer| {
        let read = |entry| {
            let name = reader.string(at!(entry, MethodDescription, name))?;
            Ok((name, reader.string(at!(entry, MethodDescription, types))?))
        };
        counted::<MethodDescription>(memory, pointer)?.into_iter().map(read).collect()
    };
    note_protocols(reader, at!(record, Protocol, protocols))?;
    let mut protocol = details::Protocol {
        name: reader.string(at!(record, Protocol, header.name))?,
        protocols: protocols(memory, at!(record, Protocol, protocols))?,
        ..Default::default()
    };
    protocol.methods[0] = both_sides(at!(record, Protocol, methods), requirements)?;
    if memory.u64(record)? as usize == Protocol::EXTENDED_VERSION {
        protocol.methods[1] =
            both_sides(at!(record, ExtendedProtocol, optional_methods), requirements)?;
        [protocol.properties[0][0], protocol.properties[1][0]] =
            both_sides(at!(record, ExtendedProtocol, properties), |it| properties(reader, it))?;
    }
    Ok(protocol)
}

fn methods(reader: Reader, pointer: u64) -> Result<Vec<MethodDetails>> {
    let read = |entry| {
        let types = reader.string(at!(entry, Method, types))?;
        Ok(MethodDetails { types, bytes: size_of::<Method>() as u64 })
    };
    method_entries(reader.memory, pointer)?.into_iter().map(read).collect()
}

/// From gnustep-1.6 on, the name field holds a zero, one more byte, the attributes and the name.
fn properties(reader: Reader, pointer: u64) -> Result<Vec<details::Property>> {
    let Reader { memory, collector } = reader;
    let Some(list) = memory.optional(pointer)? else {
        return Ok(Vec::new());
    };
    let read = |entry| {
        reader.claim(entry, size_of::<Property>());
        let (text, name) = (memory.follow(entry)?, reader.string(entry)?);
        if !name.is_empty() {
            return Ok(details::Property { name, attributes: "".into() });
        }
        let attributes = collector.string_at(memory, field(text, 2))?;
        let name = collector.string_at(memory, field(text, 2 + attributes.len() + 1))?;
        Ok(details::Property { name, attributes })
    };
    let count = memory.u32(list)? as usize;
    memory.array(field(list, 2 * WORD), count, size_of::<Property>())?.map(read).collect()
}

fn note_protocols(reader: Reader, pointer: u64) -> Result<()> {
    let (first, count) = chained(reader.memory, pointer)?;
    reader.note_protocols(Abi::Gcc, reader.memory.array(first, count, WORD)?);
    Ok(())
}
