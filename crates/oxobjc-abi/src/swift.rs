//! The two spellings of a Swift class's or protocol's name.
//!
//! Its record holds `_TtC7Drawing5Shape`, and programs see `Drawing.Shape`. Only top-level types
//! have the second spelling.

/// The standard library, whose name is mangled as one letter.
const STANDARD_MODULE: (&[u8], u8) = (b"Swift", b's');

#[derive(Clone, Copy, Debug)]
pub enum Kind {
    Class,
    Protocol,
}

impl Kind {
    fn affixes(self) -> (&'static [u8], &'static [u8]) {
        match self {
            Self::Class => (b"_TtC", b""),
            Self::Protocol => (b"_TtP", b"_"),
        }
    }

    /// `Module.Name`, if `mangled` names a top-level type of this kind.
    pub fn demangle(self, mangled: &[u8]) -> Option<Vec<u8>> {
        let (prefix, suffix) = self.affixes();
        let rest = mangled.strip_prefix(prefix)?;
        let (module, rest) = match rest.strip_prefix(&[STANDARD_MODULE.1]) {
            Some(rest) => (STANDARD_MODULE.0, rest),
            None => split_identifier(rest)?,
        };
        let (name, rest) = split_identifier(rest)?;
        (rest == suffix).then(|| [module, b".", name].concat())
    }

    /// The name in the record, if `dotted` is of the form `Module.Name`.
    pub fn mangle(self, dotted: &[u8]) -> Option<Vec<u8>> {
        // Nearly no name has a dot, and this search is the quicker one.
        let mut parts = dotted.contains(&b'.').then(|| dotted.split(|&byte| byte == b'.'))?;
        let (module, name) = (parts.next()?, parts.next()?);
        if module.is_empty() || name.is_empty() || parts.next().is_some() {
            return None;
        }
        let module =
            if module == STANDARD_MODULE.0 { vec![STANDARD_MODULE.1] } else { identifier(module) };
        let (prefix, suffix) = self.affixes();
        Some([prefix, &module, &identifier(name), suffix].concat())
    }
}

/// An identifier is its length in decimal, then its bytes.
fn identifier(text: &[u8]) -> Vec<u8> {
    [text.len().to_string().as_bytes(), text].concat()
}

fn split_identifier(text: &[u8]) -> Option<(&[u8], &[u8])> {
    let (digits, rest) = text.split_at(text.iter().position(|byte| !byte.is_ascii_digit())?);
    if digits.starts_with(b"0") {
        return None;
    }
    rest.split_at_checked(str::from_utf8(digits).ok()?.parse().ok()?)
}

#[cfg(test)]
mod tests {
    use super::Kind::{Class, Protocol};

    #[test]
    fn each_spelling_gives_the_other() {
        for (kind, mangled, dotted) in [
            (Class, "_TtC7Drawing5Shape", "Drawing.Shape"),
            (Class, "_TtCs12_SwiftObject", "Swift._SwiftObject"),
            (Class, "_TtC6Swifty2V2", "Swifty.V2"),
            (Protocol, "_TtP7Drawing8Drawable_", "Drawing.Drawable"),
        ] {
            assert_eq!(kind.demangle(mangled.as_bytes()), Some(dotted.into()));
            assert_eq!(kind.mangle(dotted.as_bytes()), Some(mangled.into()));
        }
    }

    #[test]
    fn other_names_have_one_spelling() {
        for name in [
            "",
            "Shape",
            "_TtC",
            "_TtC7Drawing",
            "_TtC7Drawing6Shape",
            "_TtC7Drawing4Shape",
            "_TtC07Drawing5Shape",
            "_TtC99999999999999999999Drawing5Shape",
            "_TtCC7Drawing5Shape4Edge",
            "_TtP7Drawing8Drawable_",
        ] {
            assert_eq!(Class.demangle(name.as_bytes()), None, "{name}");
        }
        for name in ["", "Shape", ".Shape", "Drawing.", "Drawing.Shape.Edge"] {
            assert_eq!(Class.mangle(name.as_bytes()), None, "{name}");
        }
    }
}
