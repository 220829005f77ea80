//! Sizes, alignments and member offsets, by the C ABI of the target.
//!
//! An encoding does not record `packed` or `aligned` attributes, so the natural layout is given.

use super::{Kind, NoLayout, Type};

/// A type's `sizeof` and `_Alignof`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layout {
    pub size: usize,
    pub align: usize,
}

/// Each scalar's size, by its code. On x86-64 and AArch64 that is its alignment too.
const SCALAR_SIZES: [u8; 256] = {
    assert!(size_of::<usize>() == 8);
    let mut sizes = [0; 256];
    let mut code = 0;
    while code < sizes.len() {
        sizes[code] = match code as u8 {
            // GNU C gives `void` a size of one.
            b'c' | b'C' | b'B' | b'v' => 1,
            b's' | b'S' => 2,
            b'i' | b'I' | b'f' => 4,
            b'l' | b'L' | b'q' | b'Q' | b'd' | b'*' | b'%' | b'#' | b':' => 8,
            b't' | b'T' | b'D' => 16,
            _ => 0,
        };
        code += 1;
    }
    sizes
};

/// clang pads an atomic type of up to this size so that one instruction can move it.
const LARGEST_PADDED_ATOMIC: usize = 16;

impl Layout {
    pub(super) const EMPTY: Layout = Layout { size: 0, align: 1 };
    pub(super) const POINTER: Layout = Layout { size: 8, align: 8 };

    /// The layout of a [`Kind::Scalar`], or `None` if `code` is not one.
    #[inline]
    pub(super) fn of_scalar(code: u8) -> Option<Layout> {
        let size = SCALAR_SIZES[usize::from(code)].into();
        (size > 0).then_some(Layout { size, align: size })
    }

    /// C gives a bit-field no size. Here it has the bytes that it touches, and its type's alignment.
    pub(super) fn of_bit_field(
        code: u8,
        position: usize,
        width: usize,
    ) -> Result<Layout, NoLayout> {
        let declared = Layout::of_scalar(code).ok_or(NoLayout::UntypedBitField)?;
        let bits = width.checked_add(position % 8).ok_or(NoLayout::TooLarge)?;
        // On x86-64 a zero-width field moves what follows, but does not align the record.
        let aligns = width > 0 || !cfg!(target_arch = "x86_64");
        Ok(Layout { size: bits.div_ceil(8), align: if aligns { declared.align } else { 1 } })
    }

    pub(super) fn of_vector(size: usize, align: usize) -> Result<Layout, NoLayout> {
        if !align.is_power_of_two() {
            return Err(NoLayout::BadVectorAlignment);
        }
        Ok(Layout { size, align })
    }

    pub(super) fn repeated(self, count: usize) -> Result<Layout, NoLayout> {
        let size = self.size.checked_mul(count).ok_or(NoLayout::TooLarge)?;
        Ok(Layout { size, ..self })
    }

    pub(super) fn atomic(self) -> Layout {
        if self.size > LARGEST_PADDED_ATOMIC {
            return self;
        }
        let size = self.size.next_power_of_two();
        Layout { size, align: size }
    }

    /// The size, rounded up to a multiple of `unit`, which is a power of two.
    #[inline]
    pub fn size_rounded_to(self, unit: usize) -> Result<usize, NoLayout> {
        let rounded = self.size.checked_add(unit - 1).map(|size| size & !(unit - 1));
        rounded.ok_or(NoLayout::TooLarge)
    }
}

/// A struct or union with some of its members placed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RecordLayout {
    pub is_union: bool,
    /// Where the members so far end, and their strictest alignment.
    pub filled: Layout,
}

impl RecordLayout {
    pub fn new(is_union: bool) -> RecordLayout {
        RecordLayout { is_union, filled: Layout::EMPTY }
    }

    /// Places the next member and returns its offset; for a bit-field, that of its first bit's byte.
    #[inline]
    pub fn place(&mut self, member: &Type<'_>) -> Result<usize, NoLayout> {
        let bit = match member.kind() {
            Kind::BitField { position, .. } => position,
            _ => None,
        };
        self.place_at(member.layout?, bit)
    }

    /// Places a member at the bit given, or else where its alignment puts it.
    #[inline]
    pub(super) fn place_at(
        &mut self,
        member: Layout,
        bit: Option<usize>,
    ) -> Result<usize, NoLayout> {
        let Layout { size, align } = member;
        let offset = match bit {
            Some(bit) => bit / 8,
            None if self.is_union => 0,
            None => self.filled.size_rounded_to(align)?,
        };
        let end = offset.checked_add(size).ok_or(NoLayout::TooLarge)?;
        self.filled =
            Layout { size: self.filled.size.max(end), align: self.filled.align.max(align) };
        Ok(offset)
    }

    /// The whole record's layout, with its trailing padding.
    pub fn finish(self) -> Result<Layout, NoLayout> {
        let align = self.filled.align;
        let size = self.filled.size_rounded_to(align)?;
        Ok(Layout { size, align })
    }
}
