//! Follows a target's imports through its own headers, without a preprocessor.
//!
//! It heeds no `#if`, so it finds every import that a source may have, and some that it does not.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::fs;
use std::rc::Rc;

use camino::{Utf8Path, Utf8PathBuf};

use crate::disk::{self, Finder, absolute};
use crate::flags;
use crate::header_map::HeaderMap;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Import {
    Quoted(String),
    Angled(String),
    Module(String),
}

impl Import {
    /// The framework or module that it names, or else the header.
    pub fn module(&self) -> &str {
        match self {
            Self::Quoted(name) | Self::Angled(name) => name.split('/').next().unwrap_or(name),
            Self::Module(name) => name,
        }
    }

    /// The header that it stands for.
    pub fn header(&self) -> String {
        match self {
            Self::Quoted(name) | Self::Angled(name) => name.clone(),
            Self::Module(name) => format!("{name}/{name}.h"),
        }
    }

    fn in_line(line: &str) -> Option<Self> {
        let line = line.trim_start();
        if let Some(rest) = line.strip_prefix("@import") {
            return Some(Self::Module(rest.split_once([';', '.'])?.0.trim().into()));
        }
        let directive = line.strip_prefix('#')?.trim_start();
        let rest = directive.strip_prefix("import").or(directive.strip_prefix("include"))?;
        match rest.trim_start().split_at_checked(1)? {
            ("\"", rest) => Some(Self::Quoted(rest.split_once('"')?.0.into())),
            ("<", rest) => Some(Self::Angled(rest.split_once('>')?.0.into())),
            _ => None,
        }
    }
}

/// A file that cannot be read has none; the compiler will say why.
pub fn of_file(path: &Utf8Path) -> Vec<Import> {
    let bytes = if path.is_file() { fs::read(path).unwrap_or_default() } else { Vec::new() };
    let text = String::from_utf8_lossy(&bytes);
    text.trim_start_matches('\u{feff}').lines().filter_map(Import::in_line).collect()
}

/// Reads each file once, however many targets import it.
#[derive(Default)]
pub struct Scanner {
    imports: HashMap<Utf8PathBuf, Rc<[Import]>>,
    finder: Finder,
}

/// Where a target's compiler looks for headers.
pub struct SearchPath<'a> {
    places: Vec<Place>,
    maps: &'a BTreeMap<Utf8PathBuf, HeaderMap>,
}

struct Place {
    path: Utf8PathBuf,
    flag: &'static str,
    is_system: bool,
}

enum Found {
    Own(Utf8PathBuf),
    System(Utf8PathBuf),
}

impl<'a> SearchPath<'a> {
    pub fn new(
        own: &[String],
        system: &[String],
        maps: &'a BTreeMap<Utf8PathBuf, HeaderMap>,
    ) -> Self {
        let mut places = Vec::new();
        for flag in ["-iquote", "-I", "-F", "-isystem", "-idirafter"] {
            for (words, is_system) in [(own, false), (system, true)] {
                places.extend(flags::values(words, flag).map(|path| Place {
                    is_system: is_system || path.starts_with("/usr/include"),
                    path: path.into(),
                    flag,
                }));
            }
        }
        Self { places, maps }
    }

    fn find(
        &self,
        import: &Import,
        locate: impl Fn(Utf8PathBuf) -> Option<Utf8PathBuf>,
    ) -> Option<Found> {
        let name = import.header();
        let is_quoted = matches!(import, Import::Quoted(_));
        self.places.iter().filter(|place| is_quoted || place.flag != "-iquote").find_map(|place| {
            let header = if let Some(map) = self.maps.get(&place.path) {
                map.get(&name).cloned()
            } else if place.flag == "-F" {
                let (framework, rest) = name.split_once('/')?;
                let path =
                    |folder| place.path.join(format!("{framework}.framework/{folder}/{rest}"));
                locate(path("Headers")).or_else(|| locate(path("PrivateHeaders")))
            } else {
                locate(absolute(&place.path, &name))
            };
            header.map(if place.is_system { Found::System } else { Found::Own })
        })
    }
}

/// The files that some sources reach.
#[derive(Default)]
pub struct Graph {
    nodes: Vec<Node>,
    indexes: HashMap<Utf8PathBuf, usize>,
    /// The imports that name a file in the wrong case.
    pub respelled: HeaderMap,
    /// The frameworks that are imported from outside the project, and found.
    pub frameworks: BTreeSet<String>,
    /// Whether any file has `@import`.
    pub uses_modules: bool,
}

struct Node {
    path: Utf8PathBuf,
    imports: Vec<usize>,
    importers: Vec<usize>,
    missing: Vec<Import>,
}

impl Scanner {
    pub fn scan<'a>(
        &mut self,
        roots: impl Iterator<Item = &'a Utf8Path>,
        search: &SearchPath<'_>,
    ) -> Graph {
        let mut graph = Graph::default();
        for root in roots {
            graph.index_of(root);
        }
        let mut known = HashMap::new();
        let mut next = 0;
        while let Some(path) = graph.nodes.get(next).map(|node| node.path.clone()) {
            let imports = self.imports.entry(path.clone()).or_insert_with(|| of_file(&path).into());
            for import in Rc::clone(imports).iter() {
                graph.uses_modules |= matches!(import, Import::Module(_));
                let exact = |path: Utf8PathBuf| path.is_file().then_some(path);
                let any_case = |path: Utf8PathBuf| self.finder.find(&path).and_then(exact);
                let beside = match import {
                    Import::Quoted(name) => Some(absolute(disk::parent(&path), name)),
                    _ => None,
                };
                if let Some(header) = beside.clone().and_then(exact) {
                    graph.connect(next, &header);
                    continue;
                }
                let found =
                    known.entry(import.clone()).or_insert_with(|| search.find(import, exact));
                let respelled = match found {
                    Some(_) => None,
                    None => beside
                        .and_then(any_case)
                        .map(Found::Own)
                        .or_else(|| search.find(import, any_case)),
                };
                if let Some(Found::Own(header) | Found::System(header)) = &respelled {
                    graph.respelled.add(&import.header(), header);
                }
                match found.as_ref().or(respelled.as_ref()) {
                    Some(Found::Own(header)) => graph.connect(next, header),
                    Some(Found::System(_)) => graph.frameworks.extend([import.module().into()]),
                    None => graph.nodes[next].missing.push(import.clone()),
                }
            }
            next += 1;
        }
        graph
    }
}

impl Graph {
    fn index_of(&mut self, path: &Utf8Path) -> usize {
        *self.indexes.entry(path.into()).or_insert_with(|| {
            let (imports, importers, missing) = Default::default();
            self.nodes.push(Node { path: path.into(), imports, importers, missing });
            self.nodes.len() - 1
        })
    }

    fn connect(&mut self, importer: usize, header: &Utf8Path) {
        let header = self.index_of(header);
        self.nodes[importer].imports.push(header);
        self.nodes[header].importers.push(importer);
    }

    /// The files that lead to a missing import of which `matters` holds.
    pub fn files_that_miss(&self, matters: impl Fn(&Import) -> bool) -> BTreeSet<&Utf8Path> {
        let direct =
            (0..self.nodes.len()).filter(|&it| self.nodes[it].missing.iter().any(&matters));
        self.closure(direct.collect(), |node| &node.importers)
    }

    /// These files, and all that they lead to.
    pub fn reached_from<'a>(
        &self,
        files: impl Iterator<Item = &'a Utf8Path>,
    ) -> BTreeSet<&Utf8Path> {
        self.closure(files.map(|file| self.indexes[file]).collect(), |node| &node.imports)
    }

    fn closure(&self, mut pending: Vec<usize>, next: fn(&Node) -> &[usize]) -> BTreeSet<&Utf8Path> {
        let mut reached = BTreeSet::new();
        while let Some(index) = pending.pop() {
            if reached.insert(&*self.nodes[index].path) {
                pending.extend(next(&self.nodes[index]));
            }
        }
        reached
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_of_an_import_is_read() {
        for (line, import) in [
            ("  #  import<A/B.h> // why", Some(Import::Angled("A/B.h".into()))),
            ("#include \"a b.h\"\r", Some(Import::Quoted("a b.h".into()))),
            ("@import UIKit.UIView;", Some(Import::Module("UIKit".into()))),
            ("// #import <A/B.h>", None),
            ("#include MACRO", None),
            ("#import é", None),
        ] {
            assert_eq!(Import::in_line(line), import, "{line}");
        }
    }
}
