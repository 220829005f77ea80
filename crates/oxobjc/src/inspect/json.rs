//! The report, for programs. `docs/inspect.md` describes the fields.

use std::borrow::Cow;

use anyhow::Result;
use oxobjc_inspect::{Body, Definition, Report, Side, Target};
use serde::Serialize;

use super::unexamined::{self, Unexamined};
use super::words;

/// Rises only when a field changes its meaning or goes.
pub const SCHEMA_VERSION: u32 = 1;

type Path<'a> = Cow<'a, str>;

#[derive(Serialize)]
struct Whole<'a> {
    schema_version: u32,
    format: String,
    arch: String,
    platform: Option<String>,
    images: Vec<Image<'a>>,
    unseen: Vec<Unseen<'a>>,
    classes: Vec<Class<'a>>,
    categories: Vec<Category<'a>>,
    load_order: Vec<Load<'a>>,
    collisions: Vec<Collision<'a>>,
    duplicates: Vec<Duplicate<'a>>,
    missing_symbols: Vec<MissingSymbol<'a>>,
    initializers: Vec<Initializer<'a>>,
    system_overrides: Vec<Method<'a>>,
    unverified_methods: Vec<Method<'a>>,
    not_examined: Vec<Unexamined<'a>>,
}

#[derive(Serialize)]
struct Image<'a> {
    path: Path<'a>,
    abis: Vec<String>,
    in_launch: bool,
    classes: usize,
    categories: usize,
}

#[derive(Serialize)]
struct Unseen<'a> {
    name: Path<'a>,
    needed_by: Vec<Path<'a>>,
    absence: &'static str,
}

#[derive(Serialize)]
struct Class<'a> {
    name: &'a str,
    image: Path<'a>,
    superclass: Option<&'a str>,
    swift: bool,
    lazy: bool,
    reason: Option<String>,
    merged: Vec<&'a str>,
}

#[derive(Serialize)]
struct Category<'a> {
    name: &'a str,
    class: &'a str,
    image: Path<'a>,
    class_image: Option<Path<'a>>,
    has_load: bool,
    merged: Vec<&'a str>,
}

#[derive(Serialize)]
struct Origin<'a> {
    category: Option<&'a str>,
    image: Path<'a>,
    #[serde(skip_serializing_if = "Option::is_none")]
    member: Option<&'a str>,
}

#[derive(Serialize)]
struct Load<'a> {
    class: &'a str,
    #[serde(flatten)]
    origin: Origin<'a>,
}

#[derive(Serialize)]
struct Collision<'a> {
    class: &'a str,
    selector: &'a str,
    class_method: bool,
    kind: &'static str,
    certain: bool,
    winner: Origin<'a>,
    losers: Vec<Origin<'a>>,
}

#[derive(Serialize)]
struct Duplicate<'a> {
    class: &'a str,
    winner: Path<'a>,
    losers: Vec<Path<'a>>,
    members: Vec<Option<&'a str>>,
}

#[derive(Serialize)]
struct MissingSymbol<'a> {
    name: &'a str,
    library: Path<'a>,
    needed_by: Vec<Path<'a>>,
}

#[derive(Serialize)]
struct Initializer<'a> {
    name: Option<&'a str>,
    image: Path<'a>,
    #[serde(skip_serializing_if = "Option::is_none")]
    member: Option<&'a str>,
}

#[derive(Serialize)]
struct Method<'a> {
    class: &'a str,
    selector: &'a str,
    class_method: bool,
    #[serde(flatten)]
    origin: Origin<'a>,
}

pub fn of(report: &Report) -> Result<String> {
    let path = |image: usize| report.images[image].path.to_string_lossy();
    let home = |class: usize| path(report.classes[class].image);
    let origin = |body: Body| {
        let oxobjc_inspect::Origin { category, image, object, .. } = report.origin(body);
        let image = image.path.to_string_lossy();
        Origin { category, image, member: object }
    };
    let images = report.images.iter().map(|image| Image {
        path: image.path.to_string_lossy(),
        abis: image.abis.iter().map(ToString::to_string).collect(),
        in_launch: image.is_in_launch,
        classes: image.class_count,
        categories: image.category_count,
    });
    let unseen = report.unseen.iter().map(|unseen| Unseen {
        name: unseen.name.to_string_lossy(),
        needed_by: unseen.needed_by.iter().copied().map(path).collect(),
        absence: unseen.absence.id(),
    });
    let classes = report.classes.iter().enumerate().map(|(index, class)| Class {
        name: &class.name,
        image: path(class.image),
        superclass: class.superclass.as_ref().map(|class| report.name_of(class)),
        swift: class.is_swift,
        lazy: class.nonlazy.is_none(),
        reason: class.nonlazy.map(|reason| words::reason(report, reason)),
        merged: report.merged_into(Definition::Class(index)),
    });
    let categories = report.categories.iter().enumerate().map(|(index, category)| Category {
        name: &category.name,
        class: report.name_of(&category.class),
        image: path(category.image),
        class_image: match category.class {
            Target::Class(class) => Some(home(class)),
            Target::Imported(_) | Target::Absent(_) => None,
        },
        has_load: category.members.has_load(),
        merged: report.merged_into(Definition::Category(index)),
    });
    let load_order = report
        .load_order
        .iter()
        .map(|load| Load { class: report.origin(load.body).class, origin: origin(load.body) });
    let collisions = report.collisions.iter().map(|collision| Collision {
        class: report.name_of(&collision.class),
        selector: &collision.method.selector,
        class_method: collision.method.side == Side::Class,
        kind: if collision.is_between_categories() {
            "categories_collide"
        } else {
            "replaces_own_method"
        },
        certain: report.is_certain(collision),
        winner: origin(collision.method.winner),
        losers: collision.method.losers.iter().copied().map(origin).collect(),
    });
    let duplicates = report.duplicates.iter().map(|duplicate| Duplicate {
        class: &report.classes[duplicate.winner].name,
        winner: home(duplicate.winner),
        losers: duplicate.losers.iter().copied().map(home).collect(),
        members: Vec::from_iter(
            ([&duplicate.winner].into_iter().chain(&duplicate.losers))
                .map(|&class| report.origin(Definition::Class(class)).object),
        ),
    });
    let missing_symbols = report.missing_symbols.iter().map(|symbol| MissingSymbol {
        name: &symbol.name,
        library: path(symbol.library),
        needed_by: symbol.needed_by.iter().copied().map(path).collect(),
    });
    let initializers = report.initializers.iter().map(|initializer| Initializer {
        name: initializer.name.as_deref(),
        image: path(initializer.image),
        member: report.object_of(initializer),
    });
    let method = |body: Body| Method {
        class: report.origin(body).class,
        selector: &report.method(body).selector,
        class_method: body.side == Side::Class,
        origin: origin(body),
    };
    let whole = Whole {
        schema_version: SCHEMA_VERSION,
        format: report.format.to_string(),
        arch: report.arch.to_string(),
        platform: report.platform.map(|platform| platform.to_string()),
        images: images.collect(),
        unseen: unseen.collect(),
        classes: classes.collect(),
        categories: categories.collect(),
        load_order: load_order.collect(),
        collisions: collisions.collect(),
        duplicates: duplicates.collect(),
        missing_symbols: missing_symbols.collect(),
        initializers: initializers.collect(),
        system_overrides: report.overrides.iter().copied().map(method).collect(),
        unverified_methods: report.unverified().map(method).collect(),
        not_examined: unexamined::of(std::slice::from_ref(report)),
    };
    Ok(serde_json::to_string_pretty(&whole)? + "\n")
}
