//! The initializers of a Mach-O file, and the symbols of those and of its methods.

use anyhow::Result;
use foldhash::HashSet;
use object::LittleEndian as LE;
use object::macho::{self, Section64};
use object::read::macho::{MachHeader, Nlist, Section};

use super::{Header, part};
use crate::image::{Category, Class, Initializer};
use crate::memory::{Budget, Memory, Pointer, WORD};
use crate::naming;

/// `base` is the address of the header.
pub fn initializers(
    memory: &Memory,
    sections: &[&Section64<LE>],
    base: u64,
) -> Result<Vec<Initializer>> {
    let mut found = Vec::new();
    for section in sections {
        let entries =
            |stride| memory.array(section.addr(LE), section.size(LE) as usize / stride, stride);
        match section.flags(LE) & macho::SECTION_TYPE {
            macho::S_MOD_INIT_FUNC_POINTERS => {
                for entry in entries(WORD)? {
                    found.extend(match memory.pointer(entry)? {
                        Pointer::Null => None,
                        Pointer::Address(address) => Some(Initializer::at(memory.member, address)),
                        Pointer::Symbol(symbol) => {
                            memory.budget.spend(symbol.name.len())?;
                            Some(Initializer::named(in_source(symbol.name)))
                        }
                    });
                }
            }
            macho::S_INIT_FUNC_OFFSETS => {
                for entry in entries(size_of::<u32>())? {
                    let address = base.wrapping_add(memory.u32(entry)?.into());
                    found.push(Initializer::at(memory.member, address));
                }
            }
            _ => {}
        }
    }
    Ok(found)
}

/// Without the underscore that the compiler adds.
fn in_source(symbol: &[u8]) -> &[u8] {
    symbol.strip_prefix(b"_").unwrap_or(symbol)
}

/// Names these from the symbol table of their own file, or of its dSYM.
pub fn name(
    bytes: &[u8],
    budget: &Budget,
    initializers: &mut [Initializer],
    classes: &mut [Class],
    categories: &mut [Category],
) -> Result<()> {
    let wanted = HashSet::from_iter(initializers.iter().filter_map(|it| Some(it.code?.1)));
    let (mut methods, mut others) = (Vec::new(), Vec::new());
    for command in Header::parse(bytes, 0)?.load_commands(LE, bytes, 0)? {
        let Some(table) = command?.symtab()? else {
            continue;
        };
        let names = part(bytes, table.stroff.get(LE), table.strsize.get(LE))?;
        for entry in table.symbols::<Header, _>(LE, bytes)?.iter().filter(|it| it.is_definition()) {
            let (address, offset) = (entry.n_value(LE), entry.n_strx(LE) as usize);
            match names.get(offset..).unwrap_or_default() {
                [b'-' | b'+', b'[', ..] => methods.push((address, budget.string(names, offset)?)),
                [b'_', ..] if wanted.contains(&address) => {
                    others.push((address, in_source(budget.string(names, offset)?)));
                }
                _ => {}
            }
        }
        break;
    }
    naming::name_initializers(&others, initializers);
    naming::credit_methods(&methods, classes, categories);
    Ok(())
}
