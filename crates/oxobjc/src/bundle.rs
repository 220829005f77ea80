//! The runtime and headers that the tool carries when `cargo install` built it. See `build.rs`.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

const ARCHIVE: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/bundle.tar"));

/// Programs record the runtime's folder, so it lies among the user's data, not in a cache, and a
/// new build of the tool leaves the old one alone.
const FOLDER: &str = concat!("oxobjc/", env!("CARGO_PKG_VERSION"), "-", env!("BUNDLE_HASH"));

/// The tree that this executable carries, if it has one. The first call ever unpacks it.
pub fn prefix() -> Result<Option<PathBuf>> {
    if ARCHIVE.is_empty() {
        return Ok(None);
    }
    let data = dirs::data_dir().context("no folder for the runtime; set $XDG_DATA_HOME")?;
    let prefix = data.join(FOLDER);
    if !prefix.exists() {
        unpack(ARCHIVE, &prefix).with_context(|| {
            let prefix = prefix.display();
            format!("cannot unpack the runtime into {prefix} (see $XDG_DATA_HOME)")
        })?;
    }
    Ok(Some(prefix))
}

/// The tree appears whole or not at all, since a parallel build starts many tools at once.
fn unpack(archive: &[u8], prefix: &Path) -> Result<()> {
    let parent = prefix.parent().context("it has no parent folder")?;
    fs::create_dir_all(parent)?;
    let partial = tempfile::Builder::new()
        .permissions(fs::Permissions::from_mode(0o755))
        .tempdir_in(parent)?;
    tar::Archive::new(archive).unpack(&partial)?;
    match fs::rename(&partial, prefix) {
        Err(_) if prefix.exists() => Ok(()),
        outcome => Ok(outcome?),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn archive_of(text: &str) -> Vec<u8> {
        let mut header = tar::Header::new_gnu();
        header.set_size(text.len() as u64);
        header.set_mode(0o644);
        let mut archive = tar::Builder::new(Vec::new());
        archive.append_data(&mut header, "lib/file", text.as_bytes()).unwrap();
        archive.into_inner().unwrap()
    }

    #[test]
    fn the_first_whole_tree_wins_and_the_others_leave_nothing() {
        let data = tempfile::tempdir().unwrap();
        let prefix = data.path().join("prefix");
        assert!(unpack(&archive_of("cut short")[..515], &prefix).is_err());
        unpack(&archive_of("first"), &prefix).unwrap();
        unpack(&archive_of("second"), &prefix).unwrap();
        assert_eq!(fs::read(prefix.join("lib/file")).unwrap(), b"first");
        assert_eq!(fs::read_dir(&data).unwrap().count(), 1);
    }
}
