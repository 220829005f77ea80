//! Loading images of Apple's ABI.
//!
//! Each image's constructor calls [`load_image`]. The first constructor of any ABI in a
//! [`batch`] maps them all, so every class and category is there before the first `+load`.
#![allow(unsafe_code)]

use std::ptr;
use std::sync::atomic::Ordering::Relaxed;

use oxobjc_abi::apple::{self, ImageRecord};
use oxobjc_abi::schedule::{self, Event};

use super::{batch, gnu, load_methods};
use crate::base::elf::{self, Image, symbols};
use crate::base::{HASHER, Set, Text};
use crate::core::class::protocol::Protocol;
use crate::core::class::{Class, Runtime, Unrealizable, runtime};
use crate::core::messaging::Sel;
use crate::core::messaging::selector::Interner;
use crate::core::object;
use crate::features::{builtin, foundation};
use crate::records::{Category, Dialect};

pub struct Mapped {
    /// The addresses of the records that have been read, with or without anything in them.
    seen: Set<usize>,
    pub has_images: bool,
}

impl Mapped {
    pub const fn new() -> Self {
        Self { seen: Set::with_hasher(HASHER), has_images: false }
    }
}

fn address_of(record: &ImageRecord) -> usize {
    ptr::from_ref(record).addr()
}

/// The start object is in images of the other ABIs too, and in plain C ones.
fn has_metadata(record: &ImageRecord) -> bool {
    if record.version != ImageRecord::VERSION {
        fatal!(
            "an image was linked with version {} of oxobjc's start object, which is unknown",
            record.version
        );
    }
    !(record.classes.as_slice().is_empty()
        && record.categories.as_slice().is_empty()
        && record.stub_categories.as_slice().is_empty()
        && record.stubs.as_slice().is_empty()
        && record.protocols.as_slice().is_empty()
        && record.selector_references.as_slice().is_empty())
}

/// # Safety
/// The caller is the constructor that the record was emitted for, which runs once.
#[doc(alias = "load_images")]
pub unsafe fn load_image(record: &'static ImageRecord) {
    let (address, has_metadata) = (address_of(record), has_metadata(record));
    let _recording = has_metadata.then(|| super::record_mapping(address));
    if !runtime().loader().apple.seen.contains(&address) {
        // SAFETY: this is the image's constructor, and that is its record.
        unsafe { map_batch(address, true) };
    }
    foundation::prepare_image_at(address);
    if !has_metadata {
        return keep_if_it_has_objects(record);
    }
    elf::image_at(address).inspect(super::keep_loaded);
    load_methods::schedule_and_run(|runtime| {
        for class in record.nonlazy_classes.as_slice() {
            // SAFETY: the image's class list names only classes.
            let class = runtime.remap(unsafe { Class::at(&class.header) });
            if let Some(class) = class.filter(|class| class.if_realized().is_some()) {
                schedule::queue_class(runtime, class);
            }
        }
        for &category in record.nonlazy_categories.as_slice() {
            refuse_load_on_swift(runtime, category);
            schedule::queue_category(runtime, category);
        }
        runtime.release_waiting(Event::Image);
    });
    if object::foundation::declared().hears_of_apple_classes() {
        gnu::announce(
            // SAFETY: the image's class list names only classes.
            record.classes.as_slice().iter().map(|class| unsafe { Class::at(&class.header) }),
            record.categories.as_slice().iter().map(|&category| category as Category),
        );
    }
}

fn refuse_load_on_swift(runtime: &Runtime, category: &'static apple::Category) {
    // SAFETY: a stub is asked only whether it is one.
    let class = unsafe { runtime.class_of_category(category) };
    if class.is_some_and(|class| class.is_stub() || class.is_swift()) {
        let image = runtime.images().describe(ptr::from_ref(category).addr());
        fatal!(
            "category {} in {image} has +load, which a category on a Swift class may not",
            category.name
        );
    }
}

/// A literal or a block is all that some images have, and a program may hold on to one for good.
fn keep_if_it_has_objects(record: &ImageRecord) {
    let address = address_of(record);
    let is_needed = |image: &Image| {
        image.is_library && (!record.info.as_slice().is_empty() || symbols::makes_blocks(address))
    };
    match elf::image_at(address).filter(is_needed) {
        Some(image) => super::keep_loaded(&image),
        // It may be unloaded, and another image may then have its record at the same address.
        None => _ = runtime().loader_mut().apple.seen.remove(&address),
    }
}

/// Maps the images that load together with the one whose constructor is running, and which holds
/// this address. `is_record` says that its own record is there.
///
/// # Safety
/// That image's constructor is running on this thread, and `is_record` is true only if its record
/// is at `caller`.
pub(super) unsafe fn map_batch(caller: usize, is_record: bool) {
    let seen = runtime().loader().apple.seen.clone();
    // SAFETY: the contract is this function's own.
    let batch = unsafe { batch::find(caller, is_record, &seen) };
    if !batch.is_empty() {
        batch.iter().for_each(|(record, _)| foundation::apple_abi::notice_image(record));
        runtime().map_images(batch);
    }
}

impl Runtime {
    /// Each step finishes for the whole batch before the next begins.
    fn map_images(&mut self, batch: batch::Batch) {
        let mut records = Vec::new();
        for (record, image) in batch {
            if self.loader_mut().apple.seen.insert(address_of(record)) && has_metadata(record) {
                self.images_mut().add(image);
                records.push(record);
            }
        }
        if records.is_empty() {
            return;
        }
        self.loader_mut().apple.has_images = true;
        unique_selectors(&records);
        let references = records.iter().flat_map(|record| record.selector_references.as_slice());
        // SAFETY: each has just been given a selector.
        self.prefer_canonical(references.map(|word| unsafe { Sel::from_ptr(word.load(Relaxed)) }));

        self.reserve_class_names(
            records.iter().map(|record| record.classes.as_slice().len()).sum(),
        );
        let mut futures = Vec::new();
        for class in records.iter().flat_map(|record| record.classes.as_slice()) {
            futures.extend(self.read_class(class));
        }
        if self.has_remapped_classes() {
            self.remap_references(&records);
        }
        let stubs = records.iter().flat_map(|record| record.stubs.as_slice());
        self.note_stubs(stubs.copied());
        for &protocol in records.iter().flat_map(|record| record.protocols.as_slice()) {
            // SAFETY: that is the built-in class of protocols.
            unsafe { self.register_protocol(protocol, builtin::protocol_class(Dialect::Apple)) };
        }
        for reference in records.iter().flat_map(|record| record.protocol_references.as_slice()) {
            // SAFETY: each holds the image's own copy of a protocol.
            let copy = unsafe { Protocol::at(&*reference.load(Relaxed)) };
            // SAFETY: the canonical copy is the same protocol.
            unsafe { reference.store(self.canonical_protocol(copy).as_ptr(), Relaxed) };
        }
        // Before any class is realized, so that they are folded in and need no extension.
        for &category in records
            .iter()
            .flat_map(|record| [&record.categories, &record.stub_categories])
            .flat_map(|section| section.as_slice())
        {
            // SAFETY: a compiler emitted the category.
            unsafe { self.add_category(category) };
        }
        let nonlazy = records.iter().flat_map(|record| record.nonlazy_classes.as_slice());
        // SAFETY: the image's class list names only classes.
        for class in nonlazy.map(|class| unsafe { Class::at(&class.header) }).chain(futures) {
            // One whose weakly linked superclass is absent is as good as absent itself.
            if let Err(cause @ Unrealizable::AwaitsSwift(..)) = self.try_realize(class) {
                self.refuse(class, cause);
            }
        }
    }

    /// Points the images' references at where their classes are now, which may be nil.
    #[cold]
    fn remap_references(&mut self, records: &[&'static ImageRecord]) {
        for class in records.iter().flat_map(|record| record.classes.as_slice()) {
            // SAFETY: the image's class list names only classes.
            self.inherit_absence(unsafe { Class::at(&class.header) });
        }
        let sections =
            records.iter().flat_map(|record| [&record.class_references, &record.super_references]);
        for reference in sections.flat_map(|section| section.as_slice()) {
            // SAFETY: each holds null or a class.
            let class = unsafe { Class::from_ptr(reference.load(Relaxed)) };
            let now = class.and_then(|class| self.remap(class));
            // SAFETY: the reference follows its class, or becomes nil with it.
            unsafe { reference.store(now.map_or(ptr::null_mut(), Class::as_ptr), Relaxed) };
        }
    }
}

/// Turns each selector reference from a name into the canonical selector.
fn unique_selectors(records: &[&'static ImageRecord]) {
    let mut selectors = Interner::new();
    selectors
        .reserve(records.iter().map(|record| record.selector_references.as_slice().len()).sum());
    let name_in = |reference: &oxobjc_abi::TrustedPtr<()>| {
        // SAFETY: until now each holds a name, in an image that is never unloaded.
        unsafe { Text::from_ptr(reference.load(Relaxed).cast()) }.unwrap_or(Text::new(c""))
    };
    for record in records {
        selectors.intern_each(
            record.selector_references.as_slice(),
            name_in,
            |reference, selector| {
                // SAFETY: compiled code takes the word for the selector of that name.
                unsafe { reference.store(selector.as_ptr(), Relaxed) };
            },
        );
    }
}
