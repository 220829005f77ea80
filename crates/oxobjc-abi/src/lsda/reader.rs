//! The numbers and pointers that exception tables are made of (DWARF's `DW_EH_PE_*` encodings).

use super::Error;

/// The bytes of a table. A table in a running program does not record its own length, so it
/// cannot be a slice.
pub trait Memory: Copy {
    /// The address of the first byte, from which relative pointers are worked out.
    fn address(self) -> usize;
    fn byte(self, offset: usize) -> Option<u8>;
}

impl Memory for &[u8] {
    fn address(self) -> usize {
        self.as_ptr().addr()
    }

    fn byte(self, offset: usize) -> Option<u8> {
        self.get(offset).copied()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pointer {
    Direct(usize),
    /// The address of a word that holds the pointer.
    Indirect(usize),
}

/// The low four bits give a number's format, and the rest say how it becomes an address.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Encoding(u8);

impl Encoding {
    pub const OMITTED: Self = Self(0xff);

    const WIDTH: u8 = 0x07;
    const WORD: u8 = 0x00;
    const LEB128: u8 = 0x01;
    const SIGNED: u8 = 0x08;

    const BASE: u8 = 0x70;
    const ABSOLUTE: u8 = 0x00;
    const SELF_RELATIVE: u8 = 0x10;

    const INDIRECT: u8 = 0x80;

    #[inline]
    pub fn fixed_size(self) -> Result<usize, Error> {
        match self.0 & Self::WIDTH {
            Self::WORD => Ok(size_of::<usize>()),
            0x02 => Ok(2),
            0x03 => Ok(4),
            0x04 => Ok(8),
            _ => Err(self.unsupported()),
        }
    }

    pub fn unsupported(self) -> Error {
        Error::UnsupportedEncoding(self.0)
    }
}

pub(super) struct Reader<M> {
    memory: M,
    offset: usize,
}

impl<M: Memory> Reader<M> {
    pub fn at(memory: M, offset: usize) -> Self {
        Self { memory, offset }
    }

    pub fn offset(&self) -> usize {
        self.offset
    }

    /// `None` when the field that the encoding would describe is left out.
    pub fn encoding(&mut self) -> Result<Option<Encoding>, Error> {
        let encoding = Encoding(self.byte()?);
        Ok((encoding != Encoding::OMITTED).then_some(encoding))
    }

    /// Reads the length of the bytes that follow, and gives the offset at which they end.
    pub fn end_of_run(&mut self) -> Result<usize, Error> {
        let length = self.unsigned()?;
        self.offset.checked_add(length).ok_or(Error::NumberTooLarge)
    }

    #[inline(always)]
    pub fn unsigned(&mut self) -> Result<usize, Error> {
        self.leb128(false)
    }

    #[inline(always)]
    pub fn signed(&mut self) -> Result<isize, Error> {
        self.leb128(true).map(usize::cast_signed)
    }

    /// A number in the encoding's format. A negative one comes back in two's complement.
    #[inline(always)]
    pub fn number(&mut self, encoding: Encoding) -> Result<usize, Error> {
        let is_signed = encoding.0 & Encoding::SIGNED != 0;
        if encoding.0 & Encoding::WIDTH == Encoding::LEB128 {
            return self.leb128(is_signed);
        }
        match encoding.fixed_size()? {
            2 => self.fixed::<2>(is_signed),
            4 => self.fixed::<4>(is_signed),
            _ => self.fixed::<8>(is_signed),
        }
    }

    /// `None` is the null pointer, which is written as zero whatever the base.
    #[inline]
    pub fn pointer(&mut self, encoding: Encoding) -> Result<Option<Pointer>, Error> {
        let base = match encoding.0 & Encoding::BASE {
            Encoding::ABSOLUTE => 0,
            Encoding::SELF_RELATIVE => self.memory.address().wrapping_add(self.offset),
            _ => return Err(encoding.unsupported()),
        };
        let number = self.number(encoding)?;
        let address = base.wrapping_add(number);
        Ok((number != 0).then_some(match encoding.0 & Encoding::INDIRECT {
            0 => Pointer::Direct(address),
            _ => Pointer::Indirect(address),
        }))
    }

    fn byte(&mut self) -> Result<u8, Error> {
        let byte = self.memory.byte(self.offset).ok_or(Error::Truncated)?;
        self.offset += 1;
        Ok(byte)
    }

    #[inline(always)]
    fn fixed<const SIZE: usize>(&mut self, is_signed: bool) -> Result<usize, Error> {
        let mut bytes = [0; 8];
        for byte in &mut bytes[..SIZE] {
            *byte = self.byte()?;
        }
        Ok(extend(u64::from_le_bytes(bytes), 8 * SIZE as u32, is_signed))
    }

    /// Up to 63 bits, which is more than any offset needs.
    #[inline(always)]
    fn leb128(&mut self, is_signed: bool) -> Result<usize, Error> {
        const MORE: u8 = 0x80;
        let (mut value, mut bits) = (0, 0);
        while bits < 63 {
            let byte = self.byte()?;
            value |= u64::from(byte & !MORE) << bits;
            bits += 7;
            if byte & MORE == 0 {
                return Ok(extend(value, bits, is_signed));
            }
        }
        Err(Error::NumberTooLarge)
    }
}

#[inline(always)]
fn extend(value: u64, bits: u32, is_signed: bool) -> usize {
    let unused = u64::BITS - bits;
    if is_signed { ((value << unused).cast_signed() >> unused) as usize } else { value as usize }
}
