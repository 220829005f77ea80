//! Loading GCC's ABI, which registers one object file at a time, in no useful order.
#![allow(unsafe_code)]

use std::ptr;

use oxobjc_abi::gcc::{self, Module, StaticInstances};
use oxobjc_abi::schedule::Event;

use super::{gnu, load_methods};
use crate::core::class::{Class, Runtime};
use crate::features::{builtin, foundation};
use crate::records::{self, Abi, Category, ClassLink, ClassRecord, Dialect};

pub struct Waiting {
    /// Those that the callback is yet to hear of.
    unannounced: Vec<&'static Module>,
}

impl Waiting {
    pub const fn new() -> Self {
        Self { unannounced: Vec::new() }
    }
}

/// # Safety
/// The caller is the constructor that the record was emitted for, which runs once.
pub unsafe fn load_module(module: &'static Module) {
    let _recording = super::record_mapping(ptr::from_ref(module).addr());
    // SAFETY: the module's constructor is running.
    let starts_image = unsafe { gnu::enter_image_at(ptr::from_ref(module).addr()) };
    let mut unannounced = Vec::new();
    load_methods::schedule_and_run(|runtime| {
        if starts_image {
            runtime.loader_mut().schedule.start_gcc_image();
        }
        runtime.map_module(module);
        runtime.supply_ivar_offsets(Vec::new());
        if runtime.release_waiting(Event::Module) {
            unannounced = std::mem::take(&mut runtime.loader_mut().gcc.unannounced);
        }
    });
    for module in unannounced {
        gnu::announce(
            // SAFETY: the image's class list names only classes.
            module.classes().iter().map(|class| unsafe { Class::at(&class.header) }),
            module.categories().iter().map(|&category| category as Category),
        );
    }
}

impl Runtime {
    fn map_module(&mut self, module: &'static Module) {
        if !Module::VERSIONS.contains(&module.version) {
            let image = self.images().describe(ptr::from_ref(module).addr());
            fatal!(
                "{image} has an object file of ABI version {}, which is unknown",
                module.version
            );
        }
        self.add_selector_source(module);
        if gnu::LOAD_CALLBACK.get().is_some() {
            self.loader_mut().gcc.unannounced.push(module);
        }
        for &record in module.classes() {
            self.map_class(record);
        }
        for &category in module.categories() {
            self.map_protocols(category.protocols);
            if category.class_name != gcc::Category::PROTOCOL_HOLDER {
                self.add_gnu_category(category);
            }
        }
        for instances in module.static_instances() {
            self.map_static_instances(instances);
        }
    }

    fn map_class(&mut self, record: &'static gcc::Class) {
        // SAFETY: the lock is held, and the class is adopted next.
        let Some(abi) = (unsafe { records::gcc::save_header(record) }) else {
            // clang exports the record, so two libraries that define the class list the same one.
            return;
        };
        // SAFETY: `save_header` tells the ABI only the first time that it sees a record.
        let class = unsafe { Class::adopt(&record.header, abi) };
        self.register_class(class);
        if matches!(abi, Abi::Gcc) {
            foundation::notice_class(class, record);
        }
        self.map_protocols(record.protocols);

        let missing = match record.superclass() {
            ClassLink::Name(name) if self.linked_class(name).is_none() => Some(name),
            _ => None,
        };
        self.loader_mut().schedule.note_gcc_class(record.name(), missing);
        self.note_gnu_class(class, record);
    }

    fn map_protocols(&mut self, list: Option<gcc::ProtocolList>) {
        for &protocol in list.map_or(&[][..], gcc::ProtocolList::as_slice) {
            self.map_protocol(protocol);
        }
    }

    fn map_protocol(&mut self, protocol: &'static gcc::Protocol) {
        if let Some(record) = records::gcc::new_protocol(protocol) {
            // SAFETY: that is the built-in class of protocols.
            unsafe { self.register_protocol(record, builtin::protocol_class(Dialect::Gcc)) };
            self.map_protocols(protocol.protocols);
        }
    }

    fn map_static_instances(&mut self, instances: StaticInstances) {
        if instances.class_name().to_bytes() == b"Protocol" {
            // SAFETY: these objects are protocols.
            instances
                .iter()
                .for_each(|isa| self.map_protocol(unsafe { &*ptr::from_ref(isa).cast() }));
        } else {
            self.add_static_instances(instances);
        }
    }
}
