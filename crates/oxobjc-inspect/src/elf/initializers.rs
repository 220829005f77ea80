//! The constructors of an ELF file, less those that the toolchain adds.

use anyhow::Result;
use foldhash::HashSet;
use object::read::elf::SectionHeader;
use object::{LittleEndian as LE, SymbolIndex, elf};

use super::{File, address_in_object};
use crate::image::Initializer;
use crate::memory::Pointer;
use crate::naming::{self, Function};

/// The C library's, and those that hand each ABI's records to the runtime.
const TOOLCHAIN_NAMES: [&str; 5] =
    ["frame_dummy", "__do_init", ".objc_load_function", ".objcv2_load_function", "__objc_gnu_init"];
/// For each of these that an image imports, the toolchain has added one constructor.
const TOOLCHAIN_IMPORTS: [&[u8]; 5] = [
    b"__gmon_start__",
    b"__objc_load",
    b"__oxobjc_load_image",
    b"__oxobjc_supply_ivar_offsets",
    b"__oxobjc_use_cxx",
];

/// From the name of a section in an object file.
pub fn priority(section: &[u8]) -> u16 {
    let digits = section.strip_prefix(b".init_array.").and_then(|it| str::from_utf8(it).ok());
    digits.and_then(|it| it.parse().ok()).unwrap_or(Initializer::DEFAULT_PRIORITY)
}

impl<'a> File<'a> {
    /// `modules` is how many of GCC's the file has.
    pub(super) fn initializers(&self, modules: usize) -> Result<Vec<Initializer>> {
        let memory = &self.memory;
        let mut all = Vec::new();
        for &(entry, priority) in &self.constructors {
            let initializer = match memory.pointer(entry)? {
                Pointer::Null | Pointer::Address(u64::MAX) => continue,
                Pointer::Address(address) => Initializer::at(memory.member, address),
                Pointer::Symbol(symbol) => {
                    memory.budget.spend(symbol.name.len())?;
                    let code = symbol.address.map(|address| (memory.member, address));
                    Initializer { code, ..Initializer::named(symbol.name) }
                }
            };
            all.push(Initializer { priority, ..initializer });
        }
        naming::name_initializers(&self.functions(&all)?, &mut all);

        // Stripping leaves only the number of the toolchain's, which come early.
        let imports = memory.symbols.iter().filter(|symbol| symbol.address.is_none());
        let imports = imports.filter(|symbol| TOOLCHAIN_IMPORTS.contains(&symbol.name));
        let (expected, count) = (modules + imports.count(), all.len());
        all.retain(|it| it.name.as_deref().is_none_or(|name| !TOOLCHAIN_NAMES.contains(&name)));
        let mut unnamed = expected.saturating_sub(count - all.len());
        all.retain(|it| {
            let is_toolchains = it.name.is_none() && unnamed > 0;
            unnamed -= usize::from(is_toolchains);
            !is_toolchains
        });
        Ok(all)
    }

    /// The symbols of these, from the full table if there is one.
    fn functions(&self, initializers: &[Initializer]) -> Result<Vec<Function<'a>>> {
        let wanted = HashSet::from_iter(initializers.iter().filter_map(|it| Some(it.code?.1)));
        let mut table = self.sections.symbols(LE, self.bytes, elf::SHT_SYMTAB)?;
        if table.is_empty() {
            table = self.sections.symbols(LE, self.bytes, elf::SHT_DYNSYM)?;
        }
        let mut functions = Vec::new();
        if table.is_empty() || wanted.is_empty() {
            return Ok(functions);
        }
        let names = self.sections.section(table.string_section())?.data(LE, self.bytes)?;
        for (index, symbol) in table.symbols().iter().enumerate() {
            let section = table.symbol_section(LE, symbol, SymbolIndex(index))?;
            let Some(section) = section.filter(|_| symbol.st_type() == elf::STT_FUNC) else {
                continue;
            };
            let base = if self.is_object { address_in_object(section) } else { 0 };
            let address = base.wrapping_add(symbol.st_value.get(LE));
            if wanted.contains(&address) {
                let offset = symbol.st_name.get(LE) as usize;
                functions.push((address, self.memory.budget.string(names, offset)?));
            }
        }
        Ok(functions)
    }
}
