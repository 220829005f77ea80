//! `oxobjc inspect --headers`: which interfaces to print.

use std::iter;

use anyhow::{Result, ensure};
use oxobjc_inspect::{Definition, Report, Target};

use super::{Input, words};

pub fn of(report: &Report, input: &Input, class: Option<&str>) -> Result<String> {
    let is_own = input.own_images(report);
    let (definitions, images) = match class {
        Some(name) => (of_class(report, name, &is_own)?, Vec::new()),
        None => {
            let classes = report.classes.iter().zip(0..).filter(|(it, _)| is_own[it.image]);
            let categories = report.categories.iter().zip(0..).filter(|(it, _)| is_own[it.image]);
            let classes = classes.map(|(_, index)| Definition::Class(index));
            let all = classes.chain(categories.map(|(_, index)| Definition::Category(index)));
            (all.collect(), (0..is_own.len()).filter(|&image| is_own[image]).collect())
        }
    };
    Ok(oxobjc_inspect::headers(report, &definitions, &images)?)
}

/// The class, those of its superclasses that are the user's, and its categories.
fn of_class(report: &Report, name: &str, is_own: &[bool]) -> Result<Vec<Definition>> {
    let name = oxobjc_inspect::readable_name(name.to_owned());
    let class = report.classes.iter().position(|class| class.name == name);
    let ancestry = iter::successors(class, |&class| match report.classes[class].superclass {
        Some(Target::Class(superclass)) if is_own[report.classes[superclass].image] => {
            Some(superclass)
        }
        _ => None,
    });
    let categories =
        report.categories.iter().zip(0..).filter(|(it, _)| report.name_of(&it.class) == name);
    let categories = categories.map(|(_, index)| Definition::Category(index));
    let definitions = Vec::from_iter(ancestry.map(Definition::Class).chain(categories));
    ensure!(!definitions.is_empty(), "no class is named {name}{}", words::similar(report, &name));
    Ok(definitions)
}
