//! The sizes of slots.
//!
//! They rise by 16 bytes through the *fine* sizes, and then by four steps to each doubling. So a
//! multiple of a power of two is rounded up to another. A slab is as few pages as its size allows,
//! because one survivor keeps a whole slab from the other sizes.

use super::{ALIGNMENT, HEADER, LARGEST_ALIGNMENT, PAGE};

const LARGEST_FINE: usize = 256;
const FINE: usize = LARGEST_FINE / ALIGNMENT;
const DOUBLINGS: usize = 6;
pub const COUNT: usize = FINE + 4 * DOUBLINGS;

/// 2<sup>32</sup> over a size, rounded up. Multiplying by it divides an offset within a slab.
pub const fn reciprocal(size: usize) -> u32 {
    u32::MAX / size as u32 + 1
}

#[derive(Clone, Copy)]
struct Shape {
    reciprocal: u32,
    size: u16,
    first_offset: u16,
    pages: u8,
    slots: u8,
}

impl Shape {
    const fn new(size: usize) -> Self {
        let first_offset = 1 << (size | LARGEST_ALIGNMENT).trailing_zeros();
        let mut pages = 1;
        loop {
            let slots = (pages * PAGE - first_offset + HEADER) / size;
            if slots * size >= pages * PAGE / 5 * 4 {
                return Self {
                    reciprocal: reciprocal(size),
                    size: size as u16,
                    first_offset: first_offset as u16,
                    pages: pages as u8,
                    slots: slots as u8,
                };
            }
            pages += 1;
        }
    }
}

static SHAPES: [Shape; COUNT] = {
    let mut shapes = [Shape::new(ALIGNMENT); COUNT];
    let mut index = 1;
    while index < COUNT {
        let last = shapes[index - 1].size as usize;
        let step = if index < FINE { ALIGNMENT } else { (1 << last.ilog2()) / 4 };
        shapes[index] = Shape::new(last + step);
        index += 1;
    }
    shapes
};

const STEPS: usize = SHAPES[COUNT - 1].size as usize / ALIGNMENT;

/// The class for each step of 16 bytes in which a slot's last byte may lie.
static BY_STEP: [SizeClass; STEPS] = {
    let mut classes = [SizeClass(0); STEPS];
    let (mut step, mut index) = (0, 0);
    while step < STEPS {
        if step * ALIGNMENT == SHAPES[index].size as usize {
            index += 1;
        }
        classes[step] = SizeClass(index as u8);
        step += 1;
    }
    classes
};

/// One size of slot. Its index is below [`COUNT`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SizeClass(u8);

impl SizeClass {
    #[inline(always)]
    pub fn from_index(index: usize) -> Option<Self> {
        usually!(index < COUNT);
        Some(Self(index as u8))
    }

    pub fn all() -> impl Iterator<Item = Self> {
        (0..COUNT as u8).map(Self)
    }

    /// The smallest class with room for an object, unless it is *large* and needs pages of its own.
    #[inline]
    pub fn of(object_size: usize) -> Option<Self> {
        BY_STEP.get(object_size.saturating_add(HEADER - 1) / ALIGNMENT).copied()
    }

    /// The same without a table, if that class is a fine one.
    #[inline(always)]
    pub fn fine(object_size: usize) -> Option<Self> {
        (object_size <= LARGEST_FINE - HEADER)
            .then(|| Self(((object_size + HEADER - 1) / ALIGNMENT) as u8))
    }

    #[inline(always)]
    pub fn index(self) -> usize {
        self.0.into()
    }

    /// The distance from one slot to the next.
    pub fn size(self) -> usize {
        SHAPES[self.index()].size.into()
    }

    pub fn reciprocal(self) -> u32 {
        SHAPES[self.index()].reciprocal
    }

    pub fn room(self) -> usize {
        self.size() - HEADER
    }

    /// Where a slab's first object starts, so that each is as aligned as its size is.
    pub fn first_offset(self) -> usize {
        SHAPES[self.index()].first_offset.into()
    }

    pub fn pages_per_slab(self) -> usize {
        SHAPES[self.index()].pages.into()
    }

    pub fn slots_per_slab(self) -> usize {
        SHAPES[self.index()].slots.into()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_object_gets_the_smallest_class_that_holds_it() {
        for size in (0..20_000).chain(usize::MAX - 20..=usize::MAX) {
            let smallest = SizeClass::all().find(|class| class.room() >= size);
            assert_eq!(SizeClass::of(size), smallest, "{size}");
            assert_eq!(SizeClass::fine(size), smallest.filter(|class| class.index() < FINE));
        }
    }

    #[test]
    fn slots_fit_their_slab() {
        for class in SizeClass::all() {
            let end = class.first_offset() + class.slots_per_slab() * class.size() - HEADER;
            let whole = class.pages_per_slab() * PAGE;
            assert!(end <= whole && end + class.size() > whole, "{class:?}");
        }
    }

    #[test]
    fn a_padded_size_gets_aligned_slots() {
        for alignment in (0..=LARGEST_ALIGNMENT.ilog2()).map(|bits| 1 << bits) {
            for size in 0..15_000 {
                let padded = super::super::size_aligned_to(size, alignment).unwrap();
                let class = SizeClass::of(padded).unwrap();
                assert!(class.room() >= size);
                assert!((class.size() | class.first_offset()).is_multiple_of(alignment), "{size}");
            }
        }
    }
}
