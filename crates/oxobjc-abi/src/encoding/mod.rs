//! Type encodings: the strings that `@encode` makes and that describe ivars and methods.
//!
//! One parser reads what clang and gcc write for every ABI, so a caller never says which dialect
//! it has. It makes a single pass, working out sizes as it goes, and borrows instead of allocating.
//!
//! ```
//! use oxobjc_abi::encoding::{Layout, Signature, Type};
//!
//! let (range, _rest) = Type::parse(b"{Range=cQ}")?;
//! assert_eq!(range.layout, Ok(Layout { size: 16, align: 8 }));
//!
//! let method = Signature(b"v24@0:8r*16");
//! assert_eq!(method.arguments().count(), 3);
//! assert!(method.matches(Signature(b"v@:*")));
//! # Ok::<(), oxobjc_abi::encoding::Error>(())
//! ```

mod error;
mod layout;
pub mod passing;
mod reader;
mod results;
mod signature;
mod terminated;

pub use error::{Error, NoLayout, Problem};
pub use layout::{Layout, RecordLayout};
pub use results::ResultPlace;
pub use signature::{Signature, split_offset};
pub use terminated::{read_simple, read_start};

use reader::Reader;

/// How many types may lie one inside another. It bounds the parser's use of the stack.
pub const MAX_DEPTH: usize = 256;

/// One type, borrowed from the text that it was parsed from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Type<'a> {
    text: &'a [u8],
    /// Its size and alignment on this target, if the encoding tells them.
    pub layout: Result<Layout, NoLayout>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind<'a> {
    /// A type of one character, which this holds: a number, `void`, a C string, `Class` or `SEL`.
    Scalar(u8),
    /// `@`, or `@"Name<Protocol>"`.
    Object { class: Option<&'a [u8]> },
    /// `@?`, or `@?<v@?i>`.
    Block { signature: Option<Signature<'a>> },
    /// `^i`.
    Pointer(Inner<'a>),
    /// `jd`.
    Complex(Inner<'a>),
    /// `Ai`.
    Atomic(Inner<'a>),
    /// `[4i]`.
    Array { length: usize, element: Inner<'a> },
    /// `![16,16f]`, which gives the size and alignment in bytes.
    Vector { element: Inner<'a> },
    /// `{Name=ii}` or `(Name=if)`. An opaque one, `{Name}`, has no members.
    Record { is_union: bool, name: &'a [u8], members: Option<Members<'a>> },
    /// Apple's `b3`, or GNU's `b8i3`, which also gives the position in bits and the declared type.
    BitField { width: usize, position: Option<usize> },
    /// What the compiler could not encode: `?` for a function, and from clang a space for an
    /// unusual float and nothing at all for a vector.
    Unknown,
}

impl<'a> Type<'a> {
    /// The type at the start of `text`, and what follows it.
    #[inline(always)]
    pub fn parse(text: &'a [u8]) -> Result<(Self, &'a [u8]), Error> {
        let (member, rest) = Reader::new(text).outermost(false)?;
        Ok((member.ty, rest))
    }

    /// The whole encoding, qualifiers included.
    pub fn text(&self) -> &'a [u8] {
        self.text
    }

    pub fn kind(&self) -> Kind<'a> {
        Reader::kind(self.text)
    }
}

/// The type that a pointer, array or the like is built from. It is known to parse.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Inner<'a>(&'a [u8]);

impl<'a> Inner<'a> {
    pub fn get(self) -> Type<'a> {
        let parsed = Type::parse(self.0);
        parsed.expect("it was parsed with its outer type").0
    }
}

/// A type and the field name, if any, that stands before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Member<'a> {
    pub name: Option<&'a [u8]>,
    pub ty: Type<'a>,
}

impl<'a> Member<'a> {
    /// The member at the start of `text`, and what follows it.
    #[inline(always)]
    pub fn parse(text: &'a [u8]) -> Result<(Self, &'a [u8]), Error> {
        Reader::new(text).outermost(true)
    }
}

/// The members of a struct or union, in order. They are known to parse.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Members<'a>(&'a [u8]);

impl<'a> Members<'a> {
    /// The text between the `=` and the closing bracket.
    pub fn text(self) -> &'a [u8] {
        self.0
    }

    pub fn iter(self) -> impl Iterator<Item = Member<'a>> {
        let mut rest = self.0;
        std::iter::from_fn(move || {
            (!rest.is_empty()).then(|| {
                let member;
                (member, rest) = Member::parse(rest).expect("it was parsed with its record");
                member
            })
        })
    }
}

/// Splits `text` after any leading qualifiers: `const`, `in`, `out`, `bycopy`, `oneway` and so on.
#[inline]
pub fn split_qualifiers(text: &[u8]) -> (&[u8], &[u8]) {
    let is_qualifier = |byte| matches!(byte, b'r' | b'n' | b'N' | b'o' | b'O' | b'R' | b'V' | b'|');
    text.split_at(text.iter().take_while(|&&byte| is_qualifier(byte)).count())
}
