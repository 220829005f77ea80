//! The parts of the SDK, and where each lies.

use std::fmt;
use std::path::PathBuf;

use clap::ValueEnum;

use super::Library;
use crate::installation::Installation;

/// Each needs those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, ValueEnum)]
#[value(rename_all = "verbatim")]
pub enum Part {
    Foundation,
    AppKit,
}

impl Part {
    pub const ALL: [Self; 2] = [Self::Foundation, Self::AppKit];

    /// The parts that this one needs, then itself.
    pub fn with_needs(self) -> impl DoubleEndedIterator<Item = Self> {
        Self::ALL.into_iter().filter(move |part| *part <= self)
    }

    pub fn needs(self) -> impl Iterator<Item = Self> {
        self.with_needs().filter(move |part| *part != self)
    }

    pub fn lower_case(self) -> String {
        self.to_string().to_lowercase()
    }

    /// What GNUstep calls the library, after `gnustep-`.
    pub fn gnustep_name(self) -> &'static str {
        match self {
            Self::Foundation => "base",
            Self::AppKit => "gui",
        }
    }

    pub fn folder(self, installation: &Installation) -> PathBuf {
        installation.libraries.join(format!("sdk/{self}"))
    }

    /// The library that mends its GNUstep.
    pub fn overlay(self) -> Library {
        match self {
            Self::Foundation => Library::Foundation,
            Self::AppKit => Library::AppKit,
        }
    }

    /// All that are installed with it.
    pub fn libraries(self) -> impl DoubleEndedIterator<Item = Library> {
        Library::ALL.into_iter().filter(move |library| library.part() == self)
    }

    pub fn is_installed(self, installation: &Installation) -> bool {
        installation.libraries.join(self.overlay().script()).exists()
    }
}

impl fmt::Display for Part {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self, out)
    }
}
