//! Builds the report from a process and from what loading it does.

use std::mem;
use std::path::PathBuf;

use anyhow::Result;

use crate::hierarchy::Hierarchy;
use crate::loading::{self, Outcome};
use crate::process::Process;
use crate::report::{self, Body, Definition, Load, Report, Unseen};
use crate::steps::steps;
use crate::{Absence, Arch, Format, Gap, Map, Omission, Side, Source, image};

pub fn predict(mut process: Process, mut gaps: Vec<Gap>) -> Result<Report> {
    let steps = steps(&process);
    let hierarchy = Hierarchy::new(&process, &steps)?;
    let Outcome { reasons, calls } = loading::run(&hierarchy, &steps);
    let duplicates = hierarchy.linker.duplicates();
    let Hierarchy { superclasses, attached, .. } = hierarchy;

    let order: Vec<_> = process.batches.iter().flat_map(|batch| batch.started.clone()).collect();
    let mut positions = vec![0; process.images.len()];
    let (mut images, mut classes) = (Vec::new(), Vec::new());
    let mut labels = labels(&process, &order);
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
            is_executable: image.is_executable,
            symbols: image.symbols.take(),
            is_in_launch: position < process.batches[0].started.len(),
            class_count: image.classes.len(),
            category_count: image.categories.len(),
            objects: mem::take(&mut image.objects),
            details: mem::take(&mut image.details),
        });
        gaps.extend(omission(image).map(|reason| Gap { path: image.path.clone(), reason }));
        for (class, (superclass, nonlazy)) in image.classes.drain(..).zip(&mut links) {
            classes.push(report::Class {
                name: class.entry.name,
                image: position,
                object: class.place.0,
                abi: class.abi,
                superclass,
                is_swift: class.is_swift,
                nonlazy,
                ivars: class.ivars,
                members: class.members,
            });
        }
    }
    let mut missing_symbols = mem::take(&mut process.missing_symbols);
    for symbol in &mut missing_symbols {
        let images = symbol.needed_by.iter_mut().chain([&mut symbol.library]);
        images.for_each(|image| *image = positions[*image]);
    }
    let initializers = initializers(&mut process, &order);
    let categories = attached.into_iter().map(|attached| {
        let category = &mut process.images[attached.image].categories[attached.index];
        report::Category {
            name: mem::take(&mut category.name),
            image: positions[attached.image],
            object: category.object,
            class: attached.class,
            members: mem::take(&mut category.members),
        }
    });
    let mut report = Report {
        categories: categories.collect(),
        root: process.batches.first().map(|launch| positions[launch.found[0]]),
        nested_name: Default::default(),
        format: process.images.first().map_or(Format::MachO, |first| first.format),
        arch: process.images.first().map_or(Arch::Arm64, |first| first.arch),
        platform: process.images.iter().find_map(|image| image.platform),
        unseen: unseen(&process, &order),
        missing_symbols,
        images,
        classes,
        load_order: Vec::new(),
        initializers,
        collisions: Vec::new(),
        duplicates,
        overrides: Vec::new(),
        not_examined: gaps,
        locations: Default::default(),
    };
    let load = |(definition, during): (Definition, usize)| {
        let index = report.members_of(definition).load()?;
        Some(Load {
            body: Body { definition, side: Side::Class, index },
            during: positions[during],
        })
    };
    report.load_order = calls.into_iter().filter_map(load).collect();
    report.find_collisions();
    report.find_overrides();
    Ok(report)
}

fn labels(process: &Process, order: &[usize]) -> Vec<String> {
    let mut uses: Map<_, usize> = Map::default();
    for &image in order {
        *uses.entry(process.images[image].path.file_name()).or_default() += 1;
    }
    let label = |image: &image::Image| {
        let name = image.path.file_name().filter(|&name| uses.get(&Some(name)) == Some(&1));
        name.unwrap_or(image.path.as_os_str()).to_string_lossy().into_owned()
    };
    process.images.iter().map(label).collect()
}

/// `order` is that in which the images start. Priorities count across the parts of one.
fn initializers(process: &mut Process, order: &[usize]) -> Vec<report::Initializer> {
    let together = foldhash::HashSet::from_iter(&process.linked_together);
    let first_part = order.iter().position(|image| together.contains(image));
    let mut all = Vec::new();
    for (position, index) in order.iter().enumerate() {
        let turn = first_part.filter(|_| together.contains(index)).unwrap_or(position);
        let image = &mut process.images[*index];
        for it in image.initializers.drain(..).filter(|_| !image.is_system) {
            let initializer = report::Initializer { image: position, name: it.name, code: it.code };
            all.push(((turn, it.priority), initializer));
        }
    }
    all.sort_by_key(|it| it.0);
    all.into_iter().map(|it| it.1).collect()
}

fn omission(image: &image::Image) -> Option<Omission> {
    if image.is_system {
        return (!image.initializers.is_empty()).then_some(Omission::SystemInitializers);
    }
    // Swift's methods have symbols of another form, in its classes and in its extensions.
    let has_swift = image.classes.iter().any(|class| class.is_swift);
    let classes = image.classes.iter().filter(|class| !class.is_swift).map(|it| &it.members);
    let members =
        classes.chain(image.categories.iter().filter(|_| !has_swift).map(|it| &it.members));
    let mut methods = members.flat_map(|it| it.methods.iter().flatten()).peekable();
    let lacks_methods = methods.peek().is_some() && methods.all(|it| it.source == Source::Unknown);
    let lacks_initializers = image.initializers.iter().any(|it| it.name.is_none());
    (lacks_methods || lacks_initializers).then_some(Omission::Stripped)
}

fn unseen(process: &Process, order: &[usize]) -> Vec<Unseen> {
    let mut by_name = std::collections::BTreeMap::<&PathBuf, Vec<(usize, Absence)>>::new();
    for (position, &image) in order.iter().enumerate() {
        for (need, found) in process.images[image].needs.iter().zip(&process.needs[image]) {
            if let Err(absence) = *found {
                by_name.entry(&need.name).or_default().push((position, absence));
            }
        }
    }
    let unseen = |(name, uses): (&PathBuf, Vec<(usize, Absence)>)| {
        let absence = uses.iter().map(|it| it.1).max()?;
        Some(Unseen {
            name: name.clone(),
            needed_by: uses.iter().map(|it| it.0).collect(),
            absence,
        })
    };
    by_name.into_iter().filter_map(unseen).collect()
}
