//! Works out each target's settings and what it depends on, and puts the targets in order.

use std::collections::{BTreeMap, HashMap};

use anyhow::{Context, Result, bail};
use camino::{Utf8Path, Utf8PathBuf};

use super::absences::Absences;
use super::defaults;
use super::linking::{self, Wishes};
use super::platform::Platform;
use super::project::{File, Phase, ProductType};
use super::settings::Settings;
use super::workspace::{TargetId, Workspace};
use crate::disk;
use crate::request::Skips;

/// What is the same for every target of a build.
pub struct Scope<'a> {
    pub workspace: &'a Workspace,
    pub configuration: &'a str,
    pub folder: &'a Utf8Path,
    /// From the command line.
    pub overrides: &'a [(String, String)],
    pub skips: &'a Skips<'a>,
    pub absences: Absences,
}

/// A target with its settings.
pub struct Node {
    pub id: TargetId,
    pub platform: Platform,
    pub settings: Settings,
    pub wishes: Wishes,
    /// The wished-for files that no target makes.
    pub foreign: Vec<Utf8PathBuf>,
    pub needs: Vec<TargetId>,
    /// Those of them that it links.
    pub links: Vec<TargetId>,
    /// The application that its tests would run in.
    pub host: Option<TargetId>,
    /// The files that it needs and that are not there, such as other projects.
    pub missing: Vec<Utf8PathBuf>,
    /// The products of those projects, each with the reason.
    pub absent: BTreeMap<String, String>,
    /// Why it is not built at all, if it is not.
    pub refusal: Option<&'static str>,
}

/// The goals and all that they need, each after what it needs.
pub fn in_order(scope: &Scope<'_>, goals: &[TargetId]) -> Result<Vec<Node>> {
    let mut ordered = Vec::new();
    let mut is_done = HashMap::new();
    // The targets on the way down, each with how many of its needs have been looked at.
    let mut path: Vec<(Node, usize)> = Vec::new();
    let mut goals = goals.iter();
    loop {
        let next = match path.last_mut() {
            Some((node, seen)) => node.needs.get(*seen).inspect(|_| *seen += 1),
            None => goals.next(),
        };
        let Some(&id) = next else {
            let Some((node, _)) = path.pop() else { return Ok(ordered) };
            is_done.insert(node.id, true);
            ordered.push(node);
            continue;
        };
        let name = |id| scope.workspace.target(id).name.as_str();
        match is_done.get(&id) {
            Some(true) => {}
            Some(false) => {
                let circle = path.iter().map(|it| it.0.id).skip_while(|&it| it != id).chain([id]);
                bail!(
                    "targets depend on one another: {}",
                    Vec::from_iter(circle.map(name)).join(" -> ")
                );
            }
            None => {
                is_done.insert(id, false);
                path.push((
                    Node::new(scope, id).with_context(|| format!("in the target {}", name(id)))?,
                    0,
                ));
            }
        }
    }
}

fn is_of_pods(path: &Utf8Path) -> bool {
    path.iter().any(|folder| folder == "Pods")
}

impl Node {
    fn new(scope: &Scope<'_>, id: TargetId) -> Result<Self> {
        let workspace = scope.workspace;
        let (project, target) = (&workspace.projects[id.project], workspace.target(id));
        let platform = workspace.platform(id)?;
        let (mut settings, missing) =
            workspace.settings(id, scope.configuration, Some(platform))?;
        // Shared .xcconfig files nearly always turn ARC on. Code that wants it off then fails to
        // compile, whereas code that wants it on would go wrong in silence.
        let is_shared = |path: &Utf8PathBuf| !is_of_pods(path);
        if missing.iter().any(is_shared) && settings.text("CLANG_ENABLE_OBJC_ARC")?.is_empty() {
            settings.set("CLANG_ENABLE_OBJC_ARC", "YES");
        }
        scope.overrides.iter().for_each(|(name, value)| settings.set(name, value));
        defaults::add_highest(&mut settings, project, target, scope.folder);
        let refusal = scope.skips.of_name(&target.name).or(match target.product {
            ProductType::UiTests => Some("UI tests need Xcode"),
            ProductType::Other => Some("this kind of product needs Xcode"),
            _ => target.is_swift().then_some("Swift cannot be built here"),
        });
        let wishes = Wishes::from_flags(&settings.list("OTHER_LDFLAGS")?);
        let (foreign, needs, links, host, absent) = Default::default();
        let mut node = Self {
            id,
            platform,
            settings,
            wishes,
            foreign,
            needs,
            links,
            host,
            missing,
            absent,
            refusal,
        };
        if refusal.is_none() {
            node.add_declared(scope);
            node.add_implied(workspace)?;
        }
        Ok(node)
    }

    fn add_declared(&mut self, scope: &Scope<'_>) {
        let workspace = scope.workspace;
        let dependencies = workspace.target(self.id).dependencies.iter();
        for dependency in dependencies.filter(|it| self.platform.passes(&it.platforms)) {
            let path =
                dependency.project.as_ref().unwrap_or(&workspace.projects[self.id.project].path);
            if let Some(project) = workspace.index_of(path) {
                self.needs.extend(workspace.find(project, &dependency.id, &dependency.name));
            } else {
                let reason = scope.absences.reason(path);
                let reason = reason.unwrap_or(format!("is in the missing project {path}"));
                let names = [&dependency.name, disk::stem(path)];
                self.absent.extend(names.map(|it| (it.into(), reason.clone())));
                self.missing.push(path.clone());
            }
        }
    }

    /// As in Xcode, a target depends on those whose products it links or copies.
    fn add_implied(&mut self, workspace: &Workspace) -> Result<()> {
        let mut linked: Vec<Utf8PathBuf> = Vec::new();
        for phase in &workspace.target(self.id).phases {
            match phase {
                Phase::Frameworks(files) => {
                    linked.extend(self.taken(files).map(|it| it.location.path.clone()))
                }
                Phase::Resources(files) | Phase::Copy { files, .. } => {
                    for file in files.iter().filter(|it| it.location.base.is_some()) {
                        let maker = self.maker(workspace, disk::name(&file.location.path))?;
                        self.needs.extend(maker);
                    }
                }
                _ => {}
            }
        }
        for file in
            linked.into_iter().chain(self.wishes.files.iter().map(Into::into)).collect::<Vec<_>>()
        {
            let mut maker = self.maker(workspace, disk::name(&file))?;
            if let Some(name) = linking::library_name(&file).filter(|_| maker.is_none()) {
                maker = self
                    .maker(workspace, &format!("lib{name}.a"))?
                    .or(self.maker(workspace, &format!("lib{name}.dylib"))?);
            }
            match maker {
                Some(maker) => self.links.push(maker),
                None => self.foreign.push(file),
            }
        }
        let host = Utf8PathBuf::from(
            self.settings.expand("$(TEST_HOST)/$(BUNDLE_LOADER)")?.replace('"', ""),
        );
        if let Some(application) = host.iter().find(|it| it.ends_with(".app")) {
            self.host = self.maker(workspace, application)?;
        }
        self.links.extend(self.host);
        self.needs.extend_from_slice(&self.links);
        Ok(())
    }

    /// Whether it uses CocoaPods, and `pod install` has not been run.
    pub fn lacks_pods(&self) -> bool {
        self.missing.iter().any(|path| is_of_pods(path))
    }

    /// Those of a phase's files that are for this platform.
    pub fn taken<'a>(&self, files: &'a [File]) -> impl Iterator<Item = &'a File> + use<'a> {
        let platform = self.platform;
        files.iter().filter(move |file| platform.passes(&file.platforms))
    }

    /// Several targets may make a file of one name, each for its own platform.
    fn maker(&self, workspace: &Workspace, file: &str) -> Result<Option<TargetId>> {
        let makers =
            workspace.makers_of(file).iter().filter(|&&it| it != self.id && !file.is_empty());
        if makers.clone().count() < 2 {
            return Ok(makers.copied().next());
        }
        let rank = |&id: &TargetId| {
            let platform = workspace.platform(id)?;
            Ok((
                !self.needs.contains(&id),
                platform != self.platform,
                id.project != self.id.project,
                platform,
                id,
            ))
        };
        Ok(makers.map(rank).collect::<Result<Vec<_>>>()?.into_iter().min().map(|rank| rank.4))
    }
}
