//! Xcode's projects: chooses among them, and turns the chosen targets into a [`Build`].

mod absences;
mod bundle;
mod choice;
mod compiling;
mod defaults;
mod dependencies;
mod discovery;
mod linking;
mod objects;
mod pbxproj;
mod platform;
mod pods;
mod project;
mod scheme;
mod scripts;
mod settings;
mod synchronized;
mod target;
mod workspace;
mod xcconfig;

use std::collections::{HashMap, HashSet};

use anyhow::{Context, Result, bail, ensure};
use camino::{Utf8Path, Utf8PathBuf};

use self::absences::Absences;
use self::dependencies::{Node, Scope};
use self::settings::Settings;
use self::target::Made;
use self::workspace::Workspace;
use crate::disk;
use crate::model::{Build, TestChoice};
use crate::request::{Arguments, Request, Skips};

/// The project, the workspace or the folder to look in, unless the paths are loose files.
pub fn place_to_look(request: &Request, paths: &[Utf8PathBuf]) -> Result<Option<Utf8PathBuf>> {
    let holds_one = |folder: &Utf8Path| {
        disk::leaves(folder, |_| true).iter().any(|it| discovery::is_container(it))
    };
    Ok(match paths {
        [] => Some(request.current.clone()),
        [path] if disk::name(path) == "project.pbxproj" => Some(disk::parent(path).into()),
        [path] if discovery::is_container(path) || holds_one(path) => Some(path.clone()),
        _ => {
            let is_mixed = paths.iter().any(|path| discovery::is_container(path));
            ensure!(!is_mixed, "name one project, or else only files and folders");
            None
        }
    })
}

pub fn read(
    place: &Utf8Path,
    request: &Request,
    arguments: &Arguments,
    skips: &Skips<'_>,
) -> Result<Build> {
    let mut workspace = Workspace::default();
    let choice = choice::choose(place, request, &mut workspace)?;
    let project = &workspace.projects[choice.project];
    let folder =
        request.folder_for(disk::stem(&project.path), project.path.as_str(), &choice.configuration);
    let scope = Scope {
        workspace: &workspace,
        configuration: &choice.configuration,
        folder: &folder,
        overrides: &arguments.settings,
        absences: Absences::around(&project.root),
        skips,
    };
    let goals: Vec<_> = choice.targets.iter().map(|it| it.0).collect();
    let nodes = dependencies::in_order(&scope, &goals)?;
    let hosts: HashSet<_> = nodes.iter().filter_map(|node| node.host).collect();
    let choices: HashMap<_, _> = choice.targets.iter().cloned().collect();

    let mut made = Made::default();
    if nodes.iter().any(Node::lacks_pods) {
        made.add_pods(&scope, &project.root, choice.platform)?;
    }
    for node in &nodes {
        let context = || format!("in the target {}", workspace.target(node.id).name);
        made.add(&scope, node, hosts.contains(&node.id)).with_context(context)?;
        if let Some(tests) = choices.get(&node.id) {
            let target = &mut made.targets[made.indexes[&node.id]];
            target.is_goal = true;
            target.tests = expanded(tests, &node.settings).with_context(context)?;
        }
    }
    let mut makers = HashMap::new();
    for target in made.targets.iter().filter(|target| target.has_binary()) {
        if let Some(other) = makers.insert(&target.binary, &target.name) {
            bail!(
                "the targets {other} and {} both make {}; `--skip` one",
                target.name,
                disk::name(&target.product)
            );
        }
    }

    let names: Vec<_> = goals.iter().map(|&id| workspace.target(id).name.as_str()).collect();
    let scheme = choice.scheme.map(|name| format!(", scheme {name}")).unwrap_or_default();
    let shown =
        project.path.strip_prefix(&request.current).ok().filter(|it| it.file_name().is_some());
    Ok(Build {
        title: format!(
            "{} ({}, {}{scheme}): {}",
            shown.unwrap_or(&project.path),
            choice.platform,
            choice.configuration,
            names.join(", ")
        ),
        root: if project.root.starts_with(&request.current) {
            request.current.clone()
        } else {
            project.root.clone()
        },
        targets: made.targets,
        header_maps: made.header_maps,
        folder,
    })
}

fn expanded(tests: &TestChoice, settings: &Settings) -> Result<TestChoice> {
    let variables =
        tests.environment.iter().map(|(name, value)| Ok((name.clone(), settings.expand(value)?)));
    Ok(TestChoice {
        environment: variables.collect::<Result<_>>()?,
        arguments: settings.expand_list(&tests.arguments.join(" "))?,
        ..tests.clone()
    })
}
