//! The command lines that compile and link a target.

use std::collections::{BTreeSet, HashSet};
use std::env;

use camino::{Utf8Path, Utf8PathBuf};

use crate::model::{Build, Kind, Language, Target};
use crate::{disk, flags};

pub struct Toolchain {
    /// clang, with the flags for the runtime and the frameworks.
    pub compiler: Vec<String>,
    /// A driver for linking that understands `-framework`.
    pub linker: Vec<String>,
    /// Apple's frameworks that can be linked here.
    pub frameworks: BTreeSet<String>,
    /// Changes whenever their headers do.
    pub version: String,
}

const EVERY_FILE: &[&str] = &[
    "-fPIC",
    "-Qunused-arguments",
    "-Wno-unknown-warning-option",
    // A Mac's disk would not have shown the case to be wrong.
    "-Wno-nonportable-include-path",
];

pub fn module_cache(build: &Build) -> Utf8PathBuf {
    build.folder.join("modules")
}

/// The map of the headers that a target's files name in the wrong case.
pub fn respelled_headers(target: &Target) -> Utf8PathBuf {
    target.folder.join("respelled.hmap")
}

/// The compiler, with all that is the same for a target's files in one language.
pub fn compile(
    build: &Build,
    target: &Target,
    language: Language,
    toolchain: &Toolchain,
) -> Vec<String> {
    let flags = &target.flags;
    let mut words = toolchain.compiler.clone();
    words.extend(EVERY_FILE.iter().map(|&flag| flag.into()));
    words.push(format!("-fmodules-cache-path={}", module_cache(build)));
    words.extend(["-idirafter".into(), respelled_headers(target).into()]);
    words.extend(["-x".into(), language.name().into()]);
    words.extend_from_slice(&flags.all);
    words.extend_from_slice(match language {
        Language::C | Language::ObjC => &flags.c,
        Language::Cxx | Language::ObjCxx => &flags.cxx,
        Language::Assembly => &[],
    });
    words.extend_from_slice(&flags.user);
    if let Some(header) = flags.prefix_header.as_ref().filter(|_| language != Language::Assembly) {
        words.extend(["-include".into(), header.to_string()]);
    }
    words
}

/// What follows the objects in a link.
pub struct Link<'a> {
    pub words: Vec<String>,
    /// The files among them.
    pub inputs: Vec<&'a Utf8Path>,
    /// The frameworks and libraries that the project asks for, and that are not here.
    pub dropped: Vec<String>,
}

pub fn link<'a>(build: &'a Build, target: &'a Target, toolchain: &Toolchain) -> Link<'a> {
    let mut link = Link { words: Vec::new(), inputs: Vec::new(), dropped: Vec::new() };
    if target.kind != Kind::Program {
        // Each image keeps to its own definitions, as in a Mac's two-level namespace.
        link.add(["-shared", "-Wl,-Bsymbolic", "-Xlinker"]);
        // Tests may have the name of their framework, which the loader would then take for loaded.
        let named = if target.kind == Kind::Tests { &target.product } else { &target.binary };
        link.add([format!("-soname={}", disk::name(named))]);
        // A sanitizer's runtime is in the program.
        let is_sanitized = target.linking.flags.iter().any(|it| it.starts_with("-fsanitize="));
        link.add((!is_sanitized && !target.linking.allows_undefined).then_some("-Wl,-z,defs"));
    }
    let linked = linked_targets(build, target);
    link.add(["-Wl,--no-as-needed,--start-group"]);
    for &(index, library) in &linked {
        let is_whole = target.linking.loads_all || target.linking.whole.contains(&index);
        link.add_library(target, library, is_whole);
    }
    link.add(["-Wl,--end-group"]);

    // An archive does not record what it needs.
    let archives = linked.iter().map(|it| it.1).filter(|it| it.kind == Kind::StaticLibrary);
    let needs: Vec<_> = archives.chain([target]).map(|it| &it.linking).collect();
    link.add(&target.linking.flags);
    let files = flags::parse(&target.linking.flags).filter(|flag| flag.name.is_empty());
    let files: HashSet<_> = files.map(|flag| flag.value).collect();
    link.inputs
        .extend(target.linking.flags.iter().filter(|it| files.contains(*it)).map(Utf8Path::new));
    let folders = library_folders(&target.linking.flags);
    for name in needs.iter().flat_map(|it| &it.libraries) {
        let has = |folder: &Utf8PathBuf| {
            ["so", "a"].iter().any(|it| folder.join(format!("lib{name}.{it}")).exists())
        };
        match folders.iter().any(has) {
            true => link.add([format!("-l{name}")]),
            false => link.dropped.push(format!("lib{name}")),
        }
    }
    link.add(["-framework", "Foundation"]);
    if target.kind == Kind::Tests {
        link.add(["-framework", "XCTest"]);
    }
    for name in needs.iter().flat_map(|it| &it.frameworks).collect::<BTreeSet<_>>() {
        match toolchain.frameworks.contains(name) {
            true => link.add(["-framework", name]),
            false => link.dropped.push(name.clone()),
        }
    }
    link
}

impl<'a> Link<'a> {
    fn add(&mut self, words: impl IntoIterator<Item = impl Into<String>>) {
        self.words.extend(words.into_iter().map(Into::into));
    }

    fn add_library(&mut self, target: &Target, library: &'a Target, is_whole: bool) {
        let file = library.binary.as_str();
        self.inputs.push(&library.binary);
        if library.kind != Kind::StaticLibrary {
            // The products can be moved together.
            let way = relative(disk::parent(&target.binary), disk::parent(&library.binary));
            self.add([file, "-Xlinker", &format!("-rpath=$ORIGIN/{way}")]);
        } else if is_whole {
            self.add(["-Wl,--whole-archive", file, "-Wl,--no-whole-archive"]);
        } else {
            self.add([file]);
        }
    }
}

/// The libraries that a target links, and theirs. A shared library holds its own static ones.
fn linked_targets<'a>(build: &'a Build, target: &Target) -> Vec<(usize, &'a Target)> {
    let mut pending: Vec<_> = target.linking.targets.iter().rev().map(|&it| (it, true)).collect();
    let (mut linked, mut seen, mut taken) = (Vec::new(), HashSet::new(), HashSet::new());
    while let Some((index, takes_archives)) = pending.pop() {
        let library = &build.targets[index];
        let is_static = library.kind == Kind::StaticLibrary;
        let takes_archives = takes_archives && is_static;
        if !seen.insert((index, takes_archives)) {
            continue;
        }
        if library.has_binary() && (takes_archives || !is_static) && taken.insert(index) {
            linked.push((index, library));
        }
        pending.extend(library.linking.targets.iter().rev().map(|&it| (it, takes_archives)));
    }
    linked
}

fn library_folders(words: &[String]) -> Vec<Utf8PathBuf> {
    let multiarch = format!("/usr/lib/{}-linux-gnu", env::consts::ARCH);
    let system = [&multiarch, "/usr/local/lib", "/usr/lib64", "/usr/lib"].map(Utf8PathBuf::from);
    let variable = env::var("LIBRARY_PATH").unwrap_or_default();
    let named = flags::values(words, "-L").map(Utf8PathBuf::from);
    named.chain(variable.split(':').map(Into::into)).chain(system).collect()
}

fn relative(from: &Utf8Path, to: &Utf8Path) -> Utf8PathBuf {
    let shared = from.iter().zip(to).take_while(|(from, to)| from == to).count();
    from.iter().skip(shared).map(|_| "..").chain(to.iter().skip(shared)).collect()
}
