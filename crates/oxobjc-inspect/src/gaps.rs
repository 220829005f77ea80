//! What a report leaves out, and why.

use std::fmt;
use std::path::PathBuf;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Gap {
    pub path: PathBuf,
    pub reason: Omission,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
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
    /// An embedded library with the install name of one that is loaded.
    SecondCopy,
    /// A binary in a bundle, which only code could open or run.
    Unlinked,
    /// A property list or a dSYM that could not be used, with the error.
    Ignored(String),
    /// DWARF that could not be read, with the error.
    NoLines(String),
    Stripped,
    /// A library of this machine with no Objective-C, whose initializers are left out.
    SystemInitializers,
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
            Self::SecondCopy => "second_copy",
            Self::Unlinked => "unlinked",
            Self::Ignored(_) => "ignored",
            Self::NoLines(_) => "no_lines",
            Self::Stripped => "stripped",
            Self::SystemInitializers => "system_initializers",
        }
    }
}

impl fmt::Display for Omission {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unreadable(error) => write!(out, "cannot be read: {error}"),
            Self::OtherProcess => write!(out, "a process of its own; name it to inspect it"),
            Self::OtherProcessor => write!(out, "built for another processor"),
            Self::OtherSlices(names) => write!(out, "its other slices: {}", names.join(", ")),
            Self::EmptyArchive => write!(out, "an empty archive"),
            Self::NeverLoaded => write!(out, "a static library, which is never loaded from here"),
            Self::NoBinary => write!(out, "a framework with no binary"),
            Self::SecondCopy => write!(out, "a second copy of a library, which nothing links"),
            Self::Unlinked => write!(out, "a binary that nothing links; name it to add it"),
            Self::Ignored(error) => write!(out, "not used: {error}"),
            Self::NoLines(error) => {
                write!(out, "no source lines, since the DWARF cannot be read: {error}")
            }
            Self::Stripped => {
                write!(
                    out,
                    "stripped: initializers and merged categories have no names without its dSYM"
                )
            }
            Self::SystemInitializers => write!(out, "the initializers of a system library"),
        }
    }
}
