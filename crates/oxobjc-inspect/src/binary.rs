//! Tells what kind of file some bytes are, and takes universal files and archives apart.

use std::ffi::OsStr;
use std::fmt;
use std::os::unix::ffi::OsStrExt;
use std::path::Path;
use std::str::FromStr;

use anyhow::{Context, Result, bail, ensure};
use object::FileKind;
use object::read::archive::ArchiveFile;
use object::read::macho::{FatArch, MachOFatFile32, MachOFatFile64};

use crate::details::{Collector, Depth};
use crate::image::{Format, Image};
use crate::inputs::files::is_finder_data;
use crate::memory::Budget;
use crate::{Platform, elf, limits, macho};

/// In order of preference.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Arch {
    Arm64,
    Arm64e,
    X86_64,
    X86_64h,
}

impl Arch {
    const ALL: [Self; 4] = [Self::Arm64, Self::Arm64e, Self::X86_64, Self::X86_64h];

    fn name(self) -> &'static str {
        ["arm64", "arm64e", "x86_64", "x86_64h"][self as usize]
    }
}

impl fmt::Display for Arch {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(self.name())
    }
}

impl FromStr for Arch {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let known = match name {
            "aarch64" => Some(Self::Arm64),
            "x86-64" | "amd64" => Some(Self::X86_64),
            _ => Self::ALL.into_iter().find(|arch| arch.name() == name),
        };
        known.ok_or_else(|| format!("choose from {}", Self::ALL.map(Self::name).join(", ")))
    }
}

/// Why a file that is whole gives no image.
#[derive(Debug)]
pub enum Refusal {
    Empty,
    Processor(String),
}

impl fmt::Display for Refusal {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(match self {
            Self::Empty => "the archive is empty",
            Self::Processor(why) => why,
        })
    }
}

impl std::error::Error for Refusal {}

/// How many bytes [`is_binary`] needs.
pub const MAGIC_BYTES: usize = 16;

pub fn is_binary(start: &[u8]) -> bool {
    FileKind::parse(start).is_ok()
}

/// Whether it is a static library or an object file.
pub fn is_static(bytes: &[u8]) -> bool {
    slice(bytes, None).is_ok_and(|bytes| match FileKind::parse(bytes) {
        Ok(FileKind::Elf64) => elf::is_object(bytes),
        Ok(FileKind::MachO64) => macho::is_object(bytes),
        _ => is_archive(bytes),
    })
}

fn is_archive(bytes: &[u8]) -> bool {
    bytes.starts_with(b"!<")
}

/// Reads the code for `arch`, or for the preferred architecture that the file has.
pub fn read(path: &Path, bytes: &[u8], arch: Option<Arch>, depth: Depth) -> Result<Image> {
    let read = || {
        let mut image = read_thin(path, slice(bytes, arch)?, depth)?;
        if let Some(arch) = arch.filter(|&arch| arch != image.arch) {
            bail!(Refusal::Processor(format!("it has no {arch} code, only {}", image.arch)));
        }
        let (needs, paths) = (limits::DEPENDENCIES, limits::SEARCH_PATHS);
        ensure!(
            image.needs.len() <= needs && image.rpaths.len() + image.runpaths.len() <= paths,
            "it is past the limit of {needs} dependencies or {paths} search paths"
        );
        let others = slices(bytes)?.into_iter().flatten().filter(|it| it.arch != Some(image.arch));
        let others = others.map(|it| it.arch.map_or("32-bit or unknown", Arch::name).to_owned());
        image.other_archs = others.collect();
        Ok(image)
    };
    read().with_context(|| path.display().to_string())
}

struct Slice<'a> {
    arch: Option<Arch>,
    /// None if the file is cut short.
    bytes: Option<&'a [u8]>,
}

/// Those of a universal file, in order of preference.
fn slices(bytes: &[u8]) -> Result<Option<Vec<Slice<'_>>>> {
    fn list<'a>(bytes: &'a [u8], entries: &[impl FatArch]) -> Vec<Slice<'a>> {
        let mut slices = Vec::from_iter(entries.iter().map(|entry| Slice {
            arch: macho::arch(entry.cputype(), entry.cpusubtype()),
            bytes: entry.data(bytes).ok(),
        }));
        slices.sort_by_key(|slice| (slice.arch.is_none(), slice.arch));
        slices.dedup_by_key(|slice| slice.arch);
        slices
    }
    let slices = match FileKind::parse(bytes) {
        Ok(FileKind::MachOFat32) => MachOFatFile32::parse(bytes).map(|it| list(bytes, it.arches())),
        Ok(FileKind::MachOFat64) => MachOFatFile64::parse(bytes).map(|it| list(bytes, it.arches())),
        _ => return Ok(None),
    };
    slices.ok().context("its universal header is damaged, or it is not a Mach-O file").map(Some)
}

/// The part of a universal file for an architecture, or the whole of another file.
pub fn slice(bytes: &[u8], wanted: Option<Arch>) -> Result<&[u8]> {
    let Some(slices) = slices(bytes)? else {
        return Ok(bytes);
    };
    let known = Vec::from_iter(slices.iter().filter_map(|slice| slice.arch));
    let refusal = |why: String| anyhow::Error::new(Refusal::Processor(why));
    let preferred =
        known.first().ok_or_else(|| refusal("it has no arm64 or x86-64 code".into()))?;
    let wanted = wanted.unwrap_or(*preferred);
    let slice = slices.iter().find(|slice| slice.arch == Some(wanted)).ok_or_else(|| {
        let names = Vec::from_iter(known.iter().map(|arch| arch.name())).join(", ");
        refusal(format!("it has no {wanted} code, only {names}"))
    })?;
    slice.bytes.with_context(|| {
        format!("it is truncated: the {wanted} code ends past the end of the file")
    })
}

/// Those of a Mach-O file, for each architecture that can be read.
pub fn uuids(bytes: &[u8]) -> Result<Vec<[u8; 16]>> {
    let Some(slices) = slices(bytes)? else {
        return Ok(Vec::from_iter(macho::uuid(bytes)?));
    };
    let known = slices.iter().filter_map(|slice| slice.arch.and(slice.bytes));
    known.filter_map(|bytes| macho::uuid(bytes).transpose()).collect()
}

/// Visits the members of a static library with their numbers and names, or another file as a whole.
pub fn each_object<'a>(
    bytes: &'a [u8],
    mut visit: impl FnMut(usize, Option<&[u8]>, &'a [u8]) -> Result<()>,
) -> Result<()> {
    if !is_archive(bytes) {
        return visit(0, None, bytes);
    }
    let damaged = |error| anyhow::anyhow!("the archive is truncated or damaged: {error}");
    let archive = ArchiveFile::parse(bytes).map_err(damaged)?;
    ensure!(!archive.is_thin(), "it is a thin archive, which holds no code; name its members");
    let mut index = 0;
    for member in archive.members() {
        let member = member.map_err(damaged)?;
        if is_finder_data(OsStr::from_bytes(member.name())) {
            continue;
        }
        let data = member.data(bytes).map_err(damaged);
        let outcome = data.and_then(|data| visit(index, Some(member.name()), data));
        outcome.with_context(|| format!("member {}", String::from_utf8_lossy(member.name())))?;
        index += 1;
    }
    Ok(())
}

fn read_thin(path: &Path, bytes: &[u8], depth: Depth) -> Result<Image> {
    let budget = Budget::for_file(bytes);
    let (mut whole, mut platform) = (None, None::<Platform>);
    each_object(bytes, |index, name, object| {
        let (format, arch) = identify(object)?;
        let image = whole.get_or_insert_with(|| Image::new(path.to_owned(), format, arch));
        ensure!(
            (format, arch) == (image.format, image.arch),
            "it is not of the same kind as the members before it"
        );
        if let Some(name) = name {
            ensure!(is_static(object), "it is not an object file");
            budget.spend(name.len())?;
            image.objects.push(String::from_utf8_lossy(name).into_owned());
        }
        let definitions = |image: &Image| image.classes.len() + image.categories.len();
        let before = definitions(image);
        read_object(object, index, &budget, depth, image)?;
        // A member in assembly may be marked for another platform, and may never be linked.
        if let Some(own) = image.platform.filter(|_| definitions(image) > before) {
            let first = *platform.get_or_insert(own);
            ensure!(
                own.shares_a_process_with(first),
                "it is built for {own}, and those before it for {first}"
            );
        }
        Ok(())
    })?;
    let image = whole.ok_or(Refusal::Empty)?;
    Ok(Image { is_static: is_static(bytes), platform: platform.or(image.platform), ..image })
}

/// The container and the architecture of one executable, library or object file.
pub fn identify(bytes: &[u8]) -> Result<(Format, Arch)> {
    match FileKind::parse(bytes) {
        Ok(FileKind::Elf64) => Ok((Format::Elf, elf::identify(bytes)?)),
        Ok(FileKind::MachO64) => Ok((Format::MachO, macho::identify(bytes)?)),
        Ok(FileKind::Elf32 | FileKind::MachO32) => {
            bail!(Refusal::Processor("it is 32-bit code; only arm64 and x86-64 can be read".into()))
        }
        _ if bytes.is_empty() => bail!("it is empty"),
        _ if bytes.starts_with(b"BC\xc0\xde") || bytes.starts_with(b"\xde\xc0\x17\x0b") => {
            bail!("it is LLVM bitcode; inspect what it is linked into, or build it without -flto")
        }
        _ if bytes.starts_with(b"#!") => bail!("it is a script; name the binary that it runs"),
        _ if bytes.len() < MAGIC_BYTES => bail!("it is truncated, or is not a binary"),
        _ => bail!("it is not an ELF or Mach-O file, a static library or a zip archive"),
    }
}

fn read_object(
    bytes: &[u8],
    member: usize,
    budget: &Budget,
    depth: Depth,
    image: &mut Image,
) -> Result<()> {
    let mut memory = crate::memory::Memory::new(budget, member);
    memory.collector = Collector::new(depth, bytes, image.format, budget)?;
    match image.format {
        Format::Elf => elf::read(bytes, memory, image).context("damaged ELF file"),
        Format::MachO => macho::read(bytes, memory, image).context("damaged Mach-O file"),
    }
}
