//! Reads a project.pbxproj.

use std::collections::{BTreeSet, HashMap};

use anyhow::{Context, Result};
use camino::{Utf8Path, Utf8PathBuf};
use plist::Value;

use super::objects::{self, Object, Objects};
use super::project::{
    Configuration, Dependency, File, Location, Phase, ProductType, Project, Script, Target,
};
use super::settings::Assignment;
use super::synchronized::Folder;
use crate::disk::{self, Finder};
use crate::model::is_header;

/// `path` is the folder `NAME.xcodeproj`.
pub fn read(path: &Utf8Path, finder: &Finder) -> Result<Project> {
    let file = path.join("project.pbxproj");
    let text = disk::read_text(&file)?;
    parse(&text, path, finder).with_context(|| format!("{file} is malformed"))
}

pub fn parse(text: &str, path: &Utf8Path, finder: &Finder) -> Result<Project> {
    let file = objects::parse(text)?;
    let objects = Objects::new(&file)?;
    let project = file.as_dictionary().and_then(|file| objects.get(file.get("rootObject")?));
    let project = project.filter(|it| it.isa() == "PBXProject").context("it has no root object")?;
    let root = disk::absolute(disk::parent(path), project.text("projectDirPath"));
    let mut reader = Reader { root, finder, locations: HashMap::new(), folders: Vec::new() };
    reader.locate_all(project.child("mainGroup").context("it has no main group")?);

    let on_disk = reader.locations.values().filter(|it| it.base.is_none()).map(|it| &it.path);
    let files: BTreeSet<_> = on_disk.chain(reader.folders.iter().flat_map(Folder::files)).collect();
    let files = files.iter().copied();
    Ok(Project {
        path: path.into(),
        configurations: reader.configurations(project),
        targets: project.children("targets").map(|it| reader.target(it)).collect(),
        headers: files.clone().filter(|it| is_header(it)).cloned().collect(),
        projects: files.filter(|it| it.extension() == Some("xcodeproj")).cloned().collect(),
        root: reader.root.clone(),
    })
}

struct Reader<'a> {
    root: Utf8PathBuf,
    finder: &'a Finder,
    /// Of the groups and the files, by identifier.
    locations: HashMap<&'a str, Location>,
    folders: Vec<Folder<'a>>,
}

impl<'a> Reader<'a> {
    fn locate_all(&mut self, main_group: Object<'a>) {
        let mut pending = vec![(main_group, self.top())];
        while let Some((object, group)) = pending.pop() {
            // A group that holds itself is entered once.
            if self.locations.contains_key(object.id) {
                continue;
            }
            let location = self.locate(object, group);
            if object.isa() == "PBXFileSystemSynchronizedRootGroup" && location.base.is_none() {
                self.folders.push(Folder::read(object, &location.path));
            }
            pending.extend(object.children("children").rev().map(|it| (it, location.clone())));
            self.locations.insert(object.id, location);
        }
    }

    fn top(&self) -> Location {
        Location { base: None, path: self.root.clone() }
    }

    fn locate(&self, object: Object<'_>, group: Location) -> Location {
        let path = Utf8PathBuf::from(object.text("path"));
        let Location { base, path: folder } = match object.text("sourceTree").as_str() {
            _ if path.is_absolute() => self.top(),
            "" | "<group>" => group,
            "<absolute>" | "SOURCE_ROOT" | "SRCROOT" | "PROJECT_DIR" => self.top(),
            setting => Location { base: Some(setting.into()), path: Utf8PathBuf::new() },
        };
        let path = disk::absolute(&folder, path);
        Location { path: if base.is_none() { self.finder.respell(path) } else { path }, base }
    }

    /// A file may be in no group.
    fn location(&self, file: Object<'_>) -> Location {
        self.locations.get(file.id).cloned().unwrap_or_else(|| self.locate(file, self.top()))
    }

    fn configurations(&self, owner: Object<'_>) -> Vec<Configuration> {
        let Some(list) = owner.child("buildConfigurationList") else { return Vec::new() };
        let read = |object: Object<'_>| {
            let settings = object.fields.get("buildSettings").and_then(Value::as_dictionary);
            let assignment = |(key, value): (&String, _)| {
                Assignment::new(key, &objects::texts_of(value).join(" "))
            };
            let mut assignments: Vec<_> =
                settings.into_iter().flatten().filter_map(assignment).collect();
            assignments.sort_by_key(|assignment| assignment.conditions.len());
            let file = object.child("baseConfigurationReference");
            let folder = object.child("baseConfigurationReferenceAnchor");
            let below = object.text("baseConfigurationReferenceRelativePath");
            Configuration {
                name: object.text("name"),
                is_default: object.text("name") == list.text("defaultConfigurationName"),
                xcconfig: file.or(folder).map(|it| disk::absolute(&self.location(it).path, below)),
                assignments,
            }
        };
        list.children("buildConfigurations").map(read).collect()
    }

    fn target(&self, object: Object<'a>) -> Target {
        let mut phases: Vec<_> =
            object.children("buildPhases").filter_map(|it| self.phase(it)).collect();
        if object.isa() == "PBXLegacyTarget" {
            phases.push(Phase::External {
                tool: object.text("buildToolPath"),
                arguments: object.text("buildArgumentsString"),
                folder: object.text("buildWorkingDirectory"),
            });
        }
        self.folders.iter().for_each(|folder| folder.add_to(object, &mut phases));
        let product_file = object.child("productReference").map(|it| it.text("path"));
        let product_file = disk::name(product_file.unwrap_or_default().as_ref()).to_owned();
        let product = match ProductType::named(&object.text("productType")) {
            // Before Xcode 5, tests were plain bundles.
            ProductType::Bundle if product_file.ends_with("test") => ProductType::UnitTests,
            product => product,
        };
        Target {
            id: object.id.into(),
            name: object.text("name"),
            configurations: self.configurations(object),
            dependencies: object
                .children("dependencies")
                .filter_map(|it| self.dependency(it))
                .collect(),
            packages: object
                .children("packageProductDependencies")
                .map(|it| it.text("productName"))
                .collect(),
            product,
            product_file,
            phases,
        }
    }

    fn dependency(&self, object: Object<'_>) -> Option<Dependency> {
        let platforms = platforms(object);
        if let Some(target) = object.child("target") {
            return Some(Dependency {
                project: None,
                id: target.id.into(),
                name: target.text("name"),
                platforms,
            });
        }
        let proxy = object.child("targetProxy")?;
        let portal = proxy.child("containerPortal").filter(|it| it.isa() != "PBXProject");
        Some(Dependency {
            project: portal.map(|it| self.location(it).path),
            id: objects::identifier(&proxy.text("remoteGlobalIDString")).into(),
            name: proxy.text("remoteInfo"),
            platforms,
        })
    }

    fn phase(&self, object: Object<'_>) -> Option<Phase> {
        if object.text("runOnlyForDeploymentPostprocessing") == "1" {
            return None;
        }
        let files = object.children("files").flat_map(|it| self.files(it)).collect();
        Some(match object.isa() {
            "PBXSourcesBuildPhase" => Phase::Sources(files),
            "PBXHeadersBuildPhase" => Phase::Headers(files),
            "PBXFrameworksBuildPhase" => Phase::Frameworks(files),
            "PBXResourcesBuildPhase" => Phase::Resources(files),
            "PBXCopyFilesBuildPhase" => Phase::Copy { destination: destination(object)?, files },
            "PBXShellScriptBuildPhase" => Phase::Script(Script {
                name: object.texts("name").pop().unwrap_or("Run Script".into()),
                shell: object.texts("shellPath").pop().unwrap_or("/bin/sh".into()),
                text: object.texts("shellScript").join("\n"),
                inputs: object.texts("inputPaths"),
                outputs: object.texts("outputPaths"),
                input_lists: object.texts("inputFileListPaths"),
                output_lists: object.texts("outputFileListPaths"),
                always_runs: object.text("alwaysOutOfDate") == "1",
            }),
            _ => return None,
        })
    }

    /// A localized file stands for one in each language.
    fn files(&self, build_file: Object<'_>) -> Vec<File> {
        let references = match build_file.child("fileRef") {
            Some(group) if group.isa() == "PBXVariantGroup" => group.children("children").collect(),
            reference => Vec::from_iter(reference),
        };
        let file = |reference: Object<'_>| File {
            location: self.location(reference),
            file_type: reference.text("explicitFileType"),
            flags: build_file.texts_at("settings", "COMPILER_FLAGS").join(" "),
            attributes: build_file.texts_at("settings", "ATTRIBUTES"),
            platforms: platforms(build_file),
        };
        references.into_iter().map(file).collect()
    }
}

fn platforms(object: Object<'_>) -> Vec<String> {
    [object.texts("platformFilter"), object.texts("platformFilters")].concat()
}

/// Frameworks are not embedded, since each image finds them where they were built.
fn destination(phase: Object<'_>) -> Option<String> {
    let folder = match (phase.text("dstSubfolderSpec") + &phase.text("dstSubfolder")).as_str() {
        "0" | "AbsolutePath" => return Some(phase.text("dstPath")),
        "1" | "Wrapper" => "$(WRAPPER_NAME)",
        "6" | "Executables" => "$(EXECUTABLE_FOLDER_PATH)",
        "7" | "Resources" => "$(UNLOCALIZED_RESOURCES_FOLDER_PATH)",
        "12" | "SharedSupport" => "$(WRAPPER_NAME)/SharedSupport",
        "13" | "PlugIns" => "$(WRAPPER_NAME)/PlugIns",
        "16" | "Product" => "",
        _ => return None,
    };
    Some(format!("$(BUILT_PRODUCTS_DIR)/{folder}/{}", phase.text("dstPath")))
}
