//! Folders whose files a project does not list: since Xcode 16, a target takes whatever is in them.

use std::collections::HashSet;

use camino::{Utf8Path, Utf8PathBuf};

use super::objects::Object;
use super::project::{File, Location, Phase};
use crate::disk;
use crate::model::{Language, is_header};

pub struct Folder<'a> {
    group: Object<'a>,
    path: Utf8PathBuf,
    files: Vec<Utf8PathBuf>,
}

impl<'a> Folder<'a> {
    pub fn read(group: Object<'a>, path: &Utf8Path) -> Self {
        let whole: Vec<_> = group.texts("explicitFolders").iter().map(|it| path.join(it)).collect();
        let files =
            disk::leaves(path, |it| disk::is_package(it) || whole.iter().any(|whole| whole == it));
        Self { group, path: path.into(), files }
    }

    pub fn files(&self) -> &[Utf8PathBuf] {
        &self.files
    }

    /// A target that has the folder takes all but its exceptions. Any other takes only those.
    pub fn add_to(&self, target: Object<'_>, phases: &mut Vec<Phase>) {
        let has_folder =
            target.children("fileSystemSynchronizedGroups").any(|it| it.id == self.group.id);
        let is_ours = |set: &Object<'_>| set.child("target").is_some_and(|it| it.id == target.id);
        let exceptions = self.group.children("exceptions").find(is_ours);
        if !has_folder && exceptions.is_none() {
            return;
        }
        let [excepted, public, private] =
            ["membershipExceptions", "publicHeaders", "privateHeaders"].map(|key| {
                HashSet::<String>::from_iter(exceptions.iter().flat_map(|set| set.texts(key)))
            });
        let (mut sources, mut headers, mut resources) = (Vec::new(), Vec::new(), Vec::new());
        for path in &self.files {
            let below = path.strip_prefix(&self.path).unwrap_or(path);
            if below.ancestors().any(|it| excepted.contains(it.as_str())) == has_folder {
                continue;
            }
            let texts =
                |key| exceptions.map(|set| set.texts_at(key, below.as_str())).unwrap_or_default();
            let roles = [("Public", &public), ("Private", &private)].into_iter();
            let file = File {
                location: Location { base: None, path: path.clone() },
                file_type: self.group.texts_at("explicitFileTypes", below.as_str()).concat(),
                flags: texts("additionalCompilerFlagsByRelativePath").join(" "),
                attributes: roles
                    .filter(|it| it.1.contains(below.as_str()))
                    .map(|it| it.0.into())
                    .collect(),
                platforms: texts("platformFiltersByRelativePath"),
            };
            match path.extension() {
                Some("docc" | "entitlements" | "modulemap" | "xcconfig" | "xctestplan") => {}
                Some("swift") => sources.push(file),
                _ if Language::of(path).is_some() => sources.push(file),
                _ if is_header(path) => headers.push(file),
                _ => resources.push(file),
            }
        }
        // Their place among the scripts is that of the target's own, empty, phase.
        let own = phases.iter().position(|phase| matches!(phase, Phase::Sources(_)));
        phases.insert(own.unwrap_or(phases.len()), Phase::Sources(sources));
        phases.extend([Phase::Headers(headers), Phase::Resources(resources)]);
    }
}
