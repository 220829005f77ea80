//! Files on disk and inside `.ipa` archives, which are entered like folders.

use std::fs::{self, File};
use std::ops::Deref;
use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::binary;
use crate::ipa::Ipa;

pub type Contents = Box<dyn Deref<Target = [u8]>>;

#[derive(Default)]
pub struct Files {
    archives: Vec<(PathBuf, Ipa)>,
}

impl Files {
    pub fn mount(&mut self, path: &Path, ipa: Ipa) {
        self.archives.push((path.to_owned(), ipa));
    }

    /// The archive that a path leads into, and the rest of the path.
    fn enter(&self, path: &Path) -> Option<(&Ipa, PathBuf)> {
        let mut archives = self.archives.iter();
        archives.find_map(|(root, ipa)| Some((ipa, normalize(path.strip_prefix(root).ok()?))))
    }

    /// The one path that all of a file's paths share, or none if it is not an ordinary file.
    pub fn identity(&self, path: &Path) -> Option<PathBuf> {
        match self.enter(path) {
            Some((ipa, inner)) => ipa.contains(&inner).then(|| normalize(path)),
            None => path.is_file().then(|| path.canonicalize().ok())?,
        }
    }

    /// The folder that a file is really in, which is what its relative search paths start from.
    pub fn real_folder(&self, path: &Path) -> PathBuf {
        let real = path.is_symlink().then(|| path.canonicalize().ok()).flatten();
        folder_of(real.as_deref().unwrap_or(path))
    }

    pub fn read(&self, path: &Path) -> Result<Contents> {
        let contents = match self.enter(path) {
            Some((ipa, inner)) => ipa.read(&inner).map(|bytes| Box::new(bytes) as Contents),
            None => map(path),
        };
        contents.with_context(|| path.display().to_string())
    }

    pub fn is_binary(&self, path: &Path) -> bool {
        match self.enter(path) {
            Some((ipa, inner)) => ipa.is_binary(&inner),
            None => map(path).is_ok_and(|bytes| binary::is_binary(&bytes)),
        }
    }

    /// What is directly in a folder, in order of name. Nothing, if it is not a folder.
    pub fn list(&self, folder: &Path) -> Vec<PathBuf> {
        let mut paths: Vec<_> = match self.enter(folder) {
            Some((ipa, inner)) => ipa.list(&inner).iter().map(|name| folder.join(name)).collect(),
            None => {
                let entries = fs::read_dir(folder).into_iter().flatten().flatten();
                entries.map(|entry| entry.path()).collect()
            }
        };
        paths.sort();
        paths
    }
}

pub fn folder_of(path: &Path) -> PathBuf {
    let folder = path.parent().filter(|folder| *folder != Path::new(""));
    folder.unwrap_or(Path::new(".")).to_owned()
}

/// Removes `.` and `..` without asking the disk.
pub fn normalize(path: &Path) -> PathBuf {
    let mut normal = PathBuf::new();
    for component in path.components() {
        match component {
            Component::CurDir => {}
            Component::ParentDir if normal.file_name().is_some() => drop(normal.pop()),
            _ => normal.push(component),
        }
    }
    normal
}

#[allow(unsafe_code)]
fn map(path: &Path) -> Result<Contents> {
    // Opening a pipe would wait for a writer.
    ensure!(path.metadata()?.is_file(), "it is not an ordinary file");
    // SAFETY: the mapping is read-only. Like any linker, we trust nobody to rewrite it meanwhile.
    Ok(Box::new(unsafe { memmap2::Mmap::map(&File::open(path)?) }?))
}
