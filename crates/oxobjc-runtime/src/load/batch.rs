//! Finding the images of Apple's ABI that load together: those of the launch, or of one `dlopen`.
//!
//! The dynamic linker lists an image before it has relocated it. A constructor that `dlopen` runs has
//! the linker's lock, so every image on the list is ready. One that the launch runs does not, and
//! another thread may be in the middle of a `dlopen`, so it takes only the images of the launch.
#![allow(unsafe_code)]

use std::ptr;

use oxobjc_abi::apple::ImageRecord;
use oxobjc_abi::order::{initialization_order, launch_length};

use crate::base::elf::{self, Image};
use crate::base::{HASHER, Map, Set};

pub type Batch = Vec<(&'static ImageRecord, Image)>;

/// The images that are ready and have a record that is not among those `seen`, in the order that their
/// constructors run. `caller` lies in the one whose constructor is running, and is its record if
/// `is_record`: a linker may have dropped the note that leads to that.
///
/// # Safety
/// That image's constructor is running on this thread, and `is_record` is true only if its record
/// is at `caller`.
pub unsafe fn find(caller: usize, is_record: bool, seen: &Set<usize>) -> Batch {
    let mut found = Vec::new();
    elf::each_object(|object| {
        object.warn_if_rival();
        let record = if is_record && object.contains(caller) {
            Some(caller)
        } else {
            object.note_target(ImageRecord::NOTE_NAME)
        };
        found.extend(record.filter(|record| !seen.contains(record)).map(|at| (at, object.image())));
    });
    if found.iter().any(|(_, image)| !image.addresses.contains(&caller)) {
        let positions = ready_images_in_order(caller);
        found.retain(|(_, image)| positions.contains_key(&image.addresses.start));
        found.sort_by_key(|(_, image)| positions[&image.addresses.start]);
    }
    // SAFETY: the start object put a record there, in an image that has been relocated.
    let read = |(record, image)| (unsafe { &*ptr::with_exposed_provenance(record) }, image);
    found.into_iter().map(read).collect()
}

/// From the first address of each image that is ready to its place in the order of constructors.
fn ready_images_in_order(caller: usize) -> Map<usize, usize> {
    let (mut starts, mut needs, mut by_name) = (Vec::new(), Vec::new(), Map::with_hasher(HASHER));
    let mut callers_index = 0;
    elf::each_object(|object| {
        for name in object.names() {
            by_name.entry(name).or_insert(starts.len());
        }
        if object.contains(caller) {
            callers_index = starts.len();
        }
        starts.push(object.addresses().start);
        needs.push(object.needs());
    });
    let resolve =
        |names: &Vec<Vec<u8>>| names.iter().filter_map(|name| by_name.get(name).copied()).collect();
    let mut needs: Vec<_> = needs.iter().map(resolve).collect();
    let launched = launch_length(&needs);
    if callers_index < launched {
        needs.truncate(launched);
    }
    let order = initialization_order(&needs).into_iter().enumerate();
    order.map(|(position, index)| (starts[index], position)).collect()
}
