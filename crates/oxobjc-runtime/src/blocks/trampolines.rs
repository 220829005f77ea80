//! Methods whose implementation is a block.
//!
//! An `IMP` has no room for a block, so each block gets a few instructions of its own. They are made
//! a page at a time, and find their block one page further on:
//!
//! ```text
//! code, read and execute    | entry 0 | entry 1 | ...
//! data, read and write      | slot 0  | slot 1  | ...
//! ```
//!
//! The code is all written before the page becomes executable, and never again.
#![allow(unsafe_code)]

use std::io;
use std::ptr::{self, NonNull};
use std::sync::atomic::{AtomicPtr, Ordering};

use super::{Block, Flags, Literal};
use crate::arch::{self, BLOCK_ENTRY_SIZE, Returns};
use crate::class::runtime;
use crate::dispatch::Imp;
use crate::support::{HASHER, Map};

struct Trampoline {
    imp: Imp,
    slot: &'static AtomicPtr<Literal>,
    returns: Returns,
}

pub struct Trampolines {
    /// By the address of the code.
    in_use: Map<usize, (Trampoline, Block)>,
    /// One list for each of [`Returns`]. Pages are never unmapped, as a cache may still point there.
    free: [Vec<Trampoline>; 2],
}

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
    let free = &mut runtime.trampolines.free[returns as usize];
    let trampoline = free.pop().unwrap_or_else(|| {
        *free = map_page(returns)
            .unwrap_or_else(|error| fatal!("imp_implementationWithBlock cannot map code: {error}"));
        free.pop().expect("a page holds many")
    });
    let imp = trampoline.imp;
    trampoline.slot.store(block.0.as_ptr(), Ordering::Release);
    runtime.trampolines.in_use.insert(address(imp), (trampoline, block));
    imp
}

#[doc(alias = "imp_getBlock")]
pub fn block_of(imp: Imp) -> Option<Block> {
    runtime().trampolines.in_use.get(&address(imp)).map(|&(_, block)| block)
}

/// Says whether `imp` had a block. Runs user code.
#[doc(alias = "imp_removeBlock")]
pub fn remove(imp: Imp) -> bool {
    let mut runtime = runtime();
    let Some((trampoline, block)) = runtime.trampolines.in_use.remove(&address(imp)) else {
        return false;
    };
    trampoline.slot.store(ptr::from_ref(&REMOVED).cast_mut(), Ordering::Release);
    runtime.trampolines.free[trampoline.returns as usize].push(trampoline);
    drop(runtime);
    block.release();
    true
}

fn address(imp: Imp) -> usize {
    imp.0.addr().get()
}

fn map_page(returns: Returns) -> io::Result<Vec<Trampoline>> {
    // SAFETY: `sysconf` takes any name.
    let page = unsafe { libc::sysconf(libc::_SC_PAGESIZE) } as usize;
    let (access, flags) =
        (libc::PROT_READ | libc::PROT_WRITE, libc::MAP_PRIVATE | libc::MAP_ANONYMOUS);
    // SAFETY: a new mapping, wherever the kernel likes.
    let code = unsafe { libc::mmap(ptr::null_mut(), 2 * page, access, flags, -1, 0) };
    let code = NonNull::new(code)
        .filter(|_| code != libc::MAP_FAILED)
        .ok_or_else(io::Error::last_os_error)?;

    let instructions = arch::block_entry(returns, page);
    let trampolines = (0..page).step_by(BLOCK_ENTRY_SIZE).map(|offset| {
        // SAFETY: the entry and its slot lie in the mapping, which stays for ever.
        unsafe {
            let entry = code.byte_add(offset);
            entry.cast().write(instructions);
            Trampoline {
                imp: Imp::new(entry.as_ptr().cast()),
                slot: entry.byte_add(page).cast().as_ref(),
                returns,
            }
        }
    });
    let trampolines = trampolines.collect();
    // SAFETY: that is the first of the two pages.
    unsafe { arch::flush_code(code.as_ptr()..code.byte_add(page).as_ptr()) };
    // SAFETY: nothing else uses the page.
    match unsafe { libc::mprotect(code.as_ptr(), page, libc::PROT_READ | libc::PROT_EXEC) } {
        0 => Ok(trampolines),
        _ => Err(io::Error::last_os_error()),
    }
}
