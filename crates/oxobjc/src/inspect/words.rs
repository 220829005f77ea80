//! The wording that the terminal, the page and `check` share. Callers escape it.

use std::path::Path;

use oxobjc_inspect::{
    Body, Collision, CollisionKind, Definition, Duplicate, Image, Initializer, Origin, Reason,
    Report, Target, UNNAMED, Written,
};

use crate::terminal::Printable;

pub fn file_name(path: &Path) -> Printable<String> {
    let name = path.file_name().unwrap_or(path.as_os_str());
    Printable(name.to_string_lossy().into_owned())
}

pub fn count(number: usize, one: &str, many: &str) -> String {
    format!("{number} {}", if number == 1 { one } else { many })
}

/// An image's file name, or its whole path if it shares that with another.
pub fn image(report: &Report, index: usize) -> &str {
    &report.images[index].label
}

/// `Class` or `Class(Category)`.
pub fn implementation(report: &Report, written: impl Written) -> String {
    match report.origin(written) {
        Origin { class, category: Some(category), .. } => format!("{class}({category})"),
        Origin { class, .. } => class.to_owned(),
    }
}

/// `image`, or `library(object)`.
pub fn container(image: &Image, object: Option<&str>) -> String {
    match object {
        Some(object) => format!("{}({object})", image.label),
        None => image.label.clone(),
    }
}

/// `Class(Category) in image`.
pub fn origin(report: &Report, written: impl Written) -> String {
    let Origin { image, object, .. } = report.origin(written);
    format!("{} in {}", implementation(report, written), container(image, object))
}

/// Its symbol, less the numbers that the compiler adds and that change from build to build.
pub fn initializer(initializer: &Initializer) -> &str {
    let mut name = initializer.name.as_deref().unwrap_or(UNNAMED);
    while let Some((stem, suffix)) = name.rsplit_once('.')
        && !stem.is_empty()
        && (suffix.bytes().all(|byte| byte.is_ascii_digit())
            || ["llvm", "__uniq"].contains(&suffix))
    {
        name = stem;
    }
    name
}

pub fn method(report: &Report, collision: &Collision) -> String {
    body(report, collision.method.winner)
}

/// `-[Class selector]`.
pub fn body(report: &Report, body: Body) -> String {
    format!("{}[{} {}]", body.side, report.origin(body).class, report.method(body).selector)
}

pub fn kind(collision: &Collision) -> &'static str {
    match collision.kind {
        CollisionKind::Categories => "categories collide",
        CollisionKind::Unknown => "defined twice in a stripped class, so categories may collide",
        CollisionKind::OwnMethod => "a category replaces the class's own method",
    }
}

pub fn duplicate(report: &Report, duplicate: &Duplicate) -> String {
    let place = |&class: &usize| {
        let Origin { image, object, .. } = report.origin(Definition::Class(class));
        container(image, object)
    };
    let losers: Vec<_> = duplicate.losers.iter().map(place).collect();
    let winner = place(&duplicate.winner);
    format!("the name means the one in {winner}; also in {}", losers.join(", "))
}

pub fn reason(report: &Report, reason: Reason) -> String {
    match reason {
        Reason::OwnLoad => "has +load".to_owned(),
        Reason::CategoryLoad(index) => {
            format!("category {} has +load", report.categories[index].name)
        }
        Reason::Marked => "is marked non-lazy".to_owned(),
        Reason::Literals => "is the class of string literals".to_owned(),
        Reason::Subclass(index) => format!("is the superclass of {}", report.classes[index].name),
    }
}

/// Where a class is.
pub fn home<'a>(report: &'a Report, target: &Target) -> &'a str {
    match target {
        Target::Class(index) => image(report, report.classes[*index].image),
        Target::Imported(_) => "imported",
        Target::Absent(_) => "weakly linked and absent",
    }
}

/// The figures that a report opens with.
pub fn summary(report: &Report) -> [(usize, &'static str); 9] {
    let nonlazy = report.classes.iter().filter(|class| class.nonlazy.is_some());
    let colliding = report.collisions.iter().filter(|found| found.is_between_categories()).count();
    let replaced = report.collisions.len() - colliding;
    [
        (report.classes.len(), "class", "classes"),
        (nonlazy.count(), "non-lazy class", "non-lazy classes"),
        (report.categories.len(), "category", "categories"),
        (report.load_order.len(), "+load method", "+load methods"),
        (report.initializers.len(), "static initializer", "static initializers"),
        (colliding, "category collision", "category collisions"),
        (replaced, "replaced method", "replaced methods"),
        (report.overrides.len(), "system method overridden", "system methods overridden"),
        (report.duplicates.len(), "duplicate class", "duplicate classes"),
    ]
    .map(|(number, one, many)| (number, if number == 1 { one } else { many }))
}

/// A hint to follow a name that was not found.
pub fn similar(report: &Report, name: &str) -> String {
    let wanted = name.to_lowercase();
    let names = report.classes.iter().map(|class| class.name.as_str());
    let mut names: Vec<_> = names.filter(|name| name.to_lowercase().contains(&wanted)).collect();
    names.sort_by_key(|name| name.len());
    names.truncate(3);
    match names.is_empty() {
        true => String::new(),
        false => format!("; try {}", names.join(", ")),
    }
}
