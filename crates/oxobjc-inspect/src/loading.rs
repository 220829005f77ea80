//! Goes through the constructors as the runtime will, with the runtime's own scheduler.

use std::{iter, mem};

use foldhash::fast::RandomState;
use oxobjc_abi::schedule::{self, Event, Program, Schedule};

use crate::hierarchy::Hierarchy;
use crate::image::{self, Abi};
use crate::report::{Definition, Reason, Target};
use crate::steps::Step;

pub struct Outcome {
    /// By class, why it is realized at load.
    pub reasons: Vec<Option<Reason>>,
    /// Whose `+load` is called, and during which image's start.
    pub calls: Vec<(Definition, usize)>,
}

pub fn run(hierarchy: &Hierarchy, steps: &[Step]) -> Outcome {
    let count = hierarchy.superclasses.len();
    let mut loader = Loader {
        hierarchy,
        now: 0,
        is_scheduled: vec![false; count],
        reasons: vec![None; count],
        schedule: Schedule::new(RandomState::default()),
    };
    let mut calls = Vec::new();
    for (time, step) in steps.iter().enumerate().filter(|(_, step)| step.loads) {
        loader.now = time;
        loader.realize_literals(step);
        match step.abi {
            Abi::Apple => loader.add_apple_unit(step),
            Abi::Gnustep | Abi::Gcc => loader.add_gnu_unit(step),
        }
        let event = if step.abi == Abi::Gcc { Event::Module } else { Event::Image };
        schedule::release(&mut loader, event);
        let due = iter::from_fn(|| loader.schedule.pop());
        calls.extend(due.map(|definition| (definition, step.image)));
    }
    loader.realize_superclasses();
    Outcome { reasons: loader.reasons, calls }
}

struct Loader<'a> {
    hierarchy: &'a Hierarchy<'a>,
    /// The number of the current step.
    now: usize,
    // These two are by class.
    is_scheduled: Vec<bool>,
    reasons: Vec<Option<Reason>>,
    schedule: Schedule<Self>,
}

impl<'a> Loader<'a> {
    fn record(&self, class: usize) -> &'a image::Class {
        self.hierarchy.linker.classes[class].1
    }

    fn listed(&self, (image, index): (usize, usize)) -> usize {
        let linker = &self.hierarchy.linker;
        linker.listed(linker.first_class[image] + index)
    }

    fn add_apple_unit(&mut self, step: &Step) {
        for entry in step.entries(|unit| &unit.nonlazy_classes) {
            let class = self.listed(entry);
            if schedule::queue_class(self, Some(class)) {
                self.reasons[class].get_or_insert(Reason::Marked);
            }
        }
        for entry in step.entries(|unit| &unit.nonlazy_categories) {
            schedule::queue_category(self, self.hierarchy.attachments[&entry]);
        }
    }

    fn add_gnu_unit(&mut self, step: &Step) {
        if step.abi == Abi::Gcc && step.starts_image {
            self.schedule.start_gcc_image();
        }
        for entry in step.entries(|unit| &unit.classes) {
            let class = self.listed(entry);
            let record = self.record(class);
            if step.abi == Abi::Gcc {
                let is_missing = |&other: &usize| self.hierarchy.registered[other] > self.now;
                let missing = self.hierarchy.superclass(class).filter(is_missing);
                let missing = missing.map(|other| self.record(other).entry.name.as_str());
                self.schedule.note_gcc_class(&record.entry.name, missing);
            }
            if record.members.has_load() {
                schedule::defer_class(self, Some(class));
            }
        }
        for entry in step.entries(|unit| &unit.categories) {
            let category = self.hierarchy.attachments[&entry];
            if self.hierarchy.attached[category].has_load {
                schedule::defer_category(self, category);
            }
        }
    }

    fn realize_literals(&mut self, step: &Step) {
        for &(image, unit) in &step.units {
            for link in &unit.literal_classes {
                if let Target::Class(class) = self.hierarchy.linker.resolve(image, link) {
                    self.reasons[class].get_or_insert(Reason::Literals);
                }
            }
        }
    }

    fn realize_superclasses(&mut self) {
        for start in 0..self.reasons.len() {
            let mut class = start;
            while let Some(superclass) = self.hierarchy.superclass(class)
                && self.reasons[class].is_some()
                && self.reasons[superclass].is_none()
            {
                self.reasons[superclass] = Some(Reason::Subclass(class));
                class = superclass;
            }
        }
    }
}

impl<'a> Program for Loader<'a> {
    /// None is an imported class, which is taken to be there and to have been loaded.
    type Class = Option<usize>;
    type Category = usize;
    type Name = &'a str;
    type Hasher = RandomState;
    type Call = Definition;

    fn schedule(&mut self) -> &mut Schedule<Self> {
        &mut self.schedule
    }

    fn holds_name(&self, class: Self::Class) -> bool {
        class.is_none_or(|class| self.hierarchy.linker.holds_name(class))
    }

    fn loads_duplicates(&self, class: Self::Class) -> bool {
        class.is_none_or(|class| !self.record(class).is_for_gcc_runtime)
    }

    fn has_ancestry(&self, class: Self::Class) -> bool {
        class.is_none_or(|class| self.hierarchy.ready[class].is_some_and(|time| time <= self.now))
    }

    fn realize_if_ready(&mut self, class: Self::Class) -> bool {
        self.has_ancestry(class)
    }

    fn superclass(&self, class: Self::Class) -> Option<Self::Class> {
        self.hierarchy.superclass(class?).map(Some)
    }

    fn mark_scheduled(&mut self, class: Self::Class) -> bool {
        class.is_some_and(|class| !mem::replace(&mut self.is_scheduled[class], true))
    }

    fn class_call(&mut self, class: Self::Class) -> Option<Definition> {
        let class = class.filter(|&class| self.record(class).members.has_load())?;
        self.reasons[class] = Some(Reason::OwnLoad);
        Some(Definition::Class(class))
    }

    fn class_of(&self, category: usize) -> Option<Self::Class> {
        let category = &self.hierarchy.attached[category];
        category.ready.filter(|&time| time <= self.now).map(|_| match category.class {
            Target::Class(class) => Some(class),
            Target::Imported(_) | Target::Absent(_) => None,
        })
    }

    fn category_call(&mut self, class: Self::Class, category: usize) -> Option<Definition> {
        if !self.hierarchy.attached[category].has_load {
            return None;
        }
        if let Some(class) = class {
            self.reasons[class].get_or_insert(Reason::CategoryLoad(category));
        }
        Some(Definition::Category(category))
    }
}
