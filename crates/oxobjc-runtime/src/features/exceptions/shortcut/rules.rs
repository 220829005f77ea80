//! How to get from a frame to its caller's, as the compiler wrote it in `.eh_frame`.
#![allow(unsafe_code)]

use std::ffi::c_void;
use std::ptr::{self, NonNull};

use gimli::{
    BaseAddresses, CfaRule, EhFrame, EhFrameOffset, NativeEndian, Pointer, RegisterRule,
    UnwindContext, UnwindSection,
};

use super::x86_64::{KEPT, RETURN_ADDRESS, STACK_POINTER};
use crate::features::exceptions::unwinder::Table;

/// Positions are those in [`KEPT`].
pub struct Rules {
    /// The caller's stack pointer is the register at this position, plus this many bytes.
    pub frame_end: (usize, isize),
    /// Each register that the frame has saved, and where that is from the frame's end.
    pub saved: Box<[(usize, isize)]>,
    /// What was pushed for the call, and is gone at a landing pad.
    pub argument_bytes: usize,
}

unsafe extern "C" {
    fn _Unwind_Find_FDE(address: usize, bases: &mut [*mut c_void; 3]) -> Option<NonNull<u8>>;
}

/// The rules at an address, with the function's personality routine and table if it has them. `None`
/// if there are none, or if they are more than offsets.
///
/// # Safety
/// The address is within a call, in an image that is never unloaded.
pub unsafe fn read(address: usize) -> Option<(Rules, Option<(usize, Table)>)> {
    // SAFETY: it takes any address, and fills in three words.
    let entry = unsafe { _Unwind_Find_FDE(address, &mut [ptr::null_mut(); 3]) }?;
    // SAFETY: an entry starts with its length, and then the distance back to the part that it shares
    // with others. Both lie in one section, which lasts as its image does.
    let (bytes, offset) = unsafe {
        let [length, distance] = entry.cast::<[u32; 2]>().read_unaligned();
        let offset = (distance as usize).checked_sub(4).filter(|_| length != u32::MAX)?;
        let length = offset + 4 + length as usize;
        (std::slice::from_raw_parts(entry.sub(offset).as_ptr(), length), offset)
    };
    let section = EhFrame::new(bytes, NativeEndian);
    let bases = BaseAddresses::default().set_eh_frame(bytes.as_ptr().expose_provenance() as u64);
    let entry =
        section.fde_from_offset(&bases, EhFrameOffset(offset), EhFrame::cie_from_offset).ok()?;
    if entry.is_signal_trampoline() || entry.cie().return_address_register() != KEPT[RETURN_ADDRESS]
    {
        return None;
    }

    let mut context = Box::new(UnwindContext::new());
    let row = entry.unwind_info_for_address(&section, &bases, &mut context, address as u64).ok()?;
    let position = |register| KEPT.iter().position(|&kept| kept == register);
    let &CfaRule::RegisterAndOffset { register, offset } = row.cfa() else {
        return None;
    };
    let saved = row.registers().map(|(register, rule)| match *rule {
        RegisterRule::Offset(offset) => Some((position(*register)?, offset as isize)),
        _ => None,
    });
    let rules = Rules {
        frame_end: (position(register)?, offset as isize),
        saved: saved.collect::<Option<_>>()?,
        argument_bytes: row.saved_args_size() as usize,
    };
    let saves = |wanted| rules.saved.iter().any(|&(position, _)| position == wanted);
    if saves(STACK_POINTER) || !saves(RETURN_ADDRESS) {
        return None;
    }

    let follow = |pointer| match pointer {
        Pointer::Direct(address) => address as usize,
        // SAFETY: the compiler put this word in the image that the code is in.
        Pointer::Indirect(word) => unsafe { *ptr::with_exposed_provenance(word as usize) },
    };
    let Some(routine) = entry.personality().map(follow) else {
        return Some((rules, None));
    };
    let table = NonNull::new(ptr::with_exposed_provenance_mut(follow(entry.lsda()?)))?;
    // SAFETY: the entry says that this is the table of the function that holds the address.
    let table = unsafe { Table::at(table, entry.initial_address() as usize, address) };
    Some((rules, Some((routine, table))))
}
