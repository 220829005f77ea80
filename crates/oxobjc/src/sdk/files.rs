//! Hashing, locking, copying and replacing files and folders.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use rustix::fs::{Access, CWD, RenameFlags};
use sha2::{Digest, Sha256};

use crate::installation::Installation;

/// Names a build's result by everything that goes into it.
#[derive(Clone, Default)]
pub struct Key(Sha256);

impl Key {
    pub fn with(mut self, bytes: impl AsRef<[u8]>) -> Self {
        self.0.update(bytes.as_ref().len().to_le_bytes());
        self.0.update(bytes);
        self
    }

    /// Adds the names and contents of the files under `folder`.
    pub fn with_files(mut self, folder: &Path) -> Result<Self> {
        for path in list(folder)? {
            self = self.with(path.file_name().unwrap_or_default().as_bytes());
            self = if path.is_dir() { self.with_files(&path)? } else { self.with(read(&path)?) };
        }
        Ok(self)
    }

    pub fn finish(self) -> String {
        format!("{:x}", self.0.finalize())[..16].to_owned()
    }
}

pub fn read(path: &Path) -> Result<Vec<u8>> {
    fs::read(path).with_context(|| format!("cannot read {}", path.display()))
}

pub fn read_text(path: &Path) -> Result<String> {
    Ok(String::from_utf8_lossy(&read(path)?).into_owned())
}

/// A folder's entries, in order. One that does not exist has none.
pub fn list(folder: &Path) -> Result<Vec<PathBuf>> {
    let entries = match fs::read_dir(folder) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Vec::new()),
        entries => entries.with_context(|| format!("cannot read {}", folder.display()))?,
    };
    let mut paths = entries.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    paths.sort();
    Ok(paths)
}

/// The files under a folder, in order.
pub fn walk(folder: &Path) -> Result<Vec<PathBuf>> {
    let each = |path: PathBuf| if path.is_dir() { walk(&path) } else { Ok(vec![path]) };
    Ok(list(folder)?.into_iter().map(each).collect::<Result<Vec<_>>>()?.concat())
}

pub fn can_write(installation: &Installation) -> bool {
    rustix::fs::access(&installation.libraries, Access::WRITE_OK).is_ok()
}

/// Makes `folder` and locks it, until the file is dropped or the process dies.
pub fn lock(folder: &Path) -> Result<File> {
    let file = fs::create_dir_all(folder).and_then(|()| File::open(folder));
    let file = file.with_context(|| format!("cannot make {}", folder.display()))?;
    if let Err(TryLockError::WouldBlock) = file.try_lock() {
        eprintln!("oxobjc: waiting for another oxobjc, which is using {}", folder.display());
    }
    file.lock().with_context(|| format!("cannot lock {}", folder.display()))?;
    Ok(file)
}

/// Runs a program that says nothing unless it fails.
pub fn run(command: &mut Command) -> Result<()> {
    let program = command.get_program().to_owned();
    let done = command.output().with_context(|| format!("cannot run {}", program.display()))?;
    let complaint = String::from_utf8_lossy(&done.stderr);
    ensure!(done.status.success(), "{} failed: {}", program.display(), complaint.trim());
    Ok(())
}

pub fn copy_tree(from: &Path, to: &Path) -> Result<()> {
    run(Command::new("cp").args(["-RPT", "--preserve=mode,timestamps", "--"]).args([from, to]))
}

pub fn remove_tree(folder: &Path) -> Result<()> {
    match fs::remove_dir_all(folder) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(()),
        outcome => outcome.with_context(|| format!("cannot remove {}", folder.display())),
    }
}

/// Has `fill` make a folder that then takes the place of `folder` in one step.
/// The caller holds a lock that covers it.
pub fn replace_tree(folder: &Path, fill: impl FnOnce(&Path) -> Result<()>) -> Result<()> {
    let partial = folder.with_extension("partial");
    remove_tree(&partial)?;
    let outcome = fill(&partial).and_then(|()| {
        if rustix::fs::renameat_with(CWD, &partial, CWD, folder, RenameFlags::EXCHANGE).is_ok() {
            return Ok(());
        }
        // There is nothing to replace, or the file system cannot exchange.
        remove_tree(folder)?;
        Ok(fs::rename(&partial, folder)?)
    });
    remove_tree(&partial)?;
    outcome
}

/// Writes a new file rather than into the old one, which running programs may have mapped.
pub fn replace_file(path: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
    let write = || {
        let file = tempfile::NamedTempFile::new_in(path.parent().unwrap_or(path))?;
        fs::write(&file, contents)?;
        fs::set_permissions(&file, fs::Permissions::from_mode(0o644))?;
        file.persist(path)?;
        anyhow::Ok(())
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}

pub fn holds(path: &Path, text: &str) -> bool {
    fs::read(path).is_ok_and(|contents| contents == text.as_bytes())
}
