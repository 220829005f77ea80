//! Thin Mach-O executables, libraries and object files.

mod binds;
pub mod chained;
mod commands;
pub mod functions;
pub mod linkage;

use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use object::LittleEndian as LE;
use object::macho::{self, MachHeader64, Section64, SymtabCommand};
use object::read::macho::{LoadCommandVariant as Command, MachHeader, Nlist, Section, Segment};

use crate::image::Image;
use crate::memory::{Fixup, Memory, Symbol};
use crate::{Arch, Map, records};

type Header = MachHeader64<LE>;

pub fn arch(cpu: u32, subtype: u32) -> Option<Arch> {
    match (cpu, subtype & !macho::CPU_SUBTYPE_MASK) {
        (macho::CPU_TYPE_ARM64, macho::CPU_SUBTYPE_ARM64E) => Some(Arch::Arm64e),
        (macho::CPU_TYPE_ARM64, _) => Some(Arch::Arm64),
        (macho::CPU_TYPE_X86_64, macho::CPU_SUBTYPE_X86_64_H) => Some(Arch::X86_64h),
        (macho::CPU_TYPE_X86_64, _) => Some(Arch::X86_64),
        _ => None,
    }
}

pub fn is_object(bytes: &[u8]) -> bool {
    Header::parse(bytes, 0).is_ok_and(|header| header.filetype(LE) == macho::MH_OBJECT)
}

pub fn uuid(bytes: &[u8]) -> Result<Option<[u8; 16]>> {
    let header = Header::parse(bytes, 0).ok().context("it is not a 64-bit Mach-O file")?;
    Ok(header.uuid(LE, bytes, 0)?)
}

/// Refuses what cannot be read for a reason other than damage inside it.
pub fn identify(bytes: &[u8]) -> Result<Arch> {
    const DAMAGED: &str = "it is truncated, or its load commands are damaged";
    let header = Header::parse(bytes, 0).ok().context(DAMAGED)?;
    let arch = arch(header.cputype(LE), header.cpusubtype(LE));
    let arch = arch.context("it is for another processor; only arm64 and x86-64 can be read")?;
    ensure!(
        matches!(
            header.filetype(LE),
            macho::MH_OBJECT | macho::MH_EXECUTE | macho::MH_DYLIB | macho::MH_BUNDLE
        ),
        "it is not an executable, a library or an object file"
    );
    ensure!(
        header.flags(LE) & macho::MH_DYLIB_IN_CACHE == 0,
        "it was cut out of the dyld shared cache, and its records point into that"
    );
    for command in header.load_commands(LE, bytes, 0).ok().context(DAMAGED)? {
        match command.and_then(|command| command.variant()).ok().context(DAMAGED)? {
            Command::EncryptionInfo64(info) if info.cryptid.get(LE) != 0 => {
                bail!(
                    "it is encrypted, as the App Store delivers it; use the build that was submitted"
                )
            }
            Command::Segment64(segment, _) => {
                let end = segment.fileoff(LE).saturating_add(segment.filesize(LE));
                let length = bytes.len();
                ensure!(end <= length as u64, "it is truncated: it has {length} of {end} bytes");
            }
            _ => {}
        }
    }
    Ok(arch)
}

pub fn read<'a>(bytes: &'a [u8], mut memory: Memory<'a>, image: &mut Image) -> Result<()> {
    let header = Header::parse(bytes, 0)?;
    image.is_executable = header.filetype(LE) == macho::MH_EXECUTE;
    let (mut starts, mut base) = (Vec::new(), 0);
    let mut sections: Vec<&Section64<LE>> = Vec::new();
    let (mut symbols, mut opcodes, mut chains) = (Vec::<Symbol>::new(), None, None);
    for command in header.load_commands(LE, bytes, 0)? {
        let command = command?;
        let path = |text| {
            let text = command.string(LE, text)?;
            anyhow::Ok(PathBuf::from(OsStr::from_bytes(text)))
        };
        match command.variant()? {
            Command::Segment64(segment, rest) => {
                let data = segment.data(LE, bytes).ok().context("a segment is outside it")?;
                if segment.fileoff(LE) == 0 && !data.is_empty() {
                    base = segment.vmaddr(LE);
                }
                starts.push(segment.vmaddr(LE));
                memory.segments.push((segment.vmaddr(LE), data));
                sections.extend(segment.sections(LE, rest)?);
            }
            Command::Dylib(library) => {
                image.needs.push(commands::need(path(library.dylib.name)?, library, &command));
            }
            Command::BuildVersion(_) | Command::VersionMin(_) => {
                image.platform = commands::platform(&command, image.arch)?;
            }
            Command::Uuid(uuid) => image.uuid = Some(uuid.uuid),
            Command::IdDylib(library) => image.name = Some(path(library.dylib.name)?),
            Command::Rpath(rpath) => image.rpaths.push(path(rpath.path)?),
            Command::Symtab(table) => symbols = read_symbols(bytes, table, &memory)?,
            Command::DyldInfo(info) => {
                opcodes = Some(part(bytes, info.bind_off.get(LE), info.bind_size.get(LE))?);
            }
            Command::LinkeditData(data) if command.cmd() == macho::LC_DYLD_CHAINED_FIXUPS => {
                chains = Some(part(bytes, data.dataoff.get(LE), data.datasize.get(LE))?);
            }
            _ => {}
        }
    }
    memory.sort();
    for section in &sections {
        if let Some(name) = section.name().strip_prefix(b"__") {
            memory.add_section(name, section.addr(LE), section.size(LE));
        }
    }

    let mut definitions = Map::default();
    for symbol in &symbols {
        let Some(address) = symbol.address else {
            continue;
        };
        if symbol.name.starts_with(b"_OBJC_") || symbol.name.starts_with(b"__OBJC_") {
            definitions.insert(symbol.name, address);
        }
        if symbol.name.starts_with(b"_OBJC_CLASS_$_") || symbol.name.ends_with(b"CMs") {
            memory.stub_names.insert(address, symbol.name);
        }
    }
    if header.filetype(LE) == macho::MH_OBJECT {
        memory.symbols = symbols;
        for section in &sections {
            relocate(&mut memory, bytes, section, image.arch)?;
        }
    } else {
        match (chains, opcodes) {
            (Some(chains), _) => chained::read(chains, base, &mut memory)?,
            (None, Some(opcodes)) => binds::read(opcodes, &starts, &mut memory)?,
            (None, None) => ensure!(
                !memory.sections.iter().any(|s| s.0 == b"objc_classlist" || s.0 == b"objc_catlist"),
                "it has neither chained fixups nor bind information"
            ),
        }
        // In a flat namespace, even an image's own classes are bound by name.
        for symbol in memory.symbols.iter_mut().filter(|s| s.library.is_none()) {
            symbol.address = definitions.get(symbol.name).copied();
        }
    }
    memory.sort();
    let (classes, categories) = (image.classes.len(), image.categories.len());
    records::apple::read(&memory, image)?;
    let mut initializers = functions::initializers(&memory, &sections, base)?;
    let (classes, categories) =
        (&mut image.classes[classes..], &mut image.categories[categories..]);
    functions::name(bytes, memory.budget, &mut initializers, classes, categories)?;
    image.initializers.extend(initializers);
    crate::details::finish(memory, image)
}

fn part(bytes: &[u8], offset: u32, size: u32) -> Result<&[u8]> {
    let range = offset as usize..offset as usize + size as usize;
    bytes.get(range).context("a table ends past the end of the file")
}

/// The place among an image's dependencies of a library ordinal. The others name no one library.
fn library_of(ordinal: i64) -> Option<u16> {
    u16::try_from(ordinal.checked_sub(1)?).ok()
}

fn read_symbols<'a>(
    bytes: &'a [u8],
    table: &SymtabCommand<LE>,
    memory: &Memory,
) -> Result<Vec<Symbol<'a>>> {
    let names = part(bytes, table.stroff.get(LE), table.strsize.get(LE))?;
    let symbol = |entry: &macho::Nlist64<LE>| {
        let offset = entry.n_strx(LE) as usize;
        memory.budget.spend(size_of_val(entry))?;
        // The names of code are most of the table, and may be very long.
        let is_wanted = !entry.is_stab()
            && (entry.is_undefined()
                || names.get(offset..).is_some_and(|name| {
                    [&b"_OBJC_"[..], b"__OBJC_", b"_$s"]
                        .iter()
                        .any(|prefix| name.starts_with(prefix))
                }));
        Ok(Symbol {
            name: if is_wanted { memory.budget.string(names, offset)? } else { b"" },
            address: entry.is_definition().then(|| entry.n_value(LE)),
            library: None,
            is_weak: entry.n_desc(LE) & macho::N_WEAK_REF != 0,
        })
    };
    table.symbols::<Header, _>(LE, bytes)?.iter().map(symbol).collect()
}

/// Applies an object file's relocations to one section of data.
fn relocate(memory: &mut Memory, bytes: &[u8], section: &Section64<LE>, arch: Arch) -> Result<()> {
    if !section.segment_name().starts_with(b"__DATA") && !section.name().starts_with(b"__objc_") {
        return Ok(());
    }
    let (subtractor, signed_pointer) = match arch {
        Arch::Arm64 | Arch::Arm64e => {
            (macho::ARM64_RELOC_SUBTRACTOR, Some(macho::ARM64_RELOC_AUTHENTICATED_POINTER))
        }
        Arch::X86_64 | Arch::X86_64h => (macho::X86_64_RELOC_SUBTRACTOR, None),
    };
    let relocations = section.relocations(LE, bytes)?;
    memory.budget.spend(size_of_val(relocations))?;
    let mut subtrahend = None;
    for relocation in relocations.iter().map(|relocation| relocation.info(LE)) {
        let address = section.addr(LE).wrapping_add(relocation.r_address.into());
        let index = relocation.r_symbolnum as usize;
        // Without a symbol, the whole address is in place.
        let value = match relocation.r_extern {
            true => memory.symbols.get(index).and_then(|symbol| symbol.address),
            false => Some(0),
        };
        let short = |memory: &Memory| anyhow::Ok(memory.u32(address)? as i32 as u64);
        let addend = match (relocation.r_type, relocation.r_length, subtrahend.take()) {
            (kind, ..) if kind == subtractor => {
                subtrahend = Some(value.unwrap_or(0));
                continue;
            }
            (kind, ..) if Some(kind) == signed_pointer => short(memory)?,
            (macho::GENERIC_RELOC_VANILLA, 3, None) => memory.u64(address)?,
            // A relative method list's entry: the fixup is where it leads.
            (macho::GENERIC_RELOC_VANILLA, 2, Some(from)) => {
                short(memory)?.wrapping_add(address).wrapping_sub(from)
            }
            _ => continue,
        };
        let fixup = value.map(|value| Fixup::Address(value.wrapping_add(addend)));
        memory.fixups.push((address, fixup.unwrap_or(Fixup::Symbol(index))));
    }
    Ok(())
}
