//! What loading will do. Records refer to each other by their place in the report's lists.

use std::path::PathBuf;

use crate::{Abi, Arch, Format, Members, Side};

#[derive(Debug)]
pub struct Report {
    pub format: Format,
    pub arch: Arch,
    /// In the order in which they start, with those that have no Objective-C.
    pub images: Vec<Image>,
    pub unseen: Vec<Unseen>,
    pub classes: Vec<Class>,
    /// In the order in which they are attached.
    pub categories: Vec<Category>,
    pub load_order: Vec<Load>,
    pub collisions: Vec<Collision>,
    pub duplicates: Vec<Duplicate>,
}

#[derive(Debug)]
pub struct Image {
    pub path: PathBuf,
    /// Its file name, or its path if another image has the same name.
    pub label: String,
    pub abis: Vec<Abi>,
    /// Otherwise it is taken to be opened later.
    pub is_in_launch: bool,
    pub class_count: usize,
    pub category_count: usize,
}

/// A dependency that was not found. Nothing is assumed about what is in it.
#[derive(Debug)]
pub struct Unseen {
    pub name: PathBuf,
    pub needed_by: Vec<usize>,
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
    pub class: Target,
    pub members: Members,
}

/// A class's own `@implementation`, or a category's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Definition {
    Class(usize),
    Category(usize),
}

/// One call of `+load`.
#[derive(Clone, Copy, Debug)]
pub struct Load {
    pub definition: Definition,
    /// The image whose start sets it off, which is a later one than its own if it had to wait.
    pub during: usize,
}

/// One method of one class, and everything that defines it.
#[derive(Debug)]
pub struct Method {
    pub side: Side,
    pub selector: String,
    pub winner: Definition,
    /// The runner-up first.
    pub losers: Vec<Definition>,
}

#[derive(Debug)]
pub struct Collision {
    pub class: Target,
    pub method: Method,
}

impl Collision {
    /// Whether two categories collide. Otherwise one category replaces the class's own method.
    pub fn is_between_categories(&self) -> bool {
        matches!(self.method.losers[0], Definition::Category(_))
    }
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

    /// The class's name, the category's if it is one, and the image.
    pub fn describe(&self, definition: Definition) -> (&str, Option<&str>, &Image) {
        match definition {
            Definition::Class(index) => {
                let class = &self.classes[index];
                (&class.name, None, &self.images[class.image])
            }
            Definition::Category(index) => {
                let category = &self.categories[index];
                let class = self.name_of(&category.class);
                (class, Some(&category.name), &self.images[category.image])
            }
        }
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

    /// The methods of a class with these categories attached, by side and selector. The last to be
    /// attached wins.
    pub fn methods_of(&self, class: &Target, categories: &[usize]) -> Vec<Method> {
        let own = match class {
            Target::Class(index) => Some(Definition::Class(*index)),
            _ => None,
        };
        let mut all = Vec::new();
        for definition in
            categories.iter().rev().map(|&index| Definition::Category(index)).chain(own)
        {
            for (side, selectors) in Side::BOTH.iter().zip(&self.members_of(definition).methods) {
                all.extend(selectors.iter().map(|selector| (*side, selector.as_str(), definition)));
            }
        }
        all.sort_by_key(|&(side, selector, _)| (side, selector));
        all.dedup();
        // Every +load is called, so none replaces another.
        let compete = |a: &(Side, &str, _), b: &(Side, &str, _)| {
            (a.0, a.1) == (b.0, b.1) && (a.0, a.1) != (Side::Class, "load")
        };
        let method = |rivals: &[(Side, &str, Definition)]| Method {
            side: rivals[0].0,
            selector: rivals[0].1.to_owned(),
            winner: rivals[0].2,
            losers: rivals[1..].iter().map(|rival| rival.2).collect(),
        };
        all.chunk_by(compete).map(method).collect()
    }

    pub(crate) fn find_collisions(&self) -> Vec<Collision> {
        let mut collisions = Vec::new();
        for (class, categories) in self.categories_by_class() {
            if matches!(class, Target::Absent(_)) {
                continue;
            }
            let methods = self.methods_of(class, &categories).into_iter();
            collisions.extend(methods.filter(|method| !method.losers.is_empty()).map(|method| {
                let class = class.clone();
                Collision { class, method }
            }));
        }
        collisions.sort_by_key(|found| {
            (!found.is_between_categories(), self.name_of(&found.class).to_owned())
        });
        collisions
    }
}
