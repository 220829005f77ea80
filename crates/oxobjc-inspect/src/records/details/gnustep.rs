//! The details in the records of clang's gnustep-2.x.

use anyhow::Result;
use oxobjc_abi::SelectorRecord;
use oxobjc_abi::gnustep::{
    Category, Class, Ivar, IvarsHeader, Method, MethodsHeader, PropertiesHeader, Protocol,
    ProtocolsHeader, Requirement, RequirementsHeader,
};

use super::Reader;
use crate::details::{self, Details, MethodDetails, Property};
use crate::image::Abi;
use crate::memory::{WORD, field};
use crate::records::both_sides;
use crate::records::gnustep::protocols;

/// The entries of the list with this header that a pointer leads to.
macro_rules! entries {
    ($memory:expr, $pointer:expr, $header:ty) => {
        match $memory.optional($pointer)? {
            Some(list) => Vec::from_iter($memory.array(
                field(list, size_of::<$header>()),
                $memory.u32(at!(list, $header, count))? as usize,
                ($memory.u32(at!(list, $header, stride))? as usize).max(2 * WORD),
            )?),
            None => Vec::new(),
        }
    };
}

/// A name, attributes, a type, a getter and a setter.
const PROPERTY_BYTES: usize = 5 * WORD;

pub fn class(reader: Reader, record: u64) -> Result<Details> {
    let memory = reader.memory;
    let metaclass = memory.follow(at!(record, Class, header.isa))?;
    reader.claim(metaclass, size_of::<Class>());
    note_protocols(reader, at!(record, Class, protocols))?;
    let ivar = |entry| {
        anyhow::Ok(details::Ivar {
            name: reader.string(at!(entry, Ivar, name))?,
            types: reader.string(at!(entry, Ivar, types))?,
            offset: Some(memory.u32(memory.follow(at!(entry, Ivar, offset))?)? as i32),
            size: Some(memory.u32(at!(entry, Ivar, size))?),
            alignment: None,
        })
    };
    let ivars = entries!(memory, at!(record, Class, ivars), IvarsHeader);
    Ok(Details {
        methods: [
            methods(reader, at!(record, Class, methods))?,
            methods(reader, at!(metaclass, Class, methods))?,
        ],
        properties: [
            properties(reader, at!(record, Class, properties))?,
            properties(reader, at!(metaclass, Class, properties))?,
        ],
        bytes: (2 * size_of::<Class>() + ivars.len() * size_of::<Ivar>()) as u64,
        ivars: ivars.into_iter().map(ivar).collect::<Result<_>>()?,
        has_relative_offsets: true,
    })
}

pub fn category(reader: Reader, record: u64) -> Result<Details> {
    note_protocols(reader, at!(record, Category, protocols))?;
    Ok(Details {
        methods: both_sides(at!(record, Category, methods), |list| methods(reader, list))?,
        properties: both_sides(at!(record, Category, properties), |it| properties(reader, it))?,
        bytes: size_of::<Category>() as u64,
        ..Details::default()
    })
}

pub fn protocol(reader: Reader, record: u64) -> Result<details::Protocol> {
    let memory = reader.memory;
    note_protocols(reader, at!(record, Protocol, protocols))?;
    let mut protocol = details::Protocol {
        name: reader.string(at!(record, Protocol, header.name))?,
        protocols: protocols(memory, at!(record, Protocol, protocols))?,
        ..Default::default()
    };
    for (optional, side) in [(0, 0), (0, 1), (1, 0), (1, 1)] {
        let list = field(at!(record, Protocol, methods), (optional * 2 + side) * WORD);
        for entry in entries!(memory, list, RequirementsHeader) {
            let selector = memory.follow(at!(entry, Requirement, selector))?;
            protocol.methods[optional][side].push((
                reader.string(at!(selector, SelectorRecord, name))?,
                reader.string(at!(entry, Requirement, extended_types))?,
            ));
        }
        let list = field(at!(record, Protocol, properties), (side * 2 + optional) * WORD);
        protocol.properties[optional][side] = properties(reader, list)?;
    }
    Ok(protocol)
}

fn methods(reader: Reader, pointer: u64) -> Result<Vec<MethodDetails>> {
    let read = |entry| {
        let types = reader.string(at!(entry, Method, extended_types))?;
        Ok(MethodDetails { types, bytes: size_of::<Method>() as u64 })
    };
    entries!(reader.memory, pointer, MethodsHeader).into_iter().map(read).collect()
}

fn properties(reader: Reader, pointer: u64) -> Result<Vec<Property>> {
    let entries = entries!(reader.memory, pointer, PropertiesHeader);
    entries.iter().for_each(|&entry| reader.claim(entry, PROPERTY_BYTES));
    reader.properties(entries)
}

fn note_protocols(reader: Reader, pointer: u64) -> Result<()> {
    if let Some(list) = reader.memory.optional(pointer)? {
        let first = field(list, size_of::<ProtocolsHeader>());
        let count = reader.memory.u64(at!(list, ProtocolsHeader, count))? as usize;
        reader.note_protocols(Abi::Gnustep, reader.memory.array(first, count, WORD)?);
    }
    Ok(())
}
