//! The heap's free pages, which serve every size, and their way to and from the kernel.
//!
//! Pages are numbered from the heap's start, and kept track of in *chunks* of 64. The lowest run that
//! fits is taken, which lets the top of the heap empty. Memory is mapped and unmapped in *units* of a
//! few chunks, since each hole costs the process one of a limited number of mappings.
//!
//! A free page that has been used is *dirty*, and still costs memory. When more are dirty than an
//! allowance, empty units are unmapped, and if that is too little, the free pages of others are
//! discarded. The allowance grows in a program that takes back what it gave up.
#![allow(unsafe_code)]

use std::ops::Range;

use super::PAGE;
use super::first_fit::FirstFit;

const CHUNK: usize = u64::BITS as usize;
pub const UNIT: usize = (1 << 20) / PAGE;

/// More than a unit, so that memory which is freed in order goes back in whole units.
pub const FIRST_ALLOWANCE: usize = 2 * UNIT;
pub const LARGEST_ALLOWANCE: usize = (32 << 20) / PAGE;
/// How many units that others have mapped one request steps over before it gives up.
const OBSTACLES: usize = 64;

pub enum Refusal {
    /// Something else is mapped there.
    Occupied,
    NoMemory,
}

/// What the pages need of the kernel. Tests put a model in its place.
pub trait Kernel {
    /// The pages start as zeroes.
    fn map(&mut self, pages: Range<usize>) -> Result<(), Refusal>;

    /// Backs mapped pages with memory at once, which costs less than a fault for each.
    fn populate(&mut self, pages: Range<usize>);

    /// Leaves the pages mapped, with any contents.
    ///
    /// # Safety
    /// They came from `map`, and nothing uses them.
    unsafe fn discard(&mut self, pages: Range<usize>);

    /// Says whether it could: a hole is one more mapping, and a process may have only so many.
    ///
    /// # Safety
    /// They came from `map`, and nothing uses them.
    unsafe fn unmap(&mut self, pages: Range<usize>) -> bool;
}

/// Each mask has a bit for each page. A chunk that something else occupies has none free.
#[derive(Clone, Copy)]
struct Chunk {
    free: u64,
    dirty: u64,
    /// The pages that have been taken since they were mapped, and so may not be zeroes.
    stale: u64,
    is_mapped: bool,
    /// Some of its pages have been discarded.
    is_thinned: bool,
}

impl Chunk {
    const UNMAPPED: Self =
        Self { free: !0, dirty: 0, stale: 0, is_mapped: false, is_thinned: false };

    fn is_empty(&self) -> bool {
        self.free == !0
    }
}

/// The mask of a range of bits that is not empty.
fn mask_of(bits: Range<usize>) -> u64 {
    u64::MAX >> (CHUNK - bits.len()) << bits.start
}

/// The runs of ones in a mask, from the lowest.
fn runs(mut mask: u64) -> impl Iterator<Item = Range<usize>> {
    std::iter::from_fn(move || {
        let start = mask.trailing_zeros();
        let run = start as usize..(start + mask.checked_shr(start)?.trailing_ones()) as usize;
        mask ^= mask_of(run.clone());
        Some(run)
    })
}

fn chunks_of(pages: &Range<usize>) -> Range<usize> {
    pages.start / CHUNK..pages.end.div_ceil(CHUNK)
}

fn pages_of(chunks: &Range<usize>) -> Range<usize> {
    chunks.start * CHUNK..chunks.end * CHUNK
}

/// Each chunk that has some of these pages, with their mask.
fn pieces(pages: Range<usize>) -> impl DoubleEndedIterator<Item = (usize, u64)> {
    chunks_of(&pages).map(move |index| {
        let first = index * CHUNK;
        (index, mask_of(pages.start.saturating_sub(first)..CHUNK.min(pages.end - first)))
    })
}

/// The chunks that are mapped and unmapped together with this one.
fn unit_of(chunk: usize) -> Range<usize> {
    let length = UNIT / CHUNK;
    let start = chunk - chunk % length;
    start..start + length
}

/// Pages that have just been taken.
pub struct Run {
    pub pages: Range<usize>,
    /// After so many of them, the rest are zeroes.
    pub stale: usize,
}

pub struct Pages<K> {
    kernel: K,
    /// Whole units. Every chunk after them is unmapped.
    chunks: Vec<Chunk>,
    /// The longest of each chunk's [gaps](Self::gaps), or the length of a chunk if that is less.
    longest_gaps: FirstFit,
    in_use: usize,
    dirty: usize,
    /// No chunk from here on has a dirty page.
    dirty_end: usize,
    allowance: usize,
    /// How many pages have gone back to the kernel, and have not been made up for since.
    given_up: usize,
    units_mapped: usize,
}

impl<K: Kernel> Pages<K> {
    pub const fn new(kernel: K) -> Self {
        Self {
            kernel,
            chunks: Vec::new(),
            longest_gaps: FirstFit::new(),
            in_use: 0,
            dirty: 0,
            dirty_end: 0,
            allowance: FIRST_ALLOWANCE,
            given_up: 0,
            units_mapped: 0,
        }
    }

    pub fn kernel(&self) -> &K {
        &self.kernel
    }

    /// How often the heap has had to grow.
    pub fn units_mapped(&self) -> usize {
        self.units_mapped
    }

    /// Takes a run of one page or more, for a use that may never touch them.
    pub fn take(&mut self, count: usize) -> Option<Run> {
        let pages = self.find_mapped(count, 1)?;
        Some(self.mark_taken(pages))
    }

    /// Takes from one to `most` runs of a few pages that lie end to end, and are about to be written.
    pub fn take_several(&mut self, count: usize, most: usize) -> Option<Range<usize>> {
        let pages = self.find_mapped(count, most)?;
        let index = (pages.end - 1) / CHUNK;
        // A program that needs no more than the first chunk should pay only for what it touches.
        if index > 0 && self.chunks[index].stale == 0 {
            self.kernel.populate(pages_of(&(index..index + 1)));
        }
        Some(self.mark_taken(pages).pages)
    }

    fn find_mapped(&mut self, count: usize, most: usize) -> Option<Range<usize>> {
        for _ in 0..OBSTACLES {
            let pages = self.find(count, most);
            match self.map(chunks_of(&pages)) {
                Ok(()) => return Some(pages),
                Err(Refusal::Occupied) => {}
                Err(Refusal::NoMemory) => break,
            }
        }
        None
    }

    /// The lowest free pages for one run, and for up to `most` short ones if they fit in the same gap.
    fn find(&self, count: usize, most: usize) -> Range<usize> {
        let least = count.min(CHUNK);
        let index = self.longest_gaps.find(least as u8).unwrap_or(self.chunks.len());
        let gap = self.gaps(index).find(|gap| gap.len() >= least).expect("its longest is known");
        let mut first = gap.start;
        if count <= gap.len() {
            return first..first + count * most.min(gap.len() / count);
        }
        let last_taken = |(index, mask): (usize, u64)| {
            Some(index * CHUNK + (mask & !self.free_in(index)).checked_ilog2()? as usize)
        };
        while let Some(page) = pieces(first..first + count).rev().find_map(last_taken) {
            first = page + 1;
        }
        first..first + count
    }

    fn free_in(&self, index: usize) -> u64 {
        self.chunks.get(index).unwrap_or(&Chunk::UNMAPPED).free
    }

    /// A chunk's runs of free pages. The last may go on through the next chunk.
    fn gaps(&self, index: usize) -> impl Iterator<Item = Range<usize>> + use<K> {
        let (first, beyond) = (index * CHUNK, self.free_in(index + 1).trailing_ones() as usize);
        runs(self.free_in(index)).map(move |run| {
            first + run.start..first + run.end + if run.end == CHUNK { beyond } else { 0 }
        })
    }

    fn change(&mut self, index: usize, change: impl FnOnce(&mut Chunk)) {
        change(&mut self.chunks[index]);
        for index in index.saturating_sub(1)..index + 1 {
            let longest = self.gaps(index).map(|gap| gap.len()).max().unwrap_or(0);
            self.longest_gaps.set(index, longest.min(CHUNK) as u8);
        }
    }

    /// Has all of these chunks mapped, or else maps none.
    fn map(&mut self, chunks: Range<usize>) -> Result<(), Refusal> {
        let mut mapped = Vec::new();
        for index in chunks {
            if self.chunks.get(index).is_some_and(|chunk| chunk.is_mapped) {
                continue;
            }
            if let Err(refusal) = self.map_unit(unit_of(index)) {
                mapped.into_iter().for_each(|index| self.unmap_if_empty(unit_of(index)));
                return Err(refusal);
            }
            mapped.push(index);
        }
        Ok(())
    }

    #[cold]
    fn map_unit(&mut self, unit: Range<usize>) -> Result<(), Refusal> {
        let result = self.kernel.map(pages_of(&unit));
        let state = match result {
            Ok(()) => Chunk { is_mapped: true, ..Chunk::UNMAPPED },
            Err(Refusal::Occupied) => Chunk { free: 0, ..Chunk::UNMAPPED },
            Err(Refusal::NoMemory) => return result,
        };
        self.units_mapped += 1;
        self.chunks.resize(self.chunks.len().max(unit.end), state);
        unit.for_each(|index| self.change(index, |chunk| *chunk = state));
        result
    }

    fn mark_taken(&mut self, pages: Range<usize>) -> Run {
        let (mut dirty, mut stale) = (0, 0);
        for (index, mask) in pieces(pages.clone()) {
            self.change(index, |chunk| {
                dirty += (chunk.dirty & mask).count_ones() as usize;
                if let Some(last) = (chunk.stale & mask).checked_ilog2() {
                    stale = index * CHUNK + last as usize + 1 - pages.start;
                }
                chunk.free &= !mask;
                chunk.dirty &= !mask;
                chunk.stale |= mask;
            });
        }
        self.in_use += pages.len();
        self.dirty -= dirty;
        let taken_back = self.given_up.min(pages.len() - dirty);
        self.given_up -= taken_back;
        self.allowance = LARGEST_ALLOWANCE.min(self.allowance + taken_back);
        Run { pages, stale }
    }

    /// # Safety
    /// The pages came from [`Self::take`], and nothing uses them any more.
    pub unsafe fn put_back(&mut self, pages: Range<usize>) {
        self.in_use -= pages.len();
        self.dirty += pages.len();
        self.dirty_end = self.dirty_end.max(chunks_of(&pages).end);
        for (index, mask) in pieces(pages) {
            self.change(index, |chunk| {
                chunk.free |= mask;
                chunk.dirty |= mask;
            });
            // It has too few dirty pages for the allowance to see the addresses that it holds.
            if self.chunks[index].is_thinned {
                self.unmap_if_empty(unit_of(index));
            }
        }
        // A large heap keeps more, or the search for what to give up would outweigh what it finds.
        let allowance = self.allowance + self.in_use / 8;
        if self.dirty > allowance {
            self.give_up(allowance / 2, Self::unmap_if_empty);
            if self.dirty > allowance / 4 * 3 {
                self.give_up(allowance / 2, Self::thin);
            }
        }
    }

    /// Tries one way of giving memory up on each unit from the top, until only `keep` pages are dirty.
    #[cold]
    fn give_up(&mut self, keep: usize, way: fn(&mut Self, Range<usize>)) {
        let last_dirty = self.chunks[..self.dirty_end].iter().rposition(|chunk| chunk.dirty != 0);
        self.dirty_end = last_dirty.map_or(0, |index| index + 1);
        let mut end = self.dirty_end;
        while end > 0 && self.dirty > keep {
            let unit = unit_of(end - 1);
            end = unit.start;
            way(self, unit);
        }
    }

    fn unmap_if_empty(&mut self, unit: Range<usize>) {
        let is_empty = self.chunks[unit.clone()].iter().all(|it| it.is_mapped && it.is_empty());
        // SAFETY: the unit is mapped, and every page of it is free.
        if is_empty && unsafe { self.kernel.unmap(pages_of(&unit)) } {
            for index in unit {
                self.mark_clean(index);
                self.chunks[index] = Chunk::UNMAPPED;
            }
        }
    }

    /// Discards a unit's dirty pages.
    fn thin(&mut self, unit: Range<usize>) {
        for index in unit {
            let Chunk { free, dirty, .. } = self.chunks[index];
            // Whole free runs, since the kernel's pages may be larger than ours.
            for run in runs(free).filter(|run| mask_of(run.clone()) & dirty != 0) {
                // SAFETY: the pages are free, and a chunk with a dirty page is mapped.
                unsafe { self.kernel.discard(index * CHUNK + run.start..index * CHUNK + run.end) };
            }
            self.chunks[index].is_thinned |= dirty != 0;
            self.mark_clean(index);
        }
    }

    fn mark_clean(&mut self, index: usize) {
        let count = std::mem::take(&mut self.chunks[index].dirty).count_ones() as usize;
        self.dirty -= count;
        self.given_up += count;
    }
}
