//! `oxobjc inspect --unused`, as text and as JSON.

use std::borrow::Cow;
use std::fmt::{self, Write};

use anyhow::{Result, ensure};
use oxobjc_inspect::{Body, Definition, Origin, Report, Side, Unused};
use serde::Serialize;

use super::json::SCHEMA_VERSION;
use super::{Input, unexamined, words};
use crate::terminal::Printable;

const RUN_TIME: &str = "Only a run can show that these are not needed. A name may be put together \
    at run time or come from a file or a server, code may walk the list of classes or of methods, \
    and a library that was not read may send a message that no protocol here declares.";

pub fn of(report: &Report, input: &Input, is_json: bool) -> Result<String> {
    let is_own = input.own_images(report);
    let own = || report.images.iter().zip(&is_own).filter(|(_, is_own)| **is_own).map(|it| it.0);
    ensure!(
        !own().all(|image| image.details.has_unsearched_code),
        "{}: the code of an ELF file can be searched only once it is linked, and with its section headers",
        input.paths[0].display()
    );
    let unused = oxobjc_inspect::unused(report, &is_own);
    let caveats = caveats(report, &unused);
    Ok(if is_json { json(report, &unused, &caveats)? } else { text(report, &unused, &caveats)? })
}

fn caveats(report: &Report, unused: &Unused) -> Vec<String> {
    let mut caveats = vec![RUN_TIME.to_owned()];
    if !report.images.iter().any(|image| image.is_executable) {
        caveats.push(
            "No program was named, so this lists what only a library's users would call.".into(),
        );
    }
    if unused.swift_classes > 0 {
        let classes = words::count(unused.swift_classes, "Swift class was", "Swift classes were");
        caveats.push(format!("{classes} not judged."));
    }
    for image in report.images.iter().filter(|image| image.details.has_unsearched_code) {
        caveats.push(format!("{} was not searched, so what only it uses is listed.", image.label));
    }
    caveats.extend(unexamined::own_gaps(report).map(|gap| format!("Not examined: {gap}.")));
    caveats
}

fn total<T>(items: &[(T, u64)]) -> u64 {
    items.iter().map(|item| item.1).sum()
}

fn text(report: &Report, unused: &Unused, caveats: &[String]) -> Result<String, fmt::Error> {
    let Unused { classes, methods, possible_overrides, .. } = unused;
    let mut out = format!(
        "Nothing refers to {} and {}: {} bytes of code and records\n",
        words::count(classes.len(), "class", "classes"),
        words::count(methods.len(), "other method", "other methods"),
        total(classes) + total(methods)
    );
    out.extend((!classes.is_empty()).then_some("\nClasses, with their methods and categories\n"));
    for &(class, bytes) in classes {
        writeln!(out, "{bytes:9}  {}", Printable(words::origin(report, Definition::Class(class))))?;
    }
    for (heading, methods) in [
        ("Methods", methods),
        (
            "Not counted: methods that may override those of a class which was not read",
            possible_overrides,
        ),
    ] {
        out.extend((!methods.is_empty()).then(|| format!("\n{heading}\n")));
        for &(body, bytes) in methods {
            let Origin { image, object, .. } = report.origin(body);
            let (owner, place) =
                (words::implementation(report, body), words::container(image, object));
            let (side, selector) = (body.side, &report.method(body).selector);
            writeln!(
                out,
                "{bytes:9}  {}",
                Printable(format_args!("{side}[{owner} {selector}] in {place}"))
            )?;
        }
    }
    out.push('\n');
    caveats.iter().try_for_each(|caveat| writeln!(out, "{}", Printable(caveat)))?;
    Ok(out)
}

#[derive(Serialize)]
struct Whole<'a> {
    schema_version: u32,
    classes: Vec<Class<'a>>,
    methods: Vec<Method<'a>>,
    possible_overrides: Vec<Method<'a>>,
    caveats: &'a [String],
}

#[derive(Serialize)]
struct Class<'a> {
    class: &'a str,
    image: Cow<'a, str>,
    object: Option<&'a str>,
    bytes: u64,
}

#[derive(Serialize)]
struct Method<'a> {
    class: &'a str,
    category: Option<&'a str>,
    selector: &'a str,
    class_method: bool,
    image: Cow<'a, str>,
    object: Option<&'a str>,
    bytes: u64,
}

fn json(report: &Report, unused: &Unused, caveats: &[String]) -> Result<String> {
    let class = |&(class, bytes): &(usize, u64)| {
        let Origin { class, image, object, .. } = report.origin(Definition::Class(class));
        Class { class, image: image.path.to_string_lossy(), object, bytes }
    };
    let method = |&(body, bytes): &(Body, u64)| {
        let Origin { class, category, image, object } = report.origin(body);
        let (selector, class_method) = (&report.method(body).selector, body.side == Side::Class);
        Method {
            class,
            category,
            selector,
            class_method,
            image: image.path.to_string_lossy(),
            object,
            bytes,
        }
    };
    let whole = Whole {
        schema_version: SCHEMA_VERSION,
        classes: unused.classes.iter().map(class).collect(),
        methods: unused.methods.iter().map(method).collect(),
        possible_overrides: unused.possible_overrides.iter().map(method).collect(),
        caveats,
    };
    Ok(serde_json::to_string_pretty(&whole)? + "\n")
}
