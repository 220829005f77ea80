//! Why an encoding cannot be read, or gives no size.

use super::MAX_DEPTH;
use std::fmt;

/// A malformed encoding.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Error {
    pub problem: Problem,
    /// How many bytes into the text the problem lies.
    pub offset: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Problem {
    /// This byte stands where a type should begin.
    NotAType(u8),
    /// This bracket, quote or separator is missing.
    Expected(u8),
    ExpectedNumber,
    NumberTooLarge,
    /// Types are nested more than [`MAX_DEPTH`] deep.
    TooDeep,
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.problem {
            Problem::NotAType(byte) => write!(f, "`{}` is not a type", byte.escape_ascii()),
            Problem::Expected(byte) => write!(f, "`{}` is missing", char::from(byte)),
            Problem::ExpectedNumber => f.write_str("a number is missing"),
            Problem::NumberTooLarge => f.write_str("a number is too large"),
            Problem::TooDeep => write!(f, "types are nested more than {MAX_DEPTH} deep"),
        }?;
        write!(f, " at byte {}", self.offset)
    }
}

impl std::error::Error for Error {}

/// Why a well-formed encoding gives no size. A guess could silently corrupt the caller's memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NoLayout {
    OpaqueRecord,
    UnknownType,
    /// Apple's form of bit-field has only a width.
    UntypedBitField,
    BadVectorAlignment,
    TooLarge,
}

impl fmt::Display for NoLayout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            NoLayout::OpaqueRecord => "a struct or union does not list its members",
            NoLayout::UnknownType => "the compiler left a type out, or wrote it as unknown",
            NoLayout::UntypedBitField => "a bit-field does not say what type it was declared with",
            NoLayout::BadVectorAlignment => "a vector's alignment is not a power of two",
            NoLayout::TooLarge => "the size is too large",
        })
    }
}

impl std::error::Error for NoLayout {}
