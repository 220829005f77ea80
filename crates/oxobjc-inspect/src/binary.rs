//! Tells what kind of file some bytes are, and takes universal files and archives apart.

use std::fmt;
use std::path::Path;
use std::str::FromStr;

use anyhow::{Context, Result, bail, ensure};
use object::FileKind;
use object::read::archive::ArchiveFile;
use object::read::macho::{FatArch, MachOFatFile32, MachOFatFile64};

use crate::image::{Format, Image};
use crate::memory::Budget;
use crate::{elf, limits, macho};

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

/// How many bytes [`is_binary`] needs.
pub const MAGIC_BYTES: usize = 16;

pub fn is_binary(start: &[u8]) -> bool {
    FileKind::parse(start).is_ok()
}

/// Reads the code for `arch`, or for the preferred architecture that the file has.
pub fn read(path: &Path, bytes: &[u8], arch: Option<Arch>) -> Result<Image> {
    let read = || {
        let image = read_thin(path, slice(bytes, arch)?)?;
        if let Some(arch) = arch.filter(|&arch| arch != image.arch) {
            bail!("it has no {arch} code, only {}", image.arch);
        }
        let (needs, paths) = (limits::DEPENDENCIES, limits::SEARCH_PATHS);
        ensure!(
            image.needs.len() <= needs && image.rpaths.len() + image.runpaths.len() <= paths,
            "it is past the limit of {needs} dependencies or {paths} search paths"
        );
        Ok(image)
    };
    read().with_context(|| path.display().to_string())
}

fn slice(bytes: &[u8], arch: Option<Arch>) -> Result<&[u8]> {
    const DAMAGED: &str = "its universal header is damaged, or it is not a Mach-O file";
    match FileKind::parse(bytes) {
        Ok(FileKind::MachOFat32) => {
            let file = MachOFatFile32::parse(bytes).ok().context(DAMAGED)?;
            choose(bytes, file.arches(), arch)
        }
        Ok(FileKind::MachOFat64) => {
            let file = MachOFatFile64::parse(bytes).ok().context(DAMAGED)?;
            choose(bytes, file.arches(), arch)
        }
        _ => Ok(bytes),
    }
}

fn choose<'a>(bytes: &'a [u8], slices: &[impl FatArch], wanted: Option<Arch>) -> Result<&'a [u8]> {
    let mut known: Vec<_> = (slices.iter())
        .filter_map(|slice| Some((macho::arch(slice.cputype(), slice.cpusubtype())?, slice)))
        .collect();
    known.sort_by_key(|&(arch, _)| arch);
    known.dedup_by_key(|&mut (arch, _)| arch);
    let (preferred, _) = known.first().context("it has no arm64 or x86-64 code")?;
    let wanted = wanted.unwrap_or(*preferred);
    let Some((_, slice)) = known.iter().find(|&&(arch, _)| arch == wanted) else {
        let names: Vec<_> = known.iter().map(|(arch, _)| arch.name()).collect();
        bail!("it has no {wanted} code, only {}", names.join(", "));
    };
    let data = slice.data(bytes).ok();
    data.with_context(|| {
        format!("it is truncated: the {wanted} code ends past the end of the file")
    })
}

fn read_thin(path: &Path, bytes: &[u8]) -> Result<Image> {
    let budget = Budget::for_file(bytes);
    let new_image = |(format, arch)| Image::new(path.to_owned(), format, arch);
    if !bytes.starts_with(b"!<") {
        let mut image = new_image(identify(bytes)?);
        read_object(bytes, 0, &budget, &mut image)?;
        return Ok(image);
    }

    let damaged = |error| anyhow::anyhow!("the archive is truncated or damaged: {error}");
    let archive = ArchiveFile::parse(bytes).map_err(damaged)?;
    ensure!(!archive.is_thin(), "it is a thin archive, which holds no code; name its members");
    let mut whole = None;
    for (index, member) in archive.members().enumerate() {
        let member = member.map_err(damaged)?;
        budget.spend(member.name().len())?;
        let mut add = || {
            let bytes = member.data(bytes).map_err(damaged)?;
            let kind = identify(bytes)?;
            let image = whole.get_or_insert_with(|| new_image(kind));
            ensure!(
                kind == (image.format, image.arch),
                "it is not of the same kind as the members before it"
            );
            image.objects.push(String::from_utf8_lossy(member.name()).into_owned());
            read_object(bytes, index, &budget, image)
        };
        add().with_context(|| format!("member {}", String::from_utf8_lossy(member.name())))?;
    }
    whole.context("the archive is empty")
}

/// The container and the architecture of one executable, library or object file.
pub fn identify(bytes: &[u8]) -> Result<(Format, Arch)> {
    match FileKind::parse(bytes) {
        Ok(FileKind::Elf64) => Ok((Format::Elf, elf::identify(bytes)?)),
        Ok(FileKind::MachO64) => Ok((Format::MachO, macho::identify(bytes)?)),
        Ok(FileKind::Elf32 | FileKind::MachO32) => {
            bail!("it is 32-bit code; only arm64 and x86-64 can be read")
        }
        _ if bytes.is_empty() => bail!("it is empty"),
        _ if bytes.starts_with(b"BC\xc0\xde") || bytes.starts_with(b"\xde\xc0\x17\x0b") => {
            bail!("it is LLVM bitcode; inspect what it is linked into, or build it without -flto")
        }
        _ if bytes.starts_with(b"#!") => bail!("it is a script; name the binary that it runs"),
        _ if bytes.len() < MAGIC_BYTES => bail!("it is truncated, or is not a binary"),
        _ => bail!("it is not an ELF or Mach-O file, a static library or an .ipa"),
    }
}

fn read_object(bytes: &[u8], member: usize, budget: &Budget, image: &mut Image) -> Result<()> {
    let memory = crate::memory::Memory::new(budget, member);
    match image.format {
        Format::Elf => elf::read(bytes, memory, image).context("damaged ELF file"),
        Format::MachO => macho::read(bytes, memory, image).context("damaged Mach-O file"),
    }
}
