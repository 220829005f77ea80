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

    const FORMAT: u8 = 0x0f;
    const WORD: u8 = 0x00;
    const UNSIGNED_LEB128: u8 = 0x01;
    const SIGNED: u8 = 0x08;
    const SIGNED_LEB128: u8 = Self::SIGNED | Self::UNSIGNED_LEB128;

    const BASE: u8 = 0x70;
    const ABSOLUTE: u8 = 0x00;
    const SELF_RELATIVE: u8 = 0x10;

    const INDIRECT: u8 = 0x80;

    pub fn fixed_size(self) -> Result<usize, Error> {
        match self.0 & Self::FORMAT & !Self::SIGNED {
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

    pub fn unsigned(&mut self) -> Result<usize, Error> {
        let (value, _) = self.leb128()?;
        usize::try_from(value).map_err(|_| Error::NumberTooLarge)
    }

    pub fn signed(&mut self) -> Result<isize, Error> {
        let (value, bits) = self.leb128()?;
        isize::try_from(sign_extend(value, bits)).map_err(|_| Error::NumberTooLarge)
    }

    /// A number in the encoding's format. A negative one comes back in two's complement.
    #[inline]
    pub fn number(&mut self, encoding: Encoding) -> Result<usize, Error> {
        match encoding.0 & Encoding::FORMAT {
            Encoding::UNSIGNED_LEB128 => self.unsigned(),
            Encoding::SIGNED_LEB128 => self.signed().map(isize::cast_unsigned),
            format => {
                let bits = 8 * encoding.fixed_size()? as u32;
                let mut value = 0;
                for shift in (0..bits).step_by(8) {
                    value |= u128::from(self.byte()?) << shift;
                }
                Ok(match format & Encoding::SIGNED {
                    0 => value as usize,
                    _ => sign_extend(value, bits) as usize,
                })
            }
        }
    }

    /// `None` is the null pointer, which is written as zero whatever the base.
    pub fn pointer(&mut self, encoding: Encoding) -> Result<Option<Pointer>, Error> {
        let base = match encoding.0 & Encoding::BASE {
            Encoding::ABSOLUTE => 0,
            Encoding::SELF_RELATIVE => self.memory.address().wrapping_add(self.offset),
            _ => return Err(encoding.unsupported()),
        };
        let number = self.number(encoding)?;
        let address = base.wrapping_add(number);
        Ok(
            (number != 0).then_some(match encoding.0 & Encoding::INDIRECT {
                0 => Pointer::Direct(address),
                _ => Pointer::Indirect(address),
            }),
        )
    }

    fn byte(&mut self) -> Result<u8, Error> {
        let byte = self.memory.byte(self.offset).ok_or(Error::Truncated)?;
        self.offset += 1;
        Ok(byte)
    }

    /// The value, and how many bits it was written in.
    #[inline]
    fn leb128(&mut self) -> Result<(u128, u32), Error> {
        const MORE: u8 = 0x80;
        let first = self.byte()?;
        if first & MORE == 0 {
            return Ok((first.into(), 7));
        }
        let mut value = u128::from(first & !MORE);
        for shift in (7..u128::BITS - 7).step_by(7) {
            let byte = self.byte()?;
            value |= u128::from(byte & !MORE) << shift;
            if byte & MORE == 0 {
                return Ok((value, shift + 7));
            }
        }
        Err(Error::NumberTooLarge)
    }
}

fn sign_extend(value: u128, bits: u32) -> i128 {
    let unused = u128::BITS - bits;
    (value << unused).cast_signed() >> unused
}
