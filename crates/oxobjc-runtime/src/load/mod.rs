//! Loading: from an image's constructor to its `+load` methods.
//!
//! Each ABI has its own way in. All of them register names, leave the rest for realization, and
//! share one queue of `+load` calls.

pub mod apple;
mod batch;
pub mod constructors;
pub mod gcc;
mod gnu;
pub mod gnustep;
mod load_methods;

pub use gnu::resume_waiting;
use oxobjc_abi::schedule::Schedule;

use crate::base::HASHER;
use crate::base::elf::{self, Image};
use crate::base::timeline::{self, Activity, Recording};
use crate::core::class::Runtime;
use crate::features::exceptions::cxx;

/// What is waiting to be loaded.
struct Pending {
    schedule: Schedule<Runtime>,
    apple: apple::Mapped,
    gcc: gcc::Waiting,
    gnu: gnu::Waiting,
}

guarded_state! {
    loader, loader_mut: Pending = Pending {
        schedule: Schedule::new(HASHER),
        apple: apple::Mapped::new(),
        gcc: gcc::Waiting::new(),
        gnu: gnu::Waiting::new(),
    }
}

pub fn has_apple_images(runtime: &Runtime) -> bool {
    runtime.loader().apple.has_images
}

/// Keeps the image whose constructor is running from ever being unloaded.
#[allow(unsafe_code)]
fn keep_loaded(image: &Image) {
    if let Some(handle) = image.keep_loaded() {
        // SAFETY: that is a handle from `dlopen`, for an image that now stays.
        unsafe { cxx::look_in(handle) };
    }
}

/// Times the constructor of the image that holds this address.
#[inline]
fn record_mapping(address: usize) -> Option<Recording> {
    timeline::record(Activity::Map, || {
        elf::image_at(address).map_or_else(String::new, |image| image.path.to_string_lossy().into())
    })
}
