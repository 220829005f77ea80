//! What images' constructors call. Each starts the runtime, because in a static executable the
//! program's constructors run before the runtime's own.
#![allow(unsafe_code)]

use oxobjc_abi::{apple, gcc, gnustep};

use super::process;
use crate::features::exceptions::cxx::{self, ImageFunctions};
use crate::features::foundation::ivars::{self, TableEntry};
use crate::load;

#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn __objc_exec_class(module: &'static gcc::Module) {
    process::start();
    // SAFETY: an image's constructor calls this once, with its own record.
    unsafe { load::gcc::load_module(module) };
}

#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn __objc_load(image: &'static gnustep::Image) {
    process::start();
    // SAFETY: an image's constructor calls this once, with its own record.
    unsafe { load::gnustep::load_image(image) };
}

/// The library that `oxobjc trace` preloads calls this, perhaps before the runtime has started.
#[unsafe(no_mangle)]
unsafe extern "C" fn __oxobjc_time_constructors(address: usize) {
    // SAFETY: the address is in the `_init` that is running on this thread.
    unsafe { load::constructors::time_those_of_image_at(address) };
}

/// The start object calls this first, and then the next.
#[unsafe(no_mangle)]
extern "C" fn __oxobjc_use_cxx(functions: &'static ImageFunctions) {
    process::start();
    cxx::add_image(functions);
}

#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn __oxobjc_load_image(record: &'static apple::ImageRecord) {
    process::start();
    // SAFETY: an image's constructor calls this once, with its own record.
    unsafe { load::apple::load_image(record) };
}

#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn __oxobjc_supply_ivar_offsets(table: *const TableEntry) {
    process::start();
    // SAFETY: only the constructor that comes with such a table calls this, and passes that table.
    unsafe { ivars::supply_from_table(table) };
}
