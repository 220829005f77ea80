//! A function's exception table: the language-specific data area, or LSDA.
//!
//! ```text
//! header       where landing pads are counted from, and how the tables below are encoded
//! call sites   code range -> landing pad, first action
//! actions      linked lists of clauses, innermost first
//! types        what each `catch` clause names, indexed backwards from the table's end
//! ```
//!
//! The parser follows no pointers: it reports addresses, and the caller decides what they mean.

mod reader;
#[cfg(test)]
mod tests;

use std::fmt;
use std::ops::Range;

use reader::{Encoding, Reader};
pub use reader::{Memory, Pointer};

/// The longest list of clauses that one call site may have. A list that loops ends here.
pub const MAX_CLAUSES: usize = 1 << 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Error {
    Truncated,
    NumberTooLarge,
    UnsupportedEncoding(u8),
    NoTypeTable,
    TooManyClauses,
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Truncated => write!(f, "it refers to bytes outside itself"),
            Self::NumberTooLarge => write!(f, "it holds a number that is too large"),
            Self::UnsupportedEncoding(code) => write!(f, "it uses pointer encoding {code:#04x}"),
            Self::NoTypeTable => write!(f, "it has a catch clause but no type table"),
            Self::TooManyClauses => write!(f, "a call has more than {MAX_CLAUSES} clauses"),
        }
    }
}

impl std::error::Error for Error {}

/// The code that a call site covers, and where an exception from it goes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CallSite {
    pub code: Range<usize>,
    /// `None` when the frame has nothing to run.
    pub landing_pad: Option<usize>,
    first_action: Option<usize>,
}

/// One reason to enter a landing pad. The pad learns which from the selector.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Clause {
    /// Destructors or a `@finally` body, with selector 0.
    Cleanup,
    /// A handler for the type at `caught`, or for everything if that is `None`.
    Catch { selector: i32, caught: Option<Pointer> },
    /// A C++ dynamic exception specification.
    Specification { selector: i32 },
}

pub struct Lsda<M> {
    memory: M,
    function: usize,
    landing_pad_base: usize,
    /// The type table's encoding, and the offset of its end.
    types: Option<(Encoding, usize)>,
    call_site_encoding: Encoding,
    /// The actions begin where this ends.
    call_sites: Range<usize>,
}

impl<M: Memory> Lsda<M> {
    /// Reads the header of the table that belongs to the code starting at `function`.
    pub fn parse(memory: M, function: usize) -> Result<Self, Error> {
        let mut reader = Reader::at(memory, 0);
        let landing_pad_base = match reader.encoding()? {
            Some(encoding) => match reader.pointer(encoding)? {
                Some(Pointer::Direct(base)) => base,
                Some(Pointer::Indirect(_)) => return Err(encoding.unsupported()),
                None => 0,
            },
            None => function,
        };
        let types = match reader.encoding()? {
            Some(encoding) => Some((encoding, reader.end_of_run()?)),
            None => None,
        };
        let call_site_encoding = reader.encoding()?.ok_or(Encoding::OMITTED.unsupported())?;
        let end = reader.end_of_run()?;
        Ok(Self {
            memory,
            function,
            landing_pad_base,
            types,
            call_site_encoding,
            call_sites: reader.offset()..end,
        })
    }

    /// The call site that covers `address`. There is none where the compiler was told that
    /// nothing throws.
    pub fn call_site(&self, address: usize) -> Result<Option<CallSite>, Error> {
        let mut reader = Reader::at(self.memory, self.call_sites.start);
        while reader.offset() < self.call_sites.end {
            let start = reader.number(self.call_site_encoding)?;
            let length = reader.number(self.call_site_encoding)?;
            let landing_pad = reader.number(self.call_site_encoding)?;
            let action = reader.unsigned()?;

            let start = self.function.wrapping_add(start);
            let code = start..start.saturating_add(length);
            // Sites are sorted by address.
            if address < code.start {
                break;
            }
            if address < code.end {
                return Ok(Some(CallSite {
                    code,
                    landing_pad: (landing_pad != 0)
                        .then(|| self.landing_pad_base.wrapping_add(landing_pad)),
                    first_action: (action.checked_sub(1))
                        .map(|action| self.call_sites.end.saturating_add(action)),
                }));
            }
        }
        Ok(None)
    }

    /// The clauses of a call site, in the order in which they must be tried.
    pub fn clauses(&self, site: &CallSite) -> impl Iterator<Item = Result<Clause, Error>> {
        // A landing pad with no actions is short for one cleanup.
        let mut lone_cleanup = site.landing_pad.is_some() && site.first_action.is_none();
        let mut next = site.landing_pad.and(site.first_action);
        let mut count = 0;
        std::iter::from_fn(move || {
            if std::mem::take(&mut lone_cleanup) {
                return Some(Ok(Clause::Cleanup));
            }
            let offset = next.take()?;
            count += 1;
            if count > MAX_CLAUSES {
                return Some(Err(Error::TooManyClauses));
            }
            Some(self.action(offset).map(|(clause, link)| {
                next = link;
                clause
            }))
        })
    }

    /// The clause that a landing pad knows by `selector`.
    pub fn clause(&self, selector: i32) -> Result<Clause, Error> {
        let Ok(index) = usize::try_from(selector) else {
            return Ok(Clause::Specification { selector });
        };
        if index == 0 {
            return Ok(Clause::Cleanup);
        }
        let (encoding, end) = self.types.ok_or(Error::NoTypeTable)?;
        let entry = (index.checked_mul(encoding.fixed_size()?))
            .and_then(|distance| end.checked_sub(distance))
            .ok_or(Error::Truncated)?;
        let caught = Reader::at(self.memory, entry).pointer(encoding)?;
        Ok(Clause::Catch { selector, caught })
    }

    /// The action at `offset`, and the offset of the one after it.
    fn action(&self, offset: usize) -> Result<(Clause, Option<usize>), Error> {
        let mut reader = Reader::at(self.memory, offset);
        let selector = i32::try_from(reader.signed()?).map_err(|_| Error::NumberTooLarge)?;
        let link = reader.offset();
        let next = match reader.signed()? {
            0 => None,
            distance => Some(link.checked_add_signed(distance).ok_or(Error::Truncated)?),
        };
        Ok((self.clause(selector)?, next))
    }
}
