//! Puts a target's headers, resources and generated files in the build folder.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io;
use std::os::unix::fs::{PermissionsExt, symlink};

use anyhow::{Context, Result};
use camino::{Utf8Path, Utf8PathBuf};
use walkdir::WalkDir;

use crate::disk;
use crate::model::{Content, Target};

/// Places what the compiler may read.
pub fn before_compiling(target: &Target) -> Result<()> {
    let mut placed = BTreeSet::new();
    for file in &target.files {
        match &file.content {
            Content::Copy(_) => {}
            _ if !placed.insert(file.path.clone()) => {}
            Content::Link(original) => link(original, &file.path)?,
            Content::Bytes(bytes) => disk::write_if_changed(&file.path, bytes)?,
        }
    }
    remove_others(&target.folder.join("written.json"), &placed)
}

/// Copies the resources, which a script or another target may have made.
pub fn after_linking(target: &Target) -> Result<()> {
    let written = target.files.iter().filter(|it| !matches!(it.content, Content::Copy(_)));
    let written: BTreeSet<_> = written.map(|file| &file.path).collect();
    let mut copies = Vec::new();
    for file in &target.files {
        let Content::Copy(original) = &file.content else { continue };
        for entry in WalkDir::new(original).follow_links(true) {
            let entry = entry.with_context(|| format!("cannot copy {original}"))?;
            let from = Utf8PathBuf::try_from(entry.into_path())?;
            let to = disk::absolute(&file.path, from.strip_prefix(original)?);
            copies.extend((!written.contains(&to)).then_some((from, to)));
        }
    }
    let placed = copies.iter().map(|(_, to)| to.clone()).collect();
    remove_others(&target.folder.join("copied.json"), &placed)?;
    let mut done = BTreeSet::new();
    for (from, to) in copies.iter().filter(|(_, to)| done.insert(to)) {
        copy(from, to).with_context(|| format!("cannot copy {from} to {to}"))?;
    }
    Ok(())
}

fn link(original: &Utf8Path, path: &Utf8Path) -> Result<()> {
    if path.read_link_utf8().is_ok_and(|old| old == original) {
        return Ok(());
    }
    disk::create_folder(disk::parent(path))?;
    let _ = fs::remove_file(path);
    symlink(original, path).with_context(|| format!("cannot create {path}"))
}

/// A copy has its original's date, so one that a test has written to is made again.
fn copy(from: &Utf8Path, to: &Utf8Path) -> io::Result<()> {
    let original = from.metadata()?;
    if !original.is_file() {
        return if original.is_dir() { fs::create_dir_all(to) } else { Ok(()) };
    }
    let identity = |it: &fs::Metadata| (it.len(), it.modified().ok(), it.permissions().mode());
    if to.metadata().is_ok_and(|old| identity(&old) == identity(&original)) {
        return Ok(());
    }
    fs::create_dir_all(disk::parent(to))?;
    let _ = fs::remove_file(to);
    fs::copy(from, to)?;
    File::open(to)?.set_modified(original.modified()?)
}

/// Removes what the last build placed and this one does not, and keeps the list for the next.
fn remove_others(list: &Utf8Path, placed: &BTreeSet<Utf8PathBuf>) -> Result<()> {
    let old: Vec<String> =
        serde_json::from_slice(&fs::read(list).unwrap_or_default()).unwrap_or_default();
    for path in old.iter().rev().filter(|path| !placed.contains(Utf8Path::new(path))) {
        // It may be gone already, or be a folder that holds other files.
        let _ = fs::remove_file(path).or_else(|_| fs::remove_dir(path));
    }
    let paths: Vec<_> = placed.iter().map(|path| path.as_str()).collect();
    disk::write_if_changed(list, serde_json::to_vec(&paths)?)
}

/// An XML property list with the keys that every bundle needs, unless `info` has them.
pub fn info_plist(
    mut info: plist::Dictionary,
    executable: &str,
    identifier: &str,
) -> Result<Content> {
    for (key, value) in [
        ("CFBundleExecutable", executable),
        ("CFBundleName", executable),
        ("CFBundleIdentifier", identifier),
    ] {
        if info.get(key).is_none_or(|old| old.as_string() == Some("")) {
            info.insert(key.into(), value.into());
        }
    }
    let mut bytes = Vec::new();
    plist::Value::from(info).to_writer_xml(&mut bytes)?;
    Ok(Content::Bytes(bytes))
}
