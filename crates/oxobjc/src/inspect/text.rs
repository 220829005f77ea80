//! The report, for a terminal.

use std::fmt::{self, Write};

use oxobjc_inspect::{Collision, Definition, Report, Target};

use super::unexamined::{self, Unexamined};
use super::words;
use crate::terminal::Printable;

type Text = Result<String, fmt::Error>;

/// Adds one line, in which nothing can act on the terminal.
macro_rules! printable_line {
    ($out:expr, $($format:tt)+) => {
        writeln!($out, "{}", Printable(format!($($format)+).trim_end()))?
    };
}

pub(super) use printable_line as line;

/// Lines of two columns under a heading. Nothing, if there are none.
fn section(
    out: &mut String,
    heading: &str,
    rows: impl Iterator<Item = (String, String)>,
) -> fmt::Result {
    const WIDEST: usize = 56;
    let rows: Vec<_> = rows.collect();
    let widths = rows.iter().map(|(first, _)| first.chars().count());
    if let Some(width) = widths.map(|width| width.min(WIDEST)).max() {
        writeln!(out, "\n{heading}")?;
        for (first, second) in rows {
            line!(out, "  {first:width$}  {second}");
        }
    }
    Ok(())
}

pub fn report(report: &Report) -> Text {
    let mut out = String::new();
    let with_code = || report.images.iter().filter(|image| !image.abis.is_empty());
    let images = words::count(report.images.len(), "image", "images");
    let count = with_code().count();
    writeln!(out, "{} for {}: {images}, {count} with Objective-C", report.format, report.arch)?;
    for (number, what) in words::summary(report) {
        writeln!(out, "{number:8} {what}")?;
    }
    writeln!(out, "{:8} dependencies not seen", report.unseen.len())?;

    let images = with_code().map(|image| {
        let abis: Vec<_> = image.abis.iter().map(ToString::to_string).collect();
        let classes = words::count(image.class_count, "class", "classes");
        let categories = words::count(image.category_count, "category", "categories");
        let when = if image.is_in_launch { "" } else { ", opened later" };
        let (abis, path) = (abis.join(" and "), image.path.display());
        (image.label.clone(), format!("{classes}, {categories}, {abis} ABI{when}  {path}"))
    });
    section(&mut out, "Images, in the order that they start", images)?;
    unseen(&mut out, report)?;
    let symbols = report.missing_symbols.iter();
    let symbols = symbols.map(|it| (it.name.clone(), words::image(report, it.library).to_owned()));
    section(&mut out, "Symbols that are needed, and the libraries that lack them", symbols)?;
    let mut gaps = unexamined::of(std::slice::from_ref(report));
    gaps.retain(|gap| !report.unseen.iter().any(|library| library.name == gap.path));
    not_examined(&mut out, &gaps)?;

    if !report.collisions.is_empty() {
        writeln!(out, "\nCollisions")?;
    }
    for found in &report.collisions {
        collision(&mut out, report, found)?;
    }
    let overrides = report
        .overrides
        .iter()
        .map(|&body| (words::body(report, body), words::origin(report, body)));
    section(&mut out, "Methods of the system that a category overrides", overrides)?;
    let duplicates = report.duplicates.iter();
    let duplicates = duplicates
        .map(|found| (report.classes[found.winner].name.clone(), words::duplicate(report, found)));
    section(&mut out, "Duplicate classes", duplicates)?;

    let digits = report.load_order.len().to_string().len();
    let loads = report.load_order.iter().zip(1..).map(|(load, number)| {
        let load = load.body;
        let name = words::implementation(report, load);
        (format!("{number:digits$}. +[{name} load]"), report.origin(load).image.label.clone())
    });
    section(&mut out, "+load order", loads)?;
    let initializers = report.initializers.iter().map(|it| {
        let image = words::container(&report.images[it.image], report.object_of(it));
        (words::initializer(it).to_owned(), image)
    });
    section(&mut out, "Static initializers, each image's after its +load methods", initializers)?;

    let nonlazy = report.classes.iter().filter_map(|class| {
        let reason = words::reason(report, class.nonlazy?);
        Some((class.name.clone(), format!("{}: {reason}", words::image(report, class.image))))
    });
    section(&mut out, "Non-lazy classes, realized as their image loads", nonlazy)?;

    let categories = report.categories.iter().enumerate().map(|(index, category)| {
        let (image, home) =
            (words::image(report, category.image), words::home(report, &category.class));
        let class = match category.class {
            Target::Class(_) if home == image => String::new(),
            Target::Class(_) => format!("; the class is in {home}"),
            _ => format!("; the class is {home}"),
        };
        let merged = match &report.merged_into(Definition::Category(index))[..] {
            [] => String::new(),
            names => format!("; merged from {}", names.join(", ")),
        };
        let name = words::implementation(report, Definition::Category(index));
        (name, format!("{image}{class}{merged}"))
    });
    section(&mut out, "Categories, in the order that they are attached", categories)?;

    let unverified =
        report.unverified().map(|body| (words::body(report, body), words::origin(report, body)));
    section(
        &mut out,
        "Methods added to imported classes, which may replace one unseen",
        unverified,
    )?;

    let lazy = report.classes.iter().filter(|class| class.nonlazy.is_none());
    let lazy = lazy.map(|class| (class.name.clone(), words::image(report, class.image).to_owned()));
    section(
        &mut out,
        "Lazy classes: nothing needs them at load, so they wait for their first use",
        lazy,
    )?;
    Ok(out)
}

pub fn not_examined(out: &mut String, all: &[Unexamined]) -> fmt::Result {
    const MOST_LISTED: usize = 4;
    let (system, others): (Vec<_>, Vec<_>) = all.iter().partition(|it| it.is_of_the_system());
    let row = |it: &&Unexamined| (it.path.display().to_string(), it.reason.clone());
    let mut rows = Vec::from_iter(others.iter().map(row));
    match system.len() {
        ..=MOST_LISTED => rows.extend(system.iter().map(row)),
        count => rows.push((format!("{count} system libraries"), "--json lists them".into())),
    }
    section(out, "Not examined", rows.into_iter())
}

fn unseen(out: &mut String, report: &Report) -> fmt::Result {
    let rows = report.unseen.iter().map(|unseen| {
        let images: Vec<_> =
            unseen.needed_by.iter().map(|&image| words::image(report, image)).collect();
        let why = format!("{}; needed by {}", unseen.absence, images.join(", "));
        (unseen.name.display().to_string(), why)
    });
    section(out, "Dependencies not seen, whose classes and categories are left out", rows)
}

fn collision(out: &mut String, report: &Report, collision: &Collision) -> fmt::Result {
    line!(out, "  {}  # {}", words::method(report, collision), words::kind(collision));
    line!(out, "      wins   {}", words::origin(report, collision.method.winner));
    for &loser in &collision.method.losers {
        line!(out, "      loses  {}", words::origin(report, loser));
    }
    Ok(())
}

/// Every class of this name, and the categories on an imported one. Empty if there is none.
pub fn class(report: &Report, name: &str) -> Text {
    let name = oxobjc_inspect::readable_name(name.to_owned());
    let mut out = String::new();
    let groups = report.categories_by_class();
    let defined = (0..report.classes.len()).map(Target::Class);
    let imported = groups.iter().map(|&(class, _)| class.clone());
    let imported = imported.filter(|class| !matches!(class, Target::Class(_)));
    for target in defined.chain(imported).filter(|class| report.name_of(class) == name) {
        let categories = groups.iter().find(|(class, _)| **class == target);
        if !out.is_empty() {
            out.push('\n');
        }
        one_class(&mut out, report, &target, categories.map_or(&[], |(_, list)| list))?;
    }
    Ok(out)
}

fn one_class(
    out: &mut String,
    report: &Report,
    target: &Target,
    categories: &[usize],
) -> fmt::Result {
    let (name, home) = (report.name_of(target), words::home(report, target));
    let mut definitions: Vec<_> =
        categories.iter().map(|&index| Definition::Category(index)).collect();
    if let Target::Class(index) = *target {
        let class = &report.classes[index];
        let language = if class.is_swift { ", written in Swift" } else { "" };
        line!(out, "{name} in {home}{language}");
        match class.nonlazy {
            Some(reason) => line!(out, "  non-lazy: {}", words::reason(report, reason)),
            None => line!(out, "  lazy: realized on first use"),
        }
        if let Some(found) =
            report.duplicates.iter().find(|found| report.classes[found.winner].name == name)
        {
            line!(out, "  duplicate: {}", words::duplicate(report, found));
        }
        let superclasses = std::iter::successors(class.superclass.as_ref(), |class| match class {
            Target::Class(index) => report.classes[*index].superclass.as_ref(),
            _ => None,
        });
        let row = |class| (report.name_of(class).to_owned(), words::home(report, class).to_owned());
        section(out, "Superclasses", superclasses.map(row))?;
        section(
            out,
            "Instance variables",
            class.ivars.iter().map(|name| (name.clone(), String::new())),
        )?;
        definitions.insert(0, Definition::Class(index));
    } else {
        line!(out, "{name} is {home}, so only its categories are known");
    }

    let rows = categories.iter().map(|&index| &report.categories[index]);
    let rows = rows
        .map(|category| (category.name.clone(), words::image(report, category.image).to_owned()));
    section(out, "Categories, in the order that they are attached", rows)?;
    let merged = definitions.iter().flat_map(|&definition| {
        let names = report.merged_into(definition).into_iter();
        names.map(move |name| {
            (name.to_owned(), format!("into {}", words::origin(report, definition)))
        })
    });
    section(out, "Categories that the linker merged", merged)?;
    let protocols = definitions.iter().flat_map(|&definition| {
        let names = report.members_of(definition).protocols.iter();
        names.map(move |name| (name.clone(), words::origin(report, definition)))
    });
    section(out, "Protocols", protocols)?;
    let methods = report.methods_of(target, categories).into_iter().map(|method| {
        let mut origin = words::origin(report, method.winner);
        let losers: Vec<_> =
            method.losers.iter().map(|&loser| words::origin(report, loser)).collect();
        if !losers.is_empty() {
            origin += &format!("; hides {}", losers.join(", "));
        }
        (format!("{}{}", method.side, method.selector), origin)
    });
    section(out, "Methods", methods)
}
