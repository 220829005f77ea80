//! Goes through the constructors as the runtime will, with the runtime's own rules of order.

use std::mem;
use std::path::PathBuf;

use anyhow::{Result, bail, ensure};
use foldhash::fast::RandomState;
use oxobjc_abi::order::{LoadQueue, MissingSuperclasses};

use crate::Map;
use crate::image::{self, Abi, Binding, Unit};
use crate::linking::Linker;
use crate::process::Process;
use crate::report::{self, Definition, Load, Reason, Report, Target, Unseen};

/// When something can first be used, as the number of a [`Step`]. None is never.
type Time = Option<usize>;

/// One constructor's call, or the half of one that Apple's ABI does for a whole batch at once.
struct Step<'a> {
    image: usize,
    abi: Abi,
    unit: &'a Unit,
    maps: bool,
    loads: bool,
}

fn steps(process: &Process) -> Vec<Step<'_>> {
    let mut steps = Vec::new();
    let units = |&image: &usize| {
        let units = process.images[image].units.iter();
        units.map(move |(abi, unit)| Step { image, abi: *abi, unit, maps: true, loads: true })
    };
    for batch in &process.batches {
        let mut is_mapped = false;
        for step in batch.started.iter().flat_map(units) {
            let is_apple = step.abi == Abi::Apple;
            if is_apple && !mem::replace(&mut is_mapped, true) {
                let batch =
                    batch.mapped.iter().flat_map(units).filter(|step| step.abi == Abi::Apple);
                steps.extend(batch.map(|step| Step { loads: false, ..step }));
            }
            steps.push(Step { maps: !is_apple, ..step });
        }
    }
    steps
}

pub fn predict(mut process: Process) -> Result<Report> {
    ensure_objective_c(&process)?;
    let steps = steps(&process);
    let mut loader = Loader::new(&process, &steps)?;
    for (time, step) in steps.iter().enumerate().filter(|(_, step)| step.loads) {
        let starts_image = time == 0 || steps[time - 1].image != step.image;
        loader.load(time, step, starts_image);
    }
    loader.realize_superclasses();
    let duplicates = loader.linker.duplicates();
    let Loader { superclasses, attached, reasons, calls, .. } = loader;

    let order: Vec<_> = process.batches.iter().flat_map(|batch| batch.started.clone()).collect();
    let mut positions = vec![0; order.len()];
    let (mut images, mut classes) = (Vec::new(), Vec::new());
    let mut labels = labels(&process);
    let mut links = superclasses.into_iter().zip(reasons);
    for (position, &index) in order.iter().enumerate() {
        positions[index] = position;
        let image = &mut process.images[index];
        let mut abis: Vec<_> = image.units.iter().map(|(abi, _)| *abi).collect();
        abis.dedup();
        images.push(report::Image {
            path: image.path.clone(),
            label: mem::take(&mut labels[index]),
            abis,
            is_in_launch: position < process.batches[0].started.len(),
            class_count: image.classes.len(),
            category_count: image.categories.len(),
        });
        for (class, (superclass, nonlazy)) in image.classes.drain(..).zip(&mut links) {
            classes.push(report::Class {
                name: class.entry.name,
                image: position,
                abi: class.abi,
                superclass,
                is_swift: class.is_swift,
                nonlazy,
                ivars: class.ivars,
                members: class.members,
            });
        }
    }
    let categories = attached.into_iter().map(|attached| {
        let category = &mut process.images[attached.image].categories[attached.index];
        report::Category {
            name: mem::take(&mut category.name),
            image: positions[attached.image],
            class: attached.class,
            members: mem::take(&mut category.members),
        }
    });
    let mut report = Report {
        categories: categories.collect(),
        format: process.images[0].format,
        arch: process.images[0].arch,
        unseen: unseen(&process, &order),
        images,
        classes,
        load_order: Vec::from_iter(
            calls.into_iter().map(|call| Load { during: positions[call.during], ..call }),
        ),
        collisions: Vec::new(),
        duplicates,
    };
    report.collisions = report.find_collisions();
    Ok(report)
}

fn labels(process: &Process) -> Vec<String> {
    let mut uses: Map<_, usize> = Map::default();
    for image in &process.images {
        *uses.entry(image.path.file_name()).or_default() += 1;
    }
    let label = |image: &image::Image| {
        let name = image.path.file_name().filter(|&name| uses[&Some(name)] == 1);
        name.unwrap_or(image.path.as_os_str()).to_string_lossy().into_owned()
    };
    process.images.iter().map(label).collect()
}

/// An empty report would look like a clean one.
fn ensure_objective_c(process: &Process) -> Result<()> {
    let is_empty = |image: &image::Image| image.classes.is_empty() && image.categories.is_empty();
    match process.images.first() {
        None => bail!("there is no binary to read"),
        Some(first) if process.images.iter().all(is_empty) => {
            let unseen = unseen(process, &Vec::from_iter(0..process.images.len()));
            let rest = match unseen.first() {
                Some(one) => format!(" that could be found; {} could not", one.name.display()),
                None => String::new(),
            };
            let path = first.path.display();
            bail!("{path}: no Objective-C classes or categories are in it or in any library{rest}")
        }
        Some(_) => Ok(()),
    }
}

fn unseen(process: &Process, order: &[usize]) -> Vec<Unseen> {
    let mut by_name = std::collections::BTreeMap::<&PathBuf, Vec<usize>>::new();
    for (position, &image) in order.iter().enumerate() {
        let needs = process.images[image].needs.iter().zip(&process.needs[image]);
        for (need, _) in needs.filter(|(_, found)| found.is_none()) {
            by_name.entry(&need.name).or_default().push(position);
        }
    }
    let unseen = |(name, needed_by): (&PathBuf, _)| Unseen { name: name.clone(), needed_by };
    by_name.into_iter().map(unseen).collect()
}

struct Attached {
    image: usize,
    index: usize,
    class: Target,
    has_load: bool,
    ready: Time,
}

struct Loader<'a> {
    process: &'a Process,
    linker: Linker<'a>,
    // These five are by class.
    superclasses: Vec<Option<Target>>,
    registered: Vec<usize>,
    ready: Vec<Time>,
    is_scheduled: Vec<bool>,
    reasons: Vec<Option<Reason>>,
    attached: Vec<Attached>,
    /// From an image and one of its categories to that category's place in `attached`.
    attachments: Map<(usize, usize), usize>,
    missing: MissingSuperclasses<&'a str, RandomState>,
    /// The GNU ABIs' `+load` methods, until their classes can be realized.
    waiting: Vec<Definition>,
    queue: LoadQueue<Definition>,
    calls: Vec<Load>,
}

impl<'a> Loader<'a> {
    fn new(process: &'a Process, steps: &[Step]) -> Result<Self> {
        let mut linker = Linker::new(process);
        let count = linker.classes.len();
        let mut registered = vec![usize::MAX; count];
        let mapping = || steps.iter().enumerate().filter(|(_, step)| step.maps);
        for (time, step) in mapping() {
            for index in &step.unit.classes {
                let class = linker.listed(linker.first_class[step.image] + index);
                registered[class] = registered[class].min(time);
                linker.register(class);
            }
        }
        let superclass = |&(image, class): &(usize, &image::Class)| {
            class.superclass.as_ref().map(|link| linker.resolve(image, link))
        };
        let mut loader = Self {
            process,
            superclasses: linker.classes.iter().map(superclass).collect(),
            linker,
            registered,
            ready: vec![None; count],
            is_scheduled: vec![false; count],
            reasons: vec![None; count],
            attached: Vec::new(),
            attachments: Map::default(),
            missing: MissingSuperclasses::new(RandomState::default()),
            waiting: Vec::new(),
            queue: LoadQueue::new(),
            calls: Vec::new(),
        };
        loader.find_ready_times()?;
        for (_, step) in mapping() {
            step.unit.categories.iter().for_each(|&index| loader.attach(step.image, index));
        }
        Ok(loader)
    }

    fn superclass(&self, class: usize) -> Option<usize> {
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

    fn load(&mut self, time: usize, step: &Step, starts_image: bool) {
        let (classes, categories) = match step.abi {
            Abi::Apple => (&step.unit.nonlazy_classes, &step.unit.nonlazy_categories),
            Abi::Gnustep | Abi::Gcc => (&step.unit.classes, &step.unit.categories),
        };
        if starts_image {
            self.missing.start_image();
        }
        let mut loads = Vec::new();
        for index in classes {
            let class = self.linker.listed(self.linker.first_class[step.image] + index);
            let record = self.linker.classes[class].1;
            if step.abi == Abi::Gcc {
                let is_missing = |superclass| self.registered[superclass] > time;
                let missing = self.superclass(class).filter(|&other| is_missing(other));
                let missing = missing.map(|other| self.linker.classes[other].1.entry.name.as_str());
                self.missing.add_class(&record.entry.name, missing);
            }
            if step.abi == Abi::Apple || record.members.has_load() {
                loads.push(Definition::Class(class));
            }
        }
        let categories = categories.iter().map(|&index| self.attachments[&(step.image, index)]);
        loads.extend(
            categories.filter(|&index| self.attached[index].has_load).map(Definition::Category),
        );
        for link in &step.unit.literal_classes {
            if let Target::Class(class) = self.linker.resolve(step.image, link) {
                self.reasons[class].get_or_insert(Reason::Literals);
            }
        }

        if step.abi == Abi::Apple {
            loads.into_iter().for_each(|load| _ = self.schedule(load, time));
        } else {
            self.waiting.append(&mut loads);
            if step.abi == Abi::Gnustep || !self.missing.holds_back() {
                let mut waiting = mem::take(&mut self.waiting);
                waiting.sort_by_key(|load| matches!(load, Definition::Category(_)));
                waiting.retain(|&load| !self.schedule(load, time));
                self.waiting = waiting;
            }
        }
        let calls = std::iter::from_fn(|| self.queue.pop());
        self.calls.extend(calls.map(|definition| Load { definition, during: step.image }));
    }

    /// Queues a call and those that must come before it, if its class can be realized by now.
    fn schedule(&mut self, load: Definition, now: usize) -> bool {
        let (ready, class, reason) = match load {
            Definition::Class(class) => (self.ready[class], &Target::Class(class), Reason::Marked),
            Definition::Category(index) => {
                let category = &self.attached[index];
                (category.ready, &category.class, Reason::CategoryLoad(index))
            }
        };
        if ready.is_none_or(|time| time > now) {
            return false;
        }
        if let Target::Class(class) = *class {
            self.reasons[class].get_or_insert(reason);
            let ancestry = std::iter::successors(Some(class), |&class| self.superclass(class));
            let mut ancestry: Vec<_> =
                ancestry.take_while(|&class| !self.is_scheduled[class]).collect();
            ancestry.retain(|&class| {
                self.is_scheduled[class] = true;
                self.linker.classes[class].1.members.has_load()
            });
            ancestry.iter().for_each(|&class| self.reasons[class] = Some(Reason::OwnLoad));
            self.queue.push_ancestry(ancestry.into_iter().map(Definition::Class));
        }
        if let Definition::Category(_) = load {
            self.queue.push_category(load);
        }
        true
    }

    fn realize_superclasses(&mut self) {
        for start in 0..self.reasons.len() {
            let mut class = start;
            while let Some(superclass) = self.superclass(class)
                && self.reasons[class].is_some()
                && self.reasons[superclass].is_none()
            {
                self.reasons[superclass] = Some(Reason::Subclass(class));
                class = superclass;
            }
        }
    }
}
