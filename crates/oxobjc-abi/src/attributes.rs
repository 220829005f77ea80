//! A property's attribute string, such as `T@"NSString",C,N,V_name`.
//!
//! Commas separate the attributes. Each is a name of one character, or a longer one in quotes,
//! and then a value that may be empty.

use crate::encoding::Type;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Attribute<'a> {
    pub name: &'a [u8],
    pub value: &'a [u8],
}

/// The attributes in `text`, in order. Any text can be read: an unclosed quote ends the list.
pub fn parse(text: &[u8]) -> impl Iterator<Item = Attribute<'_>> + Clone {
    let mut rest = text;
    let mut type_seen = false;
    std::iter::from_fn(move || {
        let start = rest.iter().position(|&byte| byte != b',')?;
        let (name, tail) = match rest[start..].split_at(1) {
            (b"\"", quoted) => {
                let end = quoted.iter().position(|&byte| byte == b'"')?;
                (&quoted[..end], &quoted[end + 1..])
            }
            short => short,
        };
        // A property has one type. Trying again on malformed text would take quadratic time.
        let is_type = name == b"T" && !std::mem::replace(&mut type_seen, true);
        let length = (is_type.then(|| type_length(tail)).flatten())
            .or_else(|| tail.iter().position(|&byte| byte == b','))
            .unwrap_or(tail.len());
        let value;
        (value, rest) = tail.split_at(length);
        Some(Attribute { name, value })
    })
}

/// The string, with no closing zero, that [`parse`] reads as these attributes.
pub fn build<'a>(attributes: impl IntoIterator<Item = Attribute<'a>>) -> Vec<u8> {
    let mut text = Vec::new();
    for Attribute { name, value } in attributes {
        let separator: &[u8] = if text.is_empty() { b"" } else { b"," };
        let quote: &[u8] = if name.len() == 1 { b"" } else { b"\"" };
        for part in [separator, quote, name, quote, value] {
            text.extend_from_slice(part);
        }
    }
    text
}

/// The length of a value that is exactly one type. Vectors and C++ templates have commas in them.
fn type_length(text: &[u8]) -> Option<usize> {
    let (ty, rest) = Type::parse(text).ok()?;
    matches!(rest, [] | [b',', ..]).then_some(ty.text().len())
}
