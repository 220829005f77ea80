//! Files and folders with no project, which make one target.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Result, bail, ensure};
use camino::{Utf8Path, Utf8PathBuf};

use crate::header_map::HeaderMap;
use crate::imports::{self, Import};
use crate::model::{Build, Content, Kind, Language, Source, Target, is_header, needs_apple_tool};
use crate::request::{Arguments, Goal, Request};
use crate::{disk, placing};

pub fn read(request: &Request, arguments: &Arguments) -> Result<Build> {
    if let Some((name, _)) = arguments.settings.first() {
        bail!("{name}=... is a build setting, which needs an Xcode project");
    }
    let is_plain =
        request.targets.is_empty() && request.scheme.is_none() && request.configuration.is_none();
    ensure!(is_plain, "--target, --scheme and --configuration need an Xcode project");

    let identity = format!("{:?}", (request.goal, &arguments.paths));
    let folder = request.folder_for(disk::name(&request.current), &identity, "Files");
    let mut target = Target { is_goal: true, folder: folder.join("objects"), ..Target::default() };
    let files = Files::below(&arguments.paths, &folder, &mut target);
    ensure!(
        !target.sources.is_empty() || target.is_lost(),
        "there is no source file (.m, .mm, .c, .cpp) in {}",
        arguments.paths.iter().map(|it| it.as_str()).collect::<Vec<_>>().join(", ")
    );
    match request.goal {
        Goal::Tests => make_bundle(&mut target, &files, &folder)?,
        Goal::Products => make_program_or_library(&mut target, &request.current, &folder),
    }

    // The user's own search path comes first, and the system's headers are never hidden.
    let (map_path, mut map) = (folder.join("headers.hmap"), HeaderMap::default());
    let sources = target.sources.iter().map(|source| &source.path);
    let imports: Vec<_> =
        sources.chain(&files.headers).flat_map(|it| imports::of_file(it)).collect();
    files.add_names(&mut map, &imports);
    target.flags.all = ["-g", "-fobjc-arc", "-idirafter", map_path.as_str()].map(Into::into).into();
    target.flags.user.extend(["-iquote".into(), map_path.to_string()]);
    add_modules(&mut target, &files, &imports);
    Ok(Build {
        title: disk::name(&target.product).into(),
        root: request.current.clone(),
        header_maps: BTreeMap::from([(map_path, map)]),
        targets: vec![target],
        folder,
    })
}

/// The files that are not sources.
#[derive(Default)]
struct Files {
    headers: Vec<Utf8PathBuf>,
    /// Each with its path below the folder that was named.
    resources: Vec<(Utf8PathBuf, Utf8PathBuf)>,
}

impl Files {
    /// Gives the sources to `target`.
    fn below(paths: &[Utf8PathBuf], build: &Utf8Path, target: &mut Target) -> Self {
        let (mut files, mut seen) = (Self::default(), BTreeSet::new());
        for path in paths {
            let (top, found) = match path.is_dir() && !disk::is_package(path) {
                true => (&**path, disk::leaves(path, |it| disk::is_package(it) || it == build)),
                false => (disk::parent(path), vec![path.clone()]),
            };
            // Packages often link a header into a folder `include`.
            let is_new = |file: &Utf8PathBuf| seen.insert(file.canonicalize().ok());
            for file in found.into_iter().filter(is_new) {
                if let Some(language) = Language::of(&file) {
                    target.sources.push(Source { path: file, language, flags: Vec::new() });
                } else if is_header(&file) {
                    files.headers.push(file);
                } else if disk::name(&file) == "Package.swift" || build.starts_with(&file) {
                    continue;
                } else if let Some(reason) = needs_apple_tool(&file) {
                    target.leave_out_source(&file, reason);
                } else if !matches!(file.extension(), Some("xcodeproj" | "xcworkspace")) {
                    let below = file.strip_prefix(top).unwrap_or(&file).into();
                    files.resources.push((file, below));
                }
            }
        }
        // A source that is named alone has its header beside it.
        let named = paths.iter().filter(|path| Language::of(path).is_some());
        for folder in BTreeSet::from_iter(named.map(|path| disk::parent(path))) {
            let headers = disk::leaves(folder, |_| true).into_iter().filter(|it| is_header(it));
            files.headers.extend(headers.filter(|it| seen.insert(it.canonicalize().ok())));
        }
        files
    }

    /// Lets each header be found by its name, and as `<Library/Name.h>` for any library's name that
    /// the files use and that is also the name of a header or of one of their folders.
    fn add_names(&self, map: &mut HeaderMap, imports: &[Import]) {
        let mut by_name: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for header in &self.headers {
            map.add(disk::name(header), header);
            by_name.entry(disk::name(header)).or_default().push(header);
        }
        for import in imports {
            let (spelling, library) = (import.header(), import.module());
            let Some(headers) = by_name.get(disk::name(spelling.as_ref())) else { continue };
            let has_umbrella = by_name.contains_key(&*format!("{library}.h"));
            let header = (headers.iter().find(|it| it.ends_with(&spelling)))
                .or(headers.iter().find(|it| it.iter().any(|folder| folder == library)))
                .or(headers.first().filter(|_| has_umbrella));
            header.inspect(|header| map.add(&spelling, header));
        }
    }
}

/// Makes a module of each library among the files that is named in an `@import`.
fn add_modules(target: &mut Target, files: &Files, imports: &[Import]) {
    let modules = imports.iter().filter(|import| matches!(import, Import::Module(_)));
    let modules: BTreeSet<_> = modules.map(Import::module).collect();
    if modules.is_empty() {
        return;
    }
    let mut text = String::new();
    for module in modules {
        let umbrella = files.headers.iter().find(|header| disk::stem(header) == module);
        let in_folder = files.headers.iter().filter(|it| it.iter().any(|folder| folder == module));
        let headers: Vec<_> = umbrella.map_or_else(|| in_folder.collect(), |it| vec![it]);
        if !headers.is_empty() {
            let quoted =
                |header: &&Utf8PathBuf| header.as_str().replace('\\', r"\\").replace('"', "\\\"");
            let lines: String =
                headers.iter().map(|it| format!("  header \"{}\"\n", quoted(it))).collect();
            text += &format!("module {module} {{\n{lines}  export *\n}}\n");
        }
    }
    let path = target.folder.join("libraries.modulemap");
    target.flags.all.push(format!("-fmodule-map-file={path}"));
    target.place(path, Content::Bytes(text.into()));
}

fn make_bundle(target: &mut Target, files: &Files, folder: &Utf8Path) -> Result<()> {
    target.name = "Tests".into();
    target.kind = Kind::Tests;
    target.product = folder.join("products/Tests.xctest");
    target.binary = target.product.join("Tests");
    let resources = target.product.join("Resources");
    let info = placing::info_plist(plist::Dictionary::new(), "Tests", "Tests")?;
    target.place(resources.join("Info.plist"), info);
    // Nothing says whether Xcode would keep a folder or flatten it, so a test may ask either way.
    let folders: BTreeSet<_> = files.resources.iter().filter_map(|it| it.1.iter().next()).collect();
    for (file, below) in &files.resources {
        target.place(resources.join(below), Content::Copy(file.clone()));
        let language = disk::name(disk::parent(file));
        let flat =
            if language.ends_with(".lproj") { resources.join(language) } else { resources.clone() };
        if !folders.contains(disk::name(file)) {
            target.place(flat.join(disk::name(file)), Content::Copy(file.clone()));
        }
    }
    Ok(())
}

fn make_program_or_library(target: &mut Target, current: &Utf8Path, folder: &Utf8Path) {
    let main = target.sources.iter().map(|source| &*source.path).find(|it| defines_main(it));
    let named = main.map(disk::stem).filter(|&name| name != "main");
    target.name = named.or(current.file_name()).unwrap_or("main").into();
    let file = if main.is_some() { target.name.clone() } else { format!("lib{}.so", target.name) };
    target.kind = if main.is_some() { Kind::Program } else { Kind::SharedLibrary };
    target.product = folder.join("products").join(file);
    target.binary = target.product.clone();
}

fn defines_main(source: &Utf8Path) -> bool {
    let is_definition = |line: &str| {
        let rest = line.strip_prefix("int").unwrap_or(line).trim_start().strip_prefix("main");
        rest.is_some_and(|rest| rest.trim_start().starts_with('('))
    };
    disk::read_text(source).is_ok_and(|text| text.lines().any(is_definition))
}
