//! Names from a binary, made fit to stand in source code.

use std::borrow::Cow;
use std::fmt::Write;

use oxobjc_abi::swift;

/// These cannot name a variable, though they can be part of a selector.
const KEYWORDS: &str = "asm auto break case char const continue default do double else enum extern \
    float for goto if inline int long register restrict return short signed sizeof static struct \
    switch typedef typeof union unsigned void volatile while _Alignas _Alignof _Atomic _BitInt _Bool \
    _Complex _Float16 _Generic _Imaginary _Nonnull _Noreturn _Nullable _Static_assert _Thread_local \
    __asm __attribute __const __extension__ __func__ __imag __inline __int128 __kindof __real \
    __restrict __signed __thread __typeof __volatile";
/// The compiler or the usual headers define these, so they can stand nowhere.
const MACROS: &str = "bool false true linux unix nil Nil NULL NO YES IBAction IBInspectable IBOutlet \
    __autoreleasing __block __strong __unsafe_unretained __weak _Pragma";

pub struct Names {
    keywords: foldhash::HashSet<&'static str>,
    macros: foldhash::HashSet<&'static str>,
}

impl Names {
    pub fn new() -> Self {
        Self { keywords: KEYWORDS.split(' ').collect(), macros: MACROS.split(' ').collect() }
    }

    fn is_word(&self, name: &str) -> bool {
        name.starts_with(|first: char| !first.is_ascii_digit())
            && name.bytes().all(is_in_identifier)
            && !self.macros.contains(name)
    }

    pub fn is_identifier(&self, name: &str) -> bool {
        self.is_word(name) && !self.keywords.contains(name)
    }

    /// The number of a selector's arguments, if it can be written.
    pub fn arity(&self, selector: &str) -> Option<usize> {
        let Some(parts) = selector.strip_suffix(':') else {
            return self.is_word(selector).then_some(0);
        };
        let mut parts = parts.split(':');
        parts
            .try_fold(0, |count, part| (part.is_empty() || self.is_word(part)).then_some(count + 1))
    }

    /// The name itself if it will do, and otherwise one that is like it.
    pub fn identifier<'a>(&self, name: &'a str) -> Cow<'a, str> {
        if self.is_identifier(name) {
            return name.into();
        }
        let mut changed = String::new();
        for (index, byte) in name.bytes().enumerate() {
            match is_in_identifier(byte) && !(index == 0 && byte.is_ascii_digit()) {
                true => changed.push(byte.into()),
                false => _ = write!(changed, "_{byte:02X}"),
            }
        }
        (changed + "_").into()
    }

    /// A Swift class goes by the name in its record, which is the one that a linker knows.
    pub fn class<'a>(&self, name: &'a str) -> Cow<'a, str> {
        match swift::Kind::Class.mangle(name.as_bytes()) {
            Some(mangled) => {
                self.identifier(&String::from_utf8_lossy(&mangled)).into_owned().into()
            }
            None if matches!(name, "id" | "SEL" | "Class" | "instancetype") => {
                format!("{name}_").into()
            }
            None => self.identifier(name),
        }
    }
}

fn is_in_identifier(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'$')
}

/// Text for a `//` comment, which can neither end its line nor join the next one to it.
pub fn in_comment(text: &str) -> String {
    let mut safe = String::new();
    for character in text.chars() {
        let ends_trigraph = character == '/' && safe.ends_with("??");
        match character {
            ' '..='~' if character != '\\' && !ends_trigraph => safe.push(character),
            _ => _ = write!(safe, "<U+{:04X}>", u32::from(character)),
        }
    }
    safe
}
