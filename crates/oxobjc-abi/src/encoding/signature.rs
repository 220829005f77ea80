//! The signatures of methods and blocks: a run of types, each perhaps followed by an offset.

use super::{Error, Kind, Members, Type};

/// The encoding of a return type and arguments, such as `v20@0:8i16`. It is parsed as it is read.
///
/// clang writes a vector argument as nothing, which runs two offsets together: it is not seen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Signature<'a>(pub &'a [u8]);

impl<'a> Signature<'a> {
    /// The return type, then each argument. An error is the last item.
    pub fn types(self) -> impl Iterator<Item = Result<Type<'a>, Error>> {
        let mut rest = self.0;
        std::iter::from_fn(move || {
            let text = std::mem::take(&mut rest);
            (!text.is_empty()).then(|| {
                let ty;
                (ty, rest) = self.first_in(text)?;
                Ok(ty)
            })
        })
    }

    /// One of [`Self::types`], and the text after its offset. It reads no further.
    pub fn nth(self, index: usize) -> Result<(Option<Type<'a>>, &'a [u8]), Error> {
        let (mut found, mut rest) = (None, self.0);
        for _ in 0..=index {
            if rest.is_empty() {
                return Ok((None, rest));
            }
            let (ty, after) = self.first_in(rest)?;
            (found, rest) = (Some(ty), after);
        }
        Ok((found, rest))
    }

    /// The type at the start of `tail`, which ends where this text does, and what follows its offset.
    #[inline(always)]
    fn first_in(self, tail: &'a [u8]) -> Result<(Type<'a>, &'a [u8]), Error> {
        let (ty, after) = Type::parse(tail).map_err(|error| Error {
            offset: error.offset + (self.0.len() - tail.len()),
            ..error
        })?;
        Ok((ty, split_offset(after).1))
    }

    /// The arguments, from `self` and `_cmd` on. An error, even in the return type, is the last item.
    pub fn arguments(self) -> impl Iterator<Item = Result<Type<'a>, Error>> {
        let mut types = self.types().peekable();
        types.next_if(Result::is_ok);
        types
    }

    /// Whether the two describe the same call, by [`Type::matches`] and ignoring offsets.
    /// A malformed signature matches only its own text.
    pub fn matches(self, other: Signature<'_>) -> bool {
        self.0 == other.0
            || all_pairs(
                self.types(),
                other.types(),
                |a, b| matches!((a, b), (Ok(a), Ok(b)) if a.matches(&b)),
            )
    }
}

impl Type<'_> {
    /// Whether the two could be one C type as encoded in two places.
    ///
    /// This ignores what compilers write only sometimes: qualifiers, the names of fields and
    /// classes, a block's signature, and the members of a record that one side leaves opaque.
    pub fn matches(&self, other: &Type<'_>) -> bool {
        use Kind::*;
        match (self.kind(), other.kind()) {
            _ if self.text == other.text => true,
            (Scalar(a), Scalar(b)) => a == b,
            (Object { .. }, Object { .. }) | (Block { .. }, Block { .. }) => true,
            (Unknown, Unknown) => true,
            (BitField { width: a, .. }, BitField { width: b, .. }) => a == b,
            (Pointer(a), Pointer(b)) | (Complex(a), Complex(b)) | (Atomic(a), Atomic(b)) => {
                a.get().matches(&b.get())
            }
            (Vector { element: a }, Vector { element: b }) => {
                self.layout == other.layout && a.get().matches(&b.get())
            }
            (Array { length, element }, Array { length: other_length, element: other_element }) => {
                length == other_length && element.get().matches(&other_element.get())
            }
            (
                Record { is_union, name, members },
                Record { is_union: other_is_union, name: other_name, members: other_members },
            ) => {
                (is_union, name) == (other_is_union, other_name)
                    && members_match(members, other_members)
            }
            _ => false,
        }
    }
}

fn members_match(a: Option<Members<'_>>, b: Option<Members<'_>>) -> bool {
    match (a, b) {
        // A struct that is only declared is written `{Name=}`, so an empty list says nothing.
        (Some(a), Some(b)) if !a.text().is_empty() && !b.text().is_empty() => {
            all_pairs(a.iter(), b.iter(), |a, b| a.ty.matches(&b.ty))
        }
        _ => true,
    }
}

/// Whether the two are equally long and agree item by item.
fn all_pairs<A, B>(
    mut a: impl Iterator<Item = A>,
    mut b: impl Iterator<Item = B>,
    agree: impl Fn(A, B) -> bool,
) -> bool {
    a.all(|a| b.next().is_some_and(|b| agree(a, b))) && b.next().is_none()
}

/// Splits `text` after any leading offset. Old compilers put `+` before one that meant a register.
#[inline]
pub fn split_offset(text: &[u8]) -> (&[u8], &[u8]) {
    let digits = text.strip_prefix(b"+").unwrap_or(text);
    let digits = digits.strip_prefix(b"-").unwrap_or(digits);
    let count = digits.iter().take_while(|it| it.is_ascii_digit()).count();
    text.split_at(text.len() - digits.len() + count)
}
