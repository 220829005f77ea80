//! Reads Objective-C binaries on disk and works out what loading them will do. Nothing is run.
//!
//! ```text
//! files, bundle, ipa -> binary -> elf, macho -> memory -> records -> process
//! process -> steps -> linking, hierarchy -> loading -> predict -> report
//! hierarchy -> layouts
//! ```

mod binary;
mod bundle;
mod collisions;
mod elf;
mod files;
mod gaps;
mod hierarchy;
mod image;
mod ipa;
mod layouts;
pub mod limits;
mod linking;
mod loading;
mod macho;
mod memory;
mod naming;
mod predict;
mod process;
mod records;
mod report;
mod search;
mod steps;

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use anyhow::Result;

pub use binary::Arch;
pub use collisions::{Collision, CollisionKind, Method, UNNAMED};
pub use gaps::{Gap, Omission};
pub use image::{Abi, Format, Members, MethodRecord, Place, Side, Source};
pub use layouts::Layout;
pub use records::readable as readable_name;
pub use report::{
    Body, Category, Class, Definition, Duplicate, Image, Initializer, Load, Origin, Reason, Report,
    Target, Unseen, Written,
};

type Map<K, V> = foldhash::HashMap<K, V>;

#[derive(Clone, Copy, Default)]
pub struct Options {
    /// Which code to read from a universal file.
    pub arch: Option<Arch>,
}

/// Reports on the process that these files and their dependencies make up. The executable, or else
/// the first file, is launched, and the others are opened after it in order.
pub fn inspect(paths: &[PathBuf], options: &Options) -> Result<Report> {
    predict::predict(process::Process::open(paths, options.arch)?)
}

/// The layout that each class of Apple's ABI will have in the process that this file starts.
pub fn layouts(path: &Path) -> Result<HashMap<String, Layout>> {
    layouts::predict(&process::Process::open(&[path.into()], None)?)
}

/// As [`inspect`] for the contents of one file, without looking for dependencies on disk.
pub fn inspect_bytes(bytes: &[u8]) -> Result<Report> {
    let images = if ipa::is_zip(bytes) {
        let ipa = ipa::Ipa::new(Box::new(bytes.to_vec()))?;
        let read = |path: &Path| binary::read(path, &ipa.read(path)?, None);
        let binaries = ipa.paths().filter(|path| ipa.is_binary(path));
        binaries.map(read).collect::<Result<_>>()?
    } else {
        vec![binary::read(Path::new("input"), bytes, None)?]
    };
    predict::predict(process::Process::of(images))
}
