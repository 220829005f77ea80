//! Finds the projects in and below a folder.

use anyhow::{Error, Result, anyhow};
use camino::{Utf8Path, Utf8PathBuf};

use super::workspace;
use crate::disk;
use crate::model::Language;
use crate::request::Goal;

/// How many folders down a project may be.
const DEEPEST: usize = 4;

/// Folders of other people's code, and of what has been built.
const FOREIGN: &[&str] = &["Carthage", "DerivedData", "Pods", "build", "node_modules", "target"];

/// Words in the paths of the projects that only use a library.
const SECONDARY: &[&str] =
    &["benchmark", "demo", "example", "external", "sample", "third", "vendor"];

pub fn is_container(path: &Utf8Path) -> bool {
    matches!(path.extension(), Some("xcodeproj" | "xcworkspace"))
}

pub struct Found {
    /// The projects that are as likely as one another to be meant, with the likeliest first.
    pub groups: Vec<Vec<Utf8PathBuf>>,
    pub workspaces: Vec<Utf8PathBuf>,
}

/// `place` is a project, a workspace or a folder.
pub fn find(place: &Utf8Path) -> Result<Found> {
    let top = if is_container(place) { disk::parent(place) } else { place };
    let depth = |path: &Utf8Path| path.strip_prefix(top).map_or(DEEPEST, |it| it.iter().count());
    let beside = || {
        let found = disk::leaves(top, |_| true).into_iter();
        found.filter(|it| it.extension() == Some("xcworkspace")).collect::<Vec<_>>()
    };
    let is_leaf = |it: &Utf8Path| {
        disk::is_package(it) || depth(it) > DEEPEST || FOREIGN.contains(&disk::name(it))
    };
    let (mut projects, workspaces) = match place.extension() {
        Some("xcodeproj") => (vec![place.into()], beside()),
        Some("xcworkspace") => (workspace::members(place)?, vec![place.into()]),
        _ => {
            let found = disk::leaves(top, is_leaf).into_iter().filter(|it| is_container(it));
            found.partition(|it| it.extension() == Some("xcodeproj"))
        }
    };
    // A checkout may keep the folder of a project that is generated.
    projects.retain(|it| it == place || it.join("project.pbxproj").exists());
    let rank = |path: &Utf8PathBuf| {
        let below = path.strip_prefix(top).unwrap_or(path);
        let is_foreign = below.iter().any(|folder| FOREIGN.contains(&folder));
        let words = below.as_str().to_lowercase();
        (is_foreign, SECONDARY.iter().any(|word| words.contains(word)), depth(path))
    };
    projects.sort_by_key(rank);
    let groups = projects.chunk_by(|a, b| rank(a) == rank(b)).map(Vec::from).collect();
    Ok(Found { groups, workspaces })
}

/// Says how to do without a project, naming the folders that seem to hold the code.
pub fn suggest_files(problem: &str, folder: &Utf8Path, current: &Utf8Path, goal: Goal) -> Error {
    let entries = disk::leaves(folder, |_| true);
    let holds_code = |path: &&Utf8PathBuf| {
        let name = disk::name(path).to_lowercase();
        let is_wanted = !SECONDARY.iter().any(|word| name.contains(word))
            && !FOREIGN.contains(&disk::name(path))
            && (goal == Goal::Tests || !name.contains("test"));
        let is_leaf = |it: &Utf8Path| {
            disk::is_package(it) || it.iter().count() > path.iter().count() + DEEPEST
        };
        let files = || disk::leaves(path, is_leaf).into_iter().chain([path.to_path_buf()]);
        is_wanted && files().any(|file| Language::of(&file) == Some(Language::ObjC))
    };
    let shown =
        entries.iter().filter(holds_code).map(|it| it.strip_prefix(current).unwrap_or(it).as_str());
    let paths = shlex::try_join(shown.take(8)).ok().filter(|it| !it.is_empty());
    let manifest = entries
        .iter()
        .map(|it| disk::name(it))
        .find(|it| *it == "Package.swift" || it.ends_with(".podspec"));
    anyhow!(
        "{problem}{}; name the files and folders instead, as in `oxobjc {} {}`",
        manifest
            .map(|name| format!(", and oxobjc does not build from {name} alone"))
            .unwrap_or_default(),
        if goal == Goal::Tests { "test" } else { "build" },
        paths.as_deref().unwrap_or(if goal == Goal::Tests { "Sources Tests" } else { "Sources" }),
    )
}
