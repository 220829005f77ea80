//! Each class's superclass and each category's class, and the step by which each has arrived.

use anyhow::{Result, ensure};

use crate::Map;
use crate::image::{self, Binding};
use crate::linking::Linker;
use crate::process::Process;
use crate::report::Target;
use crate::steps::Step;

/// When something can first be used, as the number of a [`Step`]. None is never.
type Time = Option<usize>;

pub struct Attached {
    pub image: usize,
    pub index: usize,
    pub class: Target,
    pub has_load: bool,
    pub ready: Time,
}

pub struct Hierarchy<'a> {
    process: &'a Process,
    pub linker: Linker<'a>,
    // These three are by class.
    pub superclasses: Vec<Option<Target>>,
    pub registered: Vec<usize>,
    pub ready: Vec<Time>,
    pub attached: Vec<Attached>,
    /// From an image and one of its categories to that category's place in `attached`.
    pub attachments: Map<(usize, usize), usize>,
}

impl<'a> Hierarchy<'a> {
    pub fn new(process: &'a Process, steps: &[Step]) -> Result<Self> {
        let mut linker = Linker::new(process);
        let count = linker.classes.len();
        let mut registered = vec![usize::MAX; count];
        let mapping = || steps.iter().enumerate().filter(|(_, step)| step.maps);
        for (time, step) in mapping() {
            for (image, index) in step.entries(|unit| &unit.classes) {
                let class = linker.listed(linker.first_class[image] + index);
                registered[class] = registered[class].min(time);
                linker.register(class);
            }
        }
        let superclass = |&(image, class): &(usize, &image::Class)| {
            class.superclass.as_ref().map(|link| linker.resolve(image, link))
        };
        let mut hierarchy = Self {
            process,
            superclasses: linker.classes.iter().map(superclass).collect(),
            linker,
            registered,
            ready: vec![None; count],
            attached: Vec::new(),
            attachments: Map::default(),
        };
        hierarchy.find_ready_times()?;
        for (_, step) in mapping() {
            step.entries(|unit| &unit.categories)
                .for_each(|(image, it)| hierarchy.attach(image, it));
        }
        Ok(hierarchy)
    }

    pub fn superclass(&self, class: usize) -> Option<usize> {
        match self.superclasses[class] {
            Some(Target::Class(superclass)) => Some(superclass),
            _ => None,
        }
    }

    /// When the class at the end of a reference can be realized. A name must be registered first.
    fn ready_through(&self, binding: Binding, target: &Target) -> Time {
        match *target {
            Target::Class(class) if binding == Binding::Name => {
                self.ready[class].map(|time| time.max(self.registered[class]))
            }
            Target::Class(class) => self.ready[class],
            Target::Imported(_) => Some(0),
            Target::Absent(_) => None,
        }
    }

    fn find_ready_times(&mut self) -> Result<()> {
        // The class from which each was first reached.
        let mut reached_from = vec![None; self.ready.len()];
        let mut chain = Vec::new();
        for start in 0..self.ready.len() {
            let mut next = Some(start);
            while let Some(class) = next.filter(|&class| reached_from[class].is_none()) {
                reached_from[class] = Some(start);
                chain.push(class);
                next = self.superclass(class);
            }
            if let Some(class) = next {
                let (image, record) = self.linker.classes[class];
                let (path, name) = (self.process.images[image].path.display(), &record.entry.name);
                ensure!(
                    reached_from[class] != Some(start),
                    "{path}: class {name} inherits from itself"
                );
            }
            for class in chain.drain(..).rev() {
                let link = self.linker.classes[class].1.superclass.as_ref();
                self.ready[class] = match link.zip(self.superclasses[class].as_ref()) {
                    Some((link, target)) => self.ready_through(link.binding, target),
                    None => Some(0),
                };
            }
        }
        Ok(())
    }

    fn attach(&mut self, image: usize, index: usize) {
        let category = &self.process.images[image].categories[index];
        let class = self.linker.resolve(image, &category.class);
        self.attachments.insert((image, index), self.attached.len());
        self.attached.push(Attached {
            image,
            index,
            has_load: category.members.has_load(),
            ready: self.ready_through(category.class.binding, &class),
            class,
        });
    }
}
