//! What the GNU ABIs have in common: their records name the classes that they need.
//!
//! A subclass, a category or a constant string may therefore arrive before its class, which may be
//! of either ABI. Each waits here, as does a `+load` that cannot run without it.
#![allow(unsafe_code)]

use std::ptr;
use std::sync::atomic::Ordering::Relaxed;

use oxobjc_abi::ClassHeader;
use oxobjc_abi::gcc::StaticInstances;

use super::{apple, elf, queue};
use crate::builtin;
use crate::class::{Class, Runtime, runtime};
use crate::foundation;
use crate::records::{Category, ClassRecord};
use crate::support::{HASHER, Hook, Map, Name};

/// Told of each class, and of each category with its class. `NSBundle` sets it around `dlopen`.
#[unsafe(export_name = "_objc_load_callback")]
pub static LOAD_CALLBACK: Hook<extern "C-unwind" fn(Class, *const ())> = Hook::empty();

pub struct Waiting {
    has_builtins: bool,
    /// By the name of their class.
    instances: Map<Name, Vec<StaticInstances>>,
    classes_with_load: Vec<Class>,
    categories_with_load: Vec<Category>,
}

impl Waiting {
    pub const fn new() -> Self {
        Self {
            has_builtins: false,
            instances: Map::with_hasher(HASHER),
            classes_with_load: Vec::new(),
            categories_with_load: Vec::new(),
        }
    }
}

/// Prepares for the records at this address, and says whether they are their image's first.
pub fn enter_image_at(address: usize) -> bool {
    super::start();
    let mut guard = runtime();
    if !std::mem::replace(&mut guard.loader.gnu.has_builtins, true) {
        builtin::register_gnu(&mut guard);
    }
    let is_new = guard.images.containing(address).is_none();
    drop(guard);
    if is_new {
        apple::map_batch(address, false);
        elf::add_image_at(address);
        elf::pin_image_at(address);
        foundation::stand_ins::replace_in_image_at(address);
    }
    is_new
}

/// Tells the callback, if there is one, what has been loaded. Runs user code.
pub fn announce(
    classes: impl Iterator<Item = &'static ClassHeader>,
    categories: impl Iterator<Item = Category>,
) {
    let Some(callback) = LOAD_CALLBACK.get() else {
        return;
    };
    for class in classes.map(Class::at).filter(|&class| runtime().is_loadable(class)) {
        callback(class, ptr::null());
    }
    for category in categories {
        let class = runtime().class_of_category(category);
        if let Some(class) = class {
            callback(class, ptr::from_ref(category).cast());
        }
    }
}

/// Carries on with what was waiting for a class that has just been made. Runs user code.
pub fn resume_waiting() {
    if runtime().has_load_that_can_run() {
        queue::schedule_and_run(Runtime::schedule_waiting_loads);
    }
}

impl Runtime {
    /// Whether the class gets its `+load`.
    fn is_loadable(&self, class: Class) -> bool {
        class.dialect().loads_duplicates() || self.class_named(class.name()) == Some(class)
    }

    fn has_load_that_can_run(&self) -> bool {
        let Waiting { classes_with_load, categories_with_load, .. } = &self.loader.gnu;
        let extended =
            categories_with_load.iter().filter_map(|&category| self.class_of_category(category));
        !self.loader.gcc.holds_back()
            && extended
                .chain(classes_with_load.iter().copied())
                .any(|class| !self.lacks_superclass(class))
    }

    /// The rest of loading a class, once it has its name.
    pub(super) fn note_gnu_class(&mut self, class: Class, record: &impl ClassRecord) {
        let waiting = &mut self.loader.gnu;
        if !waiting.instances.is_empty() {
            for instances in waiting.instances.remove(&record.name()).unwrap_or_default() {
                give_class(instances, class);
            }
        }
        if record.load_method().is_some() && self.is_loadable(class) {
            self.loader.gnu.classes_with_load.push(class);
        }
    }

    pub(super) fn add_gnu_category(&mut self, category: Category) {
        self.add_category(category);
        if category.load_method().is_some() {
            self.loader.gnu.categories_with_load.push(category);
        }
    }

    pub(super) fn add_static_instances(&mut self, instances: StaticInstances) {
        let name = instances.class_name();
        match self.linked_class(name) {
            Some(class) => give_class(instances, class),
            None => self.loader.gnu.instances.entry(name).or_default().push(instances),
        }
    }

    /// Queues each waiting `+load` whose class can now be realized.
    pub(super) fn schedule_waiting_loads(&mut self) {
        // Their class may have come by another ABI's way in.
        for instances in std::mem::take(&mut self.loader.gnu.instances).into_values().flatten() {
            self.add_static_instances(instances);
        }
        for class in std::mem::take(&mut self.loader.gnu.classes_with_load) {
            match self.try_realize(class) {
                Ok(_) => self.schedule_class_load(class),
                Err(_) => self.loader.gnu.classes_with_load.push(class),
            }
        }
        for category in std::mem::take(&mut self.loader.gnu.categories_with_load) {
            if !self.schedule_category_load(category) {
                self.loader.gnu.categories_with_load.push(category);
            }
        }
    }
}

fn give_class(instances: StaticInstances, class: Class) {
    // clang links a string to its class directly when it can, and then knows better than the name.
    for isa in instances.iter().filter(|isa| isa.load(Relaxed).is_null()) {
        isa.store(class.as_ptr(), Relaxed);
    }
}
