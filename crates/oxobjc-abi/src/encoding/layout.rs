//! Sizes, alignments and member offsets, by the C ABI of the target.
//!
//! An encoding does not record `packed` or `aligned` attributes, so the natural layout is given.

use super::{Kind, NoLayout, Type};
use std::ffi::{c_int, c_long, c_longlong, c_short};

/// A type's `sizeof` and `_Alignof`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layout {
    pub size: usize,
    pub align: usize,
}

/// clang pads an atomic type of up to this size so that one instruction can move it.
const LARGEST_PADDED_ATOMIC: usize = 16;

impl Layout {
    pub(super) const POINTER: Layout = Layout::of::<*const u8>();
    /// x87's 80 bits on x86-64 and a quadruple float on AArch64 take the same room.
    const LONG_DOUBLE: Layout = Layout::of::<u128>();

    const fn of<T>() -> Layout {
        Layout {
            size: size_of::<T>(),
            align: align_of::<T>(),
        }
    }

    /// The layout of a [`Kind::Scalar`], or `None` if `code` is not one.
    #[inline]
    pub(super) fn of_scalar(code: u8) -> Option<Layout> {
        Some(match code {
            // GNU C gives `void` a size of one.
            b'c' | b'C' | b'B' | b'v' => Layout::of::<u8>(),
            b's' | b'S' => Layout::of::<c_short>(),
            b'i' | b'I' => Layout::of::<c_int>(),
            b'l' | b'L' => Layout::of::<c_long>(),
            b'q' | b'Q' => Layout::of::<c_longlong>(),
            b't' | b'T' => Layout::of::<u128>(),
            b'f' => Layout::of::<f32>(),
            b'd' => Layout::of::<f64>(),
            b'D' => Layout::LONG_DOUBLE,
            b'*' | b'%' | b'#' | b':' => Layout::POINTER,
            _ => return None,
        })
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
        Ok(Layout {
            size: bits.div_ceil(8),
            align: if aligns { declared.align } else { 1 },
        })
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

    /// The size, rounded up to a multiple of `unit`.
    pub fn size_rounded_to(self, unit: usize) -> Result<usize, NoLayout> {
        let rounded = self.size.checked_next_multiple_of(unit);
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
        let filled = Layout { size: 0, align: 1 };
        RecordLayout { is_union, filled }
    }

    /// Places the next member and returns its offset; for a bit-field, that of its first bit's byte.
    #[inline]
    pub fn place(&mut self, member: &Type<'_>) -> Result<usize, NoLayout> {
        let Layout { size, align } = member.layout?;
        let offset = match member.kind {
            Kind::BitField {
                position: Some(bit),
                ..
            } => bit / 8,
            _ if self.is_union => 0,
            _ => self.filled.size_rounded_to(align)?,
        };
        let end = offset.checked_add(size).ok_or(NoLayout::TooLarge)?;
        self.filled = Layout {
            size: self.filled.size.max(end),
            align: self.filled.align.max(align),
        };
        Ok(offset)
    }

    /// The whole record's layout, with its trailing padding.
    pub fn finish(self) -> Result<Layout, NoLayout> {
        let align = self.filled.align;
        let size = self.filled.size_rounded_to(align)?;
        Ok(Layout { size, align })
    }
}
