//! Loading GCC's ABI, which registers one object file at a time, in no useful order.
//!
//! A subclass, a category or a constant string may arrive before the class that it needs. As on
//! GCC's runtime, `+load` is held back while any class of the image is waiting for its superclass.
#![allow(unsafe_code)]

use std::ptr;
use std::sync::atomic::Ordering::Relaxed;

use oxobjc_abi::gcc::{self, Module, StaticInstances};

use super::{elf, queue};
use crate::builtin;
use crate::class::{Class, Runtime, runtime};
use crate::dialect::Dialect;
use crate::records::{self, Category, ClassLink, ClassRecord, Members};
use crate::support::{HASHER, Hook, Map, Name, Set};

/// Told of each class, and of each category with its class. `NSBundle` sets it around `dlopen`.
#[unsafe(export_name = "_objc_load_callback")]
pub static LOAD_CALLBACK: Hook<extern "C-unwind" fn(Class, *const ())> = Hook::empty();

pub struct Waiting {
    has_builtins: bool,
    missing_superclasses: Set<Name>,
    /// By the name of their class.
    instances: Map<Name, Vec<StaticInstances>>,
    classes_with_load: Vec<Class>,
    categories_with_load: Vec<Category>,
    /// Those that the callback is yet to hear of.
    unannounced: Vec<&'static Module>,
}

impl Waiting {
    pub const fn new() -> Self {
        Self {
            has_builtins: false,
            missing_superclasses: Set::with_hasher(HASHER),
            instances: Map::with_hasher(HASHER),
            classes_with_load: Vec::new(),
            categories_with_load: Vec::new(),
            unannounced: Vec::new(),
        }
    }
}

#[unsafe(no_mangle)]
extern "C-unwind" fn __objc_exec_class(module: &'static Module) {
    super::start();
    let address = ptr::from_ref(module).addr();
    if runtime().images.containing(address).is_none() {
        elf::add_image_at(address);
        elf::pin_image_at(address);
        // What the last image was waiting for is not coming, and must not hold this one back.
        runtime().loader.gcc.missing_superclasses.clear();
    }
    let mut unannounced = Vec::new();
    queue::schedule_and_run(|runtime| {
        runtime.map_module(module);
        if runtime.loader.gcc.missing_superclasses.is_empty() {
            runtime.schedule_waiting_loads();
            unannounced = std::mem::take(&mut runtime.loader.gcc.unannounced);
        }
    });
    unannounced.into_iter().for_each(announce);
}

fn announce(module: &'static Module) {
    let Some(callback) = LOAD_CALLBACK.get() else {
        return;
    };
    for class in module.classes() {
        callback(Class::at(&class.header), ptr::null());
    }
    for &category in module.categories() {
        let class = runtime().class_of_category(category);
        if let Some(class) = class {
            callback(class, ptr::from_ref(category).cast());
        }
    }
}

impl Runtime {
    fn map_module(&mut self, module: &'static Module) {
        if !Module::VERSIONS.contains(&module.version) {
            let image = self.images.describe(ptr::from_ref(module).addr());
            fatal!(
                "{image} has an object file of ABI version {}, which is unknown",
                module.version
            );
        }
        if !std::mem::replace(&mut self.loader.gcc.has_builtins, true) {
            builtin::register_gnu(self);
        }
        self.typed_selectors.add_source(module);
        if LOAD_CALLBACK.get().is_some() {
            self.loader.gcc.unannounced.push(module);
        }
        for &record in module.classes() {
            self.map_class(record);
        }
        for &category in module.categories() {
            self.map_protocols(category.protocols);
            if category.class_name != gcc::Category::PROTOCOL_HOLDER {
                self.add_category(category);
                if category.load_method().is_some() {
                    self.loader.gcc.categories_with_load.push(category);
                }
            }
        }
        for instances in module.static_instances() {
            self.map_static_instances(instances);
        }
    }

    fn map_class(&mut self, record: &'static gcc::Class) {
        let class = Class::adopt(&record.header, records::gcc::save_header(record));
        self.register_class(class);
        self.map_protocols(record.protocols);

        let missing = match record.superclass() {
            ClassLink::Name(name) if self.linked_class(name).is_none() => Some(name),
            _ => None,
        };
        let waiting = &mut self.loader.gcc;
        waiting.missing_superclasses.extend(missing);
        if !waiting.missing_superclasses.is_empty() {
            waiting.missing_superclasses.remove(&record.name());
        }
        if !waiting.instances.is_empty() {
            for instances in waiting.instances.remove(&record.name()).unwrap_or_default() {
                give_class(instances, class);
            }
        }
        if record.load_method().is_some() {
            waiting.classes_with_load.push(class);
        }
    }

    fn map_protocols(&mut self, list: Option<gcc::ProtocolList>) {
        for &protocol in list.map_or(&[][..], gcc::ProtocolList::as_slice) {
            self.map_protocol(protocol);
        }
    }

    fn map_protocol(&mut self, protocol: &'static gcc::Protocol) {
        if let Some(record) = records::gcc::new_protocol(protocol) {
            self.register_protocol(record, builtin::protocol_class(Dialect::Gcc));
            self.map_protocols(protocol.protocols);
        }
    }

    fn map_static_instances(&mut self, instances: StaticInstances) {
        let name = instances.class_name();
        if name.to_bytes() == b"Protocol" {
            // SAFETY: these objects are protocols.
            instances
                .iter()
                .for_each(|isa| self.map_protocol(unsafe { &*ptr::from_ref(isa).cast() }));
        } else if let Some(class) = self.linked_class(name) {
            give_class(instances, class);
        } else {
            self.loader
                .gcc
                .instances
                .entry(name)
                .or_default()
                .push(instances);
        }
    }

    /// Queues each waiting `+load` whose class can now be realized.
    fn schedule_waiting_loads(&mut self) {
        for class in std::mem::take(&mut self.loader.gcc.classes_with_load) {
            match self.try_realize(class) {
                Ok(_) => self.schedule_class_load(class),
                Err(_) => self.loader.gcc.classes_with_load.push(class),
            }
        }
        for category in std::mem::take(&mut self.loader.gcc.categories_with_load) {
            if !self.schedule_category_load(category) {
                self.loader.gcc.categories_with_load.push(category);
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
