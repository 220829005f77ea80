//! A compiler's command line with one spelling for each thing: response files are read, and what is
//! meant for the linker is told from what is meant for the driver.

use std::ffi::{OsStr, OsString};
use std::fs;
use std::os::unix::ffi::OsStrExt;

/// Deeper than this, a response file is taken to include itself, which the compiler reports.
const DEEPEST_RESPONSE_FILE: u32 = 16;

#[derive(Clone)]
pub enum Word {
    Driver(OsString),
    Linker(OsString),
}

impl Word {
    pub fn into_text(self) -> OsString {
        let (Self::Driver(text) | Self::Linker(text)) = self;
        text
    }

    /// The argument that a driver reads as this word.
    pub fn to_argument(&self) -> OsString {
        match self {
            Self::Driver(word) => word.clone(),
            Self::Linker(word) => joined("--for-linker=", word),
        }
    }
}

pub fn of(arguments: &[OsString]) -> Vec<Word> {
    let mut words = Vec::new();
    let mut arguments = arguments.iter().flat_map(|argument| expand(argument, 0));
    while let Some(argument) = arguments.next() {
        let bytes = argument.as_bytes();
        let owned = |bytes| OsStr::from_bytes(bytes).to_owned();
        let for_linker = if matches!(bytes, b"-Xlinker" | b"--for-linker") {
            Vec::from_iter(arguments.next())
        } else if let Some(list) = bytes.strip_prefix(b"-Wl,") {
            list.split(|&byte| byte == b',').map(owned).collect()
        } else if let Some(word) = bytes.strip_prefix(b"--for-linker=") {
            vec![owned(word)]
        } else {
            words.push(Word::Driver(argument));
            continue;
        };
        words.extend(for_linker.iter().flat_map(|word| expand(word, 0)).map(Word::Linker));
    }
    words
}

/// The name in a linker's option, which may have one dash or two, and the value after its `=`.
pub fn linker_option(word: &OsStr) -> Option<(&str, Option<&str>)> {
    let option = word.to_str()?.strip_prefix('-')?;
    let option = option.strip_prefix('-').unwrap_or(option);
    Some(option.split_once('=').map_or((option, None), |(name, value)| (name, Some(value))))
}

pub fn joined(flag: &str, value: impl AsRef<OsStr>) -> OsString {
    OsString::from_iter([flag.as_ref(), value.as_ref()])
}

/// The words of `@FILE`. As for the compilers, one that cannot be read is an ordinary argument.
fn expand(argument: &OsStr, depth: u32) -> Vec<OsString> {
    let words = || shlex::split(&fs::read_to_string(argument.to_str()?.strip_prefix('@')?).ok()?);
    match words().filter(|_| depth < DEEPEST_RESPONSE_FILE) {
        Some(words) => words.iter().flat_map(|word| expand(word.as_ref(), depth + 1)).collect(),
        None => vec![argument.to_owned()],
    }
}
