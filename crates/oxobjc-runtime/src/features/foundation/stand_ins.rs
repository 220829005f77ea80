//! Taking back the symbols that Base defines too, in a program where Base comes before the runtime.
//!
//! Base's stand-ins for the block functions cannot copy a block, and its own
//! `NSDecrementExtraRefCountWasZero` tells no one of a last release. The dynamic linker binds to those
//! in every program that gcc linked. So once a plug-in needs ours, each image with Objective-C in it
//! is bound again, and so is each that comes later.
#![allow(unsafe_code)]

use std::ffi::CStr;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::SeqCst;

use crate::base::Text;
use crate::base::elf::symbols;
use crate::core::class::images::Loaded;
use crate::core::class::{self, Runtime, runtime};
use crate::features::blocks::classes;

const FUNCTIONS: [&CStr; 5] = [
    c"_Block_copy",
    c"_Block_release",
    c"_Block_object_assign",
    c"_Block_object_dispose",
    c"NSDecrementExtraRefCountWasZero",
];

static REPLACED: AtomicBool = AtomicBool::new(false);

/// Has every image use the runtime's definitions from now on. Runs user code.
pub fn replace() {
    if !classes::is_shadowed() || REPLACED.swap(true, SeqCst) {
        return;
    }
    let is_own = |image: &Loaded| image.addresses.contains(&own_address());
    let others = |runtime: &Runtime| {
        runtime
            .images()
            .iter()
            .filter(|image| !is_own(image))
            .map(|image| image.addresses.start)
            .collect()
    };
    let images: Vec<_> = others(&runtime());
    rebind(&images);
    if let Some(root) = class::named(Text::new(c"NSObject")) {
        // SAFETY: Base's `NSObject` has only an isa.
        unsafe { classes::adopt(root) };
    }
}

/// Brings a new image into line with the others, if they have been bound again.
pub fn replace_in_image_at(address: usize) {
    if REPLACED.load(SeqCst) {
        rebind(&[address]);
    }
}

fn own_address() -> usize {
    (&raw const REPLACED).addr()
}

fn rebind(images: &[usize]) {
    let own = |name| Some((name, symbols::find_in_image_at(own_address(), Text::new(name))?));
    let stack_class = (c"_NSConcreteStackBlock", classes::stack_class().as_ptr().cast());
    let targets: Vec<_> = FUNCTIONS.into_iter().filter_map(own).chain([stack_class]).collect();
    // SAFETY: each of ours does the job of Base's stand-in of that name, and images with metadata
    // stay loaded.
    unsafe { symbols::rebind(images, &targets) };
}
