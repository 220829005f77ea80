//! Classic binds: a program of opcodes that says which symbol goes where. Pointers inside the
//! image need nothing, since they are in place.

use anyhow::{Context, Result, bail};
use object::{Bytes, macho};

use super::library_of;
use crate::memory::{Fixup, Memory, Symbol, WORD};

const CUT_SHORT: &str = "the bind information is cut short";

/// `segments` has the address of each segment, in the order of the load commands.
pub fn read<'a>(opcodes: &'a [u8], segments: &[u64], memory: &mut Memory<'a>) -> Result<()> {
    let mut rest = Bytes(opcodes);
    let number = |rest: &mut Bytes| rest.read_uleb128().ok().context(CUT_SHORT);
    let mut address = 0u64;
    let mut symbol = Symbol { name: b"", address: None, library: None, is_weak: false };
    while let Ok(&byte) = rest.read::<u8>() {
        let immediate = byte & macho::BIND_IMMEDIATE_MASK;
        let (mut count, mut skip) = (0, 0);
        match byte & macho::BIND_OPCODE_MASK {
            macho::BIND_OPCODE_DONE => break,
            macho::BIND_OPCODE_SET_DYLIB_ORDINAL_IMM => {
                symbol.library = library_of(immediate.into())
            }
            macho::BIND_OPCODE_SET_DYLIB_ORDINAL_ULEB => {
                symbol.library = library_of(number(&mut rest)? as i64);
            }
            macho::BIND_OPCODE_SET_DYLIB_SPECIAL_IMM => symbol.library = None,
            macho::BIND_OPCODE_SET_SYMBOL_TRAILING_FLAGS_IMM => {
                symbol.name = rest.read_string().ok().context(CUT_SHORT)?;
                symbol.is_weak = immediate & macho::BIND_SYMBOL_FLAGS_WEAK_IMPORT != 0;
            }
            macho::BIND_OPCODE_SET_TYPE_IMM => {}
            macho::BIND_OPCODE_SET_ADDEND_SLEB => {
                rest.read_sleb128().ok().context(CUT_SHORT)?;
            }
            macho::BIND_OPCODE_SET_SEGMENT_AND_OFFSET_ULEB => {
                let start = segments.get(usize::from(immediate));
                let start = start.context("a bind names a segment that does not exist")?;
                address = start.wrapping_add(number(&mut rest)?);
            }
            macho::BIND_OPCODE_ADD_ADDR_ULEB => address = address.wrapping_add(number(&mut rest)?),
            macho::BIND_OPCODE_DO_BIND => count = 1,
            macho::BIND_OPCODE_DO_BIND_ADD_ADDR_ULEB => (count, skip) = (1, number(&mut rest)?),
            macho::BIND_OPCODE_DO_BIND_ADD_ADDR_IMM_SCALED => {
                (count, skip) = (1, u64::from(immediate) * WORD as u64);
            }
            macho::BIND_OPCODE_DO_BIND_ULEB_TIMES_SKIPPING_ULEB => {
                (count, skip) = (number(&mut rest)?, number(&mut rest)?);
            }
            macho::BIND_OPCODE_THREADED => {
                bail!("it has the threaded binds of early arm64e, which cannot be read")
            }
            other => bail!("bind opcode {other:#x} is unknown"),
        }
        if count > 0 {
            let cost = (count as usize).saturating_mul(size_of::<(u64, Fixup)>());
            memory.budget.spend(cost.saturating_add(symbol.name.len()))?;
            memory.symbols.push(symbol);
        }
        for _ in 0..count {
            let fixup = Fixup::Symbol(memory.symbols.len() - 1);
            memory.fixups.push((address, fixup));
            address = address.wrapping_add(skip).wrapping_add(WORD as u64);
        }
    }
    Ok(())
}
