//! What debugging information adds: the names that stripping took, and source lines.

mod dwarf;
mod sections;

use std::fmt;
use std::path::{Path, PathBuf};

use anyhow::Result;

use crate::image::Image;
use crate::inputs::Files;
use crate::memory::Budget;
use crate::report::{Body, Definition, Report};
use crate::{Gap, Map, Omission, binary, macho};
use dwarf::Subject;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Location {
    pub file: PathBuf,
    /// None for a function that the compiler made for the whole file.
    pub line: Option<u64>,
}

impl fmt::Display for Location {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}", self.file.display())?;
        self.line.map_or(Ok(()), |line| write!(out, ":{line}"))
    }
}

/// By image and object file.
pub(crate) type Locations = Map<(usize, usize), Map<Subject, Option<Location>>>;

/// The files of the dSYMs that have been found.
#[derive(Default)]
pub struct Symbols {
    by_uuid: Map<[u8; 16], PathBuf>,
    files: foldhash::HashSet<PathBuf>,
}

impl Symbols {
    pub fn add(&mut self, files: &Files, paths: Vec<PathBuf>, gaps: &mut Vec<Gap>) {
        for path in paths.into_iter().filter(|path| self.files.insert(path.clone())) {
            match files.read(&path).and_then(|bytes| binary::uuids(&bytes)) {
                Ok(uuids) => self.by_uuid.extend(uuids.into_iter().map(|it| (it, path.clone()))),
                Err(error) => gaps.push(ignored(&path, &error)),
            }
        }
    }

    /// Names an image's methods and initializers from its dSYM, if there is one.
    pub fn apply(&self, files: &Files, image: &mut Image, gaps: &mut Vec<Gap>) {
        let Some(path) = image.uuid.and_then(|uuid| self.by_uuid.get(&uuid)) else {
            let namesakes =
                self.by_uuid.values().filter(|it| it.file_name() == image.path.file_name());
            if let Some(path) = namesakes.min().filter(|_| !image.is_static) {
                gaps.push(ignored(
                    path,
                    &anyhow::anyhow!("it is from another build: the UUIDs differ"),
                ));
            }
            return;
        };
        let name = |image: &mut Image| {
            let bytes = files.read(path)?;
            let bytes = binary::slice(&bytes, Some(image.arch))?;
            let Image { initializers, classes, categories, .. } = image;
            macho::functions::name(
                bytes,
                &Budget::for_file(bytes),
                initializers,
                classes,
                categories,
            )
        };
        match name(image) {
            Ok(()) => image.symbols = Some(path.clone()),
            Err(error) => gaps.push(ignored(path, &error)),
        }
    }
}

fn ignored(path: &Path, error: &anyhow::Error) -> Gap {
    Gap { path: path.to_owned(), reason: Omission::Ignored(format!("{error:#}")) }
}

impl Report {
    /// Only the methods of collisions, overrides and `+load` calls are looked up.
    pub fn location_of_method(&self, body: Body) -> Option<&Location> {
        self.location(self.method_subject(body)?)
    }

    pub fn location_of_initializer(&self, index: usize) -> Option<&Location> {
        self.location(self.initializer_subject(index)?)
    }

    /// Only duplicated classes are looked up. One that is not described has its first method's line.
    pub fn location_of_class(&self, class: usize) -> Option<&Location> {
        self.class_subjects(class).find_map(|subject| self.location(subject))
    }

    fn location(&self, (file, subject): ((usize, usize), Subject)) -> Option<&Location> {
        self.locations.get(&file)?.get(&subject)?.as_ref()
    }

    fn method_subject(&self, body: Body) -> Option<((usize, usize), Subject)> {
        let (object, address) = self.method(body).code?;
        Some(((self.image_of(body.definition), object), Subject::Function(address)))
    }

    fn initializer_subject(&self, index: usize) -> Option<((usize, usize), Subject)> {
        let (object, address) = self.initializers[index].code?;
        Some(((self.initializers[index].image, object), Subject::Function(address)))
    }

    fn class_subjects(&self, index: usize) -> impl Iterator<Item = ((usize, usize), Subject)> {
        let class = &self.classes[index];
        let first = self.bodies_of(Definition::Class(index)).next();
        let named = ((class.image, class.object), Subject::Class(class.name.clone()));
        [named].into_iter().chain(first.and_then(|body| self.method_subject(body)))
    }

    /// Looks up the source lines of everything that may be a finding.
    pub(crate) fn locate(&mut self, files: &Files) {
        let methods = (self.collisions.iter().flat_map(|it| it.method.rivals()))
            .chain(self.overrides.iter().copied())
            .chain(self.load_order.iter().map(|load| load.body));
        let classes = self.duplicates.iter().flat_map(|it| it.losers.iter().chain([&it.winner]));
        let subjects = (methods.filter_map(|body| self.method_subject(body)))
            .chain((0..self.initializers.len()).filter_map(|it| self.initializer_subject(it)))
            .chain(classes.flat_map(|&class| self.class_subjects(class)));
        let (mut locations, mut is_wanted) = (Locations::default(), vec![false; self.images.len()]);
        for (file, subject) in subjects {
            is_wanted[file.0] = true;
            locations.entry(file).or_default().insert(subject, None);
        }
        for (index, image) in self.images.iter().enumerate().filter(|it| is_wanted[it.0]) {
            let path = image.symbols.as_ref().unwrap_or(&image.path);
            let mut look_up = || -> Result<()> {
                let bytes = files.read(path)?;
                binary::each_object(binary::slice(&bytes, Some(self.arch))?, |object, _, bytes| {
                    match locations.get_mut(&(index, object)) {
                        Some(wanted) => dwarf::look_up(&sections::read(bytes)?, wanted),
                        None => Ok(()),
                    }
                })
            };
            if let Err(error) = look_up() {
                self.not_examined.push(Gap {
                    path: path.clone(),
                    reason: Omission::NoLines(format!("{error:#}")),
                });
            }
        }
        self.locations = locations;
    }
}
