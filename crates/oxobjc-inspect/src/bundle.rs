//! Finds the binaries in an `.app`, a `.framework` or another bundle.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use crate::files::Files;

/// Where iOS and GNUstep, macOS applications, and macOS frameworks keep their parts.
const CODE_FOLDERS: [&str; 4] = ["", "Contents/MacOS", "Versions/Current", "Versions/A"];
const FRAMEWORK_FOLDERS: [&str; 3] =
    ["Frameworks", "Contents/Frameworks", "Versions/Current/Frameworks"];

fn has_extension(path: &Path, wanted: &str) -> bool {
    path.extension().is_some_and(|extension| extension == wanted)
}

/// The application in a mounted `.ipa`.
pub fn application(files: &Files, ipa: &Path) -> Result<PathBuf> {
    let mut payload = files.list(&ipa.join("Payload")).into_iter();
    let found = payload.find(|path| has_extension(path, "app"));
    found.with_context(|| {
        format!("{}: it is a zip archive with no Payload/NAME.app, so not an .ipa", ipa.display())
    })
}

/// The bundle's own binary, then the libraries that it carries. Its extensions run as processes of
/// their own, and are left out.
pub fn binaries(files: &Files, bundle: &Path) -> Result<Vec<PathBuf>> {
    let mut binaries = vec![executable(files, bundle)?];
    for path in FRAMEWORK_FOLDERS.iter().flat_map(|folder| files.list(&bundle.join(folder))) {
        if has_extension(&path, "dylib") {
            binaries.push(path);
        } else if has_extension(&path, "framework") {
            // One that holds only resources has none. If it is needed, that will be reported.
            binaries.extend(executable(files, &path).ok());
        }
    }
    Ok(binaries)
}

/// The file that is named after the bundle, or else its only binary that is not a library.
fn executable(files: &Files, bundle: &Path) -> Result<PathBuf> {
    let folders = CODE_FOLDERS.map(|folder| bundle.join(folder));
    let name = bundle.file_stem().unwrap_or_default();
    let mut named = folders.iter().map(|folder| folder.join(name));
    if let Some(path) = named.find(|path| files.identity(path).is_some()) {
        return Ok(path);
    }
    for folder in folders {
        let mut found = files.list(&folder);
        found.retain(|path| !has_extension(path, "dylib") && files.is_binary(path));
        match found.len() {
            0 => {}
            1 => return Ok(found.remove(0)),
            _ => bail!(
                "{}: it holds several binaries and none has its name; name the ones to read",
                bundle.display()
            ),
        }
    }
    bail!("{}: it is a folder, but not a bundle with a binary in it", bundle.display())
}
