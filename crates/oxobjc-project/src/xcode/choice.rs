//! Chooses the project, the targets and the configuration that a user means.

use std::collections::HashSet;

use anyhow::{Result, bail, ensure};
use camino::{Utf8Path, Utf8PathBuf};

use super::discovery::{self, Found};
use super::platform::Platform;
use super::project::ProductType;
use super::scheme::{self, Reference, Scheme};
use super::workspace::{self, TargetId, Workspace};
use crate::disk;
use crate::model::TestChoice;
use crate::request::{Goal, Request};

pub struct Choice {
    pub project: usize,
    pub platform: Platform,
    pub configuration: String,
    pub scheme: Option<String>,
    pub targets: Vec<(TargetId, TestChoice)>,
}

/// What one project offers.
struct Offer {
    project: usize,
    targets: Vec<TargetId>,
    /// The lowest wins: Swift alone is the last resort.
    rank: (bool, Platform),
}

pub fn choose(place: &Utf8Path, request: &Request, workspace: &mut Workspace) -> Result<Choice> {
    let found = discovery::find(place)?;
    let mut chooser = Chooser { request, workspace, found: &found };
    let mut offers = Vec::new();
    for group in &found.groups {
        for path in group {
            offers.extend(chooser.offer(path)?);
        }
        if offers.iter().any(|offer| !offer.rank.0) {
            break;
        }
    }
    let Some(best) = offers.iter().map(|offer| offer.rank).min() else {
        return Err(chooser.nothing_fits(place));
    };
    offers.retain(|offer| offer.rank == best);
    if offers.len() > 1 && request.scheme.is_none() {
        let paths = offers.iter().map(|offer| &chooser.workspace.projects[offer.project].path);
        let paths = paths.map(|path| path.strip_prefix(&request.current).unwrap_or(path).as_str());
        bail!("there are several projects; name one of {}", listed(paths));
    }
    chooser.settle(offers.swap_remove(0))
}

fn listed<'a>(names: impl Iterator<Item = &'a str>) -> String {
    let mut seen = HashSet::new();
    let names: Vec<_> = names.filter(|&name| seen.insert(name)).collect();
    if names.is_empty() { "none".into() } else { names.join(", ") }
}

struct Chooser<'a> {
    request: &'a Request,
    workspace: &'a mut Workspace,
    found: &'a Found,
}

impl Chooser<'_> {
    fn offer(&mut self, path: &Utf8Path) -> Result<Option<Offer>> {
        let project = self.workspace.open(path)?;
        let Request { goal, targets: names, scheme, .. } = self.request;
        let mut targets: Vec<_> = if !names.is_empty() {
            let named = names.iter().map(|name| self.workspace.find(project, name, name));
            named.collect::<Option<_>>().unwrap_or_default()
        } else if scheme.is_some() {
            let schemes = self.open_with_schemes(project)?;
            schemes.iter().flat_map(|it| self.targets_in(it)).map(|it| it.0).collect()
        } else {
            let all = self.workspace.targets_of(project);
            all.filter(|&id| suits(self.workspace.target(id).product, *goal)).collect()
        };
        let rank =
            |id: TargetId| Ok((self.workspace.target(id).is_swift(), self.workspace.platform(id)?));
        let ranks = targets.iter().map(|&id| rank(id)).collect::<Result<Vec<_>>>()?;
        let Some(&best) = ranks.iter().min() else { return Ok(None) };
        if names.is_empty() && scheme.is_none() {
            // The platform's Swift targets stay, to be counted among what is left out.
            let mut ranks = ranks.iter();
            targets.retain(|_| ranks.next().is_some_and(|rank| rank.1 == best.1));
        }
        Ok(Some(Offer { project, targets, rank: best }))
    }

    /// Opens all that the project's targets may depend on, and gives the schemes that the request allows.
    fn open_with_schemes(&mut self, project: usize) -> Result<Vec<Scheme>> {
        let path = self.workspace.projects[project].path.clone();
        let (mut schemes, mut related) = (scheme::all_in(&path)?, Vec::new());
        // A demo's workspace, further down, may list the library too.
        let above = self.found.workspaces.iter().filter(|it| path.starts_with(disk::parent(it)));
        for container in above.filter(|it| it.join("contents.xcworkspacedata").exists()) {
            let members = workspace::members(container)?;
            if members.iter().any(|it| self.workspace.index_of(it) == Some(project)) {
                schemes.extend(scheme::all_in(container)?);
                related.extend(members);
            }
        }
        self.workspace.open_related(related)?;
        schemes.retain(|it| self.request.scheme.as_ref().is_none_or(|name| *name == it.name));
        Ok(schemes)
    }

    fn targets_in(&self, scheme: &Scheme) -> Vec<(TargetId, TestChoice)> {
        let find = |it: &Reference| {
            self.workspace.find(self.workspace.index_of(&it.project)?, &it.id, &it.name)
        };
        match self.request.goal {
            Goal::Tests => {
                scheme.tests.iter().filter_map(|it| Some((find(&it.0)?, it.1.clone()))).collect()
            }
            Goal::Products => scheme
                .builds
                .iter()
                .filter_map(|it| Some((find(it)?, TestChoice::default())))
                .collect(),
        }
    }

    fn settle(&mut self, offer: Offer) -> Result<Choice> {
        let Request { goal, targets: names, scheme: scheme_name, .. } = self.request;
        let mut schemes = self.open_with_schemes(offer.project)?;
        if *goal == Goal::Products && scheme_name.is_none() {
            schemes.clear();
        }
        let mut listed: Vec<_> = schemes
            .iter()
            .flat_map(|it| self.targets_in(it).into_iter().map(move |entry| (it, entry)))
            .collect();
        // A scheme that runs few of a target's tests is for some special purpose.
        listed.sort_by_key(|(scheme, (_, tests))| {
            let is_debug = scheme.test_configuration.as_deref() == Some("Debug");
            (!tests.selected.is_empty(), tests.skipped.len(), !is_debug)
        });
        let entry = |id| listed.iter().find(|(_, entry)| entry.0 == id);
        let mut targets = offer.targets;
        let mut made = HashSet::new();
        if names.is_empty() {
            // Where schemes test some of the targets, the project has turned the others off.
            if targets
                .iter()
                .any(|&id| entry(id).is_some() && !self.workspace.target(id).is_swift())
            {
                targets.retain(|&id| entry(id).is_some());
            }
            targets.retain(|&id| {
                let target = self.workspace.target(id);
                made.insert(if target.product_file.is_empty() {
                    &target.name
                } else {
                    &target.product_file
                })
            });
        }
        for target in targets.iter().map(|&id| self.workspace.target(id)) {
            let is_test = matches!(target.product, ProductType::UnitTests | ProductType::UiTests);
            ensure!(is_test || *goal == Goal::Products, "{} is not a test target", target.name);
        }

        let scheme = targets.iter().find_map(|&id| entry(id)).map(|entry| entry.0);
        let of_scheme = scheme.and_then(|it| match goal {
            Goal::Tests => it.test_configuration.as_deref(),
            Goal::Products => it.build_configuration.as_deref(),
        });
        let tests = |id| entry(id).map(|(_, entry)| entry.1.clone()).unwrap_or_default();
        Ok(Choice {
            project: offer.project,
            platform: offer.rank.1,
            scheme: scheme.map(|it| it.name.clone()),
            configuration: self.configuration(offer.project, of_scheme)?,
            targets: targets.iter().map(|&id| (id, tests(id))).collect(),
        })
    }

    fn configuration(&self, project: usize, of_scheme: Option<&str>) -> Result<String> {
        let all = &self.workspace.projects[project].configurations;
        let names = all.iter().map(|it| it.name.as_str());
        if let Some(name) = &self.request.configuration {
            ensure!(
                names.clone().any(|it| it == name),
                "there is no configuration {name}; the project has {}",
                listed(names)
            );
            return Ok(name.clone());
        }
        let preferred =
            of_scheme.into_iter().chain(["Debug"]).find(|&name| names.clone().any(|it| it == name));
        Ok(preferred.or(all.first().map(|it| it.name.as_str())).unwrap_or("Debug").into())
    }

    fn nothing_fits(&self, place: &Utf8Path) -> anyhow::Error {
        let Request { goal, current, targets, scheme, .. } = self.request;
        let projects = &self.workspace.projects;
        let folder = if discovery::is_container(place) { disk::parent(place) } else { place };
        let problem = if projects.is_empty() {
            format!("there is no Xcode project in {place}")
        } else if !targets.is_empty() {
            let names = projects.iter().flat_map(|it| &it.targets).map(|it| it.name.as_str());
            return anyhow::anyhow!(
                "no project has the target {}; the targets are {}",
                targets.join(" and "),
                listed(names)
            );
        } else if let Some(name) = scheme {
            let containers: Vec<&Utf8PathBuf> =
                projects.iter().map(|it| &it.path).chain(&self.found.workspaces).collect();
            let all: Vec<_> =
                containers.into_iter().flat_map(|it| scheme::all_in(it)).flatten().collect();
            let verb = if *goal == Goal::Tests { "test" } else { "build" };
            let names = listed(all.iter().map(|it| it.name.as_str()));
            return anyhow::anyhow!(
                "there is no scheme {name} with a target to {verb}; the shared schemes are {names}"
            );
        } else {
            let wanted =
                if *goal == Goal::Tests { "test target" } else { "library, framework or program" };
            format!(
                "there is no {wanted} in {}",
                listed(projects.iter().map(|it| disk::name(&it.path)))
            )
        };
        discovery::suggest_files(&problem, folder, current, *goal)
    }
}

fn suits(product: ProductType, goal: Goal) -> bool {
    match product {
        ProductType::UnitTests => goal == Goal::Tests,
        ProductType::UiTests | ProductType::None | ProductType::Other => false,
        _ => goal == Goal::Products,
    }
}
