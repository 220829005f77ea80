//! A file's bytes at the addresses where it would be loaded, with its pointers made readable.
//!
//! Every read is checked and paid for from a budget, so no record can lead outside the file or
//! cause work out of proportion to it.

use std::cell::Cell;
use std::ffi::CStr;
use std::ops::Range;

use anyhow::{Context, Result, anyhow, bail};

use crate::details::Collector;
use crate::limits;
use crate::macho::chained::Chains;

pub const WORD: usize = size_of::<u64>();

#[derive(Clone, Copy)]
pub enum Pointer<'a> {
    Null,
    Address(u64),
    Symbol(Symbol<'a>),
}

#[derive(Clone, Copy)]
pub struct Symbol<'a> {
    pub name: &'a [u8],
    /// This file's own definition, which another's may take the place of.
    pub address: Option<u64>,
    /// Which of the image's dependencies must define it.
    pub library: Option<u16>,
    pub is_weak: bool,
}

/// What a linker would write at an address, kept small because there may be millions.
#[derive(Clone, Copy)]
pub enum Fixup {
    Address(u64),
    /// An index into [`Memory::symbols`].
    Symbol(usize),
}

pub struct Budget(Cell<usize>);

impl Budget {
    pub fn for_file(bytes: &[u8]) -> Self {
        Self::for_size(bytes.len())
    }

    pub fn for_size(size: usize) -> Self {
        Self(Cell::new(size.saturating_mul(limits::EXPANSION)))
    }

    pub fn spend(&self, bytes: usize) -> Result<()> {
        let left = self.0.get().checked_sub(bytes).with_context(|| {
            let times = limits::EXPANSION;
            format!("its records expand to more than {times} times its size, which is the limit")
        })?;
        self.0.set(left);
        Ok(())
    }

    /// The terminated string that starts at `offset`.
    pub fn string<'a>(&self, bytes: &'a [u8], offset: usize) -> Result<&'a [u8]> {
        let rest = bytes.get(offset..).context("a name is outside its table")?;
        let within = &rest[..rest.len().min(limits::NAME_BYTES + 1)];
        let name = CStr::from_bytes_until_nul(within).map_err(|_| {
            let limit = limits::NAME_BYTES;
            anyhow!("a name has no end, or is longer than the limit of {limit} bytes")
        })?;
        self.spend(name.count_bytes() + 1)?;
        Ok(name.to_bytes())
    }
}

pub struct Memory<'a> {
    pub budget: &'a Budget,
    /// Which object file of a static library this is.
    pub member: usize,
    pub segments: Vec<(u64, &'a [u8])>,
    /// The parts that take no room in the file. gcc puts empty names and lists there.
    pub zeroed: Vec<Range<u64>>,
    pub sections: Vec<(&'a [u8], Range<u64>)>,
    pub fixups: Vec<(u64, Fixup)>,
    pub symbols: Vec<Symbol<'a>>,
    /// The symbols of Swift's class stubs, which hold no name themselves.
    pub stub_names: crate::Map<u64, &'a [u8]>,
    /// The symbols whose data an ELF executable takes over from a library, by their new address.
    pub copies: crate::Map<u64, usize>,
    pub chains: Option<Chains>,
    /// Present if details are wanted.
    pub collector: Option<Collector>,
}

impl<'a> Memory<'a> {
    pub fn new(budget: &'a Budget, member: usize) -> Self {
        Self {
            budget,
            member,
            segments: Vec::new(),
            zeroed: Vec::new(),
            sections: Vec::new(),
            fixups: Vec::new(),
            symbols: Vec::new(),
            stub_names: Default::default(),
            copies: Default::default(),
            chains: None,
            collector: None,
        }
    }

    /// To be called between adding segments or fixups and reading.
    pub fn sort(&mut self) {
        self.segments.retain(|(_, bytes)| !bytes.is_empty());
        self.segments.sort_by_key(|&(address, _)| address);
        self.zeroed.retain(|range| !range.is_empty());
        self.zeroed.sort_by_key(|range| range.start);
        self.fixups.sort_by_key(|&(address, _)| address);
    }

    pub fn add_section(&mut self, name: &'a [u8], address: u64, size: u64) {
        let range = address..address.saturating_add(size);
        self.sections.push((name, range));
    }

    /// The address of each entry of `size` bytes in the sections of this name.
    pub fn entries(&self, section: &str, size: usize) -> Result<Vec<u64>> {
        let mut entries = Vec::new();
        for (_, range) in self.sections.iter().filter(|s| s.0 == section.as_bytes()) {
            let length = (range.end - range.start) as usize;
            if !length.is_multiple_of(size) {
                bail!("section {section} does not hold a whole number of entries");
            }
            entries.extend(self.array(range.start, length / size, size)?);
        }
        Ok(entries)
    }

    /// The address of each entry of an array, once it is known to be in the file.
    pub fn array(
        &self,
        first: u64,
        count: usize,
        stride: usize,
    ) -> Result<impl Iterator<Item = u64> + use<>> {
        if count > 0 {
            let length = count.saturating_mul(stride.max(1));
            self.bytes(first, length)?;
            self.budget.spend(length)?;
        }
        Ok((0..count).map(move |index| field(first, index * stride)))
    }

    pub fn holds(&self, address: u64) -> bool {
        self.stored(address).is_some()
    }

    /// From an address to the end of its segment.
    pub fn tail(&self, address: u64) -> Result<&'a [u8]> {
        let bytes = self.stored(address).or_else(|| self.zeros(address));
        bytes.with_context(|| format!("address {address:#x} is outside the file"))
    }

    fn stored(&self, address: u64) -> Option<&'a [u8]> {
        let after = self.segments.partition_point(|&(at, _)| at <= address);
        let segment = self.segments[..after].last();
        segment
            .and_then(|(start, bytes)| bytes.get((address - start) as usize..))
            .filter(|bytes| !bytes.is_empty())
    }

    fn zeros(&self, address: u64) -> Option<&'a [u8]> {
        /// More than any one record needs.
        static ZEROS: [u8; 256] = [0; 256];
        let after = self.zeroed.partition_point(|range| range.start <= address);
        let range = self.zeroed[..after].last()?;
        let length = range.end.checked_sub(address).filter(|&left| left > 0)?;
        Some(&ZEROS[..ZEROS.len().min(length as usize)])
    }

    pub fn bytes(&self, address: u64, length: usize) -> Result<&'a [u8]> {
        let bytes = self.tail(address)?.get(..length);
        bytes.with_context(|| format!("{length} bytes at {address:#x} run out of their segment"))
    }

    fn raw<const N: usize>(&self, address: u64) -> Result<[u8; N]> {
        Ok(self.bytes(address, N)?.try_into()?)
    }

    pub fn u16(&self, address: u64) -> Result<u16> {
        self.raw(address).map(u16::from_le_bytes)
    }

    pub fn u32(&self, address: u64) -> Result<u32> {
        self.raw(address).map(u32::from_le_bytes)
    }

    pub fn u64(&self, address: u64) -> Result<u64> {
        self.raw(address).map(u64::from_le_bytes)
    }

    fn fixup(&self, address: u64) -> Option<Fixup> {
        let index = self.fixups.binary_search_by_key(&address, |&(at, _)| at);
        index.ok().map(|index| self.fixups[index].1)
    }

    pub fn pointer(&self, address: u64) -> Result<Pointer<'a>> {
        if let Some(collector) = &self.collector {
            collector.claim(address);
        }
        let fixup = match self.fixup(address) {
            Some(fixup) => fixup,
            None => match (self.u64(address)?, &self.chains) {
                (0, _) => return Ok(Pointer::Null),
                (word, Some(chains)) => chains.decode(word),
                (word, None) => Fixup::Address(word),
            },
        };
        let index = match fixup {
            Fixup::Address(target) => match self.copies.get(&target) {
                Some(&index) => index,
                None => return Ok(Pointer::Address(target)),
            },
            Fixup::Symbol(index) => index,
        };
        let symbol = self.symbols.get(index).copied().map(Pointer::Symbol);
        symbol.with_context(|| format!("the pointer at {address:#x} names no symbol"))
    }

    /// Where in this file a pointer leads, unless it is null.
    pub fn optional(&self, address: u64) -> Result<Option<u64>> {
        match self.pointer(address)? {
            Pointer::Null => Ok(None),
            Pointer::Address(target) => Ok(Some(target)),
            Pointer::Symbol(symbol) => symbol.address.map(Some).with_context(|| {
                let name = String::from_utf8_lossy(symbol.name);
                format!("a record leads to {name}, which is in another file")
            }),
        }
    }

    pub fn follow(&self, address: u64) -> Result<u64> {
        let target = self.optional(address)?;
        target.with_context(|| format!("the pointer at {address:#x} is null"))
    }

    /// Where a 32-bit offset from its own address leads.
    pub fn follow_relative(&self, address: u64) -> Result<u64> {
        match self.fixup(address) {
            Some(_) => self.follow(address),
            None => Ok(address.wrapping_add_signed((self.u32(address)? as i32).into())),
        }
    }

    /// The string that the pointer at `address` leads to.
    pub fn name(&self, address: u64) -> Result<String> {
        let bytes = self.budget.string(self.tail(self.follow(address)?)?, 0)?;
        Ok(String::from_utf8_lossy(bytes).into_owned())
    }
}

/// The address of a record's field. One that wraps is caught when it is read.
pub fn field(record: u64, offset: usize) -> u64 {
    record.wrapping_add(offset as u64)
}
