//! The symbols that an image takes from each of its libraries, and those that it offers.

use anyhow::{Context, Result};
use object::read::macho::{LoadCommandVariant as Command, MachHeader, Nlist};
use object::{Bytes, LittleEndian as LE, macho};

use super::{Header, library_of, part};
use crate::memory::Budget;

/// Each that must be there, with the place of its library among the image's needs.
pub fn imports(bytes: &[u8]) -> Result<Vec<(usize, &[u8])>> {
    let (header, budget) = (Header::parse(bytes, 0)?, Budget::for_file(bytes));
    let mut commands = header.load_commands(LE, bytes, 0)?;
    let table = commands.find_map(|command| command.ok()?.symtab().ok()?);
    let Some(table) = table.filter(|_| header.flags(LE) & macho::MH_TWOLEVEL != 0) else {
        return Ok(Vec::new());
    };
    let names = part(bytes, table.stroff.get(LE), table.strsize.get(LE))?;
    let mut imports = Vec::new();
    for entry in table.symbols::<Header, _>(LE, bytes)?.iter() {
        let ordinal = entry.library_ordinal(LE);
        if !entry.is_stab()
            && entry.is_undefined()
            && entry.n_desc(LE) & macho::N_WEAK_REF == 0
            && let Some(need) = library_of(ordinal.into())
            && ordinal <= macho::MAX_LIBRARY_ORDINAL
        {
            imports.push((need.into(), budget.string(names, entry.n_strx(LE) as usize)?));
        }
    }
    Ok(imports)
}

/// Visits every name that a library exports. Says false, and visits none, if they cannot all be known:
/// it passes on another library's, or has no table of them.
pub fn each_export(bytes: &[u8], visit: impl FnMut(&[u8])) -> Result<bool> {
    let mut trie = None;
    for command in Header::parse(bytes, 0)?.load_commands(LE, bytes, 0)? {
        let command = command?;
        let (offset, size) = match (command.cmd(), command.variant()?) {
            (_, Command::Dylib(library)) if super::commands::reexports(library, &command) => {
                return Ok(false);
            }
            (macho::LC_DYLD_EXPORTS_TRIE, Command::LinkeditData(it)) => (it.dataoff, it.datasize),
            (_, Command::DyldInfo(it)) => (it.export_off, it.export_size),
            _ => continue,
        };
        trie = Some(part(bytes, offset.get(LE), size.get(LE))?);
    }
    trie.map(|trie| walk(trie, &Budget::for_file(bytes), visit)).transpose().map(|it| it.is_some())
}

/// A node has the size of its export, if a name ends there, and then the text and the offset of each edge.
fn walk(trie: &[u8], budget: &Budget, mut visit: impl FnMut(&[u8])) -> Result<()> {
    const DAMAGED: &str = "its table of exports is damaged";
    let mut name = Vec::new();
    // Each with the length of the name before its edge. The budget ends a cycle.
    let mut pending = Vec::from_iter((!trie.is_empty()).then_some((0, &[][..], 0)));
    while let Some((length, edge, offset)) = pending.pop() {
        name.truncate(length);
        name.extend_from_slice(edge);
        let mut node = Bytes(trie.get(offset..).context(DAMAGED)?);
        let size = node.read_uleb128().ok().context(DAMAGED)?;
        if size > 0 {
            budget.spend(name.len())?;
            visit(&name);
        }
        node.skip(size as usize).ok().context(DAMAGED)?;
        for _ in 0..*node.read::<u8>().ok().context(DAMAGED)? {
            let edge = node.read_string().ok().context(DAMAGED)?;
            let next = (name.len(), edge, node.read_uleb128().ok().context(DAMAGED)? as usize);
            budget.spend(edge.len() + size_of_val(&next))?;
            pending.push(next);
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::{Budget, walk};

    #[test]
    fn a_cycle_of_exports_is_refused() {
        let error = walk(b"\0\x01a\0\0", &Budget::for_size(100), |_| {}).unwrap_err();
        assert!(error.to_string().contains("limit"), "{error}");
    }
}
