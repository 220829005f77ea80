//! Builds the report from a process and from what loading it does.

use std::mem;
use std::path::PathBuf;

use anyhow::{Result, bail};

use crate::hierarchy::Hierarchy;
use crate::loading::{self, Outcome};
use crate::process::Process;
use crate::report::{self, Load, Report, Unseen};
use crate::steps::steps;
use crate::{Map, image};

pub fn predict(mut process: Process) -> Result<Report> {
    ensure_objective_c(&process)?;
    let steps = steps(&process);
    let hierarchy = Hierarchy::new(&process, &steps)?;
    let Outcome { reasons, calls } = loading::run(&hierarchy, &steps);
    let duplicates = hierarchy.linker.duplicates();
    let Hierarchy { superclasses, attached, .. } = hierarchy;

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
