//! The main queue and the global ones.

use std::ffi::CStr;
use std::ptr;
use std::sync::OnceLock;

use super::attributes::{Attributes, Quality};
use super::{Queue, Target};
use crate::core::object::{Object, Ref};

pub const MAIN_QUALITY: Quality = Quality::UserInteractive;

type Root = OnceLock<&'static Object<Queue>>;

static MAIN: Root = Root::new();

#[inline]
pub fn main() -> &'static Object<Queue> {
    MAIN.get_or_init(|| {
        let attributes = Attributes { quality: MAIN_QUALITY, ..Attributes::SERIAL };
        let label = c"com.apple.main-thread".into();
        Ref::new(Queue::with_target(label, attributes, Target::MainThread)).immortalize()
    })
}

pub fn is_main(queue: &Queue) -> bool {
    MAIN.get().is_some_and(|main| ptr::eq::<Queue>(&***main, queue))
}

/// Programs look for Apple's labels, so these have them.
#[inline]
pub fn global(quality: Quality) -> &'static Object<Queue> {
    static QUEUES: [Root; 5] = [const { Root::new() }; 5];
    let (index, label): (_, &CStr) = match quality {
        Quality::Background => (0, c"com.apple.root.background-qos"),
        Quality::Utility => (1, c"com.apple.root.utility-qos"),
        Quality::Default | Quality::Unspecified => (2, c"com.apple.root.default-qos"),
        Quality::UserInitiated => (3, c"com.apple.root.user-initiated-qos"),
        Quality::UserInteractive => (4, c"com.apple.root.user-interactive-qos"),
    };
    QUEUES[index].get_or_init(|| {
        let quality = quality.specified().unwrap_or(Quality::Default);
        let attributes = Attributes { quality, ..Attributes::CONCURRENT };
        let mut queue = Queue::with_target(label.into(), attributes, Target::Pool(quality));
        queue.is_global = true;
        Ref::new(queue).immortalize()
    })
}

pub fn default_queue() -> &'static Object<Queue> {
    global(Quality::Default)
}
