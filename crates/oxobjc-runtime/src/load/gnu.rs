//! What the GNU ABIs have in common: their records name the classes that they need.
//!
//! A subclass, a category or a constant string may therefore arrive before its class, which may be
//! of either ABI. Each waits for it, as does a `+load` that cannot run without it.
#![allow(unsafe_code)]

use std::ptr;
use std::sync::atomic::Ordering::Relaxed;

use oxobjc_abi::gcc::StaticInstances;
use oxobjc_abi::schedule::{self, Event};

use super::{apple, load_methods};
use crate::base::{AtomicOption, HASHER, Map, Name, elf};
use crate::core::class::{Class, Runtime, runtime};
use crate::core::messaging::load_method;
use crate::features::{builtin, foundation};
use crate::records::{Category, ClassRecord};

/// Told of each class, and of each category with its class. `NSBundle` sets it around `dlopen`.
#[unsafe(export_name = "_objc_load_callback")]
pub static LOAD_CALLBACK: AtomicOption<extern "C-unwind" fn(Class, *const ())> =
    AtomicOption::empty();

pub struct Waiting {
    has_builtins: bool,
    /// By the name of their class.
    instances: Map<Name, Vec<StaticInstances>>,
}

impl Waiting {
    pub const fn new() -> Self {
        Self { has_builtins: false, instances: Map::with_hasher(HASHER) }
    }
}

/// Prepares for the records at this address, and says whether they are their image's first.
///
/// # Safety
/// The caller is a constructor of that image.
pub unsafe fn enter_image_at(address: usize) -> bool {
    let mut guard = runtime();
    if !std::mem::replace(&mut guard.loader_mut().gnu.has_builtins, true) {
        builtin::register_gnu(&mut guard);
    }
    let is_new = guard.images().containing(address).is_none();
    drop(guard);
    if is_new {
        // SAFETY: the image's constructor is running, and has no record of Apple's ABI at that
        // address.
        unsafe { apple::map_batch(address, false) };
        foundation::apple_abi::notice_gnu_image(address);
        if let Some(image) = elf::image_at(address) {
            runtime().images_mut().add(image.clone());
            super::keep_loaded(&image);
        }
        foundation::stand_ins::replace_in_image_at(address);
    }
    is_new
}

/// Tells the callback, if there is one, what has been loaded. Runs user code.
pub fn announce(classes: impl Iterator<Item = Class>, categories: impl Iterator<Item = Category>) {
    let Some(callback) = LOAD_CALLBACK.get() else {
        return;
    };
    for class in classes.filter(|&class| schedule::is_loadable(&*runtime(), class)) {
        callback(class, ptr::null());
    }
    for category in categories {
        // SAFETY: a stub is asked only whether it is one.
        let class = unsafe { runtime().class_of_category(category) };
        if let Some(class) = class.filter(|class| !class.is_stub()) {
            callback(class, ptr::from_ref(category).cast());
        }
    }
}

/// Carries on with what was waiting for a class that has just been made. Runs user code.
pub fn resume_waiting() {
    let guard = runtime();
    let has_work = guard.loader().schedule.would_release(&guard, Event::NewClass);
    drop(guard);
    if has_work {
        load_methods::schedule_and_run(|runtime| _ = runtime.release_waiting(Event::NewClass));
    }
}

impl Runtime {
    /// The rest of loading a class, once it has its name.
    pub(super) fn note_gnu_class(&mut self, class: Class, record: &impl ClassRecord) {
        let waiting = &mut self.loader_mut().gnu;
        if !waiting.instances.is_empty() {
            for instances in waiting.instances.remove(&record.name()).unwrap_or_default() {
                give_class(instances, class);
            }
        }
        if load_method(record).is_some() {
            schedule::defer_class(self, class);
        }
    }

    pub(super) fn add_gnu_category(&mut self, category: Category) {
        // SAFETY: a compiler emitted the category.
        unsafe { self.add_category(category) };
        if load_method(category).is_some() {
            schedule::defer_category(self, category);
        }
    }

    pub(super) fn add_static_instances(&mut self, instances: StaticInstances) {
        let name = instances.class_name();
        match self.linked_class(name) {
            Some(class) => give_class(instances, class),
            None => self.loader_mut().gnu.instances.entry(name).or_default().push(instances),
        }
    }

    /// Carries on with whatever now has its class. Returns false if everything is held back.
    pub(super) fn release_waiting(&mut self, event: Event) -> bool {
        if !schedule::release(self, event) {
            return false;
        }
        // Their class may have come by another ABI's way in.
        for instances in
            std::mem::take(&mut self.loader_mut().gnu.instances).into_values().flatten()
        {
            self.add_static_instances(instances);
        }
        true
    }
}

fn give_class(instances: StaticInstances, class: Class) {
    // clang links a string to its class directly when it can, and then knows better than the name.
    for isa in instances.iter().filter(|isa| isa.load(Relaxed).is_null()) {
        // SAFETY: the compiler laid the instance out for the class that its list names.
        unsafe { isa.store(class.as_ptr(), Relaxed) };
    }
}
