//! ELF executables, libraries and object files.

mod initializers;

use std::borrow::Cow;
use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use object::elf::{self, FileHeader64, Rela64, Sym64};
use object::read::elf::{FileHeader, ProgramHeader, SectionHeader, SectionTable};
use object::{LittleEndian as LE, SectionIndex, SymbolIndex};

use crate::Arch;
use crate::image::{Image, Initializer, Need};
use crate::memory::{Fixup, Memory, Symbol, WORD, field};
use crate::records::{self, class_of_symbol};

type Header = FileHeader64<LE>;
type Sections<'a> = SectionTable<'a, Header>;

const MODULE_LOADER: &[u8] = b"__objc_exec_class";
const SECTION_LOADERS: [&[u8]; 2] = [b"__objc_load", b"__oxobjc_load_image"];

/// Refuses what is whole but cannot be read.
pub fn identify(bytes: &[u8]) -> Result<Arch> {
    ensure!(bytes.len() >= size_of::<Header>(), "it is truncated");
    let header = Header::parse(bytes).ok().filter(|h| h.is_little_endian());
    let header = header.context("it is big-endian, or its ELF header is damaged")?;
    ensure!(
        matches!(header.e_type(LE), elf::ET_REL | elf::ET_EXEC | elf::ET_DYN),
        "it is not an executable, a library or an object file"
    );
    // The section headers come last.
    let table = u64::from(header.e_shnum(LE)) * u64::from(header.e_shentsize(LE));
    let end = header.e_shoff(LE).saturating_add(table);
    ensure!(end <= bytes.len() as u64, "it is truncated: it has {} of {end} bytes", bytes.len());
    arch_of(header).context("it is for another processor; only arm64 and x86-64 can be read")
}

pub fn is_object(bytes: &[u8]) -> bool {
    Header::parse(bytes).is_ok_and(|header| header.e_type(LE) == elf::ET_REL)
}

/// The address that a section of an object file is given.
pub fn address_in_object(section: SectionIndex) -> u64 {
    (section.0 as u64) << 32
}

pub fn is_for_another_processor(bytes: &[u8], arch: Arch) -> bool {
    matches!(object::FileKind::parse(bytes), Ok(object::FileKind::Elf32))
        || Header::parse(bytes).is_ok_and(|header| arch_of(header) != Some(arch))
}

fn arch_of(header: &Header) -> Option<Arch> {
    match header.e_machine(LE) {
        elf::EM_X86_64 => Some(Arch::X86_64),
        elf::EM_AARCH64 => Some(Arch::Arm64),
        _ => None,
    }
}

pub fn read<'a>(bytes: &'a [u8], memory: Memory<'a>, image: &mut Image) -> Result<()> {
    let header = Header::parse(bytes)?;
    let mut file = File {
        bytes,
        sections: header.sections(LE, bytes)?,
        memory,
        candidates: Vec::new(),
        constructors: Vec::new(),
        calls_module_loader: false,
        is_object: is_object(bytes),
    };
    if file.is_object {
        file.lay_out_object()?;
    } else {
        image.is_executable = header.e_type(LE) == elf::ET_EXEC;
        file.map_image(header, image)?;
    }
    records::apple::read(&file.memory, image)?;
    records::gnustep::read(&file.memory, image)?;
    let modules = file.modules()?;
    for &module in &modules {
        records::gcc::read(&file.memory, module, image)?;
    }
    image.initializers.extend(file.initializers(modules.len())?);
    crate::details::finish(file.memory, image)
}

struct File<'a> {
    bytes: &'a [u8],
    sections: Sections<'a>,
    memory: Memory<'a>,
    /// What may be modules of GCC's ABI.
    candidates: Vec<u64>,
    /// The addresses of the entries of `.init_array`, each with its priority.
    constructors: Vec<(u64, u16)>,
    calls_module_loader: bool,
    is_object: bool,
}

impl<'a> File<'a> {
    fn add_segment(
        &mut self,
        address: u64,
        data: &'a [u8],
        size: u64,
        is_writable: bool,
    ) -> Result<()> {
        let zeroed = field(address, data.len())..address.saturating_add(size);
        self.memory.zeroed.push(zeroed);
        self.memory.segments.push((address, data));
        if is_writable {
            self.memory.budget.spend(data.len())?;
            (self.candidates).extend(records::gcc::find_candidates(address, data));
        }
        Ok(())
    }

    fn add_section(&mut self, section: &elf::SectionHeader64<LE>, address: u64) -> Result<()> {
        let name = self.sections.section_name(LE, section)?;
        self.memory.budget.spend(name.len())?;
        if name.starts_with(b"objc_") || name.starts_with(b"__objc_") {
            ensure!(
                section.sh_type(LE) != elf::SHT_NOBITS || section.sh_size(LE) == 0,
                "its Objective-C sections are hollow, as in a file of debugging information"
            );
            self.memory.add_section(name, address, section.sh_size(LE));
        }
        Ok(())
    }

    /// Gives each section an address, as a linker would, and resolves what the file defines.
    fn lay_out_object(&mut self) -> Result<()> {
        let sections = self.sections;
        let has = |section: &elf::SectionHeader64<LE>, flag: u32| {
            section.sh_flags(LE) & u64::from(flag) != 0
        };
        for (index, section) in sections.enumerate().filter(|s| has(s.1, elf::SHF_ALLOC)) {
            let data = section.data(LE, self.bytes)?;
            self.add_segment(
                address_in_object(index),
                data,
                section.sh_size(LE),
                has(section, elf::SHF_WRITE),
            )?;
            self.add_section(section, address_in_object(index))?;
            if matches!(section.sh_type(LE), elf::SHT_INIT_ARRAY | elf::SHT_PREINIT_ARRAY) {
                self.memory.budget.spend(data.len())?;
                let priority = initializers::priority(sections.section_name(LE, section)?);
                let entries =
                    (0..data.len() / WORD).map(|it| field(address_in_object(index), it * WORD));
                self.constructors.extend(entries.map(|entry| (entry, priority)));
            }
        }
        let table = sections.symbols(LE, self.bytes, elf::SHT_SYMTAB)?;
        if !table.is_empty() {
            let names = sections.section(table.string_section())?.data(LE, self.bytes)?;
            for (index, symbol) in table.symbols().iter().enumerate() {
                let section = table.symbol_section(LE, symbol, SymbolIndex(index))?;
                self.add_symbol(symbol, names, section.map(address_in_object))?;
            }
        }
        for section in sections.iter() {
            if let Some((relocations, _)) = section.rela(LE, self.bytes)? {
                let target = section.info_link(LE);
                if has(sections.section(target)?, elf::SHF_WRITE) {
                    self.add_relocations(relocations, address_in_object(target), false)?;
                }
            }
        }
        self.memory.sort();
        Ok(())
    }

    /// Reads the file as the dynamic linker does, so that stripping makes no difference.
    fn map_image(&mut self, header: &Header, image: &mut Image) -> Result<()> {
        let (mut dynamic, mut has_interpreter) = (&[][..], false);
        for segment in header.program_headers(LE, self.bytes)? {
            dynamic = segment.dynamic(LE, self.bytes)?.unwrap_or(dynamic);
            has_interpreter |= segment.p_type(LE) == elf::PT_INTERP;
            if segment.p_type(LE) == elf::PT_LOAD {
                let data = segment.data(LE, self.bytes).ok();
                let data = data.context("it is truncated: a segment ends past its end")?;
                let is_writable = segment.p_flags(LE) & elf::PF_W != 0;
                self.add_segment(segment.p_vaddr(LE), data, segment.p_memsz(LE), is_writable)?;
            }
        }
        self.memory.sort();
        for section in self.sections.iter() {
            self.add_section(section, section.sh_addr(LE))?;
        }
        let tags = (dynamic.iter())
            .map(|entry| (entry.d_tag.get(LE), entry.d_val.get(LE)))
            .take_while(|&(tag, _)| tag != u64::from(elf::DT_NULL));
        let tags = Tags(tags.collect());
        image.is_executable |= has_interpreter && tags.first(elf::DT_SONAME).is_none()
            || tags.first(elf::DT_FLAGS_1).unwrap_or(0) & u64::from(elf::DF_1_PIE) != 0;

        let names = tags.table(&self.memory, elf::DT_STRTAB, elf::DT_STRSZ)?;
        self.read_dependencies(&tags, names, image)?;
        self.read_dynamic_symbols(&tags, names, image)?;
        let imports_loader =
            |symbol: &Symbol| symbol.address.is_none() && SECTION_LOADERS.contains(&symbol.name);
        ensure!(
            !self.sections.is_empty() || !self.memory.symbols.iter().any(imports_loader),
            "its section headers have been removed, and its classes are found through them"
        );

        for (start, size, kind) in [
            (elf::DT_PREINIT_ARRAY, elf::DT_PREINIT_ARRAYSZ, elf::SHT_PREINIT_ARRAY),
            (elf::DT_INIT_ARRAY, elf::DT_INIT_ARRAYSZ, elf::SHT_INIT_ARRAY),
        ] {
            // A static executable has no dynamic segment to name the array.
            let section = self.sections.iter().find(|section| section.sh_type(LE) == kind);
            let section = section.map(|section| (section.sh_addr(LE), section.sh_size(LE)));
            if let Some((first, size)) = tags.first(start).zip(tags.first(size)).or(section) {
                let entries = self.memory.array(first, size as usize / WORD, WORD)?;
                self.constructors.extend(entries.map(|it| (it, Initializer::DEFAULT_PRIORITY)));
            }
        }

        let relocations = tags.table(&self.memory, elf::DT_RELA, elf::DT_RELASZ)?;
        let relocations = object::slice_from_all_bytes::<Rela64<LE>>(relocations).ok();
        let mut relocations = Cow::from(relocations.context("a relocation is cut short")?);
        // Without Objective-C, only the constructors' are needed.
        if self.memory.sections.is_empty() && self.candidates.is_empty() {
            let entries = || self.constructors.iter().map(|entry| entry.0);
            let wanted = entries().min().unwrap_or(1)..=entries().max().unwrap_or(0);
            let is_wanted = |it: &&Rela64<LE>| wanted.contains(&it.r_offset.get(LE));
            relocations = relocations.iter().filter(is_wanted).copied().collect();
        }
        self.add_relocations(&relocations, 0, true)?;
        self.memory.sort();
        Ok(())
    }

    fn read_dependencies(&self, tags: &Tags, names: &[u8], image: &mut Image) -> Result<()> {
        let path = |bytes: &[u8]| PathBuf::from(OsStr::from_bytes(bytes));
        for &(tag, value) in &tags.0 {
            let text = || self.memory.budget.string(names, value as usize);
            let folders = || anyhow::Ok(text()?.split(|&byte| byte == b':').map(path));
            match u32::try_from(tag) {
                Ok(elf::DT_NEEDED) => {
                    image.needs.push(Need { name: path(text()?), ..Need::default() })
                }
                Ok(elf::DT_SONAME) => image.name = Some(path(text()?)),
                Ok(elf::DT_RPATH) => image.rpaths.extend(folders()?),
                Ok(elf::DT_RUNPATH) => image.runpaths.extend(folders()?),
                _ => {}
            }
        }
        Ok(())
    }

    fn read_dynamic_symbols(
        &mut self,
        tags: &Tags,
        names: &'a [u8],
        image: &mut Image,
    ) -> Result<()> {
        let Some(address) = tags.first(elf::DT_SYMTAB) else {
            return Ok(());
        };
        let count = self.count_dynamic_symbols(tags)?;
        let table = object::slice_from_bytes::<Sym64<LE>>(self.memory.tail(address)?, count).ok();
        for symbol in table.context("the symbol table is cut short")?.0 {
            let is_defined = symbol.st_shndx.get(LE) != elf::SHN_UNDEF;
            let name = self.add_symbol(symbol, names, is_defined.then_some(0))?;
            image.exports.extend(class_of_symbol(name).filter(|_| is_defined));
        }
        Ok(())
    }

    /// The dynamic segment gives the table no length, but the section and the hash tables do.
    fn count_dynamic_symbols(&self, tags: &Tags) -> Result<usize> {
        if !self.sections.is_empty() {
            return Ok(self.sections.symbols(LE, self.bytes, elf::SHT_DYNSYM)?.len());
        }
        if let Some(table) = tags.first(elf::DT_HASH) {
            return Ok(self.memory.u32(field(table, size_of::<u32>()))? as usize);
        }
        let table = tags.first(elf::DT_GNU_HASH).context("it has no hash table")?;
        let table = object::read::elf::GnuHashTable::<Header>::parse(LE, self.memory.tail(table)?)?;
        Ok(table.symbol_table_length(LE).unwrap_or(table.symbol_base()) as usize)
    }

    /// `base` is what its value counts from, if this file defines it.
    fn add_symbol(
        &mut self,
        symbol: &Sym64<LE>,
        names: &'a [u8],
        base: Option<u64>,
    ) -> Result<&'a [u8]> {
        let name = self.memory.budget.string(names, symbol.st_name.get(LE) as usize)?;
        self.calls_module_loader |= name == MODULE_LOADER && base.is_none();
        self.memory.symbols.push(Symbol {
            name,
            address: base.map(|base| base.wrapping_add(symbol.st_value.get(LE))),
            library: None,
            is_weak: symbol.st_bind() == elf::STB_WEAK,
        });
        Ok(name)
    }

    /// Packed relative relocations need nothing: their targets are in place.
    fn add_relocations(
        &mut self,
        relocations: &[Rela64<LE>],
        base: u64,
        is_dynamic: bool,
    ) -> Result<()> {
        self.memory.budget.spend(size_of_val(relocations))?;
        for relocation in relocations {
            let addend = relocation.r_addend.get(LE) as u64;
            let index = relocation.r_sym(LE, false) as usize;
            let fixup = match relocation.r_type(LE, false) {
                elf::R_X86_64_RELATIVE | elf::R_AARCH64_RELATIVE => Fixup::Address(addend),
                elf::R_X86_64_64
                | elf::R_AARCH64_ABS64
                | elf::R_X86_64_GLOB_DAT
                | elf::R_AARCH64_GLOB_DAT => {
                    match self.memory.symbols.get(index).and_then(|symbol| symbol.address) {
                        Some(own) if !is_dynamic || addend != 0 => {
                            Fixup::Address(own.wrapping_add(addend))
                        }
                        _ => Fixup::Symbol(index),
                    }
                }
                // The executable's copy of a library's class is that class.
                elf::R_X86_64_COPY | elf::R_AARCH64_COPY => {
                    self.memory.copies.insert(relocation.r_offset.get(LE), index);
                    if let Some(symbol) = self.memory.symbols.get_mut(index) {
                        symbol.address = None;
                    }
                    continue;
                }
                _ => continue,
            };
            let address = base.wrapping_add(relocation.r_offset.get(LE));
            self.memory.fixups.push((address, fixup));
        }
        Ok(())
    }

    /// The modules of GCC's ABI, in the order that their constructors run.
    fn modules(&self) -> Result<Vec<u64>> {
        let mut candidates = self.candidates.clone();
        candidates.retain(|&module| records::gcc::is_module(&self.memory, module));
        let mut unclaimed: foldhash::HashSet<_> = candidates.iter().copied().collect();
        let mut modules = Vec::new();
        for &(entry, _) in
            self.constructors.iter().filter(|_| !candidates.is_empty() && !self.is_object)
        {
            let Ok(function) = self.memory.follow(entry) else {
                continue;
            };
            let code = self.memory.tail(function).unwrap_or_default();
            let argument = first_argument(function, code);
            modules.extend(argument.filter(|module| unclaimed.remove(module)));
        }
        if !self.calls_module_loader {
            return Ok(modules);
        }
        ensure!(!candidates.is_empty(), "it registers modules, but none can be found");
        // Where the code is not understood, both the data and the constructors are in link order.
        Ok(if unclaimed.is_empty() { modules } else { candidates })
    }
}

/// The address that an x86-64 constructor loads before anything else.
fn first_argument(function: u64, code: &[u8]) -> Option<u64> {
    let mut rest = code;
    loop {
        rest = match *rest {
            // endbr64; push %rbp or %rax; mov %rsp,%rbp; sub $n,%rsp
            [0xf3, 0x0f, 0x1e, 0xfa, ..] | [0x48, 0x83, 0xec, _, ..] => &rest[4..],
            [0x55 | 0x50, ..] => &rest[1..],
            [0x48, 0x89, 0xe5, ..] => &rest[3..],
            // lea n(%rip),%rdi or %rax
            [0x48, 0x8d, 0x3d | 0x05, a, b, c, d, ..] => {
                let next = field(function, code.len() - rest.len() + 7);
                return Some(next.wrapping_add_signed(i32::from_le_bytes([a, b, c, d]).into()));
            }
            // mov $n,%edi; movabs $n,%rdi
            [0xbf, a, b, c, d, ..] | [0x48, 0xbf, a, b, c, d, 0, 0, 0, 0, ..] => {
                return Some(u32::from_le_bytes([a, b, c, d]).into());
            }
            _ => return None,
        };
        if code.len() - rest.len() > 16 {
            return None;
        }
    }
}

/// The entries of the dynamic segment.
struct Tags(Vec<(u64, u64)>);

impl Tags {
    fn first(&self, tag: u32) -> Option<u64> {
        let entry = self.0.iter().find(|entry| entry.0 == u64::from(tag));
        entry.map(|entry| entry.1)
    }

    fn table<'a>(&self, memory: &Memory<'a>, start: u32, size: u32) -> Result<&'a [u8]> {
        match (self.first(start), self.first(size)) {
            (Some(start), Some(size @ 1..)) => memory.bytes(start, size as usize),
            _ => Ok(&[]),
        }
    }
}
