//! Reads Objective-C binaries on disk and works out what loading them will do. Nothing is run.
//!
//! ```text
//! inputs -> binary -> elf, macho -> memory -> records, naming -> gather -> process
//! process -> steps -> linking, hierarchy -> loading -> predict -> report
//! report -> collisions, overrides, debug
//! hierarchy -> layouts
//! records -> details -> headers; details, references -> unused
//! ```
//!
//! `survey` does all that for each process of an app.

mod absence;
pub mod accept;
mod binary;
mod collisions;
mod debug;
mod details;
mod elf;
mod gaps;
mod gather;
mod headers;
mod hierarchy;
mod image;
mod imports;
mod inputs;
mod layouts;
pub mod limits;
mod linking;
mod loading;
mod macho;
mod memory;
mod naming;
mod overrides;
mod platform;
mod predict;
mod process;
mod records;
mod references;
mod report;
mod search;
mod steps;
mod survey;
mod unused;

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use anyhow::Result;

use inputs::Files;
use survey::Survey;

pub use absence::Absence;
pub use binary::Arch;
pub use collisions::{Collision, CollisionKind, Method, UNNAMED};
pub use debug::Location;
pub use details::Depth;
pub use gaps::{Gap, Omission};
pub use headers::headers;
pub use image::{Abi, Format, Members, MethodRecord, Place, Side, Source};
pub use imports::MissingSymbol;
pub use layouts::Layout;
pub use platform::Platform;
pub use records::readable as readable_name;
pub use report::{
    Body, Category, Class, Definition, Duplicate, Image, Initializer, Load, Origin, Reason, Report,
    Target, Unseen, Written,
};
pub use unused::{Unused, unused};

type Map<K, V> = foldhash::HashMap<K, V>;

#[derive(Clone, Copy, Default)]
pub struct Options {
    /// Which code to read from a universal file.
    pub arch: Option<Arch>,
    /// Which library to read from an `.xcframework`.
    pub platform: Option<Platform>,
    /// Whether to look up the source lines of what may be a finding.
    pub locates: bool,
    pub depth: Depth,
}

/// Reports on the process that these files and their dependencies make up. The executable, or else
/// the first file, is launched, and the others are opened after it in order.
pub fn inspect(paths: &[PathBuf], options: &Options) -> Result<Report> {
    Survey::new(Files::default()).first(paths, options)
}

/// As [`inspect`], followed by a report on each extension and app inside the bundles.
pub fn inspect_all(paths: &[PathBuf], options: &Options) -> Result<Vec<Report>> {
    Survey::new(Files::default()).all(paths, options)
}

/// The layout that each class of Apple's ABI will have in the process that this file starts.
pub fn layouts(path: &Path) -> Result<HashMap<String, Layout>> {
    let (process, _) =
        gather::gather(&mut Files::default(), &[path.into()], &Options::default(), false)?;
    layouts::predict(&process)
}

/// As [`inspect_all`] for the contents of one file, without looking for anything on disk.
pub fn inspect_bytes(bytes: &[u8], depth: Depth) -> Result<Vec<Report>> {
    let (path, options) =
        (PathBuf::from("/input"), Options { locates: true, depth, ..Options::default() });
    Survey::new(Files::only(&path, bytes)).all(&[path], &options)
}
