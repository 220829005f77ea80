//! The report, as a page.

mod findings;

use std::collections::{BTreeMap, HashMap};
use std::fmt::{self, Write};
use std::path::Path;

use anyhow::Result;
use oxobjc_inspect::{Collision, Definition, Report, Target};

use super::words;
use crate::page::{Escaped, Page};

pub fn write(report: &Report, name: &str, path: &Path) -> Result<()> {
    let mut body = String::new();
    findings::write(&mut body, report)?;
    body.push_str("<h2>In all</h2><div class=figures>");
    for (number, what) in words::summary(report) {
        write!(body, "<div><b>{number}</b>{what}</div>")?;
    }
    body.push_str("</div>");
    timeline(&mut body, report)?;
    body.push_str(&class_tree(report)?);
    let title = format!("What loading does to {name} ({})", report.arch);
    Page { title: &title, body: &body, style: include_str!("report.css"), script: "" }.write(path)
}

/// The images, the `+load` calls and the initializers, in the order of the launch.
fn timeline(out: &mut String, report: &Report) -> fmt::Result {
    out.push_str("<h2>Launch timeline</h2><ol class=timeline>");
    let mut calls = report.load_order.iter().zip(1..).peekable();
    let mut initializers = vec![Vec::new(); report.images.len()];
    report.initializers.iter().for_each(|it| initializers[it.image].push(words::initializer(it)));
    let images = report.images.iter().enumerate();
    for (index, image) in
        images.filter(|(index, it)| !it.abis.is_empty() || !initializers[*index].is_empty())
    {
        let classes = words::count(image.class_count, "class", "classes");
        let categories = words::count(image.category_count, "category", "categories");
        let when = if image.is_in_launch { "" } else { ", opened later" };
        let (path, label) = (Escaped(image.path.display()), Escaped(&image.label));
        write!(
            out,
            "<li><b title=\"{path}\">{label}</b> <span class=muted>{classes}, {categories}{when}</span><div>"
        )?;
        while let Some((call, number)) = calls.next_if(|(call, _)| call.during == index) {
            let name = Escaped(words::implementation(report, call.body));
            write!(out, "<code><span class=muted>{number}</span> +[{name} load]</code> ")?;
        }
        for run in initializers[index].chunk_by(|a, b| a == b) {
            let times =
                if run.len() > 1 { format!(" &times;{}", run.len()) } else { String::new() };
            write!(
                out,
                "<code><span class=muted>initializer</span> {}{times}</code> ",
                Escaped(run[0])
            )?;
        }
        out.push_str("</div>");
    }
    write!(out, "</ol>")
}

/// The tree for a program that is named as to a shell, or the reason that there is none.
pub fn class_tree_of_command(program: &Path) -> Result<String, fmt::Error> {
    let folders = std::env::var_os("PATH").filter(|_| program.components().count() == 1);
    let mut candidates =
        folders.iter().flat_map(std::env::split_paths).map(|folder| folder.join(program));
    let path = candidates.find(|path| path.is_file()).unwrap_or(program.to_owned());
    match oxobjc_inspect::inspect(&[path], &Default::default()) {
        Ok(report) => class_tree(&report),
        Err(error) => {
            Ok(format!("<h2>Classes</h2><p class=muted>{}</p>", Escaped(format!("{error:#}"))))
        }
    }
}

/// A section with its own style and script: every class under its superclass, and a search box.
fn class_tree(report: &Report) -> Result<String, fmt::Error> {
    let mut tree = Tree {
        report,
        out: format!("<style>{}</style>", include_str!("tree.css")),
        categories: report.categories_by_class().into_iter().collect(),
        collisions: HashMap::new(),
        duplicates: HashMap::new(),
    };
    for collision in &report.collisions {
        tree.collisions.entry(&collision.class).or_default().push(collision);
    }
    for found in &report.duplicates {
        tree.duplicates.insert(&report.classes[found.winner].name, words::duplicate(report, found));
    }

    let mut subclasses: HashMap<&Target, Vec<Target>> = HashMap::new();
    let mut roots = BTreeMap::new();
    for (index, class) in report.classes.iter().enumerate() {
        match &class.superclass {
            Some(superclass) => {
                subclasses.entry(superclass).or_default().push(Target::Class(index))
            }
            None => drop(roots.insert((class.name.as_str(), Some(index)), Target::Class(index))),
        }
    }
    for &class in subclasses.keys().chain(tree.categories.keys()) {
        if !matches!(class, Target::Class(_)) {
            roots.insert((report.name_of(class), None), class.clone());
        }
    }

    tree.out.push_str(
        "<h2>Classes</h2><p class=filters><input id=class-search type=search aria-label=Search \
         placeholder='Class, category or selector'> <label><input id=marked type=checkbox> \
         only collisions and duplicates</label> <span id=matches class=muted></span></p><div id=tree>",
    );
    let mut pending: Vec<_> = roots.into_values().rev().map(|root| (root, 0)).collect();
    while let Some((class, depth)) = pending.pop() {
        tree.row(&class, depth)?;
        let mut below = subclasses.remove(&class).unwrap_or_default();
        below.sort_by(|a, b| report.name_of(b).cmp(report.name_of(a)));
        pending.extend(below.into_iter().map(|class| (class, depth + 1)));
    }
    write!(tree.out, "</div><script>{}</script>", include_str!("tree.js"))?;
    Ok(tree.out)
}

struct Tree<'a> {
    report: &'a Report,
    out: String,
    categories: HashMap<&'a Target, Vec<usize>>,
    collisions: HashMap<&'a Target, Vec<&'a Collision>>,
    duplicates: HashMap<&'a str, String>,
}

impl Tree<'_> {
    /// The rows are siblings, indented by their depth, because browsers limit nesting.
    fn row(&mut self, class: &Target, depth: usize) -> fmt::Result {
        let (report, out) = (self.report, &mut self.out);
        let name = report.name_of(class);
        let categories = self.categories.get(class).map_or(&[][..], Vec::as_slice);
        let collisions = self.collisions.get(class).map_or(&[][..], Vec::as_slice);
        let record = match class {
            Target::Class(index) => Some(&report.classes[*index]),
            _ => None,
        };
        let duplicate = record.and(self.duplicates.get(name));
        let nonlazy = record.and_then(|record| record.nonlazy);

        let marked =
            if collisions.is_empty() && duplicate.is_none() { "" } else { " class=marked" };
        let (name, home) = (Escaped(name), Escaped(words::home(report, class)));
        write!(
            out,
            "<details style=--depth:{depth}{marked}><summary><code>{name}</code> <span class=muted>{home}</span>"
        )?;
        let colliding = collisions.iter().filter(|found| found.is_between_categories()).count();
        for (number, style, word) in
            [(colliding, "bad", "colliding"), (collisions.len() - colliding, "warning", "replaced")]
        {
            if number > 0 {
                write!(out, " <i class={style}>{number} {word}</i>")?;
            }
        }
        out.extend(duplicate.map(|_| " <i class=bad>duplicate</i>"));
        out.extend(nonlazy.map(|_| " <i>non-lazy</i>"));
        out.push_str("</summary><ul>");

        if let Some(duplicate) = duplicate {
            write!(out, "<li class=bad>Duplicate: {}", Escaped(duplicate))?;
        }
        if let Some(reason) = nonlazy {
            write!(out, "<li>Non-lazy: {}", Escaped(words::reason(report, reason)))?;
        }
        for collision in collisions {
            let style = if collision.is_between_categories() { "bad" } else { "warning" };
            let losers: Vec<_> =
                collision.method.losers.iter().map(|&loser| words::origin(report, loser)).collect();
            write!(
                out,
                "<li><code class={style}>{}</code> {} wins over {}",
                Escaped(words::method(report, collision)),
                Escaped(words::origin(report, collision.method.winner)),
                Escaped(losers.join(", "))
            )?;
        }
        let own = match *class {
            Target::Class(index) => Some(Definition::Class(index)),
            _ => None,
        };
        for definition in
            own.into_iter().chain(categories.iter().map(|&index| Definition::Category(index)))
        {
            write!(out, "<li>{} <code class=muted>", Escaped(words::origin(report, definition)))?;
            for (side, selectors) in
                oxobjc_inspect::Side::BOTH.iter().zip(&report.members_of(definition).methods)
            {
                for method in selectors {
                    write!(out, "{side}{} ", Escaped(&method.selector))?;
                }
            }
            out.push_str("</code>");
        }
        writeln!(out, "</ul></details>")
    }
}
