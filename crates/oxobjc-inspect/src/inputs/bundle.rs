//! Finds the binaries in an `.app`, a `.framework` or another bundle.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use foldhash::HashSet;

use super::files::has_extension;
use super::{Files, Role};
use super::{Found, property_list};
use crate::{Omission, limits};

/// Where iOS and GNUstep, macOS applications, and macOS frameworks keep their code and their list.
const LAYOUTS: [(&str, &str); 4] = [
    ("Contents/MacOS", "Contents/Info.plist"),
    ("", "Info.plist"),
    ("Versions/Current", "Versions/Current/Resources/Info.plist"),
    ("Versions/A", "Versions/A/Resources/Info.plist"),
];
const FRAMEWORK_FOLDERS: [&str; 4] =
    ["Frameworks", "Contents/Frameworks", "Versions/Current/Frameworks", "Versions/A/Frameworks"];
const PROGRAM_FOLDERS: [&str; 6] =
    ["PlugIns", "Extensions", "Watch", "AppClips", "Contents/PlugIns", "Contents/Extensions"];
/// The bundles that run as processes of their own.
pub const PROGRAMS: [&str; 4] = ["app", "appex", "xpc", "systemextension"];

/// Adds the bundle's own binary, the libraries that it carries, and the programs inside it.
pub fn add(files: &Files, bundle: &Path, found: &mut Found) -> Result<()> {
    let own = executable(files, bundle, found)
        .and_then(|binary| binary.context("it is a folder, but not a bundle with a binary in it"));
    found.binaries.push((own.with_context(|| bundle.display().to_string())?, Role::Named));
    add_libraries(files, bundle, found)?;

    let mut programs = HashSet::default();
    for path in files.walk(bundle) {
        let folders = || path.ancestors().skip(1).take_while(|&folder| folder != bundle);
        let program = folders().filter(|folder| has_extension(folder, &PROGRAMS)).last();
        // An extension must have a binary, but a resource may be named like an app.
        let is_code =
            || program.is_some_and(|it| has_extension(it, &["appex"])) || files.is_binary(&path);
        if program.is_some_and(|it| programs.contains(it)) || !is_code() {
            continue;
        }
        if let Some(program) = program {
            programs.insert(program.to_owned());
            found.programs.push(program.into());
        } else if folders().any(|folder| has_extension(folder, &["dSYM"])) {
            found.symbols.push(path);
        } else {
            found.shipped.push(path);
        }
    }
    // The walk follows no links, and does not see a bundle that has lost its binary.
    let placed = PROGRAM_FOLDERS.iter().flat_map(|folder| files.list(&bundle.join(folder)));
    found
        .programs
        .extend(placed.filter(|it| has_extension(it, &PROGRAMS) && !programs.contains(it)));
    Ok(())
}

/// Whether its `Info.plist` has a `CFBundleExecutable`.
pub fn states_a_binary(files: &Files, folder: &Path) -> bool {
    !matches!(stated_name(files, folder, &mut Found::default()), Ok(None))
}

pub fn has_a_binary(files: &Files, folder: &Path) -> bool {
    !matches!(executable(files, folder, &mut Found::default()), Ok(None))
}

fn add_libraries(files: &Files, bundle: &Path, found: &mut Found) -> Result<()> {
    let (mut pending, mut seen) = (vec![bundle.to_owned()], HashSet::default());
    while let Some(bundle) = pending.pop() {
        let folders = FRAMEWORK_FOLDERS.map(|folder| bundle.join(folder));
        // Links give a folder several names, and may lead round in a circle.
        let folders = Vec::from_iter(folders.iter().filter(|it| seen.insert(files.resolve(it))));
        for path in folders.into_iter().flat_map(|folder| files.list(folder)) {
            if has_extension(&path, &["dylib"]) {
                found.binaries.push((path, Role::Embedded));
            } else if has_extension(&path, &["framework"]) {
                match executable(files, &path, found) {
                    Ok(Some(binary)) => found.binaries.push((binary, Role::Embedded)),
                    Ok(None) => found.omit(&path, Omission::NoBinary),
                    Err(error) => found.omit(&path, Omission::Unreadable(format!("{error:#}"))),
                }
                pending.push(path);
            }
            let most = limits::IMAGES;
            ensure!(
                found.binaries.len() + found.gaps.len() <= most,
                "{}: it holds more than the limit of {most} libraries",
                bundle.display()
            );
        }
    }
    Ok(())
}

/// The file that `CFBundleExecutable` names. Without that, the one that is named after the bundle, or
/// else its only binary that is not a library. None if it has no binary at all.
fn executable(files: &Files, bundle: &Path, found: &mut Found) -> Result<Option<PathBuf>> {
    let folders = LAYOUTS.map(|(folder, _)| bundle.join(folder));
    let stated = stated_name(files, bundle, found)?;
    let name = stated.as_deref().unwrap_or(Path::new(bundle.file_stem().unwrap_or_default()));
    let mut named = folders.iter().map(|folder| folder.join(name));
    if let Some(path) = named.find(|path| files.identity(path).is_some()) {
        return Ok(Some(path));
    }
    for folder in folders {
        let mut binaries = files.list(&folder);
        binaries.retain(|path| !has_extension(path, &["dylib"]) && files.is_binary(path));
        match (binaries.len(), &stated) {
            (0, _) => {}
            (_, Some(name)) => bail!("its CFBundleExecutable, {}, is not in it", name.display()),
            (1, None) => return Ok(binaries.pop()),
            _ => bail!("it holds several binaries and none has its name; name the ones to read"),
        }
    }
    Ok(None)
}

fn stated_name(files: &Files, bundle: &Path, found: &mut Found) -> Result<Option<PathBuf>> {
    let mut lists = LAYOUTS.iter().map(|(_, list)| bundle.join(list));
    let Some(path) = lists.find(|path| files.identity(path).is_some()) else {
        return Ok(None);
    };
    match property_list::read(files, &path) {
        Ok(list) => {
            let name = property_list::path(&list, "CFBundleExecutable")?;
            // A list that was copied from the sources still has the build setting's name.
            Ok(name.filter(|name| !name.to_string_lossy().starts_with('$')).map(Path::to_owned))
        }
        Err(error) => {
            found.omit(&path, Omission::Ignored(format!("{error:#}")));
            Ok(None)
        }
    }
}
