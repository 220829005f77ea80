//! Attaching categories.
//!
//! A category never realizes its class. It waits, and realization folds it in at no extra cost.
//! Only one that arrives after that needs the class's extension. The one attached last wins.
#![allow(unsafe_code)]

use smallvec::SmallVec;

use super::{Class, Runtime};
use crate::base::options::Flag;
use crate::base::{HASHER, Map, Name};
use crate::core::messaging::Named;
use crate::records::{Category, ClassLink, MemberKind, Members};

type List = SmallVec<[Category; 1]>;

struct Waiting {
    for_realization: Map<Class, List>,
    /// The GNU ABIs name the class, which may come later.
    for_loading: Map<Name, List>,
}

guarded_state!(waiting_categories, waiting_categories_mut: Waiting = Waiting::new());

impl Waiting {
    pub const fn new() -> Self {
        Self { for_realization: Map::with_hasher(HASHER), for_loading: Map::with_hasher(HASHER) }
    }
}

impl Runtime {
    /// The class that a category is on, if that is there.
    ///
    /// # Safety
    /// The result may be a Swift stub, which is used only as [`Class::at`] allows.
    pub unsafe fn class_of_category(&self, category: Category) -> Option<Class> {
        match category.class() {
            // SAFETY: the linker bound the reference to a class, or to a Swift stub.
            ClassLink::Address(header) => self.remap(unsafe { Class::at(header) }),
            ClassLink::Name(name) => self.linked_class(name),
            ClassLink::None | ClassLink::Missing => None,
        }
    }

    /// # Safety
    /// Its methods fit their selectors and its class's instances, as a compiled category's do.
    pub unsafe fn add_category(&mut self, category: Category) {
        // SAFETY: a stub is only asked whether it is one, and used as a key.
        let class = unsafe { self.class_of_category(category) };
        let waiting = self.waiting_categories_mut();
        match (class, category.class()) {
            (Some(class), _) if !class.is_stub() && class.if_realized().is_some() => {
                class.attach_late(self, category)
            }
            (Some(class), _) => waiting.for_realization.entry(class).or_default().push(category),
            (None, ClassLink::Name(name)) => {
                waiting.for_loading.entry(name).or_default().push(category)
            }
            (None, _) => {
                trace!(
                    PrintClasses,
                    "CLASS: ignoring category {}, whose class is absent",
                    category.name()
                );
            }
        }
    }

    /// Adds the categories that waited for a name, which a class made at run time now has.
    pub(super) fn add_categories_named_for(&mut self, name: Name) {
        let waiting = &mut self.waiting_categories_mut().for_loading;
        if !waiting.is_empty() {
            for category in waiting.remove(&name).unwrap_or_default() {
                // SAFETY: it came through `add_category` once already.
                unsafe { self.add_category(category) };
            }
        }
    }

    pub(super) fn move_waiting_categories(&mut self, old: Class, new: Class) {
        let waiting = &mut self.waiting_categories_mut().for_realization;
        if let Some(list) = waiting.remove(&old) {
            waiting.entry(new).or_default().extend(list);
        }
    }

    pub(super) fn take_waiting_categories(&mut self, class: Class) -> Box<[Category]> {
        let mut all = Vec::new();
        if !self.waiting_categories().for_loading.is_empty()
            && self.linked_class(class.name()) == Some(class)
        {
            all.extend(
                self.waiting_categories_mut()
                    .for_loading
                    .remove(class.name().as_c_str())
                    .unwrap_or_default(),
            );
        }
        if let Some(list) = self.waiting_categories_mut().for_realization.remove(&class) {
            all.reserve_exact(list.len());
            all.extend(list);
        }
        all.into()
    }
}

impl Class {
    fn attach_late(self, runtime: &mut Runtime, category: Category) {
        trace!(
            PrintClasses,
            "CLASS: attaching category {self}({}) to the realized class",
            category.name()
        );
        for kind in MemberKind::BOTH {
            let class = self.on(kind);
            if Flag::PrintReplaced.is_on() {
                let late =
                    class.extension(runtime).map_or(&[][..], |extension| &extension.categories);
                let earlier = [&self.state(runtime).categories, late].concat();
                class.report_replacements(category, &earlier);
            }
            let added = [
                class.attach_methods(runtime, category),
                class.attach_properties(runtime, category),
                class.attach_protocols(runtime, category),
            ];
            if added.contains(&true) {
                class.extend(runtime).categories.push(category);
            }
        }
    }

    pub(super) fn report_folded_categories(self, runtime: &Runtime) {
        let categories = &self.state(runtime).categories;
        for (index, &category) in categories.iter().enumerate() {
            trace!(
                PrintClasses,
                "CLASS: folding category {self}({}) into its class",
                category.name()
            );
            if Flag::PrintReplaced.is_on() {
                for kind in MemberKind::BOTH {
                    self.on(kind).report_replacements(category, &categories[..index]);
                }
            }
        }
    }

    #[cold]
    fn report_replacements(self, category: Category, earlier: &[Category]) {
        let kind = self.member_kind();
        for method in category.methods(kind).iter() {
            let name = method.name.text();
            let defines = |members: &dyn Members| {
                members.methods(kind).iter().any(|other| other.name.text() == name)
            };
            let loser = match earlier.iter().rev().find(|&&other| defines(other)) {
                // Every +load is called, so none replaces another.
                _ if kind == MemberKind::Class && name.to_bytes() == b"load" => continue,
                Some(other) => format!("category {}", other.name()),
                None if self.realized().class.record().is_some_and(|own| defines(own)) => {
                    "the class".into()
                }
                None => continue,
            };
            warn!("REPLACED: {} of {loser} by category {}", self.describe(name), category.name());
        }
    }
}
