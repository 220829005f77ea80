//! The addresses that machine code refers to. It errs towards finding too many.

use anyhow::Result;

use crate::memory::Budget;

/// Any four bytes that could be an operand relative to `%rip`, or else an address if `is_fixed`.
pub fn of_x86_64(address: u64, code: &[u8], is_fixed: bool, found: &mut impl FnMut(u64)) {
    for (index, window) in code.windows(5).enumerate() {
        let operand = i32::from_le_bytes([window[1], window[2], window[3], window[4]]);
        if window[0] & 0xc7 == 0x05 {
            found(address.wrapping_add(index as u64 + 5).wrapping_add_signed(operand.into()));
        }
        if is_fixed {
            found(operand as u64);
        }
    }
}

/// The longest function that is taken to be a piece that the compiler cut out of its callers.
const OUTLINED_BYTES: usize = 128;

/// An address on arm64 is a page, which `adrp` puts in a register, and an offset in a later
/// instruction. Most pairs lie close together. An offset whose page is not plain to see may go with
/// any page of its function.
#[derive(Default)]
struct Halves {
    pages: Vec<u64>,
    /// The pages that no offset was seen to use.
    unused_pages: Vec<u64>,
    lone_offsets: Vec<u64>,
    branches: Vec<u64>,
}

/// `functions` has the address and the code of each, in order.
pub fn of_arm64(
    functions: &[(u64, &[u8])],
    budget: &Budget,
    found: &mut impl FnMut(u64),
) -> Result<()> {
    let short = functions.iter().filter(|(_, code)| code.len() <= OUTLINED_BYTES);
    let outlined = crate::Map::from_iter(short.filter_map(|&(address, code)| {
        let Halves { unused_pages, lone_offsets, .. } = pair(address, code, &mut |_| {});
        (unused_pages.len() + lone_offsets.len() > 0)
            .then_some((address, (unused_pages, lone_offsets)))
    }));
    for &(address, code) in functions {
        let Halves { mut pages, mut lone_offsets, mut branches, .. } = pair(address, code, found);
        sort_and_dedup(&mut branches);
        for (more_pages, more_offsets) in branches.iter().filter_map(|it| outlined.get(it)) {
            pages.extend(more_pages);
            lone_offsets.extend(more_offsets);
        }
        sort_and_dedup(&mut pages);
        sort_and_dedup(&mut lone_offsets);
        budget.spend(pages.len() * lone_offsets.len())?;
        for page in pages {
            lone_offsets.iter().for_each(|&offset| found(page.wrapping_add(offset)));
        }
    }
    Ok(())
}

fn sort_and_dedup(numbers: &mut Vec<u64>) {
    numbers.sort_unstable();
    numbers.dedup();
}

/// Reports the addresses that are plain to see, and returns the rest.
fn pair(start: u64, code: &[u8], found: &mut impl FnMut(u64)) -> Halves {
    const STACK: usize = 31;
    let mut halves = Halves::default();
    let mut registers = [None; 32];
    let mut used_pages = Vec::new();
    for (index, bytes) in code.as_chunks().0.iter().enumerate() {
        let word = u32::from_le_bytes(*bytes);
        let here = start.wrapping_add(index as u64 * 4);
        let bits = |first: u32, count: u32| u64::from(word >> first & ((1 << count) - 1));
        let signed =
            |first: u32, count: u32| (bits(first, count) << (64 - count)) as i64 >> (64 - count);
        let (result, base) = (bits(0, 5) as usize, bits(5, 5) as usize);
        let distance = signed(5, 19) << 2 | bits(29, 2) as i64;

        let mut offset = None;
        if word & 0x9f00_0000 == 0x9000_0000 {
            // adrp
            let page = (here & !0xfff).wrapping_add_signed(distance << 12);
            registers[result] = Some(page);
            halves.pages.push(page);
            continue;
        } else if word & 0x9f00_0000 == 0x1000_0000 {
            // adr
            found(here.wrapping_add_signed(distance));
        } else if word & 0xff00_0000 == 0x5800_0000 {
            // ldr, of a literal
            found(here.wrapping_add_signed(signed(5, 19) << 2));
        } else if word & 0xffc0_0000 == 0x9100_0000 {
            // add
            offset = Some(bits(10, 12));
        } else if word & 0xffc0_0000 == 0xf940_0000 {
            // ldr
            offset = Some(bits(10, 12) * 8).filter(|&offset| offset < 0x1000);
        } else if word & 0x7c00_0000 == 0x1400_0000 {
            // b and bl
            halves.branches.push(here.wrapping_add_signed(signed(0, 26) << 2));
            registers = [None; 32];
        } else if word & 0xfe00_0000 == 0xd600_0000 {
            // br, blr and ret
            registers = [None; 32];
        } else if word & 0x3a40_0000 == 0x2840_0000 {
            // ldp, which has a second result
            registers[bits(10, 5) as usize] = None;
        }
        match (offset.filter(|_| base != STACK), registers[base]) {
            (Some(offset), Some(page)) => {
                found(page.wrapping_add(offset));
                used_pages.push(page);
            }
            (offset, _) => halves.lone_offsets.extend(offset),
        }
        // Forgetting a page that is still there only makes its next offset a lone one.
        registers[result] = None;
    }
    if code.len() <= OUTLINED_BYTES {
        let unused = halves.pages.iter().filter(|page| !used_pages.contains(page));
        halves.unused_pages = unused.copied().collect();
    }
    halves
}

#[cfg(test)]
mod tests {
    use super::{Budget, of_arm64};

    const ADRP_X8_NEXT_PAGE: u32 = 0xb000_0008;
    const LDR_X1_X8_16: u32 = 0xf940_0901;
    const LDR_X1_X9_24: u32 = 0xf940_0d21;
    const STR_X8_SP: u32 = 0xf900_03e8;
    const LDR_X9_SP: u32 = 0xf940_03e9;
    const BL_TWO_AHEAD: u32 = 0x9400_0002;
    const RET: u32 = 0xd65f_03c0;

    /// What these functions refer to when they lie one after another from 0x4000.
    fn found(functions: &[&[u32]]) -> Vec<u64> {
        let code = Vec::from_iter(functions.concat().into_iter().flat_map(u32::to_le_bytes));
        let (mut placed, mut next, mut found) = (Vec::new(), 0, Vec::new());
        for function in functions {
            placed.push((0x4000 + next as u64, &code[next..][..size_of_val(*function)]));
            next += size_of_val(*function);
        }
        of_arm64(&placed, &Budget::for_file(&code), &mut |it| found.push(it)).unwrap();
        found
    }

    #[test]
    fn a_page_is_followed_through_the_stack_and_into_an_outlined_function() {
        assert_eq!(found(&[&[ADRP_X8_NEXT_PAGE, LDR_X1_X8_16, RET]]), [0x5010]);
        assert_eq!(found(&[&[ADRP_X8_NEXT_PAGE, STR_X8_SP, LDR_X9_SP, LDR_X1_X9_24]]), [0x5018]);
        let callee = &[LDR_X1_X8_16, RET];
        assert_eq!(found(&[&[ADRP_X8_NEXT_PAGE, BL_TWO_AHEAD, RET], callee]), [0x5010]);
        assert!(found(&[&[ADRP_X8_NEXT_PAGE, RET], callee]).is_empty());
    }
}
