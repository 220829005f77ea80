//! Where a file's code, functions and data are.

use std::ops::Range;

use anyhow::{Context, Result};
use object::read::elf::{FileHeader, SectionHeader};
use object::read::macho::{MachHeader, Nlist, Section, Segment};
use object::{Bytes, LittleEndian as LE, elf, macho};

use crate::image::Format;
use crate::memory::Budget;

#[derive(Default)]
pub struct Regions {
    /// Not yet linked, so its code holds no addresses.
    pub is_object: bool,
    /// Linked for one address, so its code may hold addresses as they are.
    pub is_fixed: bool,
    pub code: Vec<Range<u64>>,
    /// Where functions start and where code ends, in order.
    pub boundaries: Vec<u64>,
    /// What may hold pointers.
    pub data: Vec<Range<u64>>,
    /// The string literals of an object file. A linker may mix them with the names of classes.
    pub literals: Vec<Range<u64>>,
    /// The symbols that the code of a Mach-O object file refers to, by their index.
    pub symbols_in_code: Vec<usize>,
}

impl Regions {
    pub fn of(bytes: &[u8], format: Format, budget: &Budget) -> Result<Self> {
        let mut regions = Self::default();
        match format {
            Format::Elf => regions.read_elf(bytes, budget)?,
            Format::MachO => regions.read_macho(bytes, budget)?,
        }
        regions.boundaries.extend(regions.code.iter().map(|range| range.end));
        regions.boundaries.sort_unstable();
        regions.boundaries.dedup();
        regions.data.sort_by_key(|range| range.start);
        Ok(regions)
    }

    /// The size of the function that starts here, with the padding after it.
    pub fn size_of_function(&self, address: u64) -> Option<u64> {
        let index = self.boundaries.binary_search(&address).ok()?;
        let size = self.boundaries.get(index + 1)? - address;
        Some(size).filter(|&size| size <= u32::MAX.into())
    }

    fn read_macho(&mut self, bytes: &[u8], budget: &Budget) -> Result<()> {
        const CODE: u32 = macho::S_ATTR_PURE_INSTRUCTIONS | macho::S_ATTR_SOME_INSTRUCTIONS;
        let header = macho::MachHeader64::<LE>::parse(bytes, 0)?;
        self.is_object = header.filetype(LE) == macho::MH_OBJECT;
        let (mut base, mut starts, mut symbols) = (0, None, None);
        for command in header.load_commands(LE, bytes, 0)? {
            let command = command?;
            symbols = command.symtab()?.or(symbols);
            if command.cmd() == macho::LC_FUNCTION_STARTS {
                starts = Some(command.data::<macho::LinkeditDataCommand<LE>>()?);
            }
            let Some((segment, sections)) = command.segment_64()? else { continue };
            if segment.fileoff(LE) == 0 && segment.filesize(LE) > 0 {
                base = segment.vmaddr(LE);
            }
            for section in segment.sections(LE, sections)? {
                let Some((_, size)) = section.file_range(LE) else { continue };
                let range = section.addr(LE)..section.addr(LE).saturating_add(size);
                if section.flags(LE) & CODE != 0 {
                    self.code.push(range);
                    let relocations = section.relocations(LE, bytes)?;
                    budget.spend(size_of_val(relocations))?;
                    let named = relocations.iter().map(|it| it.info(LE)).filter(|it| it.r_extern);
                    self.symbols_in_code.extend(named.map(|it| it.r_symbolnum as usize));
                } else if section.name() == b"__cstring" && self.is_object {
                    self.literals.push(range);
                } else if [b"__DATA", b"__AUTH"]
                    .iter()
                    .any(|it| section.segment_name().starts_with(*it))
                {
                    self.data.push(range);
                }
            }
        }
        if let Some(starts) = starts {
            let table = Bytes(bytes)
                .read_bytes_at(starts.dataoff.get(LE) as usize, starts.datasize.get(LE) as usize);
            let mut table = table.ok().context("its function starts are outside it")?;
            while let Ok(step @ 1..) = table.read_uleb128() {
                base = base.wrapping_add(step);
                self.boundaries.push(base);
            }
        } else if let Some(symbols) = symbols {
            let symbols = symbols.symbols::<macho::MachHeader64<LE>, _>(LE, bytes)?;
            let defined = symbols.iter().filter(|symbol| symbol.is_definition());
            self.boundaries.extend(defined.map(|symbol| symbol.n_value(LE)));
        }
        Ok(())
    }

    fn read_elf(&mut self, bytes: &[u8], budget: &Budget) -> Result<()> {
        let header = elf::FileHeader64::<LE>::parse(bytes)?;
        self.is_object = header.e_type(LE) == elf::ET_REL;
        self.is_fixed = header.e_type(LE) == elf::ET_EXEC;
        if self.is_object {
            return Ok(());
        }
        let sections = header.sections(LE, bytes)?;
        for section in sections.iter().filter(|section| section.sh_type(LE) == elf::SHT_PROGBITS) {
            let has = |flag: u32| section.sh_flags(LE) & u64::from(flag) != 0;
            let range =
                section.sh_addr(LE)..section.sh_addr(LE).saturating_add(section.sh_size(LE));
            if has(elf::SHF_EXECINSTR) {
                self.code.push(range);
            } else if has(elf::SHF_ALLOC) && (has(elf::SHF_WRITE) || self.is_fixed) {
                self.data.push(range);
            }
        }
        let symbols = sections.symbols(LE, bytes, elf::SHT_SYMTAB)?;
        let functions = symbols.iter().filter(|symbol| symbol.st_type() == elf::STT_FUNC);
        self.boundaries.extend(functions.map(|symbol| symbol.st_value.get(LE)));

        // The unwinder's index of functions survives stripping. Linkers write it in one form.
        if let Some((_, index)) = sections.section_by_name(LE, b".eh_frame_hdr")
            && let [1, 0x1b, 0x03, 0x3b, _, _, _, _, _, _, _, _, table @ ..] =
                index.data(LE, bytes)?
        {
            budget.spend(table.len())?;
            let start = |&[a, b, c, d, ..]: &[u8; 8]| {
                index.sh_addr(LE).wrapping_add_signed(i32::from_le_bytes([a, b, c, d]).into())
            };
            self.boundaries.extend(table.as_chunks().0.iter().map(start));
        }
        Ok(())
    }
}
