//! Which class each reference means, once the dynamic linker and the runtime have had their say.
//!
//! Classes are numbered across the process, image by image in the order that those start.

use crate::Map;
use crate::image::{Binding, Class, Link, Place};
use crate::process::Process;
use crate::report::{Duplicate, Target};

pub struct Linker<'a> {
    process: &'a Process,
    /// Each class, with its image.
    pub classes: Vec<(usize, &'a Class)>,
    /// The number of each image's first class.
    pub first_class: Vec<usize>,
    batch_of: Vec<usize>,
    by_place: Map<(usize, Place), usize>,
    by_image: Map<(usize, &'a str), usize>,
    /// The images that export each class, in the order that they are searched.
    exporters: Map<&'a str, Vec<usize>>,
    /// The class that each name means to the runtime.
    holders: Map<&'a str, usize>,
    /// Whether a symbol that no image exports can be nowhere else.
    sees_everything: bool,
}

impl<'a> Linker<'a> {
    pub fn new(process: &'a Process) -> Self {
        let images = &process.images;
        let mut linker = Self {
            process,
            classes: Vec::new(),
            first_class: vec![0; images.len()],
            batch_of: vec![0; images.len()],
            by_place: Map::default(),
            by_image: Map::default(),
            exporters: Map::default(),
            holders: Map::default(),
            sees_everything: images.iter().any(|image| image.is_executable)
                && process.needs.iter().flatten().all(Result::is_ok),
        };
        for (number, batch) in process.batches.iter().enumerate() {
            for &image in &batch.started {
                linker.batch_of[image] = number;
                linker.first_class[image] = linker.classes.len();
                for class in &images[image].classes {
                    let index = linker.classes.len();
                    linker.classes.push((image, class));
                    linker.by_place.insert((image, class.place), index);
                    linker.by_image.entry((image, &class.entry.name)).or_insert(index);
                }
            }
            for &image in &batch.found {
                for name in &images[image].exports {
                    let exporters = linker.exporters.entry(name).or_default();
                    exporters.extend((exporters.last() != Some(&image)).then_some(image));
                }
            }
        }
        linker
    }

    /// The class that a class list's entry is bound to: its own, unless another image's interposes.
    pub fn listed(&self, class: usize) -> usize {
        let (image, record) = self.classes[class];
        let Binding::Symbol { .. } = record.entry.binding else {
            return class;
        };
        let exported = self.exported(image, &record.entry.name);
        exported.filter(|&other| self.classes[other].1.abi == record.abi).unwrap_or(class)
    }

    /// The first class to be registered with a name keeps it.
    pub fn register(&mut self, class: usize) {
        let name = &self.classes[class].1.entry.name;
        self.holders.entry(name).or_insert(class);
    }

    pub fn holds_name(&self, class: usize) -> bool {
        self.holders.get(self.classes[class].1.entry.name.as_str()) == Some(&class)
    }

    /// An image sees its own batch, what it needs and the program's launch, but not other plug-ins.
    fn exported(&self, image: usize, name: &str) -> Option<usize> {
        let has_program = self.process.images[self.process.batches[0].found[0]].is_executable;
        let is_visible = |other: &&usize| {
            self.batch_of[**other] == self.batch_of[image]
                || has_program && self.batch_of[**other] == 0
                || self.process.needs[image].contains(&Ok(**other))
        };
        let mut visible = self.exporters.get(name)?.iter().filter(is_visible);
        visible.find_map(|&other| self.defined_in(other, name))
    }

    fn defined_in(&self, image: usize, name: &str) -> Option<usize> {
        self.by_image.get(&(image, name)).copied()
    }

    /// Every class must have been registered.
    pub fn resolve(&self, image: usize, link: &Link) -> Target {
        let name = link.name.as_str();
        let holder = || self.holders.get(name).copied();
        let class = match link.binding {
            Binding::Address(place) => self.by_place.get(&(image, place)).copied(),
            Binding::Missing => return Target::Absent(link.name.clone()),
            Binding::Name => holder(),
            Binding::Symbol { library: Some(need), .. } => {
                // A library may pass on another's symbols. Of one that is unseen, nothing is known.
                let library = self.process.needs[image].get(need).and_then(|found| found.ok());
                library.and_then(|library| self.defined_in(library, name).or_else(holder))
            }
            Binding::Symbol { library: None, is_weak } => {
                let class = self.exported(image, name).or_else(|| self.defined_in(image, name));
                let is_exported = self.exporters.contains_key(name);
                // One that is exported without a record is built into the runtime.
                let class = class.or_else(|| {
                    holder().filter(|&held| {
                        !is_exported || self.exporters[name].contains(&self.classes[held].0)
                    })
                });
                if class.is_none() && is_weak && self.sees_everything && !is_exported {
                    return Target::Absent(link.name.clone());
                }
                class
            }
        };
        class.map_or_else(|| Target::Imported(link.name.clone()), Target::Class)
    }

    pub fn duplicates(&self) -> Vec<Duplicate> {
        let mut losers: Map<usize, Vec<usize>> = Map::default();
        for (index, (_, class)) in self.classes.iter().enumerate() {
            let holder = self.holders.get(class.entry.name.as_str());
            if let Some(&winner) = holder.filter(|&&winner| winner != index) {
                losers.entry(winner).or_default().push(index);
            }
        }
        let found = losers.into_iter().map(|(winner, losers)| Duplicate { winner, losers });
        let mut found: Vec<_> = found.collect();
        found.sort_by_key(|duplicate| &self.classes[duplicate.winner].1.entry.name);
        found
    }
}
