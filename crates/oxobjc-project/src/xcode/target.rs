//! Makes a target to build out of one of Xcode's.

use std::collections::{BTreeMap, HashMap, HashSet};

use anyhow::{Result, bail, ensure};
use camino::{Utf8Path, Utf8PathBuf};

use super::compiling::Translator;
use super::dependencies::{Node, Scope};
use super::linking;
use super::platform::Platform;
use super::project::{self, File, Phase, ProductType};
use super::workspace::TargetId;
use super::{bundle, pods, scripts};
use crate::header_map::HeaderMap;
use crate::model::{Content, Kind, Language, Source, Target, is_header, needs_apple_tool};
use crate::{disk, flags};

/// The targets that have been made so far.
#[derive(Default)]
pub struct Made {
    pub targets: Vec<Target>,
    pub indexes: HashMap<TargetId, usize>,
    pub header_maps: BTreeMap<Utf8PathBuf, HeaderMap>,
    /// Whether any has a script, which may write files that are not there yet.
    has_scripts: bool,
    /// How many of the first targets are pods.
    pods: usize,
}

struct Maker<'a> {
    scope: &'a Scope<'a>,
    node: &'a Node,
    translator: Translator<'a>,
    made: &'a mut Made,
    target: Target,
    own_headers: HeaderMap,
    /// The patterns of the files that the settings exclude, and of the exceptions.
    exclusions: [Vec<glob::Pattern>; 2],
}

const POD_HEADERS: &str = "objects/pods.hmap";

impl Made {
    /// Adds the pods that can be built without CocoaPods. They must come first.
    pub fn add_pods(
        &mut self,
        scope: &Scope<'_>,
        folder: &Utf8Path,
        platform: Platform,
    ) -> Result<()> {
        let path = scope.folder.join(POD_HEADERS);
        let headers = self.header_maps.entry(path.clone()).or_default();
        for pod in pods::not_installed(folder) {
            if let Some(podspec) = &pod.podspec {
                self.targets.push(pods::framework(
                    &pod.name,
                    podspec,
                    platform,
                    scope.folder,
                    headers,
                    &path,
                )?);
            }
        }
        self.pods = self.targets.len();
        Ok(())
    }

    /// The targets that `node` needs must have been added.
    pub fn add(&mut self, scope: &Scope<'_>, node: &Node, is_host: bool) -> Result<()> {
        let (workspace, settings) = (scope.workspace, &node.settings);
        let original = workspace.target(node.id);
        let products = Utf8PathBuf::from(settings.text("BUILT_PRODUCTS_DIR")?);
        let mut target = Target {
            name: original.name.clone(),
            folder: settings.text("TARGET_TEMP_DIR")?.into(),
            product: disk::absolute(&products, settings.text("FULL_PRODUCT_NAME")?),
            binary: disk::absolute(&products, settings.text("EXECUTABLE_PATH")?),
            dependencies: node.needs.iter().map(|id| self.indexes[id]).collect(),
            absent: node.absent.clone(),
            assumes_uikit: node.platform != Platform::Mac
                && original.product == ProductType::UnitTests,
            ..Target::default()
        };
        let is_inside = |path: &Utf8Path| disk::parent(path).starts_with(&products);
        ensure!(
            is_inside(&target.product) && is_inside(&target.binary),
            "{} is no place for a product",
            target.product
        );
        if let Some(reason) = node.refusal {
            target.leave_out_source(format!("the target {}", original.name).as_ref(), reason);
        } else {
            target.kind = kind(original.product, &settings.text("MACH_O_TYPE")?, is_host);
            let patterns = |name| -> Result<Vec<_>> {
                let words = settings.list(name)?;
                Ok(words
                    .iter()
                    .flat_map(|word| {
                        glob::Pattern::new(&format!("**/{}", word.trim_start_matches('/')))
                    })
                    .collect())
            };
            let root = &workspace.projects[node.id.project].root;
            let maker = Maker {
                translator: Translator { settings, root, finder: &workspace.finder },
                exclusions: [
                    patterns("EXCLUDED_SOURCE_FILE_NAMES")?,
                    patterns("INCLUDED_SOURCE_FILE_NAMES")?,
                ],
                own_headers: HeaderMap::default(),
                made: self,
                scope,
                node,
                target,
            };
            target = maker.make(original)?;
        }
        self.indexes.insert(node.id, self.targets.len());
        self.targets.push(target);
        Ok(())
    }
}

/// An application that hosts tests becomes a library that they link. Its `main` never runs.
fn kind(product: ProductType, mach_o_type: &str, is_host: bool) -> Kind {
    match product {
        ProductType::UnitTests => Kind::Tests,
        ProductType::None | ProductType::Other | ProductType::UiTests => Kind::Aggregate,
        ProductType::StaticLibrary | ProductType::StaticFramework => Kind::StaticLibrary,
        _ if mach_o_type == "staticlib" => Kind::StaticLibrary,
        ProductType::Application if is_host => Kind::SharedLibrary,
        ProductType::Application | ProductType::Tool => Kind::Program,
        ProductType::Framework | ProductType::DynamicLibrary => Kind::SharedLibrary,
        ProductType::Bundle => Kind::PlugIn,
    }
}

impl Maker<'_> {
    fn make(mut self, original: &project::Target) -> Result<Target> {
        for path in &self.node.missing {
            self.leave_out_missing(path);
        }
        let mut follows_link = false;
        for phase in &original.phases {
            follows_link |= matches!(phase, Phase::Sources(_));

            scripts::add(
                &mut self.target,
                phase,
                &self.translator,
                follows_link,
                self.node.lacks_pods(),
            )?;
        }
        self.made.has_scripts |= !self.target.scripts.is_empty();
        for phase in &original.phases {
            self.add_files(phase, original.product)?;
        }
        if original.product.wrapper().is_some() {
            bundle::add_info(&mut self.target, &self.translator)?;
        }
        if original.product.wrapper() == Some("framework") {
            bundle::add_module_map(&mut self.target, &self.translator)?;
        }
        bundle::add_version_symbols(&mut self.target, &self.translator)?;
        let maps = self.header_maps()?;
        self.target.flags = self.translator.flags(maps)?;
        bundle::mend_prefix_header(&mut self.target);
        self.add_links(original)?;
        if self.node.lacks_pods() {
            self.target.dependencies.extend(0..self.made.pods);
            self.target.linking.targets.extend(0..self.made.pods);
            self.target.flags.all.extend(pods::search_flags(&self.scope.folder.join(POD_HEADERS)));
        }
        Ok(self.target)
    }

    fn leave_out_missing(&mut self, path: &Utf8Path) {
        let reason = self.scope.absences.reason(path);
        self.target.leave_out(path, format!("it {}", reason.as_deref().unwrap_or("is missing")));
    }

    fn add_files(&mut self, phase: &Phase, product: ProductType) -> Result<()> {
        let (Phase::Sources(files)
        | Phase::Headers(files)
        | Phase::Resources(files)
        | Phase::Copy { files, .. }) = phase
        else {
            return Ok(());
        };
        let settings = &self.node.settings;
        let mut seen = HashSet::new();
        for file in self.node.taken(files) {
            let path = match &file.location.base {
                Some(base) => disk::absolute(
                    &self.translator.locate(&settings.text(base)?),
                    &file.location.path,
                ),
                None => file.location.path.clone(),
            };
            let [is_excluded, is_included] = self
                .exclusions
                .each_ref()
                .map(|all| all.iter().any(|it| it.matches(path.as_str())));
            if (is_excluded && !is_included) || !seen.insert(path.clone()) {
                continue;
            }
            match phase {
                Phase::Headers(_) => self.add_header(file, &path, product)?,
                Phase::Sources(_) => self.add_source(file, path)?,
                Phase::Copy { destination, .. } => {
                    let folder =
                        disk::absolute(self.translator.root, settings.expand(destination)?);
                    self.add_copy(path, &folder);
                }
                _ if product.wrapper().is_none() => {}
                _ => {
                    let mut folder = self.target.product.join("Resources");
                    let language = disk::name(disk::parent(&path));
                    folder.extend(language.ends_with(".lproj").then_some(language));
                    self.add_copy(path, &folder);
                }
            }
        }
        Ok(())
    }

    fn add_source(&mut self, file: &File, path: Utf8PathBuf) -> Result<()> {
        let forced = self.node.settings.text("GCC_INPUT_FILETYPE")?;
        let language = [&forced, &file.file_type].iter().find_map(|it| language_of_type(it));
        let Some(language) = Language::of(&path)
            .map(|it| language.unwrap_or(it))
            .or(language_of_type(&file.file_type))
        else {
            if !is_header(&path) && path.extension() != Some("docc") {
                let reason = needs_apple_tool(&path).unwrap_or("only Xcode has a rule to build it");
                self.target.leave_out_source(&path, reason);
            }
            return Ok(());
        };
        if !path.exists() && self.scope.skips.of_file(&path).is_none() {
            if self.scope.absences.reason(&path).is_some() {
                self.leave_out_missing(&path);
                self.target.lost_sources += 1;
                return Ok(());
            } else if !self.made.has_scripts {
                bail!("{path} is missing; `--skip {}` leaves it out", disk::name(&path));
            }
        }
        let flags = self.translator.portable(&file.flags)?;
        self.target.sources.push(Source { path, language, flags });
        Ok(())
    }

    fn add_header(&mut self, file: &File, path: &Utf8Path, product: ProductType) -> Result<()> {
        self.own_headers.add(disk::name(path), path);
        let library = self.node.settings.text("PRODUCT_NAME")?;
        self.library_headers().add(&format!("{library}/{}", disk::name(path)), path);
        for (role, setting) in
            [("Public", "PUBLIC_HEADERS_FOLDER_PATH"), ("Private", "PRIVATE_HEADERS_FOLDER_PATH")]
        {
            if file.attributes.iter().any(|it| it == role) && product != ProductType::None {
                let folder =
                    self.node.settings.path(setting)?.unwrap_or("usr/local/include".into());
                let folder = disk::absolute(
                    &self.scope.folder.join("products"),
                    folder.trim_start_matches('/'),
                );
                self.add_copy(path.into(), &folder);
            }
        }
        Ok(())
    }

    fn add_copy(&mut self, path: Utf8PathBuf, folder: &Utf8Path) {
        let copy = folder.join(disk::name(&path));
        let is_product = self
            .target
            .dependencies
            .iter()
            .map(|&it| &self.made.targets[it])
            .find(|it| it.product == path);
        if copy == path
            || !folder.starts_with(self.scope.folder)
            || is_product.is_some_and(Target::is_lost)
        {
            // It is in place already, or is only for installing.
        } else if is_header(&path) {
            self.target.place(copy, Content::Link(path));
        } else if let Some(reason) =
            needs_apple_tool(&path).filter(|_| path.extension() != Some("swift"))
        {
            self.target.leave_out(&path, reason);
        } else if path.exists()
            || is_product.is_some()
            || (self.made.has_scripts && self.scope.absences.reason(&path).is_none())
        {
            self.target.place(copy, Content::Copy(path));
        } else {
            self.leave_out_missing(&path);
        }
    }

    /// The headers of every target in the build, each as `Product/Name.h`.
    fn library_headers(&mut self) -> &mut HeaderMap {
        self.made.header_maps.entry(self.scope.folder.join("objects/libraries.hmap")).or_default()
    }

    /// The flags by which a source finds any header of its project by its bare name.
    fn header_maps(&mut self) -> Result<Vec<String>> {
        if !self.node.settings.is_on("USE_HEADERMAP")? {
            return Ok(Vec::new());
        }
        self.library_headers();
        let own = self.target.folder.join("own.hmap");
        let project = disk::parent(&self.target.folder).join("project.hmap");
        self.made.header_maps.insert(own.clone(), std::mem::take(&mut self.own_headers));
        self.made.header_maps.entry(project.clone()).or_insert_with(|| {
            let mut map = HeaderMap::default();
            let headers = &self.scope.workspace.projects[self.node.id.project].headers;
            headers.iter().for_each(|header| map.add(disk::name(header), header));
            map
        });
        let libraries = self.scope.folder.join("objects/libraries.hmap");
        // Old projects also write <Name.h>. Coming last, String.h cannot hide <string.h>.
        let maps = [
            ("-iquote", &own),
            ("-iquote", &project),
            ("-I", &libraries),
            ("-idirafter", &project),
        ];
        Ok(maps.iter().flat_map(|(flag, path)| [flag.to_string(), path.to_string()]).collect())
    }

    fn add_links(&mut self, original: &project::Target) -> Result<()> {
        let (node, target) = (self.node, &mut self.target);
        let wishes = &node.wishes;
        for id in &node.needs {
            let (index, other) = (self.made.indexes[id], self.scope.workspace.target(*id));
            let library = &self.made.targets[index];
            // What a library lacks, so do those that use it.
            target.absent.extend(library.absent.clone());
            if library.is_lost() {
                let reason = format!("is left out ({})", library.left_out[0].reason);
                target.absent.insert(disk::stem(&library.product).into(), reason);
            }
            // With modules, importing a framework is enough to link it.
            let is_linked = match library.kind {
                Kind::SharedLibrary => {
                    node.links.contains(id) || other.product == ProductType::Framework
                }
                Kind::StaticLibrary => node.links.contains(id),
                _ => false,
            };
            target.linking.targets.extend(is_linked.then_some(index));
            let is_forced = wishes.forced.iter().any(|it| it == disk::name(&library.binary));
            target.linking.whole.extend(is_forced.then_some(index));
        }
        target.linking.loads_all = wishes.loads_all;
        target.linking.allows_undefined = wishes.allows_undefined || target.kind == Kind::PlugIn;
        let kept = flags::parse(&wishes.flags).map(|flag| flag.anchored(self.translator.root));
        target.linking.flags.extend(kept.flat_map(|flag| flag.words()));

        target.absent.extend(self.scope.absences.modules.iter().cloned());
        let packages = original.packages.iter();
        target.absent.extend(packages.map(|it| (it.clone(), "is a Swift package".into())));
        for file in &node.foreign {
            let name = linking::library_name(file).unwrap_or(disk::stem(file));
            match file.extension() {
                Some("framework" | "xcframework") => {
                    target.linking.frameworks.extend([name.into()])
                }
                _ => target.linking.libraries.extend(linking::system_libraries(name)),
            }
            if !crate::apple::is_framework(name)
                && file.extension() != Some("tbd")
                && !file.starts_with("/usr")
            {
                let reason =
                    self.scope.absences.reason(file).unwrap_or("is not built from source".into());
                target.absent.entry(name.into()).or_insert(reason);
            }
        }
        Ok(())
    }
}

fn language_of_type(file_type: &str) -> Option<Language> {
    match file_type {
        "sourcecode.c.c" => Some(Language::C),
        "sourcecode.c.objc" => Some(Language::ObjC),
        "sourcecode.cpp.cpp" => Some(Language::Cxx),
        "sourcecode.cpp.objcpp" => Some(Language::ObjCxx),
        _ => None,
    }
}
