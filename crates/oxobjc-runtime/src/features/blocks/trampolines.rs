//! Methods whose implementation is a block.
//!
//! An `IMP` has no room for a block, so each block gets a few instructions of its own. The library
//! holds a table of them, all alike, which is duplicated as often as needed. Each finds its block a
//! fixed distance further on:
//!
//! ```text
//! code, read and execute    | unused | entry 1 | entry 2 | ...
//! data, read and write      | unused | slot 1  | slot 2  | ...
//! ```
//!
//! The first is unused because `-fsanitize=function` reads the eight bytes before what it calls.
#![allow(unsafe_code)]

use std::ffi::c_void;
use std::io;
use std::ptr;
use std::sync::atomic::{AtomicPtr, Ordering};

use super::entries::{self, BLOCK_ENTRIES_SIZE};
use super::{Block, Flags, Literal};
use crate::base::{HASHER, Map};
use crate::core::class::runtime;
use crate::core::messaging::Imp;
use crate::core::messaging::arch::Returns;

pub const ENTRY_SIZE: usize = 16;

/// From an entry to its slot. No page is larger, so the two never share one.
pub const SLOT_DISTANCE: usize = 64 << 10;

struct Trampoline {
    imp: Imp,
    slot: &'static AtomicPtr<Literal>,
    returns: Returns,
}

struct Trampolines {
    /// By the address of the code.
    in_use: Map<usize, (Trampoline, Block)>,
    /// One list for each of [`Returns`]. Pages are never unmapped, as a cache may still point there.
    free: [Vec<Trampoline>; 2],
}

guarded_state!(trampolines, trampolines_mut: Trampolines = Trampolines::new());

impl Trampolines {
    pub const fn new() -> Self {
        Self { in_use: Map::with_hasher(HASHER), free: [Vec::new(), Vec::new()] }
    }
}

/// What a slot holds while it has no block.
static REMOVED: Literal = {
    extern "C" fn invoke() -> ! {
        fatal!("a method was called after imp_removeBlock took its block away")
    }
    Literal {
        isa: ptr::null_mut(),
        flags: Flags::IS_GLOBAL,
        reserved: 0,
        invoke: invoke as *const (),
        descriptor: ptr::null(),
    }
};

/// Runs user code.
#[doc(alias = "imp_implementationWithBlock")]
pub fn add(block: Block) -> Imp {
    let block = block.copy();
    let returns = block.returns();
    let mut runtime = runtime();
    let free = &mut runtime.trampolines_mut().free[returns as usize];
    let trampoline = free.pop().unwrap_or_else(|| {
        *free = map_table(returns)
            .unwrap_or_else(|error| fatal!("imp_implementationWithBlock cannot map code: {error}"));
        free.pop().expect("a table holds many")
    });
    let imp = trampoline.imp;
    trampoline.slot.store(block.0.as_ptr(), Ordering::Release);
    runtime.trampolines_mut().in_use.insert(address(imp), (trampoline, block));
    imp
}

#[doc(alias = "imp_getBlock")]
pub fn block_of(imp: Imp) -> Option<Block> {
    runtime().trampolines().in_use.get(&address(imp)).map(|&(_, block)| block)
}

/// Says whether `imp` had a block. Runs user code.
///
/// # Safety
/// Nothing relies on the method for keeping its block alive.
#[doc(alias = "imp_removeBlock")]
pub unsafe fn remove(imp: Imp) -> bool {
    let mut runtime = runtime();
    let Some((trampoline, block)) = runtime.trampolines_mut().in_use.remove(&address(imp)) else {
        return false;
    };
    trampoline.slot.store(ptr::from_ref(&REMOVED).cast_mut(), Ordering::Release);
    runtime.trampolines_mut().free[trampoline.returns as usize].push(trampoline);
    drop(runtime);
    // SAFETY: the trampoline owned that copy of the block, and no longer leads to it.
    unsafe { block.release() };
    true
}

fn address(imp: Imp) -> usize {
    imp.as_ptr().addr()
}

fn map_table(returns: Returns) -> io::Result<Vec<Trampoline>> {
    let size = SLOT_DISTANCE + BLOCK_ENTRIES_SIZE;
    let (access, flags) =
        (libc::PROT_READ | libc::PROT_WRITE, libc::MAP_PRIVATE | libc::MAP_ANONYMOUS);
    // SAFETY: a new mapping, wherever the kernel likes.
    let code = mapped(unsafe { libc::mmap(ptr::null_mut(), size, access, flags, -1, 0) })?;
    let original = entries::block_entries(returns);
    // SAFETY: those are the entries, and nothing else uses the new mapping.
    unsafe { copy_code(original, code).or_else(|_| remap_code(original, code))? };

    let offsets = (ENTRY_SIZE..BLOCK_ENTRIES_SIZE).step_by(ENTRY_SIZE);
    let trampolines = offsets.map(|offset| Trampoline {
        // SAFETY: an entry starts at each offset, in code that stays mapped.
        imp: unsafe { Imp::new(code.wrapping_byte_add(offset).cast()) },
        // SAFETY: the slot lies in the mapping, which starts as zeroes and stays for ever.
        slot: unsafe { &*code.byte_add(offset + SLOT_DISTANCE).cast() },
        returns,
    });
    Ok(trampolines.collect())
}

/// Works on any kernel and under any emulator, unless a policy forbids making memory executable.
///
/// # Safety
/// `original` is from [`entries::block_entries`]. `place` is as many writable pages that nothing uses.
unsafe fn copy_code(original: *mut c_void, place: *mut c_void) -> io::Result<()> {
    // SAFETY: both have that many bytes, and the place is a new mapping that nothing runs yet.
    let status = unsafe {
        place.copy_from_nonoverlapping(original, BLOCK_ENTRIES_SIZE);
        entries::flush_code(place..place.byte_add(BLOCK_ENTRIES_SIZE));
        libc::mprotect(place, BLOCK_ENTRIES_SIZE, libc::PROT_READ | libc::PROT_EXEC)
    };
    if status == 0 { Ok(()) } else { Err(io::Error::last_os_error()) }
}

/// Maps the library's own pages a second time, which makes no new code. It names no file, so the
/// library may have been replaced or deleted. It needs Linux 5.13.
///
/// # Safety
/// As for [`copy_code`].
unsafe fn remap_code(original: *mut c_void, place: *mut c_void) -> io::Result<()> {
    let flags = libc::MREMAP_MAYMOVE | libc::MREMAP_FIXED | libc::MREMAP_DONTUNMAP;
    // SAFETY: it replaces only `place`. The original stays mapped, and is paged in again from its file.
    mapped(unsafe { libc::mremap(original, BLOCK_ENTRIES_SIZE, BLOCK_ENTRIES_SIZE, flags, place) })
        .map(drop)
}

fn mapped(address: *mut c_void) -> io::Result<*mut c_void> {
    if address == libc::MAP_FAILED { Err(io::Error::last_os_error()) } else { Ok(address) }
}
