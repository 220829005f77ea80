//! What fails `check`, in the one form that every output and the accept file share.

use std::collections::{BTreeMap, HashSet};
use std::fmt::Display;
use std::path::Path;

use oxobjc_inspect::accept::{Entry, Sources, Subject};
use oxobjc_inspect::{Body, CollisionKind, Definition, Location, Omission, Report, Side};

use super::words;
use crate::terminal::Printable;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Rule {
    MissingLibrary,
    MissingSymbol,
    Unreadable,
    CategoriesCollide,
    SystemOverride,
    DuplicateClass,
    Load,
    Initializer,
}

impl Rule {
    pub const ALL: [Self; 8] = [
        Self::MissingLibrary,
        Self::MissingSymbol,
        Self::Unreadable,
        Self::CategoriesCollide,
        Self::SystemOverride,
        Self::DuplicateClass,
        Self::Load,
        Self::Initializer,
    ];

    pub fn id(self) -> &'static str {
        self.words().0
    }

    pub fn summary(self) -> &'static str {
        self.words().1
    }

    /// Otherwise only a person may accept it, since the app is broken or was not examined.
    pub fn is_written_down(self) -> bool {
        !matches!(self, Self::MissingLibrary | Self::MissingSymbol | Self::Unreadable)
    }

    fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::MissingLibrary => {
                ("missing_library", "a library that is needed cannot be loaded")
            }
            Self::MissingSymbol => ("missing_symbol", "a library lacks a symbol that is needed"),
            Self::Unreadable => ("unreadable", "code that is shipped could not be examined"),
            Self::CategoriesCollide => ("categories_collide", "categories collide"),
            Self::SystemOverride => {
                ("system_override", "a category overrides a method of the system")
            }
            Self::DuplicateClass => ("duplicate_class", "a class is defined more than once"),
            Self::Load => ("load", "+load runs before main"),
            Self::Initializer => ("initializer", "a static initializer runs before main"),
        }
    }
}

pub struct Finding<'a> {
    pub rule: Rule,
    /// Its names, and those of the sources, are [`Printable`].
    pub subject: Subject,
    pub sources: Sources,
    pub why: String,
    /// The one to look at first comes first.
    pub parties: Vec<Party<'a>>,
}

pub struct Party<'a> {
    /// `wins`, `loses`, `needs`, `runs` or `holds`.
    pub role: &'static str,
    pub description: String,
    pub category: Option<&'a str>,
    pub image: &'a Path,
    pub object: Option<&'a str>,
    pub location: Option<&'a Location>,
}

impl Finding<'_> {
    /// The line that accepts it, and nothing wider.
    pub fn line(&self) -> String {
        Entry { subject: self.subject.clone(), sources: self.sources.clone() }.to_string()
    }
}

fn printable(name: impl Display) -> String {
    Printable(name).to_string()
}

fn count(names: impl Iterator<Item = String>) -> Sources {
    let mut sources = Sources::new();
    names.for_each(|name| *sources.entry(name).or_default() += 1);
    sources
}

fn file_name(path: &Path) -> String {
    words::file_name(path).to_string()
}

fn role(rank: usize) -> &'static str {
    if rank == 0 { "wins" } else { "loses" }
}

impl<'a> Party<'a> {
    fn of_file(role: &'static str, description: String, image: &'a Path) -> Self {
        Self { role, description, category: None, image, object: None, location: None }
    }

    fn of_method(report: &'a Report, role: &'static str, body: Body) -> Self {
        let origin = report.origin(body);
        Self {
            category: origin.category,
            object: origin.object,
            location: report.location_of_method(body),
            ..Self::of_file(role, words::origin(report, body), &origin.image.path)
        }
    }
}

/// Everything that fails `check` with no option.
pub fn of(report: &Report) -> Vec<Finding<'_>> {
    let mut findings = files(report);
    findings.extend(methods(report));
    findings.extend(report.duplicates.iter().map(|duplicate| {
        let party = |(rank, &class): (usize, &usize)| {
            let origin = report.origin(Definition::Class(class));
            let description = words::origin(report, Definition::Class(class));
            Party {
                object: origin.object,
                location: report.location_of_class(class),
                ..Party::of_file(role(rank), description, &origin.image.path)
            }
        };
        let classes = [&duplicate.winner].into_iter().chain(&duplicate.losers);
        let parties = Vec::from_iter(classes.enumerate().map(party));
        Finding {
            rule: Rule::DuplicateClass,
            subject: Subject::Class(printable(&report.classes[duplicate.winner].name)),
            sources: count(parties.iter().map(|party| file_name(party.image))),
            why: format!("duplicate: {}", words::duplicate(report, duplicate)),
            parties,
        }
    }));
    findings
}

fn files(report: &Report) -> Vec<Finding<'_>> {
    let finding = |rule, subject, why, parties| Finding {
        rule,
        subject,
        sources: Sources::new(),
        why,
        parties,
    };
    let needers = |images: &[usize]| {
        let images = images.iter().map(|&image| &report.images[image]);
        Vec::from_iter(images.map(|it| Party::of_file("needs", it.label.clone(), &it.path)))
    };
    let libraries = report.unseen.iter().filter(|it| it.absence.is_fatal()).map(|library| {
        let effect = match library.needed_by.iter().any(|&it| report.images[it].is_in_launch) {
            true => "the launch fails",
            false => "what needs it cannot be opened",
        };
        let subject = Subject::Library(printable(library.name.display()));
        let why = format!("{}, so {effect}", library.absence);
        finding(Rule::MissingLibrary, subject, why, needers(&library.needed_by))
    });
    let symbols = report.missing_symbols.iter().map(|symbol| {
        let why =
            format!("this build of {} does not have it", words::image(report, symbol.library));
        let subject = Subject::Symbol(printable(&symbol.name));
        finding(Rule::MissingSymbol, subject, why, needers(&symbol.needed_by))
    });
    let unreadable = report.not_examined.iter().filter_map(|gap| {
        let Omission::Unreadable(error) = &gap.reason else { return None };
        let party = Party::of_file("holds", gap.path.display().to_string(), &gap.path);
        let subject = Subject::Unreadable(file_name(&gap.path));
        Some(finding(Rule::Unreadable, subject, error.clone(), vec![party]))
    });
    libraries.chain(symbols).chain(unreadable).collect()
}

fn methods(report: &Report) -> Vec<Finding<'_>> {
    let finding = |rule, why: String, rivals: &[Body]| {
        let party = |(rank, &body): (usize, &Body)| Party::of_method(report, role(rank), body);
        let parties = Vec::from_iter(rivals.iter().enumerate().map(party));
        let subject = Subject::Method {
            class: printable(report.origin(rivals[0]).class),
            selector: printable(&report.method(rivals[0]).selector),
            side: rivals[0].side,
        };
        let sources = count(parties.iter().filter_map(|party| party.category).map(printable));
        Finding { rule, subject, sources, why, parties }
    };
    let mut overrides: HashSet<_> = report.overrides.iter().collect();
    let mut findings = Vec::new();
    for collision in report.collisions.iter().filter(|it| it.kind != CollisionKind::OwnMethod) {
        let rivals = Vec::from_iter(collision.method.rivals());
        let why = match rivals.iter().filter(|&body| overrides.remove(body)).count() {
            0 => words::kind(collision),
            _ => "categories collide, and override a method of the system",
        };
        findings.push(finding(Rule::CategoriesCollide, why.into(), &rivals));
    }
    let rule = Rule::SystemOverride;
    let alone = report.overrides.iter().filter(|body| overrides.contains(body));
    findings.extend(alone.map(|&body| finding(rule, rule.summary().into(), &[body])));
    findings
}

/// The `+load` methods and the initializers, with one finding for each name in each image. A program's
/// are those of its launch.
pub fn launch_work(report: &Report) -> Vec<Finding<'_>> {
    let has_program = report.images.iter().any(|image| image.is_executable);
    let counts = |image: usize| !has_program || report.images[image].is_in_launch;
    let loads = report.load_order.iter().filter(|load| counts(load.during)).map(|load| {
        let class = printable(words::implementation(report, load.body));
        let subject = Subject::Method { class, selector: "load".into(), side: Side::Class };
        (Rule::Load, subject, Party::of_method(report, "runs", load.body))
    });
    let initializers = report.initializers.iter().enumerate().filter(|(_, it)| counts(it.image));
    let initializers = initializers.map(|(index, initializer)| {
        let (name, image) = (words::initializer(initializer), &report.images[initializer.image]);
        let object = report.object_of(initializer);
        let description = format!("{name} in {}", words::container(image, object));
        let location = report.location_of_initializer(index);
        let party = Party { object, location, ..Party::of_file("runs", description, &image.path) };
        (Rule::Initializer, Subject::Initializer(printable(name)), party)
    });
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    for (rule, subject, party) in loads.chain(initializers) {
        groups.entry((rule, file_name(party.image), subject)).or_default().push(party);
    }
    let finding = |((rule, image, subject), parties): ((Rule, _, _), Vec<_>)| Finding {
        rule,
        subject,
        sources: Sources::from([(image, parties.len())]),
        why: rule.summary().into(),
        parties,
    };
    groups.into_iter().map(finding).collect()
}
