//! The images that have Objective-C in them. Knowing their bounds means that the runtime never has
//! to ask the dynamic linker, whose lock a `+load` may be holding.

use std::ops::Range;

use crate::support::Name;

pub struct Image {
    pub path: Name,
    pub is_library: bool,
    pub addresses: Range<usize>,
    /// The segments that are never written to.
    pub constant: Vec<Range<usize>>,
}

/// Sorted by address. None is ever unloaded.
pub struct Images(Vec<Image>);

impl Images {
    pub const fn new() -> Self {
        Self(Vec::new())
    }

    fn position(&self, address: usize) -> usize {
        self.0
            .partition_point(|image| image.addresses.end <= address)
    }

    pub fn add(&mut self, image: Image) {
        if self.containing(image.addresses.start).is_none() {
            trace!(PrintImages, "IMAGES: mapping {}", image.path);
            self.0.insert(self.position(image.addresses.start), image);
        }
    }

    pub fn containing(&self, address: usize) -> Option<&Image> {
        self.0
            .get(self.position(address))
            .filter(|image| image.addresses.contains(&address))
    }

    pub fn is_constant(&self, address: usize) -> bool {
        let image = self.containing(address);
        image.is_some_and(|image| image.constant.iter().any(|range| range.contains(&address)))
    }

    /// Where an address lies, for messages.
    pub fn describe(&self, address: usize) -> String {
        self.containing(address)
            .map_or("no image".into(), |image| image.path.to_string())
    }
}
