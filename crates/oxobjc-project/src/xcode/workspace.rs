//! The projects that are open together, and how their targets find one another.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use anyhow::{Context, Result};
use camino::{Utf8Path, Utf8PathBuf};
use roxmltree::{Document, Node};

use super::platform::Platform;
use super::project::{self, Project, Target};
use super::settings::{Conditions, Settings};
use super::xcconfig::Xcconfig;
use super::{defaults, pbxproj};
use crate::disk::{self, Finder};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct TargetId {
    pub project: usize,
    target: usize,
}

#[derive(Default)]
pub struct Workspace {
    pub projects: Vec<Project>,
    pub finder: Finder,
    indexes: HashMap<Utf8PathBuf, usize>,
    /// By project, and identifier or name.
    targets: HashMap<(usize, String), TargetId>,
    by_product: HashMap<String, Vec<TargetId>>,
    xcconfigs: RefCell<HashMap<Utf8PathBuf, Rc<Xcconfig>>>,
}

/// The projects that a workspace lists.
pub fn members(workspace: &Utf8Path) -> Result<Vec<Utf8PathBuf>> {
    let file = workspace.join("contents.xcworkspacedata");
    let text = disk::read_text(&file)?;
    let document =
        Document::parse(text.trim_start()).with_context(|| format!("{file} is malformed"))?;
    let top = disk::parent(workspace);
    let step = |folder: Utf8PathBuf, node: &Node<'_, '_>| match node
        .attribute("location")
        .and_then(|it| it.split_once(':'))
    {
        Some(("group", path)) => disk::absolute(&folder, path),
        Some(("self", _)) => top.into(),
        Some((_, path)) => disk::absolute(top, path),
        None => folder,
    };
    let references = document.descendants().filter(|node| node.has_tag_name("FileRef"));
    let paths =
        references.map(|node| Vec::from_iter(node.ancestors()).iter().rev().fold(top.into(), step));
    Ok(paths.filter(|path| path.extension() == Some("xcodeproj")).collect())
}

impl Workspace {
    /// Reads a project, unless it is open already.
    pub fn open(&mut self, path: &Utf8Path) -> Result<usize> {
        if let Some(index) = self.index_of(path) {
            return Ok(index);
        }
        let path = self.finder.respell(path.into());
        let (index, project) = (self.projects.len(), pbxproj::read(&path, &self.finder)?);
        for (position, target) in project.targets.iter().enumerate() {
            let id = TargetId { project: index, target: position };
            self.targets.extend([&target.name, &target.id].map(|key| ((index, key.clone()), id)));
            self.by_product.entry(target.product_file.clone()).or_default().push(id);
        }
        self.indexes.insert(path.canonicalize_utf8()?, index);
        self.projects.push(project);
        Ok(index)
    }

    /// Opens those of these projects that are there, and the projects that any open one refers to.
    pub fn open_related(&mut self, mut pending: Vec<Utf8PathBuf>) -> Result<()> {
        pending.extend(self.projects.iter().flat_map(|project| project.projects.clone()));
        while let Some(path) = pending.pop() {
            if self.index_of(&path).is_none()
                && self.finder.find(&path.join("project.pbxproj")).is_some()
            {
                let index = self.open(&path)?;
                pending.extend_from_slice(&self.projects[index].projects);
            }
        }
        Ok(())
    }

    pub fn index_of(&self, project: &Utf8Path) -> Option<usize> {
        self.indexes.get(&self.finder.find(project)?.canonicalize_utf8().ok()?).copied()
    }

    pub fn targets_of(&self, project: usize) -> impl Iterator<Item = TargetId> + use<> {
        (0..self.projects[project].targets.len()).map(move |target| TargetId { project, target })
    }

    pub fn target(&self, id: TargetId) -> &Target {
        &self.projects[id.project].targets[id.target]
    }

    /// Generators give targets new identifiers and leave the schemes as they were, so the name serves too.
    pub fn find(&self, project: usize, id: &str, name: &str) -> Option<TargetId> {
        [id, name].iter().find_map(|&key| self.targets.get(&(project, key.into()))).copied()
    }

    /// The targets that make a file such as `Foo.framework`.
    pub fn makers_of(&self, file: &str) -> &[TargetId] {
        self.by_product.get(file).map_or(&[], Vec::as_slice)
    }

    pub fn platform(&self, id: TargetId) -> Result<Platform> {
        let (settings, _) = self.settings(id, "Debug", None)?;
        let [sdk, supported] = [settings.text("SDKROOT")?, settings.text("SUPPORTED_PLATFORMS")?];
        Ok(Platform::of_target(&self.target(id).name, &sdk, &supported))
    }

    /// What the project says of a target, and the .xcconfig files that are missing from that.
    pub fn settings(
        &self,
        id: TargetId,
        configuration: &str,
        platform: Option<Platform>,
    ) -> Result<(Settings, Vec<Utf8PathBuf>)> {
        let (project, target) = (&self.projects[id.project], self.target(id));
        let layers = [&project.configurations, &target.configurations]
            .map(|all| project::configuration(all, configuration));
        let configuration = layers[0].map_or(configuration, |it| &it.name);
        let conditions = Conditions { sdk: platform.map_or("", Platform::sdk), configuration };
        let mut settings =
            defaults::lowest(project, target, configuration, platform.unwrap_or(Platform::Mac));
        let mut missing = Vec::new();
        for layer in layers.into_iter().flatten() {
            if let Some(path) = &layer.xcconfig {
                let xcconfig = self.xcconfig(path)?;
                settings.assign(&xcconfig.assignments, &conditions);
                missing.extend_from_slice(&xcconfig.missing);
            }
            settings.assign(&layer.assignments, &conditions);
        }
        Ok((settings, missing))
    }

    fn xcconfig(&self, path: &Utf8Path) -> Result<Rc<Xcconfig>> {
        let mut known = self.xcconfigs.borrow_mut();
        if !known.contains_key(path) {
            known.insert(path.into(), Xcconfig::read(path, &self.finder)?.into());
        }
        Ok(Rc::clone(&known[path]))
    }
}
