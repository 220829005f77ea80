//! Each ABI's types, properties, ivars and protocols.

pub mod apple;
pub mod gcc;
pub mod gnustep;

use anyhow::{Context, Result};
use foldhash::HashSet;

use crate::details::{Collector, Details, Property, Protocol};
use crate::image::{Abi, Members};
use crate::memory::{Memory, WORD, field};

/// One file, while its details are wanted.
#[derive(Clone, Copy)]
pub struct Reader<'a> {
    pub memory: &'a Memory<'a>,
    pub collector: &'a Collector,
}

impl Reader<'_> {
    fn string(self, address: u64) -> Result<std::sync::Arc<str>> {
        self.collector.string(self.memory, address)
    }

    /// Notes that every word of a record is part of a definition.
    fn claim(self, record: u64, size: usize) {
        (0..size).step_by(WORD).for_each(|offset| self.collector.claim(field(record, offset)));
    }

    /// Has the protocols that these entries point at read later. Another file may hold one.
    fn note_protocols(self, abi: Abi, entries: impl IntoIterator<Item = u64>) {
        let records = entries.into_iter().filter_map(|entry| self.memory.follow(entry).ok());
        self.collector.protocols.borrow_mut().extend(records.map(|record| (abi, record)));
    }

    /// Entries that start with a name and an attribute string.
    fn properties(self, entries: impl IntoIterator<Item = u64>) -> Result<Vec<Property>> {
        let read = |entry| {
            Ok(Property { name: self.string(entry)?, attributes: self.string(field(entry, WORD))? })
        };
        entries.into_iter().map(read).collect()
    }
}

impl Members {
    /// Adds what `read` finds, if details are wanted, with the size of each method's code.
    pub(super) fn with_details(
        mut self,
        memory: &Memory,
        read: impl FnOnce(Reader) -> Result<Details>,
    ) -> Result<Self> {
        if let Some(collector) = &memory.collector {
            let mut details = read(Reader { memory, collector })?;
            let sizes = details.methods.iter_mut().flatten().map(|method| &mut method.bytes);
            for (size, method) in sizes.zip(self.methods.iter().flatten()) {
                let code = method.code.and_then(|(_, at)| collector.regions.size_of_function(at));
                *size += code.unwrap_or(0);
            }
            self.details = Some(details.into());
        }
        Ok(self)
    }
}

/// Those that the file lists or adopts, and all that they adopt in turn.
pub fn protocols(memory: &Memory, collector: &Collector, found: &mut Vec<Protocol>) -> Result<()> {
    let reader = Reader { memory, collector };
    reader.note_protocols(Abi::Apple, memory.entries("objc_protolist", WORD)?);
    let mut seen = HashSet::default();
    while let pending @ [_, ..] = &collector.protocols.take()[..] {
        for &(abi, record) in pending.iter().filter(|(_, record)| seen.insert(*record)) {
            let protocol = match abi {
                Abi::Apple => apple::protocol(reader, record),
                Abi::Gcc => gcc::protocol(reader, record),
                Abi::Gnustep => gnustep::protocol(reader, record),
            };
            found.push(protocol.with_context(|| format!("the protocol at {record:#x}"))?);
        }
    }
    Ok(())
}
