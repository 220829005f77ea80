//! What loading will do. Records refer to each other by their place in the report's lists.

use std::path::PathBuf;

use crate::debug::Locations;
use crate::details::ImageDetails;
use crate::{
    Abi, Absence, Arch, Collision, Format, Gap, Members, MethodRecord, MissingSymbol, Place,
    Platform, Side, Source,
};

#[derive(Debug)]
pub struct Report {
    /// The binary that is launched. Without one, the report holds nothing but gaps.
    pub root: Option<usize>,
    /// For a process inside an app, the bundles that lead to it, as in `Watch.app/Clock.appex`.
    pub nested_name: PathBuf,
    pub format: Format,
    pub arch: Arch,
    pub platform: Option<Platform>,
    /// In the order in which they start, with those that have no Objective-C.
    pub images: Vec<Image>,
    pub unseen: Vec<Unseen>,
    pub missing_symbols: Vec<MissingSymbol>,
    pub classes: Vec<Class>,
    /// In the order in which they are attached.
    pub categories: Vec<Category>,
    pub load_order: Vec<Load>,
    /// In the order in which they run. An image's come after its `+load` methods.
    pub initializers: Vec<Initializer>,
    pub collisions: Vec<Collision>,
    pub duplicates: Vec<Duplicate>,
    /// The methods of categories that take the place of a well-known method of the system.
    pub overrides: Vec<Body>,
    pub not_examined: Vec<Gap>,
    pub(crate) locations: Locations,
}

#[derive(Debug)]
pub struct Image {
    pub path: PathBuf,
    /// Its file name, or its path if another image has the same name.
    pub label: String,
    pub abis: Vec<Abi>,
    pub is_executable: bool,
    /// The file of its dSYM.
    pub symbols: Option<PathBuf>,
    /// Otherwise it is taken to be opened later.
    pub is_in_launch: bool,
    pub class_count: usize,
    pub category_count: usize,
    /// The names of a static library's object files.
    pub objects: Vec<String>,
    pub details: ImageDetails,
}

/// A dependency that was not found. Nothing is assumed about what is in it.
#[derive(Debug)]
pub struct Unseen {
    pub name: PathBuf,
    pub needed_by: Vec<usize>,
    pub absence: Absence,
}

/// The class that a reference leads to.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Target {
    Class(usize),
    /// Known by name alone: it is built into the runtime, made by Swift, or in an unseen library.
    Imported(String),
    /// Weakly linked, and defined nowhere.
    Absent(String),
}

#[derive(Debug)]
pub struct Class {
    pub name: String,
    pub image: usize,
    /// Which of its image's `objects` it is in.
    pub object: usize,
    pub abi: Abi,
    pub superclass: Option<Target>,
    pub is_swift: bool,
    /// Why it is realized as its image loads. None for a lazy class.
    pub nonlazy: Option<Reason>,
    pub ivars: Vec<String>,
    pub members: Members,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    OwnLoad,
    /// This category has `+load`.
    CategoryLoad(usize),
    /// `__attribute__((objc_nonlazy_class))`.
    Marked,
    /// Its image's string literals are instances of it.
    Literals,
    /// This subclass is not lazy.
    Subclass(usize),
}

#[derive(Debug)]
pub struct Category {
    pub name: String,
    pub image: usize,
    pub object: usize,
    pub class: Target,
    pub members: Members,
}

/// A class's own `@implementation`, or a category's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Definition {
    Class(usize),
    Category(usize),
}

/// One entry of a definition's lists of methods.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Body {
    pub definition: Definition,
    pub side: Side,
    pub index: usize,
}

/// Where a definition or a method was written.
#[derive(Clone, Copy)]
pub struct Origin<'a> {
    pub class: &'a str,
    /// None for the class itself.
    pub category: Option<&'a str>,
    pub image: &'a Image,
    /// The object file, if the image is a static library.
    pub object: Option<&'a str>,
}

/// What has an [`Origin`].
pub trait Written: Copy {
    fn origin_in(self, report: &Report) -> Origin<'_>;
}

impl Written for Definition {
    fn origin_in(self, report: &Report) -> Origin<'_> {
        let (class, category, image, object) = match self {
            Self::Class(index) => {
                let class = &report.classes[index];
                (class.name.as_str(), None, class.image, class.object)
            }
            Self::Category(index) => {
                let it = &report.categories[index];
                (report.name_of(&it.class), Some(it.name.as_str()), it.image, it.object)
            }
        };
        let image = &report.images[image];
        Origin { class, category, image, object: image.objects.get(object).map(String::as_str) }
    }
}

impl Written for Body {
    fn origin_in(self, report: &Report) -> Origin<'_> {
        let listed = self.definition.origin_in(report);
        match &report.method(self).source {
            Source::Merged(category) => Origin { category: Some(category), ..listed },
            Source::Listed | Source::Unknown => listed,
        }
    }
}

/// One call of `+load`.
#[derive(Clone, Copy, Debug)]
pub struct Load {
    pub body: Body,
    /// The image whose start sets it off, which is a later one than its own if it had to wait.
    pub during: usize,
}

/// A constructor or a C++ static initializer. Those that the toolchain adds are left out.
#[derive(Debug)]
pub struct Initializer {
    pub image: usize,
    /// Its symbol, unless that was stripped.
    pub name: Option<String>,
    pub code: Option<Place>,
}

/// Classes of one name.
#[derive(Debug)]
pub struct Duplicate {
    /// The one that the name means.
    pub winner: usize,
    pub losers: Vec<usize>,
}

impl Report {
    pub fn name_of<'a>(&'a self, target: &'a Target) -> &'a str {
        match target {
            Target::Class(class) => &self.classes[*class].name,
            Target::Imported(name) | Target::Absent(name) => name,
        }
    }

    pub fn origin(&self, written: impl Written) -> Origin<'_> {
        written.origin_in(self)
    }

    /// The object file that it is in, if its image is a static library.
    pub fn object_of(&self, initializer: &Initializer) -> Option<&str> {
        self.images[initializer.image].objects.get(initializer.code?.0).map(String::as_str)
    }

    /// The categories that the linker merged into it, as far as their methods' symbols show.
    pub fn merged_into(&self, definition: Definition) -> Vec<&str> {
        let methods = self.members_of(definition).methods.iter().flatten();
        let mut names = Vec::from_iter(methods.filter_map(|method| match &method.source {
            Source::Merged(name) => Some(name.as_str()),
            Source::Listed | Source::Unknown => None,
        }));
        names.sort_unstable();
        names.dedup();
        names
    }

    pub fn image_of(&self, definition: Definition) -> usize {
        match definition {
            Definition::Class(index) => self.classes[index].image,
            Definition::Category(index) => self.categories[index].image,
        }
    }

    pub fn method(&self, body: Body) -> &MethodRecord {
        &self.members_of(body.definition).methods[body.side as usize][body.index]
    }

    /// Its instance methods, and then its class methods.
    pub fn bodies_of(&self, definition: Definition) -> impl Iterator<Item = Body> {
        let lists = Side::BOTH.into_iter().zip(&self.members_of(definition).methods);
        lists.flat_map(move |(side, list)| {
            (0..list.len()).map(move |index| Body { definition, side, index })
        })
    }

    pub fn members_of(&self, definition: Definition) -> &Members {
        match definition {
            Definition::Class(index) => &self.classes[index].members,
            Definition::Category(index) => &self.categories[index].members,
        }
    }

    /// The categories of each class that has any, with the classes in order of their first.
    pub fn categories_by_class(&self) -> Vec<(&Target, Vec<usize>)> {
        let mut groups = Vec::new();
        let mut positions = crate::Map::default();
        for (index, category) in self.categories.iter().enumerate() {
            let position = *positions.entry(&category.class).or_insert_with(|| {
                groups.push((&category.class, Vec::new()));
                groups.len() - 1
            });
            groups[position].1.push(index);
        }
        groups
    }
}
