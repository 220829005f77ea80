//! Files on disk and inside zip archives, which are entered like folders.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::ops::Deref;
use std::os::unix::ffi::OsStrExt;
use std::path::{self, Component, Path, PathBuf};
use std::rc::Rc;

use anyhow::{Context, Result, ensure};

use super::zip::{self, Zip};
use crate::binary;

pub type Contents = Box<dyn Deref<Target = [u8]>>;

#[derive(Default)]
pub struct Files {
    archives: Vec<(PathBuf, Zip)>,
    /// The only file that there is, if the disk is not to be used.
    sole: Option<(PathBuf, Rc<[u8]>)>,
}

impl Files {
    pub fn only(path: &Path, bytes: &[u8]) -> Self {
        Self { archives: Vec::new(), sole: Some((path.to_owned(), bytes.into())) }
    }

    /// Opens the zip archive that a path names or leads into. Says whether it names one.
    pub fn mount_archive_in(&mut self, path: &Path) -> Result<bool> {
        let mut files = path.ancestors().filter(|it| self.enter(it).is_none());
        if let Some(file) = files.find(|it| self.identity(it).is_some()) {
            let contents = self.read(file)?;
            if zip::is_zip(&contents) {
                let archive = Zip::new(contents).with_context(|| file.display().to_string())?;
                self.archives.push((file.to_owned(), archive));
            }
        }
        Ok(self.archives.iter().any(|(root, _)| root == path))
    }

    /// The archive that a path leads into, its own path, and where in it the path leads.
    fn enter(&self, path: &Path) -> Option<(&Zip, &Path, PathBuf)> {
        self.archives.iter().find_map(|(root, archive)| {
            Some((archive, &**root, archive.resolve(path.strip_prefix(root).ok()?)))
        })
    }

    fn on_disk<'a>(&self, path: &'a Path) -> Option<&'a Path> {
        self.sole.is_none().then_some(path)
    }

    /// The one path that all the paths of a file or a folder share.
    pub fn resolve(&self, path: &Path) -> PathBuf {
        match self.enter(path) {
            Some((_, root, inner)) => root.join(inner),
            None => self.on_disk(path).and_then(|it| it.canonicalize().ok()).unwrap_or(path.into()),
        }
    }

    /// As [`Self::resolve`], or none if it is not an ordinary file.
    pub fn identity(&self, path: &Path) -> Option<PathBuf> {
        let is_file = match (self.enter(path), &self.sole) {
            (Some((archive, _, inner)), _) => archive.is_file(&inner),
            (None, Some((sole, _))) => path == sole,
            (None, None) => path.is_file(),
        };
        is_file.then(|| self.resolve(path))
    }

    pub fn is_folder(&self, path: &Path) -> bool {
        match self.enter(path) {
            Some((archive, _, inner)) => archive.below(&inner).next().is_some(),
            None => self.on_disk(path).is_some_and(Path::is_dir),
        }
    }

    /// The folder that a file is really in, which is what its relative search paths start from.
    pub fn real_folder(&self, path: &Path) -> PathBuf {
        let may_be_link = self.enter(path).is_some() || path.is_symlink();
        folder_of(&if may_be_link { self.resolve(path) } else { path.to_owned() })
    }

    pub fn read(&self, path: &Path) -> Result<Contents> {
        let boxed = |bytes: Rc<[u8]>| Box::new(bytes) as Contents;
        let contents = match (self.enter(path), &self.sole) {
            (Some((archive, _, inner)), _) => archive.read(&inner).map(boxed),
            (None, Some((sole, bytes))) => {
                (path == sole).then(|| boxed(bytes.clone())).context("there is no such file")
            }
            (None, None) => map(path),
        };
        contents.with_context(|| path.display().to_string())
    }

    pub fn is_binary(&self, path: &Path) -> bool {
        match self.enter(path) {
            Some((archive, _, inner)) => archive.is_binary(&inner),
            None => self.read(path).is_ok_and(|bytes| binary::is_binary(&bytes)),
        }
    }

    /// What is directly in a folder, in order of name. Nothing, if it is not a folder.
    pub fn list(&self, folder: &Path) -> Vec<PathBuf> {
        let mut paths: Vec<_> = match self.enter(folder) {
            Some((archive, _, inner)) => {
                archive.list(&inner).iter().map(|name| folder.join(name)).collect()
            }
            None => {
                let entries = self.on_disk(folder).and_then(|it| fs::read_dir(it).ok());
                let names = entries.into_iter().flatten().flatten().map(|entry| entry.file_name());
                names.filter(|name| !is_finder_data(name)).map(|name| folder.join(name)).collect()
            }
        };
        paths.sort();
        paths
    }

    /// Every file below a folder, in order of path. No link is followed.
    pub fn walk(&self, folder: &Path) -> Vec<PathBuf> {
        if let Some((archive, _, inner)) = self.enter(folder) {
            let files = archive.below(&inner).filter(|path| archive.is_file(&inner.join(path)));
            return files.map(|path| folder.join(path)).collect();
        }
        let (mut files, mut pending) = (Vec::new(), self.list(folder));
        while let Some(path) = pending.pop() {
            match path.symlink_metadata() {
                Ok(kind) if kind.is_dir() => pending.extend(self.list(&path)),
                Ok(kind) if kind.is_file() => files.push(path),
                _ => {}
            }
        }
        files.reverse();
        files
    }
}

/// What macOS leaves beside the files that it copies or packs.
pub fn is_finder_data(name: &OsStr) -> bool {
    name.as_bytes().starts_with(b"._") || name == "__MACOSX" || name == ".DS_Store"
}

pub fn has_extension(path: &Path, wanted: &[&str]) -> bool {
    path.extension().is_some_and(|it| wanted.iter().any(|wanted| it.eq_ignore_ascii_case(wanted)))
}

/// From the root, without asking the disk about links.
pub fn absolute(path: &Path) -> PathBuf {
    normalize(&path::absolute(path).unwrap_or(path.to_owned()))
}

/// The outermost bundle with one of these extensions that a file is in, from the root.
pub fn enclosing(file: &Path, extensions: &[&str]) -> Option<PathBuf> {
    let file = absolute(file);
    file.ancestors().skip(1).filter(|it| has_extension(it, extensions)).last().map(Path::to_owned)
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
