//! Which names a file refers to, other than to define them.
//!
//! No section lists them. Apple's linker gives every method a selector reference if the lists are
//! relative, and lets code reach a class directly, and the GNU ABIs look classes up by name. So
//! every pointer in the data counts, unless the readers of definitions have *claimed* it, and so does
//! every address in the code.

mod code;
mod regions;
pub mod resources;

use std::ops::Range;

use anyhow::Result;
use foldhash::HashSet;

pub use regions::Regions;

use crate::image::{Format, Image};
use crate::memory::{Memory, Pointer, Symbol, WORD};
use crate::records::{class_of_symbol, describe_symbol};
use crate::{Arch, Map, limits};

/// The sections whose words count if code uses them, even if they are claimed.
const REFERENCES: [&str; 3] = ["objc_selrefs", "__objc_selectors", "__objc_class_refs"];
/// The calls that the linker turns into messages, each with its selector in its name.
const SEND_PREFIXES: [&str; 2] = ["_objc_msgSend$", "_objc_msgSendClass$"];
/// gnustep-2's variable for a class, which its definer holds whether or not anything uses it.
const CLASS_VARIABLE_PREFIX: &[u8] = b"._OBJC_REF_CLASS_";

pub fn find(
    memory: &Memory,
    regions: &Regions,
    claimed: Vec<u64>,
    image: &mut Image,
) -> Result<()> {
    if image.format == Format::Elf && regions.code.is_empty() {
        image.details.has_unsearched_code = true;
        return Ok(());
    }
    let own = image.classes.iter().rev().take_while(|class| class.place.0 == memory.member);
    let section =
        |name: &&str| Some(memory.sections.iter().find(|it| it.0 == name.as_bytes())?.1.clone());
    let mut search = Search {
        memory,
        classes: own.map(|class| (class.place.1, class.entry.name.as_str())).collect(),
        references: REFERENCES.iter().filter_map(section).collect(),
        seen: HashSet::default(),
        mentions: &mut image.details.mentions,
    };
    let mut words = Words::within(&regions.data, memory)?;
    claimed.into_iter().for_each(|address| words.insert(address));
    // A class has the first so as to send to `super`, and the second in case it is used.
    for section in ["objc_superrefs", "__objc_class_refs"] {
        memory.entries(section, WORD)?.into_iter().for_each(|entry| words.insert(entry));
    }

    let mut targets = HashSet::default();
    if regions.is_object {
        targets.extend(memory.entries("objc_selrefs", WORD)?);
        for symbol in regions.symbols_in_code.iter().filter_map(|&it| memory.symbols.get(it)) {
            search.symbol(symbol)?;
        }
    } else {
        in_code(memory, regions, image.arch, &mut |address| _ = targets.insert(address))?;
    }
    targets.into_iter().try_for_each(|address| search.target(address))?;
    for address in words.others() {
        search.pointer(address)?;
    }
    for range in &regions.literals {
        let literals = bytes_of(memory, range)?.split(|&byte| byte == 0);
        literals.for_each(|literal| search.text(literal));
    }
    Ok(())
}

fn bytes_of<'a>(memory: &Memory<'a>, range: &Range<u64>) -> Result<&'a [u8]> {
    let length = (range.end - range.start) as usize;
    memory.budget.spend(length)?;
    if length == 0 { Ok(&[]) } else { memory.bytes(range.start, length) }
}

fn in_code(
    memory: &Memory,
    regions: &Regions,
    arch: Arch,
    found: &mut impl FnMut(u64),
) -> Result<()> {
    let found = &mut |address| {
        if memory.holds(address) {
            found(address);
        }
    };
    let mut functions = Vec::new();
    for range in &regions.code {
        let (mut start, mut rest) = (range.start, bytes_of(memory, range)?);
        if matches!(arch, Arch::X86_64 | Arch::X86_64h) {
            code::of_x86_64(start, rest, regions.is_fixed, found);
            continue;
        }
        let ends = &regions.boundaries[regions.boundaries.partition_point(|&it| it <= start)..];
        for &end in ends.iter().take_while(|&&end| end <= range.end).filter(|&&end| end % 4 == 0) {
            let function;
            (function, rest) = rest.split_at((end - start) as usize);
            functions.push((start, function));
            start = end;
        }
    }
    code::of_arm64(&functions, memory.budget, found)
}

/// A set of the words in some ranges.
struct Words(Vec<(u64, Vec<bool>)>);

impl Words {
    fn within(ranges: &[Range<u64>], memory: &Memory) -> Result<Self> {
        let mut all = Vec::new();
        for range in ranges.iter().filter(|range| !range.is_empty()) {
            let skipped = range.start.wrapping_neg() as usize % WORD;
            let count = bytes_of(memory, range)?.len().saturating_sub(skipped) / WORD;
            all.push((range.start.saturating_add(skipped as u64), vec![false; count]));
        }
        Ok(Self(all))
    }

    fn insert(&mut self, address: u64) {
        let after = self.0.partition_point(|range| range.0 <= address);
        if let Some((start, words)) = self.0[..after].last_mut()
            && let Some(word) = words.get_mut(address.wrapping_sub(*start) as usize / WORD)
        {
            *word = true;
        }
    }

    /// The words of the ranges that are not in the set.
    fn others(&self) -> Vec<u64> {
        let mut others = Vec::new();
        for (start, words) in &self.0 {
            let absent = words.iter().enumerate().filter(|(_, is_in)| !**is_in);
            others.extend(absent.map(|(index, _)| start + (index * WORD) as u64));
        }
        others
    }
}

struct Search<'a> {
    memory: &'a Memory<'a>,
    classes: Map<u64, &'a str>,
    /// The sections of [`REFERENCES`].
    references: Vec<Range<u64>>,
    seen: HashSet<u64>,
    mentions: &'a mut HashSet<Box<str>>,
}

impl Search<'_> {
    /// Takes a word that may be a pointer as a use of what it leads to.
    fn pointer(&mut self, address: u64) -> Result<()> {
        match self.step(address)? {
            Some(target) => self.target(target),
            None => Ok(()),
        }
    }

    fn step(&mut self, address: u64) -> Result<Option<u64>> {
        match self.memory.pointer(address) {
            Ok(Pointer::Address(target)) => Ok(Some(target).filter(|&it| self.memory.holds(it))),
            Ok(Pointer::Symbol(symbol)) => self.symbol(&symbol).map(|()| None),
            Ok(Pointer::Null) | Err(_) => Ok(None),
        }
    }

    /// Takes an address as used. A reference that is used passes that on.
    fn target(&mut self, address: u64) -> Result<()> {
        let mut next = Some(address);
        while let Some(address) = next.take().filter(|&address| self.seen.insert(address)) {
            if let Some(&class) = self.classes.get(&address) {
                self.mention(class);
            } else if let Some(&copied) = self.memory.copies.get(&address) {
                self.memory.symbols.get(copied).map_or(Ok(()), |symbol| self.symbol(symbol))?;
            } else if self.references.iter().any(|range| range.contains(&address)) {
                next = self.step(address)?;
            } else if let Ok(rest) = self.memory.tail(address) {
                let length = rest
                    .iter()
                    .take(limits::NAME_BYTES)
                    .take_while(|&&byte| is_in_name(byte))
                    .count();
                self.memory.budget.spend(length)?;
                if rest.get(length) == Some(&0) {
                    self.text(&rest[..length]);
                }
            }
        }
        Ok(())
    }

    fn symbol(&mut self, symbol: &Symbol) -> Result<()> {
        self.memory.budget.spend(symbol.name.len())?;
        let mut sends = SEND_PREFIXES.iter().map(|it| symbol.name.strip_prefix(it.as_bytes()));
        if let Some(rest) = sends.find_map(|rest| rest) {
            // The second kind goes on with the symbol of the class.
            let (selector, class) =
                rest.split_at(rest.iter().take_while(|&&it| it != b'$').count());
            self.text(selector);
            class.get(1..).and_then(class_of_symbol).inspect(|class| self.mention(class));
        } else if let Some(class) = symbol.name.strip_prefix(CLASS_VARIABLE_PREFIX) {
            self.text(class);
        } else if !symbol.name.is_empty() {
            self.mention(&describe_symbol(symbol.name));
        }
        Ok(())
    }

    /// A string may be a name, or a path of keys.
    fn text(&mut self, text: &[u8]) {
        if let Ok(text) = str::from_utf8(text)
            && text.bytes().all(is_in_name)
        {
            text.split('.').chain([text]).for_each(|name| self.mention(name));
        }
    }

    fn mention(&mut self, name: &str) {
        if !self.mentions.contains(name) {
            self.mentions.insert(name.into());
        }
    }
}

fn is_in_name(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b':' | b'$' | b'.' | b'@' | 0x80..)
}
