//! What it means that a dependency was not found.

use std::fmt;
use std::path::Path;

use crate::Platform;
use crate::image::Need;
use crate::search::Candidate;

/// From harmless to fatal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Absence {
    Weak,
    System,
    /// The files that were named are not all that the program will have.
    Elsewhere,
    Missing,
    /// It is in the bundle, where no search path leads.
    OffSearchPath,
    /// The file in its place is a static library.
    Static,
}

impl Absence {
    /// Whether what needs it cannot be loaded.
    pub fn is_fatal(self) -> bool {
        self >= Self::Missing
    }

    /// A name for programs.
    pub fn id(self) -> &'static str {
        ["weak", "system", "elsewhere", "missing", "off_search_path", "static"][self as usize]
    }

    /// For a Mach-O program that is all here, and that looked in these places.
    pub(crate) fn of(need: &Need, candidates: &[Candidate], platform: Option<Platform>) -> Self {
        let is_in = |path: &Path, folders: &[&str]| folders.iter().any(|it| path.starts_with(it));
        let name = need.name.file_name().unwrap_or_default().to_string_lossy();
        let judge = |candidate: &Candidate| match candidate {
            Candidate::Relative(_) => Self::Missing,
            // Nearly every app searches here, and only Swift's own libraries are found.
            Candidate::Fixed(path) if path.starts_with("/usr/lib/swift") => {
                if name.starts_with("libswift") { Self::System } else { Self::Missing }
            }
            Candidate::Fixed(path) if is_in(path, &["/System", "/Developer"]) => Self::Elsewhere,
            Candidate::Fixed(path) if path.starts_with("/usr/lib") && name.ends_with(".dylib") => {
                Self::Elsewhere
            }
            Candidate::Fixed(_) if platform.is_some_and(Platform::is_device) => Self::Missing,
            Candidate::Fixed(path) => {
                let installed = ["/Library", "/Applications", "/opt", "/usr/local"];
                if path.is_relative() || is_in(path, &installed) {
                    Self::Elsewhere
                } else {
                    Self::Missing
                }
            }
        };
        candidates.iter().map(judge).min().unwrap_or(Self::Missing)
    }
}

impl fmt::Display for Absence {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(match self {
            Self::Weak => "weakly linked",
            Self::System => "part of the system",
            Self::Elsewhere => "may be supplied where it runs",
            Self::Missing => "missing",
            Self::OffSearchPath => "embedded where no search path leads",
            Self::Static => "embedded as a static library",
        })
    }
}
