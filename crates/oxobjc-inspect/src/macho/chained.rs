//! Chained fixups, in which each pointer holds its own target or the number of its import.
//!
//! The records say which words are pointers, so the chains that link them are never walked.

use anyhow::{Context, Result, bail, ensure};

use super::library_of;
use crate::memory::{Fixup, Memory, Symbol};

/// How an image's pointers are packed.
#[derive(Clone, Copy, PartialEq)]
pub struct Chains {
    format: Format,
    /// The address of the Mach-O header.
    base: u64,
}

/// dyld's `DYLD_CHAINED_PTR_` formats for programs.
#[derive(Clone, Copy, PartialEq)]
enum Format {
    Address,
    Offset,
    Arm64eAddress,
    Arm64eOffset,
    Arm64eOffsetWideImports,
}

fn bits(word: u64, start: u32, count: u32) -> u64 {
    word >> start & ((1 << count) - 1)
}

impl Chains {
    pub fn decode(self, word: u64) -> Fixup {
        let import = |width| Fixup::Symbol(bits(word, 0, width) as usize);
        let offset = |width| Fixup::Address(self.base.wrapping_add(bits(word, 0, width)));
        match (self.format, bits(word, 63, 1), bits(word, 62, 1)) {
            (Format::Address | Format::Offset, 1, _) => import(24),
            (Format::Address, ..) => Fixup::Address(bits(word, 0, 36)),
            (Format::Offset, ..) => offset(36),
            // On arm64e the top bit says that the pointer is signed, and the next that it is bound.
            (Format::Arm64eOffsetWideImports, _, 1) => import(24),
            (_, _, 1) => import(16),
            (_, 1, _) => offset(32),
            (Format::Arm64eAddress, ..) => Fixup::Address(bits(word, 0, 43)),
            _ => offset(43),
        }
    }
}

/// A little-endian number of `size` bytes.
fn number(data: &[u8], offset: usize, size: usize) -> Result<u64> {
    let bytes = data.get(offset..offset + size);
    let bytes = bytes.context("the chained fixups are cut short")?;
    Ok(bytes.iter().rfold(0, |sum, &byte| sum << 8 | u64::from(byte)))
}

pub fn read<'a>(data: &'a [u8], base: u64, memory: &mut Memory<'a>) -> Result<()> {
    let header = |index: usize| anyhow::Ok(number(data, index * 4, 4)? as usize);
    let (version, starts, imports, names) = (header(0)?, header(1)?, header(2)?, header(3)?);
    let (count, import_format, name_format) = (header(4)?, header(5)?, header(6)?);
    ensure!(
        version == 0 && name_format == 0,
        "its chained fixups are compressed or of an unknown version"
    );

    for segment in 0..number(data, starts, 4)? as usize {
        let offset = number(data, starts + 4 + segment * 4, 4)? as usize;
        if offset == 0 {
            continue;
        }
        let format = match number(data, starts + offset + 6, 2)? {
            1 => Format::Arm64eAddress,
            2 => Format::Address,
            6 => Format::Offset,
            9 => Format::Arm64eOffset,
            12 => Format::Arm64eOffsetWideImports,
            other => bail!("chained pointer format {other} is unknown"),
        };
        let chains = Chains { format, base };
        ensure!(
            *memory.chains.get_or_insert(chains) == chains,
            "its segments have different pointer formats"
        );
    }

    // The size of an entry, and the widths of its ordinal and of what comes before its name.
    let (size, ordinal_width, name_start) = match import_format {
        1 => (4, 8, 9),
        2 => (8, 8, 9),
        3 => (16, 16, 32),
        other => bail!("chained import format {other} is unknown"),
    };
    for index in 0..count {
        let entry = number(data, imports + index * size, ordinal_width as usize / 2)?;
        // The highest ordinals are small negative numbers.
        let ordinal = bits(entry, 0, ordinal_width) as i64;
        let is_special = ordinal > (1 << ordinal_width) - 16;
        let name = names + (entry >> name_start) as usize;
        memory.symbols.push(Symbol {
            name: memory.budget.string(data, name)?,
            address: None,
            library: library_of(ordinal).filter(|_| !is_special),
            is_weak: bits(entry, ordinal_width, 1) == 1,
        });
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::{Chains, Fixup, Format};

    /// No linker on Linux writes arm64e's formats.
    #[test]
    fn each_format_drops_the_bits_that_are_not_the_target() {
        const BASE: u64 = 1 << 32;
        let (next, signed, bound) = (5 << 51, 1 << 63, 1 << 62);
        for (format, word, target) in [
            (Format::Address, next | BASE | 0x40, Ok(BASE | 0x40)),
            (Format::Offset, next | 0x40, Ok(BASE | 0x40)),
            (Format::Offset, 1 << 63 | next | 3 << 24 | 7, Err(7)),
            (Format::Arm64eAddress, next | BASE | 0x40, Ok(BASE | 0x40)),
            (Format::Arm64eAddress, signed | 0x6ae1 << 32 | 0x40, Ok(BASE | 0x40)),
            (Format::Arm64eOffset, next | 0x40, Ok(BASE | 0x40)),
            (Format::Arm64eOffset, signed | bound | 0x6ae1 << 32 | 7, Err(7)),
            (Format::Arm64eOffsetWideImports, bound | 0x1_0007, Err(0x1_0007)),
        ] {
            let decoded = match (Chains { format, base: BASE }).decode(word) {
                Fixup::Address(address) => Ok(address),
                Fixup::Symbol(index) => Err(index),
            };
            assert_eq!(decoded, target, "{word:#x}");
        }
    }
}
