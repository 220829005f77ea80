//! Parses the start of a C string without measuring the whole of it.
//!
//! A caller that walks a long encoding asks for one type after another. To find the terminator each
//! time would cost the square of the length.

use super::{Error, Layout};
use crate::Text;

/// Holds nearly every real type.
const FIRST_WINDOW: usize = 256;
const GROWTH: usize = 8;

/// How far past the end of what it takes a parser may have looked.
const LOOKAHEAD: usize = 2;

/// The layout of the first type and the text after it, if that is a scalar, a plain object or a pointer
/// to one of those. Most types are, and this does not measure the text at all.
#[inline(always)]
pub fn read_simple(text: Text<'_>) -> Option<(Layout, Text<'_>)> {
    let is_pointer = text.first_byte() == b'^';
    let (code, rest) = if is_pointer { text.split_first()?.1 } else { text }.split_first()?;
    let layout = Layout::of_scalar(code).or((code == b'@'
        && !matches!(rest.first_byte(), b'"' | b'?'))
    .then_some(Layout::POINTER))?;
    Some((if is_pointer { Layout::POINTER } else { layout }, rest))
}

/// What `parse` makes of `text`, and the text that it leaves. It is shown more and more of the start,
/// until it stops short of the end of that.
#[inline(always)]
pub fn read_start<'a, T>(
    text: Text<'a>,
    parse: impl Fn(&'a [u8]) -> Result<(T, &'a [u8]), Error>,
) -> Result<(T, Text<'a>), Error> {
    let mut limit = FIRST_WINDOW;
    loop {
        let window = text.prefix(limit);
        let is_whole = window.bytes().len() < limit;
        match parse(window.bytes()) {
            Ok((value, rest)) if is_whole || rest.len() >= LOOKAHEAD => {
                return Ok((value, window.text_from_last(rest.len())));
            }
            Err(error) if is_whole => return Err(error),
            _ => limit = limit.saturating_mul(GROWTH),
        }
    }
}
