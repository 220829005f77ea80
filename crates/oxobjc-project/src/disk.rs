//! Paths and files, as a Mac sees them.

use std::cell::RefCell;
use std::collections::HashMap;
use std::fs::{self, File};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};
use std::io::Read;

use anyhow::{Context, Result, ensure};
use camino::{Utf8Component, Utf8Path, Utf8PathBuf};
use encoding_rs_io::DecodeReaderBytesBuilder;
use walkdir::WalkDir;

/// The largest projects have files of some tens of megabytes.
const LARGEST_TEXT: u64 = 256 << 20;

/// `path` seen from `folder`, with no `.` or `..` left in it.
pub fn absolute(folder: &Utf8Path, path: impl AsRef<Utf8Path>) -> Utf8PathBuf {
    let mut result = Utf8PathBuf::new();
    for component in folder.join(path).components() {
        match component {
            Utf8Component::ParentDir if result.file_name().is_some() => drop(result.pop()),
            Utf8Component::ParentDir if result.has_root() => {}
            Utf8Component::CurDir => {}
            component => result.push(component),
        }
    }
    result
}

pub fn parent(path: &Utf8Path) -> &Utf8Path {
    path.parent().unwrap_or(path)
}

pub fn name(path: &Utf8Path) -> &str {
    path.file_name().unwrap_or_default()
}

pub fn stem(path: &Utf8Path) -> &str {
    path.file_stem().unwrap_or_default()
}

pub fn digest(value: impl Hash) -> String {
    format!("{:08x}", BuildHasherDefault::<DefaultHasher>::new().hash_one(value) as u32)
}

/// A file name that means nothing to a shell, a linker or a dependency file. Different names stay different.
pub fn plain_name(name: &str) -> String {
    let plain = name.replace(|it: char| !it.is_alphanumeric() && !"+-_".contains(it), "_");
    if plain == name && !name.is_empty() { plain } else { format!("{plain}-{}", digest(name)) }
}

pub fn read_text(path: &Utf8Path) -> Result<String> {
    let read = || {
        let file = File::open(path)?;
        ensure!(file.metadata()?.is_file(), "it is not a file");
        ensure!(file.metadata()?.len() <= LARGEST_TEXT, "it is over {} MiB", LARGEST_TEXT >> 20);
        let mut bytes = Vec::new();
        DecodeReaderBytesBuilder::new().strip_bom(true).build(file).read_to_end(&mut bytes)?;
        Ok(String::from_utf8_lossy(&bytes).into_owned())
    };
    read().with_context(|| format!("cannot read {path}"))
}

pub fn create_folder(folder: &Utf8Path) -> Result<()> {
    fs::create_dir_all(folder).with_context(|| format!("cannot create {folder}"))
}

/// Leaves the file's date alone if it has this content already.
pub fn write_if_changed(path: &Utf8Path, content: impl AsRef<[u8]>) -> Result<()> {
    if path.is_symlink() {
        fs::remove_file(path).with_context(|| format!("cannot replace {path}"))?;
    } else if fs::read(path).is_ok_and(|old| old == content.as_ref()) {
        return Ok(());
    }
    create_folder(parent(path))?;
    fs::write(path, content).with_context(|| format!("cannot write {path}"))
}

/// Everything in and below `folder` but hidden files, in order. A folder that `is_leaf` is not entered.
pub fn walk(folder: &Utf8Path, is_leaf: impl Fn(&Utf8Path) -> bool) -> Vec<Entry> {
    let mut found = Vec::new();
    let walker = WalkDir::new(folder).min_depth(1).follow_links(true).sort_by_file_name();
    let mut entries = walker.into_iter();
    while let Some(entry) = entries.next() {
        // A broken link, or one that leads in a circle, holds nothing to build.
        let Ok(entry) = entry else { continue };
        let is_folder = entry.file_type().is_dir();
        let path = Utf8PathBuf::try_from(entry.into_path()).ok();
        let path = path.filter(|path| !name(path).starts_with('.'));
        let is_entered = is_folder && path.as_ref().is_some_and(|path| !is_leaf(path));
        if is_folder && !is_entered {
            entries.skip_current_dir();
        }
        found.extend(path.map(|path| Entry { path, is_entered }));
    }
    found
}

pub struct Entry {
    pub path: Utf8PathBuf,
    pub is_entered: bool,
}

/// The files below `folder`, and the folders that count as one.
pub fn leaves(folder: &Utf8Path, is_leaf: impl Fn(&Utf8Path) -> bool) -> Vec<Utf8PathBuf> {
    walk(folder, is_leaf).into_iter().filter(|it| !it.is_entered).map(|it| it.path).collect()
}

/// Whether the Finder shows this folder as one file.
pub fn is_package(folder: &Utf8Path) -> bool {
    let kinds = ["app", "bundle", "docc", "framework", "nib", "playground", "rtfd"];
    folder.extension().is_some_and(|kind| kinds.contains(&kind) || kind.starts_with("xc"))
}

/// Finds files whatever the case of their names, as a Mac's disk does.
#[derive(Default)]
pub struct Finder {
    /// Each folder's names, by their lower case.
    listings: RefCell<HashMap<Utf8PathBuf, HashMap<String, String>>>,
}

impl Finder {
    pub fn find(&self, path: &Utf8Path) -> Option<Utf8PathBuf> {
        let known = path.ancestors().find(|ancestor| ancestor.exists())?;
        let mut found = known.to_owned();
        let mut listings = self.listings.borrow_mut();
        for component in path.strip_prefix(known).ok()? {
            let listing = listings.entry(found.clone()).or_insert_with(|| list(&found));
            found.push(listing.get(&component.to_lowercase())?);
        }
        found.exists().then_some(found)
    }

    /// The path as the disk spells it, or as it is if there is no such file.
    pub fn respell(&self, path: Utf8PathBuf) -> Utf8PathBuf {
        self.find(&path).unwrap_or(path)
    }
}

fn list(folder: &Utf8Path) -> HashMap<String, String> {
    let entries = folder.read_dir_utf8().into_iter().flatten().flatten();
    entries.map(|entry| (entry.file_name().to_lowercase(), entry.file_name().into())).collect()
}
