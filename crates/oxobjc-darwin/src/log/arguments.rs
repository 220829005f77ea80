//! Reads the buffer that clang's `__builtin_os_log_format` fills.
//!
//! After a byte of summary and a byte of count, each argument has a descriptor, a size and a value.

use std::{iter, ptr};

const PRIVATE: u8 = 1;
const PUBLIC: u8 = 2;
/// The kind of an item that gives the length of a string or of data.
const COUNT: u8 = 1;
/// The kind of an item that `%{mask.hash}` adds before the argument itself.
const MASK: u8 = 7;

#[derive(Clone, Copy, Default)]
pub struct Argument<'a> {
    descriptor: u8,
    value: &'a [u8],
}

pub fn read(buffer: &[u8]) -> impl Iterator<Item = Argument<'_>> {
    let mut rest = buffer.get(2..).unwrap_or_default();
    let items = iter::from_fn(move || {
        let (&[descriptor, size], after) = rest.split_first_chunk()?;
        let value;
        (value, rest) = after.split_at_checked(size.into())?;
        Some(Argument { descriptor, value })
    });
    items.filter(|item| item.descriptor >> 4 != MASK)
}

impl Argument<'_> {
    pub fn is_count(self) -> bool {
        self.descriptor >> 4 == COUNT
    }

    pub fn is_private(self) -> bool {
        self.descriptor & PRIVATE != 0
    }

    pub fn is_public(self) -> bool {
        self.descriptor & PUBLIC != 0
    }

    pub fn bits(self) -> u128 {
        self.value.iter().rev().fold(0, |bits, &byte| bits << 8 | u128::from(byte))
    }

    pub fn size(self) -> usize {
        self.value.len()
    }

    pub fn signed(self) -> i64 {
        if self.size() <= 4 { (self.bits() as i32).into() } else { self.bits() as i64 }
    }

    pub fn pointer<T>(self) -> *const T {
        ptr::with_exposed_provenance(self.bits() as usize)
    }

    pub fn float(self) -> f64 {
        let bits = self.bits();
        if self.size() <= 8 {
            return f64::from_bits(bits as u64);
        }
        // A `long double`, which Rust lacks. Both kinds have 15 bits of exponent, below the sign.
        let (top, fraction) = if cfg!(target_arch = "x86_64") {
            (bits >> 64, (bits as u64) << 1)
        } else {
            (bits >> 112, (bits >> 48) as u64)
        };
        let magnitude = match top as i32 & 0x7fff {
            0x7fff if fraction != 0 => f64::NAN,
            exponent => (1.0 + fraction as f64 / 2f64.powi(64)) * 2f64.powi(exponent - 0x3fff),
        };
        if top & 0x8000 == 0 { magnitude } else { -magnitude }
    }
}
