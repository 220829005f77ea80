//! Loading images of Apple's ABI.
//!
//! Each image's constructor calls [`__oxobjc_load_image`]. The first of a batch, at launch or in one
//! `dlopen`, maps them all, so every class and category is there before the first `+load`.
#![allow(unsafe_code)]

use std::ptr;
use std::sync::atomic::{AtomicPtr, Ordering::Relaxed};

use oxobjc_abi::apple::{self, ImageRecord};
use oxobjc_abi::order::initialization_order;

use super::{elf, queue};
use crate::builtin;
use crate::class::images::Image;
use crate::class::protocol::Protocol;
use crate::class::{Class, Runtime, Unrealizable, runtime};
use crate::dialect::Dialect;
use crate::dispatch::selector::Batch;
use crate::foundation;
use crate::support::{HASHER, Map, Set, Text};

/// The addresses of the records that have been mapped.
pub struct Mapped(Set<usize>);

impl Mapped {
    pub const fn new() -> Self {
        Self(Set::with_hasher(HASHER))
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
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

#[doc(alias = "load_images")]
#[unsafe(no_mangle)]
extern "C-unwind" fn __oxobjc_load_image(record: &'static ImageRecord) {
    super::start();
    foundation::prepare_image_at(address_of(record));
    if !has_metadata(record) {
        return;
    }
    let _recording = super::record_mapping(address_of(record));
    if !runtime().loader.apple.0.contains(&address_of(record)) {
        let batch = find_unmapped(record);
        runtime().map_images(batch);
    }
    elf::pin_image_at(address_of(record));
    queue::schedule_and_run(|runtime| {
        for class in record.nonlazy_classes.as_slice() {
            let class = runtime.remap(Class::at(&class.header));
            if let Some(class) = class.filter(|class| class.if_realized().is_some()) {
                runtime.schedule_class_load(class);
            }
        }
        for &category in record.nonlazy_categories.as_slice() {
            refuse_load_on_swift(runtime, category);
            runtime.schedule_category_load(category);
        }
    });
}

fn refuse_load_on_swift(runtime: &Runtime, category: &'static apple::Category) {
    let class = runtime.class_of_category(category);
    if class.is_some_and(|class| class.is_stub() || class.is_swift()) {
        let image = runtime.images.describe(ptr::from_ref(category).addr());
        fatal!(
            "category {} in {image} has +load, which a category on a Swift class may not",
            category.name
        );
    }
}

/// The images that have not been mapped, in the order that their constructors run.
fn find_unmapped(caller: &'static ImageRecord) -> Vec<(&'static ImageRecord, Image)> {
    let mapped = runtime().loader.apple.0.clone();
    let mut found = Vec::new();
    elf::each_object(|object| {
        object.warn_if_rival();
        // SAFETY: the note's payload is the distance to the image's record.
        let noted = object
            .note(ImageRecord::NOTE_NAME)
            .map(|note| unsafe { &*note.wrapping_byte_offset(*note as isize).cast() });
        let record = if object.contains(address_of(caller)) { Some(caller) } else { noted };
        let record =
            record.filter(|record| !mapped.contains(&address_of(record)) && has_metadata(record));
        found.extend(record.map(|record| (record, object.image())));
    });
    if found.len() > 1 {
        let positions = constructor_positions();
        found.sort_by_key(|(_, image)| positions.get(&image.addresses.start).copied());
    }
    found
}

/// From the first address of each loaded object to its place in the order of constructors.
fn constructor_positions() -> Map<usize, usize> {
    let (mut starts, mut needs, mut by_name) = (Vec::new(), Vec::new(), Map::with_hasher(HASHER));
    elf::each_object(|object| {
        for name in object.names() {
            by_name.entry(name).or_insert(starts.len());
        }
        starts.push(object.image().addresses.start);
        needs.push(object.needs());
    });
    let resolve =
        |names: &Vec<Vec<u8>>| names.iter().filter_map(|name| by_name.get(name).copied()).collect();
    let order = initialization_order(&needs.iter().map(resolve).collect::<Vec<_>>());
    order.into_iter().enumerate().map(|(position, index)| (starts[index], position)).collect()
}

impl Runtime {
    /// Each step finishes for the whole batch before the next begins.
    fn map_images(&mut self, batch: Vec<(&'static ImageRecord, Image)>) {
        let mut records = Vec::new();
        for (record, image) in batch {
            if self.loader.apple.0.insert(address_of(record)) {
                self.images.add(image);
                records.push(record);
            }
        }
        unique_selectors(&records);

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
        self.stubs.extend(stubs.map(|stub| Class::at(stub)));
        for &protocol in records.iter().flat_map(|record| record.protocols.as_slice()) {
            self.register_protocol(protocol, builtin::protocol_class(Dialect::Apple));
        }
        for reference in records.iter().flat_map(|record| record.protocol_references.as_slice()) {
            // SAFETY: each holds the image's own copy of a protocol.
            let copy = Protocol::at(unsafe { &*reference.load(Relaxed) });
            reference.store(self.canonical_protocol(copy).as_ptr(), Relaxed);
        }
        // Before any class is realized, so that they are folded in and need no extension.
        for &category in records
            .iter()
            .flat_map(|record| [&record.categories, &record.stub_categories])
            .flat_map(|section| section.as_slice())
        {
            self.add_category(category);
        }
        let nonlazy = records.iter().flat_map(|record| record.nonlazy_classes.as_slice());
        for class in nonlazy.map(|class| Class::at(&class.header)).chain(futures) {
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
            self.inherit_absence(Class::at(&class.header));
        }
        let sections =
            records.iter().flat_map(|record| [&record.class_references, &record.super_references]);
        for reference in sections.flat_map(|section| section.as_slice()) {
            // SAFETY: each holds null or a class.
            let class = unsafe { Class::from_ptr(reference.load(Relaxed)) };
            let now = class.and_then(|class| self.remap(class));
            reference.store(now.map_or(ptr::null_mut(), Class::as_ptr), Relaxed);
        }
    }
}

/// Turns each selector reference from a name into the canonical selector.
fn unique_selectors(records: &[&'static ImageRecord]) {
    let mut selectors = Batch::new();
    selectors
        .reserve(records.iter().map(|record| record.selector_references.as_slice().len()).sum());
    let name_in = |reference: &AtomicPtr<()>| {
        // SAFETY: until now each holds a name, in an image that is never unloaded.
        unsafe { Text::from_ptr(reference.load(Relaxed).cast()) }.unwrap_or(Text::new(c""))
    };
    for record in records {
        selectors.intern_each(
            record.selector_references.as_slice(),
            name_in,
            |reference, selector| {
                reference.store(selector.as_ptr(), Relaxed);
            },
        );
    }
}
