//! A GNUstep Base that was built for Apple's ABI, as `oxobjc sdk install` builds it.
//!
//! It leaves allocating, counting and pooling to the runtime, so its classes are like any others of
//! that ABI. It comes before the runtime in the order of lookup, which makes its `NSObject` the one
//! that the built-in classes inherit from. The overlay mends the rest, but for what is here.
#![allow(unsafe_code)]

use std::ptr;

use oxobjc_abi::apple::{self, ImageRecord};

use crate::base::Text;
use crate::base::elf::{self, symbols};
use crate::core::class::images::Loaded;
use crate::core::class::{Class, runtime};
use crate::core::object::{Id, foundation};
use crate::features::builtin::ns_object;
use crate::records::builtin::Category;
use crate::records::{Foundation, MethodRecord};

/// Base's `-autorelease` ends in these, and its own call `objc_autorelease`, which would send
/// `-autorelease` again. The overlay would be too late: Base's build runs tools without it.
static POOLING: Category = Category {
    name: Text::new(c"OXRuntime"),
    class: Text::new(super::POOL_NAME),
    instance_methods: &[ADDING],
    class_methods: &[ADDING],
};

static ADDING: &[MethodRecord] = methods! {
    unsafe
    c"addObject:" c"v24@0:8@16" (_: Id, object: Id) {
        if let Some(object) = object.filter(|object| !object.is_small()) {
            // SAFETY: the sender hands a reference of its own to the pool.
            unsafe { object.root_autorelease() };
        }
    }
};

/// Base's own `NSObject` symbol may have been overridden, so it is known by a function.
fn is_base(address: usize) -> bool {
    symbols::find_in_image_at(address, Text::new(c"GSDebugAllocationAdd")).is_some()
}

fn path_at(address: usize) -> String {
    elf::image_at(address).map_or_else(String::new, |image| image.path.to_string_lossy().into())
}

/// Looks for Base in an image of Apple's ABI that is about to be mapped.
pub fn notice_image(record: &'static ImageRecord) {
    let address = ptr::from_ref(record).addr();
    // SAFETY: the image's class list names only classes.
    let class_of = |record: &&'static apple::Class| unsafe { Class::at(&record.header) };
    let mut with_load = record.nonlazy_classes.as_slice().iter().map(class_of);
    if !(with_load.any(|class| class.name() == Text::new(c"NSObject")) && is_base(address)) {
        return;
    }
    refuse_another_base(address);
    let root = ns_object::CLASS.get();
    if path_at(root.as_ptr().addr()) != path_at(address) {
        fatal!(
            "{} cannot define NSObject, as {} was loaded before it and does; link the program \
             itself with -framework Foundation",
            path_at(address),
            path_at(root.as_ptr().addr()),
        );
    }
    if foundation::declare(Foundation::ForApple) {
        // SAFETY: its one method fits `addObject:`, and uses nothing of its receiver.
        unsafe { runtime().add_category(&POOLING) };
    }
}

/// Looks for Base in an image of a GNU ABI that is about to be mapped.
pub fn notice_gnu_image(address: usize) {
    if foundation::declared() == Foundation::ForApple && is_base(address) {
        refuse_another_base(address);
    }
}

/// Two would share their C functions and their classes' names, but not the layout of their objects.
fn refuse_another_base(address: usize) {
    let others = |image: &&Loaded| !image.addresses.contains(&address);
    let starts: Vec<_> =
        runtime().images().iter().filter(others).map(|image| image.addresses.start).collect();
    if let Some(other) = starts.into_iter().find(|&start| is_base(start)) {
        fatal!(
            "{} cannot be loaded beside {}: a process can have only one GNUstep Base; build every \
             part of it with -framework Foundation, or every part with --abi foundation",
            path_at(address),
            path_at(other),
        );
    }
}
