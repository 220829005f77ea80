//! Reads shared schemes, and the test plans that they name.

use anyhow::{Context, Result};
use camino::{Utf8Path, Utf8PathBuf};
use roxmltree::{Document, Node};
use serde_json::Value;

use super::objects::identifier;
use crate::disk;
use crate::model::TestChoice;

#[derive(Default)]
pub struct Scheme {
    pub name: String,
    pub builds: Vec<Reference>,
    pub build_configuration: Option<String>,
    pub tests: Vec<(Reference, TestChoice)>,
    pub test_configuration: Option<String>,
}

/// A target in some project.
pub struct Reference {
    pub project: Utf8PathBuf,
    pub id: String,
    pub name: String,
}

/// The schemes of a project or a workspace.
pub fn all_in(container: &Utf8Path) -> Result<Vec<Scheme>> {
    let files = disk::leaves(&container.join("xcshareddata/xcschemes"), |_| true);
    let read = |file: &Utf8PathBuf| {
        let scheme = parse(&disk::read_text(file)?, disk::parent(container));
        Ok(Scheme {
            name: disk::stem(file).into(),
            ..scheme.with_context(|| format!("{file} is malformed"))?
        })
    };
    files.iter().filter(|file| file.extension() == Some("xcscheme")).map(read).collect()
}

fn below<'a>(node: Option<Node<'a, 'a>>, tag: &'static str) -> impl Iterator<Item = Node<'a, 'a>> {
    node.into_iter().flat_map(|it| it.descendants()).filter(move |it| it.has_tag_name(tag))
}

fn attribute(node: Node<'_, '_>, name: &str) -> String {
    node.attribute(name).unwrap_or_default().into()
}

/// `container:PATH` starts from the folder that holds the project or the workspace.
fn contained(folder: &Utf8Path, reference: &str) -> Utf8PathBuf {
    disk::absolute(folder, reference.trim_start_matches("container:"))
}

fn test_name(identifier: &str) -> String {
    identifier.trim_end_matches("()").into()
}

fn parse(text: &str, folder: &Utf8Path) -> Result<Scheme> {
    let document = Document::parse(text.trim_start())?;
    let [build, test, launch] = ["BuildAction", "TestAction", "LaunchAction"]
        .map(|tag| below(Some(document.root()), tag).next());
    let reference = |entry| {
        below(Some(entry), "BuildableReference").next().map(|node| Reference {
            project: contained(folder, &attribute(node, "ReferencedContainer")),
            id: identifier(&attribute(node, "BlueprintIdentifier")).into(),
            name: attribute(node, "BlueprintName"),
        })
    };
    let configuration =
        |action: Option<Node<'_, '_>>| Some(action?.attribute("buildConfiguration")?.into());

    let shares = test.is_some_and(|it| it.attribute("shouldUseLaunchSchemeArgsEnv") == Some("YES"));
    let enabled = |tag| {
        below(if shares { launch } else { test }, tag)
            .filter(|it| it.attribute("isEnabled") == Some("YES"))
    };
    let testable = |node| {
        let names = |tag| {
            let tests = below(below(Some(node), tag).next(), "Test");
            tests.map(|test| test_name(&attribute(test, "Identifier"))).collect()
        };
        let selects = node.attribute("useTestSelectionWhitelist") == Some("YES");
        let choice = TestChoice {
            skipped: if selects { Vec::new() } else { names("SkippedTests") },
            selected: if selects { names("SelectedTests") } else { Vec::new() },
            environment: enabled("EnvironmentVariable")
                .map(|it| (attribute(it, "key"), attribute(it, "value")))
                .collect(),
            arguments: enabled("CommandLineArgument").map(|it| attribute(it, "argument")).collect(),
        };
        Some((reference(node)?, choice))
    };

    let plans: Vec<_> = below(test, "TestPlanReference").collect();
    let plan = plans.iter().find(|it| it.attribute("default") == Some("YES")).or(plans.first());
    let tests = match plan.map(|&plan| contained(folder, &attribute(plan, "reference"))) {
        Some(plan) if plan.exists() => test_plan(&plan, folder)?,
        _ => {
            let testables = below(test, "TestableReference");
            testables
                .filter(|it| it.attribute("skipped") != Some("YES"))
                .filter_map(testable)
                .collect()
        }
    };
    let entries =
        below(build, "BuildActionEntry").filter(|it| it.attribute("buildForRunning") != Some("NO"));
    Ok(Scheme {
        name: String::new(),
        builds: entries.filter_map(reference).collect(),
        build_configuration: configuration(launch),
        tests,
        test_configuration: configuration(test),
    })
}

/// Takes the plan's default options, and none of its configurations.
fn test_plan(path: &Utf8Path, folder: &Utf8Path) -> Result<Vec<(Reference, TestChoice)>> {
    fn enabled(list: &Value) -> impl Iterator<Item = &Value> {
        list.as_array().into_iter().flatten().filter(|item| item["enabled"] != false)
    }
    let plan: Value = serde_json::from_str(&disk::read_text(path)?)
        .with_context(|| format!("cannot read {path}"))?;
    let text = |value: &Value| String::from(value.as_str().unwrap_or_default());
    let options = &plan["defaultOptions"];
    let testable = |entry: &Value| {
        let names = |key| enabled(&entry[key]).map(|name| test_name(&text(name))).collect();
        let reference = Reference {
            project: contained(folder, &text(&entry["target"]["containerPath"])),
            id: identifier(&text(&entry["target"]["identifier"])).into(),
            name: text(&entry["target"]["name"]),
        };
        let variables = enabled(&options["environmentVariableEntries"]);
        let choice = TestChoice {
            skipped: names("skippedTests"),
            selected: names("selectedTests"),
            environment: variables.map(|it| (text(&it["key"]), text(&it["value"]))).collect(),
            arguments: enabled(&options["commandLineArgumentEntries"])
                .map(|it| text(&it["argument"]))
                .collect(),
        };
        (reference, choice)
    };
    Ok(enabled(&plan["testTargets"]).map(testable).collect())
}
