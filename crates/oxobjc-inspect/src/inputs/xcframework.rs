//! Chooses one platform's library from an `.xcframework`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use plist::{Dictionary, Value};

use super::files::has_extension;
use super::{Files, Found, property_list};
use crate::{Arch, Omission, Options, Platform};

struct Slice<'a> {
    name: &'a Path,
    platform: Option<Platform>,
    archs: Vec<Arch>,
    entry: &'a Dictionary,
}

/// By its name, or else by its list.
pub fn is_one(files: &Files, path: &Path) -> bool {
    let list = || property_list::read(files, &path.join("Info.plist"));
    files.is_folder(path)
        && (has_extension(path, &["xcframework"])
            || list().is_ok_and(|it| it.contains_key("AvailableLibraries")))
}

/// The framework or the library for the wanted platform, or else for the preferred one that it has.
pub fn choose(
    files: &Files,
    folder: &Path,
    wanted: &Options,
    found: &mut Found,
) -> Result<PathBuf> {
    let list = property_list::read(files, &folder.join("Info.plist")).context("Info.plist")?;
    let entries = list.get("AvailableLibraries").and_then(Value::as_array);
    let entries = entries.context("its Info.plist has no AvailableLibraries")?;
    let slices = entries.iter().filter_map(Value::as_dictionary).map(slice);
    let slices = slices.collect::<Result<Vec<_>>>()?;
    let names = slices.iter().map(|slice| slice.name.display().to_string());

    let suits = |slice: &&Slice| {
        slice.platform.is_some_and(|platform| wanted.platform.is_none_or(|it| it == platform))
            && slice.archs.iter().any(|&arch| wanted.arch.is_none_or(|it| it == arch))
    };
    let Some(chosen) = slices.iter().filter(suits).min_by_key(|slice| slice.platform) else {
        let arch = wanted.arch.map_or("arm64 or x86-64".into(), |arch| arch.to_string());
        let platform = wanted.platform.map(|it| format!(" for {it}")).unwrap_or_default();
        bail!("it has no {arch} library{platform}, only {}", Vec::from_iter(names).join(", "));
    };
    let others = Vec::from_iter(names.filter(|name| Path::new(name) != chosen.name));
    if !others.is_empty() {
        found.omit(folder, Omission::OtherSlices(others));
    }
    let folder = folder.join(chosen.name);
    if let Some(symbols) = property_list::path(chosen.entry, "DebugSymbolsPath")? {
        found.add_symbols_in(files, &folder.join(symbols));
    }
    let library = property_list::path(chosen.entry, "LibraryPath")?;
    Ok(folder.join(library.context("a library has no LibraryPath")?))
}

fn slice(entry: &Dictionary) -> Result<Slice<'_>> {
    let name = property_list::path(entry, "LibraryIdentifier")?;
    let words = ["SupportedPlatform", "SupportedPlatformVariant"];
    let words = Vec::from_iter(words.iter().filter_map(|key| property_list::text(entry, key)));
    let archs = entry.get("SupportedArchitectures").and_then(Value::as_array).into_iter().flatten();
    Ok(Slice {
        name: name.context("a library has no LibraryIdentifier")?,
        platform: words.join("-").parse().ok(),
        archs: archs.filter_map(|arch| arch.as_string()?.parse().ok()).collect(),
        entry,
    })
}
