//! The names in a bundle's nibs, property lists and scripts, through which code is reached too.

use std::path::{Path, PathBuf};

use aho_corasick::{AhoCorasick, AhoCorasickKind};
use anyhow::{Result, ensure};
use foldhash::HashSet;

use crate::inputs::Files;
use crate::inputs::files::has_extension;
use crate::unused::keys_of;
use crate::{Gap, Omission, Report, limits};

const BUNDLES: [&str; 6] = ["app", "appex", "bundle", "framework", "plugin", "xctest"];
/// Of a file, or of a folder that it is in.
const KINDS: [&str; 13] = [
    "gorm",
    "js",
    "json",
    "jsbundle",
    "mom",
    "momd",
    "nib",
    "plist",
    "sdef",
    "sks",
    "storyboardc",
    "xib",
    "xml",
];

/// Adds them to the mentions of the first image.
pub fn add_mentions(files: &Files, report: &mut Report) -> Result<()> {
    let resources = resources(files, report);
    if resources.is_empty() {
        return Ok(());
    }
    let names = Vec::from_iter(names(report));
    // Binary formats put nothing between one string and the next, so any part of a file may match.
    let searcher =
        AhoCorasick::builder().kind(Some(AhoCorasickKind::ContiguousNFA)).build(&names)?;
    let mut is_found = vec![false; names.len()];
    for path in resources {
        let bytes = match files.read(&path) {
            Ok(bytes) => bytes,
            Err(error) => {
                let reason = Omission::Ignored(error.root_cause().to_string());
                report.not_examined.push(Gap { path, reason });
                continue;
            }
        };
        let mut matches = searcher.find_overlapping_iter(&**bytes);
        for found in matches.by_ref().take(bytes.len() * limits::EXPANSION) {
            is_found[found.pattern()] = true;
        }
        let (path, most) = (path.display(), limits::EXPANSION);
        ensure!(
            matches.next().is_none(),
            "{path}: it is past the limit of {most} names for each byte"
        );
    }
    let found = names.into_iter().zip(is_found).filter(|it| it.1).map(|it| it.0.into());
    report.images[0].details.mentions.extend(found);
    Ok(())
}

fn resources(files: &Files, report: &Report) -> Vec<PathBuf> {
    let bundles = report.images.iter().filter_map(|image| {
        let path = files.resolve(&image.path);
        path.ancestors().skip(1).filter(|it| has_extension(it, &BUNDLES)).last().map(Path::to_owned)
    });
    let mut resources = Vec::new();
    for bundle in HashSet::from_iter(bundles) {
        // Debian keeps an app's resources elsewhere, behind a link.
        let linked = bundle.join("Resources");
        for folder in [&bundle].into_iter().chain(linked.is_symlink().then_some(&linked)) {
            let is_wanted = |path: &PathBuf| {
                let inner = path.strip_prefix(folder).unwrap_or(Path::new(""));
                inner.ancestors().any(|it| has_extension(it, &KINDS))
            };
            resources.extend(files.walk(folder).into_iter().filter(is_wanted));
        }
    }
    resources
}

/// Whatever could make a class or a method used.
fn names(report: &Report) -> HashSet<String> {
    let categories = report.categories.iter().map(|it| &it.members);
    let members = report.classes.iter().map(|it| &it.members).chain(categories);
    let selectors =
        members.flat_map(|it| it.methods.iter().flatten()).map(|it| it.selector.as_str());
    let mut names = HashSet::from_iter(report.classes.iter().map(|class| class.name.clone()));
    for selector in HashSet::from_iter(selectors) {
        names.extend(keys_of(selector).chain([selector.to_owned()]));
    }
    names.remove("");
    names
}
