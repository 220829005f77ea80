//! What a named path holds: a binary, a bundle, or one of the containers in which Xcode hands those over.

mod bundle;
pub mod files;
mod property_list;
mod xcframework;
mod zip;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use crate::{Gap, Omission, Options, limits};
pub use bundle::PROGRAMS;
pub use files::Files;
use files::has_extension;

const LIBRARIES: [&str; 4] = ["xcframework", "framework", "a", "dylib"];
const PACKED: &str = "an archive is opened only if it is named, and is not inside another";

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    /// It was named, or is the binary of a bundle that was.
    Named,
    /// It is in a bundle's `Frameworks`.
    Embedded,
    /// A dynamic linker's search found it.
    Dependency,
}

#[derive(Default)]
pub struct Found {
    pub binaries: Vec<(PathBuf, Role)>,
    /// The extensions and apps inside a bundle.
    pub programs: Vec<PathBuf>,
    /// Every binary in a bundle, except those of its `programs`.
    pub shipped: Vec<PathBuf>,
    /// The files of dSYMs.
    pub symbols: Vec<PathBuf>,
    pub gaps: Vec<Gap>,
}

impl Found {
    pub fn omit(&mut self, path: &Path, reason: Omission) {
        self.gaps.push(Gap { path: path.to_owned(), reason });
    }

    fn add_symbols(&mut self, files: &Files, dsym: &Path) {
        self.symbols.extend(files.list(&dsym.join("Contents/Resources/DWARF")));
    }

    fn add_symbols_in(&mut self, files: &Files, folder: &Path) {
        for path in files.list(folder).iter().filter(|path| has_extension(path, &["dSYM"])) {
            self.add_symbols(files, path);
        }
    }

    /// `dsymutil` writes `demo.dSYM` beside `demo`.
    fn add_symbols_beside(&mut self, files: &Files, path: &Path) {
        let mut name = path.file_name().unwrap_or_default().to_owned();
        name.push(".dSYM");
        self.add_symbols(files, &path.with_file_name(name));
    }
}

/// `wanted` chooses from an `.xcframework`.
pub fn open(files: &mut Files, path: &Path, wanted: &Options) -> Result<Found> {
    let mut found = Found::default();
    let is_zip = files.mount_archive_in(path)?;
    // CI services pack what is in a bundle, and leave its name behind.
    let is_product = bundle::states_a_binary(files, path) || xcframework::is_one(files, path);
    if !is_product && (is_zip || is_plain_folder(files, path)) {
        for product in products(files, path, &mut found) {
            add(files, &product, wanted, &mut found)?;
        }
        if found.binaries.is_empty() {
            let is_packed = |gap: &&Gap| matches!(gap.reason, Omission::Unreadable(_));
            if let Some(gap) = found.gaps.iter().find(is_packed) {
                bail!("{}: {}", gap.path.display(), gap.reason);
            }
            let lack = match is_zip {
                true => "it has no Payload/NAME.app, and no other app, framework or library",
                false => "it is a folder, but not a bundle with a binary in it, and it holds none",
            };
            ensure!(!found.symbols.is_empty(), "{}: {lack}", path.display());
        }
    } else {
        add(files, path, wanted, &mut found)?;
    }
    Ok(found)
}

/// Such as `Payload`, or Xcode's folder of products.
fn is_plain_folder(files: &Files, path: &Path) -> bool {
    let kinds = [&PROGRAMS[..], &LIBRARIES, &["xcarchive", "dSYM"]].concat();
    files.is_folder(path)
        && !has_extension(&files::absolute(path), &kinds)
        && !bundle::has_a_binary(files, path)
}

fn add(files: &Files, path: &Path, wanted: &Options, found: &mut Found) -> Result<()> {
    let place = || path.display().to_string();
    let is_folder = files.is_folder(path);
    if is_folder && has_extension(path, &["dSYM"]) {
        found.add_symbols(files, path);
        ensure!(!found.symbols.is_empty(), "{}: it has no Contents/Resources/DWARF", place());
    } else if is_folder && has_extension(path, &["xcarchive"]) {
        found.add_symbols_in(files, &path.join("dSYMs"));
        for product in archived(files, path, found).with_context(place)? {
            add_product(files, &product, wanted, found)?;
        }
    } else {
        add_product(files, path, wanted, found)?;
    }
    Ok(())
}

fn add_product(files: &Files, path: &Path, wanted: &Options, found: &mut Found) -> Result<()> {
    let path = match xcframework::is_one(files, path) {
        true => xcframework::choose(files, path, wanted, found)
            .with_context(|| path.display().to_string())?,
        false => path.to_owned(),
    };
    if files.is_folder(&path) {
        // Xcode leaves those of an app's frameworks and extensions there too.
        found.add_symbols_in(files, &files::folder_of(&path));
        return bundle::add(files, &path, found);
    }
    found.add_symbols_beside(files, &path);
    found.binaries.push((path, Role::Named));
    Ok(())
}

/// The app that an `.xcarchive` names, or else whatever it holds.
fn archived(files: &Files, archive: &Path, found: &mut Found) -> Result<Vec<PathBuf>> {
    let folder = archive.join("Products");
    let mut products = products(files, &folder, found);
    let list = property_list::read(files, &archive.join("Info.plist")).unwrap_or_default();
    if let Some(properties) = list.get("ApplicationProperties").and_then(|it| it.as_dictionary())
        && let Some(app) = property_list::path(properties, "ApplicationPath")?
    {
        let app = folder.join(app);
        for other in products.iter().filter(|&other| *other != app) {
            found.omit(other, Omission::OtherProcess);
        }
        products = vec![app];
    } else if !products.iter().any(|it| has_extension(it, &PROGRAMS)) {
        // A command-line tool has no bundle.
        products.append(&mut found.shipped);
    }
    ensure!(!products.is_empty(), "it has no app, framework or library in Products");
    Ok(products)
}

/// The apps below a folder, or else its other bundles and libraries. Its dSYMs are added too, and
/// any other code is accounted for.
fn products(files: &Files, root: &Path, found: &mut Found) -> Vec<PathBuf> {
    let (mut programs, mut libraries) = (Vec::new(), Vec::new());
    let (mut folders, mut seen) = (vec![root.to_owned()], foldhash::HashSet::default());
    for _ in 0..limits::PRODUCT_DEPTH {
        let level = std::mem::take(&mut folders);
        let level = level.iter().filter(|folder| seen.insert(files.resolve(folder)));
        for path in level.flat_map(|folder| files.list(folder)) {
            if has_extension(&path, &PROGRAMS) || has_extension(&path, &["xcarchive"]) {
                programs.push(path);
            } else if has_extension(&path, &LIBRARIES) {
                libraries.push(path);
            } else if has_extension(&path, &["dSYM"]) {
                found.add_symbols(files, &path);
            } else if files.is_folder(&path) {
                folders.extend((!path.ends_with("SwiftSupport")).then_some(path));
            } else if has_extension(&path, &["ipa"]) {
                found.omit(&path, Omission::Unreadable(PACKED.into()));
            } else if has_extension(&path, &["zip"]) {
                found.omit(&path, Omission::Ignored(PACKED.into()));
            } else if files.is_binary(&path) {
                found.shipped.push(path);
            }
        }
    }
    if programs.is_empty() {
        return libraries;
    }
    libraries.iter().for_each(|path| found.omit(path, Omission::Unlinked));
    // Xcode builds an extension beside its app, and then copies it in.
    if programs.iter().any(|it| has_extension(it, &["app"])) {
        for extension in programs.extract_if(.., |it| has_extension(it, &["appex"])) {
            found.omit(&extension, Omission::OtherProcess);
        }
    }
    programs
}
