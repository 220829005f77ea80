//! Where the heap and its map lie, and the system calls that give them memory.
//!
//! Nothing is reserved: `RLIMIT_AS`, `mlockall`, core dumps and emulators all pay for what is mapped,
//! used or not. Instead the heap starts at a random place far from where the kernel puts mappings, so
//! the addresses above it are all but certain to be free when it wants them.
#![allow(unsafe_code)]

use std::hash::BuildHasher;
use std::ops::Range;
use std::ptr;

use super::PAGE;
use super::page_map::{self, Entry, MAP_SIZE};
use super::pages::{Kernel, Refusal, UNIT};
use crate::base::errno::keeping_errno;
use crate::core::object::owner;

/// The map grows by the largest page that a kernel may have.
const MAP_STEP: usize = 1 << 16;
const PLACES_TO_TRY: usize = 8;

pub struct AddressSpace {
    /// Null until a place is found.
    start: *mut u8,
    /// How many bytes of the map are mapped.
    map_length: usize,
}

/// Maps zeroed memory exactly there, unless something else is in the way.
fn map_at(address: *mut u8, length: usize) -> Result<(), Refusal> {
    let access = libc::PROT_READ | libc::PROT_WRITE;
    let flags = libc::MAP_PRIVATE | libc::MAP_ANONYMOUS | libc::MAP_FIXED_NOREPLACE;
    let mut found = libc::MAP_FAILED;
    // SAFETY: these flags replace no mapping.
    let map = || unsafe { libc::mmap(address.cast(), length, access, flags, -1, 0) };
    let error = keeping_errno(|| found = map());
    if found == libc::MAP_FAILED {
        return Err(if error == libc::EEXIST { Refusal::Occupied } else { Refusal::NoMemory });
    }
    if found != address.cast() {
        // SAFETY: a kernel before 4.17 took the address for a hint, and has just mapped this instead.
        unsafe { libc::munmap(found, length) };
        return Err(Refusal::Occupied);
    }
    Ok(())
}

/// A place a little over a quarter of the way up the address space, however many bits that has. It
/// is as random as the process's layout, so it stays the same under a debugger.
fn place(attempt: usize) -> *mut u8 {
    // SAFETY: `getauxval` takes any number. This entry points into the first thread's stack.
    let stack = unsafe { libc::getauxval(libc::AT_RANDOM) } as usize;
    let top = stack.next_power_of_two().max(32 * MAP_SIZE);
    let layout = (stack, map_at as *const (), attempt);
    let random = foldhash::quality::FixedState::default().hash_one(layout) as usize;
    ptr::with_exposed_provenance_mut((top / 4 + random % (top / 16)).next_multiple_of(UNIT * PAGE))
}

impl AddressSpace {
    pub const fn new() -> Self {
        Self { start: ptr::null_mut(), map_length: 0 }
    }

    pub fn address_of(&self, page: usize) -> *mut u8 {
        self.start.wrapping_add(page * PAGE)
    }

    /// How far into the heap an address is.
    pub fn offset_of(&self, address: usize) -> usize {
        address - self.start.addr()
    }

    /// Gives the map entries for the first `pages` pages.
    fn extend_map(&mut self, pages: usize) -> Option<()> {
        let length = (pages * size_of::<Entry>()).next_multiple_of(MAP_STEP);
        if length > self.map_length {
            let extend = |start: &*mut u8| {
                let end = start.wrapping_sub(MAP_SIZE - self.map_length);
                length <= MAP_SIZE && map_at(end, length - self.map_length).is_ok()
            };
            self.start = if self.start.is_null() {
                (0..PLACES_TO_TRY).map(place).find(extend)?
            } else {
                Some(self.start).filter(extend)?
            };
            self.map_length = length;
        }
        // SAFETY: those entries are mapped, the map never shrinks, and `start` is chosen once.
        unsafe { page_map::cover(self.start, pages) };
        Some(())
    }

    /// Advice is free to fail, as some does on an old kernel or for locked memory.
    ///
    /// # Safety
    /// The pages are the heap's, and are free if the advice loses their contents.
    unsafe fn advise(&self, pages: Range<usize>, advice: i32) {
        // SAFETY: `getauxval` takes any number.
        let kernel_page = (unsafe { libc::getauxval(libc::AT_PAGESZ) } as usize / PAGE).max(1);
        let whole = pages.start.next_multiple_of(kernel_page)..pages.end - pages.end % kernel_page;
        if !whole.is_empty() {
            let address = self.address_of(whole.start).cast();
            // SAFETY: the range was rounded inwards, so it has only the caller's pages.
            keeping_errno(|| unsafe { libc::madvise(address, whole.len() * PAGE, advice) });
        }
    }
}

impl Kernel for AddressSpace {
    fn map(&mut self, pages: Range<usize>) -> Result<(), Refusal> {
        self.extend_map(pages.end).ok_or(Refusal::NoMemory)?;
        let address = self.address_of(pages.start);
        let result = map_at(address, pages.len() * PAGE);
        if let Err(Refusal::Occupied) = result {
            // Whatever is there may hold objects, and now lies within the heap's range.
            page_map::note_foreign_object(address.addr());
        }
        result
    }

    fn populate(&mut self, pages: Range<usize>) {
        // SAFETY: this advice changes nothing that memory holds.
        unsafe { self.advise(pages, libc::MADV_POPULATE_WRITE) };
    }

    unsafe fn discard(&mut self, pages: Range<usize>) {
        // SAFETY: the caller says that the pages are free.
        unsafe { self.advise(pages, libc::MADV_DONTNEED) };
    }

    unsafe fn unmap(&mut self, pages: Range<usize>) -> bool {
        owner::before_unmapping();
        let address = self.address_of(pages.start).cast();
        // SAFETY: the caller says that `map` gave the pages, and that they are free.
        keeping_errno(|| unsafe { libc::munmap(address, pages.len() * PAGE) }) == 0
    }
}
