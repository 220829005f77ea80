//! Builds the report from a process and from what loading it does.

use std::mem;
use std::path::PathBuf;

use anyhow::{Result, ensure};

use crate::hierarchy::Hierarchy;
use crate::loading::{self, Outcome};
use crate::process::Process;
use crate::report::{self, Body, Definition, Load, Report, Unseen};
use crate::steps::steps;
use crate::{Map, Side, image};

pub fn predict(mut process: Process) -> Result<Report> {
    ensure!(!process.images.is_empty(), "there is no binary to read");
    let steps = steps(&process);
    let hierarchy = Hierarchy::new(&process, &steps)?;
    let Outcome { reasons, calls } = loading::run(&hierarchy, &steps);
    let duplicates = hierarchy.linker.duplicates();
    let Hierarchy { superclasses, attached, .. } = hierarchy;

    let order: Vec<_> = process.batches.iter().flat_map(|batch| batch.started.clone()).collect();
    let mut positions = vec![0; order.len()];
    let (mut images, mut classes, mut initializers) = (Vec::new(), Vec::new(), Vec::new());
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
            objects: mem::take(&mut image.objects),
        });
        image.initializers.sort_by_key(|it| it.priority);
        initializers.extend(image.initializers.drain(..).map(|it| report::Initializer {
            image: position,
            name: it.name,
            code: it.code,
        }));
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
        format: process.images[0].format,
        arch: process.images[0].arch,
        unseen: unseen(&process, &order),
        images,
        classes,
        load_order: Vec::new(),
        initializers,
        collisions: Vec::new(),
        duplicates,
        overrides: Vec::new(),
        not_examined: Vec::new(),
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
