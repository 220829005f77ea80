//! What a report leaves out, and why.

use std::fmt;
use std::path::PathBuf;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Gap {
    pub path: PathBuf,
    pub reason: Omission,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Omission {
    /// Code that is shipped and may be loaded, with the error that reading it gave.
    Unreadable(String),
    /// An extension or an app inside the app.
    OtherProcess,
    /// A program for a processor that cannot be read, as a watch app may be.
    OtherProcessor,
    /// The architectures or platforms that were not chosen.
    OtherSlices(Vec<String>),
    EmptyArchive,
    /// A static library in a bundle.
    NeverLoaded,
    NoBinary,
    /// A binary in a bundle, which only code could open or run.
    Unlinked,
    /// A property list or debugging information that could not be used, with the error.
    Ignored(String),
    Stripped,
}

impl Omission {
    /// A name for programs.
    pub fn id(&self) -> &'static str {
        match self {
            Self::Unreadable(_) => "unreadable",
            Self::OtherProcess => "other_process",
            Self::OtherProcessor => "other_processor",
            Self::OtherSlices(_) => "other_slices",
            Self::EmptyArchive => "empty_archive",
            Self::NeverLoaded => "never_loaded",
            Self::NoBinary => "no_binary",
            Self::Unlinked => "unlinked",
            Self::Ignored(_) => "ignored",
            Self::Stripped => "stripped",
        }
    }
}

impl fmt::Display for Omission {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unreadable(error) => write!(out, "cannot be read: {error}"),
            Self::OtherProcess => {
                write!(out, "runs as a process of its own; name it to inspect it")
            }
            Self::OtherProcessor => write!(out, "has no code for a processor that was read"),
            Self::OtherSlices(names) => write!(out, "also has code for {}", names.join(", ")),
            Self::EmptyArchive => write!(out, "is an empty archive"),
            Self::NeverLoaded => {
                write!(out, "is a static library, so it is never loaded from here")
            }
            Self::NoBinary => write!(out, "has no binary"),
            Self::Unlinked => write!(out, "is a binary that nothing links; name it to add it"),
            Self::Ignored(error) => write!(out, "was not used: {error}"),
            Self::Stripped => write!(
                out,
                "is stripped, so initializers and merged categories have no names without its dSYM"
            ),
        }
    }
}
