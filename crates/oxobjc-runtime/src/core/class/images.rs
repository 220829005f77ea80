//! The images that have Objective-C in them. Knowing their bounds means that the runtime never has
//! to ask the dynamic linker, whose lock a `+load` may be holding.

use std::collections::VecDeque;
use std::ops::Range;

use super::{Class, Runtime, runtime};
use crate::base::elf::Image;
use crate::base::{Name, Text};
use crate::records::Abi;

/// A program's function that is given the address of each image's ELF header.
pub type Watcher = extern "C-unwind" fn(usize);

/// An image that the runtime has recorded, and that is never unloaded.
pub struct Loaded {
    /// As the dynamic linker has it.
    pub path: Name,
    pub absolute_path: Name,
    pub addresses: Range<usize>,
    constant: Vec<Range<usize>>,
}

pub struct Images {
    /// Sorted by address.
    list: Vec<Loaded>,
    watchers: Vec<Watcher>,
    /// The calls that are owed to the watchers.
    news: VecDeque<(Watcher, usize)>,
}

guarded_state!(pub images, images_mut: Images = Images::new());

impl Images {
    pub const fn new() -> Self {
        Self { list: Vec::new(), watchers: Vec::new(), news: VecDeque::new() }
    }

    pub fn iter(&self) -> impl Iterator<Item = &Loaded> {
        self.list.iter()
    }

    /// Has [`announce`] tell the watcher of every image, loaded or to come.
    pub fn watch(&mut self, watcher: Watcher) {
        self.watchers.push(watcher);
        self.news.extend(self.list.iter().map(|image| (watcher, image.addresses.start)));
    }

    fn position(&self, address: usize) -> usize {
        self.list.partition_point(|image| image.addresses.end <= address)
    }

    pub fn add(&mut self, image: Image) {
        if self.containing(image.addresses.start).is_none() {
            let [absolute_path, path] = [image.absolute_path(), image.path]
                .map(|path| Text::new(Box::leak(path.into_boxed_c_str())));
            let Image { addresses, constant, .. } = image;
            trace!(PrintImages, "IMAGES: mapping {path}");
            self.news.extend(self.watchers.iter().map(|&watcher| (watcher, addresses.start)));
            self.list.insert(
                self.position(addresses.start),
                Loaded { path, absolute_path, addresses, constant },
            );
        }
    }

    pub fn containing(&self, address: usize) -> Option<&Loaded> {
        self.list.get(self.position(address)).filter(|image| image.addresses.contains(&address))
    }

    pub fn is_constant(&self, address: usize) -> bool {
        let image = self.containing(address);
        image.is_some_and(|image| image.constant.iter().any(|range| range.contains(&address)))
    }

    /// Where an address lies, for messages.
    pub fn describe(&self, address: usize) -> String {
        self.containing(address).map_or("no image".into(), |image| image.path.to_string())
    }
}

impl Runtime {
    /// The image that defines a class. One that has moved left its name behind there.
    pub fn image_of(&self, class: Class) -> Option<&Loaded> {
        let by_name = || self.images().containing(class.record()?.name().as_ptr().addr());
        self.images().containing(class.as_ptr().addr()).or_else(by_name)
    }

    /// Where a class comes from, for messages.
    pub fn describe_home(&self, class: Class) -> String {
        match (class.abi(), self.image_of(class)) {
            (Abi::Builtin, _) => "the runtime itself".into(),
            (_, Some(image)) => image.path.to_string(),
            (_, None) => "no image".into(),
        }
    }
}

/// Makes the calls that the watchers are owed. Runs user code.
pub fn announce() {
    for (watcher, header) in std::iter::from_fn(|| runtime().images_mut().news.pop_front()) {
        watcher(header);
    }
}
