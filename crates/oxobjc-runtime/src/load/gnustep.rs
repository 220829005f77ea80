//! Loading the gnustep-2.x ABI, which registers a whole image at once.
//!
//! Its code refers to classes and selectors by address, so there is nothing to rewrite but the
//! references to protocols.
#![allow(unsafe_code)]

use std::ptr;
use std::sync::atomic::Ordering::Relaxed;

use oxobjc_abi::gnustep::{self, Image};
use oxobjc_abi::schedule::Event;

use super::{gnu, load_methods};
use crate::core::class::protocol::Protocol;
use crate::core::class::{Class, Runtime};
use crate::features::builtin;
use crate::records::{self, Abi, Category, Dialect};

/// # Safety
/// The caller is the constructor that the record was emitted for, which runs once.
pub unsafe fn load_image(image: &'static Image) {
    let _recording = super::record_mapping(ptr::from_ref(image).addr());
    // SAFETY: the image's constructor is running.
    unsafe { gnu::enter_image_at(ptr::from_ref(image).addr()) };
    load_methods::schedule_and_run(|runtime| {
        runtime.map_gnustep_image(image);
        runtime.release_waiting(Event::Image);
    });
    gnu::announce(
        // SAFETY: the image's class list names only classes.
        image.classes.iter().map(|class| unsafe { Class::at(&class.header) }),
        image.categories.iter().map(|category| category as Category),
    );
}

impl Runtime {
    fn map_gnustep_image(&mut self, image: &'static Image) {
        if image.version != Image::VERSION {
            let path = self.images().describe(ptr::from_ref(image).addr());
            fatal!("{path} has gnustep-2 records of version {}, which is unknown", image.version);
        }
        self.add_selector_source(image);

        // References first. One may lead into an image that has yet to load, whose copy has taken
        // the symbol, and so should be the canonical one.
        for reference in image.protocol_references.iter() {
            // SAFETY: the section's entries point at protocols.
            let canonical = self.map_gnustep_protocol(unsafe { &*reference.load(Relaxed) });
            // SAFETY: the canonical copy is the same protocol.
            unsafe { reference.store(canonical.as_ptr().cast(), Relaxed) };
        }
        for protocol in image.protocols.iter() {
            self.map_gnustep_protocol(protocol);
        }

        self.reserve_class_names(image.classes.capacity());
        for &record in image.classes.iter() {
            let class = self.map_with_superclasses(record);
            self.note_gnu_class(class, record);
        }
        for category in image.categories.iter() {
            self.add_gnu_category(category);
        }
        for alias in image.aliases.iter() {
            if let Some(record) = alias.class {
                let class = self.map_with_superclasses(record);
                self.register_alias(alias.name, class);
            }
        }
        // These are the only instances that exist before their class is asked for anything, and
        // code may read their ivars at once.
        for string in image.strings.iter() {
            // SAFETY: a literal's isa is its class.
            let class = self.map_with_superclasses(unsafe { &*string.isa.load(Relaxed) });
            self.realize(class);
        }
    }

    /// An image can name a class in one that loads later, such as the executable. Such a class is
    /// taken over here, and its own image finds that done.
    fn map_with_superclasses(&mut self, record: &'static gnustep::Class) -> Class {
        let mut next = Some(record);
        // SAFETY: the lock is held, and the class is adopted next.
        let is_new = |record: &&gnustep::Class| unsafe { records::gnustep::save_header(record) };
        while let Some(record) = next.filter(is_new) {
            // SAFETY: `save_header` is true only the first time that it sees a record.
            self.register_class(unsafe { Class::adopt(&record.header, Abi::Gnustep2) });
            // SAFETY: this ABI links a class to a superclass of the same ABI, or to none.
            next =
                unsafe { record.header.superclass.load(Relaxed).cast::<gnustep::Class>().as_ref() };
        }
        // SAFETY: it is a class's record, which has been adopted.
        unsafe { Class::at(&record.header) }
    }

    fn map_gnustep_protocol(&mut self, record: &'static gnustep::Protocol) -> Protocol {
        if record.header.isa.load(Relaxed).addr() == gnustep::Protocol::VERSION {
            // SAFETY: that is the built-in class of protocols.
            unsafe { self.register_protocol(record, builtin::protocol_class(Dialect::Gnustep)) }
        } else {
            // SAFETY: it is a protocol's record.
            self.canonical_protocol(unsafe { Protocol::at(&record.header) })
        }
    }
}
