//! The DWARF sections of one file, unpacked and with their relocations applied.

use std::borrow::Cow;

use anyhow::{Context, Result, bail, ensure};
use gimli::{DwarfSections, SectionId as Id};
use miniz_oxide::inflate::decompress_to_vec_zlib_with_limit as inflate;
use object::{
    CompressionFormat, File, Object, ObjectKind, ObjectSection, ObjectSymbol, RelocationKind,
    RelocationTarget, Section, SectionFlags,
};

use crate::{elf, limits};

const NEEDED: [Id; 9] = [
    Id::DebugAbbrev,
    Id::DebugAddr,
    Id::DebugInfo,
    Id::DebugLine,
    Id::DebugLineStr,
    Id::DebugRanges,
    Id::DebugRngLists,
    Id::DebugStr,
    Id::DebugStrOffsets,
];

pub struct Sections<'a> {
    pub all: DwarfSections<Cow<'a, [u8]>>,
    pub size: usize,
}

pub fn read(bytes: &[u8]) -> Result<Sections<'_>> {
    let file = File::parse(bytes)?;
    let mut size = 0;
    let all = DwarfSections::load(|id| {
        let name = NEEDED.contains(&id).then(|| id.name());
        let Some(section) = name.and_then(|name| file.section_by_name(name)) else {
            return anyhow::Ok(Cow::default());
        };
        let mut data = unpack(&section).context(id.name())?;
        // A Mach-O object's addresses are in place.
        if matches!(file, File::Elf64(_)) && file.kind() == ObjectKind::Relocatable {
            relocate(&file, &section, data.to_mut()).context(id.name())?;
        }
        size += data.len();
        Ok(data)
    })?;
    Ok(Sections { all, size })
}

fn unpack<'a>(section: &Section<'a, '_>) -> Result<Cow<'a, [u8]>> {
    let packed = section.compressed_data()?;
    match packed.format {
        CompressionFormat::None => Ok(packed.data.into()),
        CompressionFormat::Zlib => {
            let most = limits::UNPACKED_BYTES;
            ensure!(
                packed.uncompressed_size <= most,
                "it unpacks to more than the limit of {} GiB",
                most >> 30
            );
            let data = inflate(packed.data, packed.uncompressed_size as usize);
            Ok(data.ok().context("it is damaged")?.into())
        }
        _ => bail!("it is compressed, and not with zlib"),
    }
}

/// Code gets the addresses that the reader of ELF gave it.
fn relocate(file: &File, section: &Section, data: &mut [u8]) -> Result<()> {
    for (offset, relocation) in section.relocations() {
        let (RelocationKind::Absolute, RelocationTarget::Symbol(index), size @ (32 | 64)) =
            (relocation.kind(), relocation.target(), usize::from(relocation.size()))
        else {
            continue;
        };
        let symbol = file.symbol_by_index(index)?;
        let is_loaded = |&index: &_| {
            let flags = file.section_by_index(index).map(|section| section.flags());
            matches!(flags, Ok(SectionFlags::Elf { sh_flags }) if sh_flags & u64::from(object::elf::SHF_ALLOC) != 0)
        };
        let base = symbol.section_index().filter(is_loaded).map_or(0, elf::address_in_object);
        let value = base.wrapping_add(symbol.address()).wrapping_add_signed(relocation.addend());
        let field = data.get_mut(offset as usize..).and_then(|rest| rest.get_mut(..size / 8));
        field
            .context("a relocation is outside it")?
            .copy_from_slice(&value.to_le_bytes()[..size / 8]);
    }
    Ok(())
}
