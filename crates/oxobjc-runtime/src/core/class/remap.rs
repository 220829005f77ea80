//! Classes that are not at the address that was compiled for them.
//!
//! A class moves into a future class's placeholder, or wherever Swift puts it, and one under a
//! weakly linked superclass that is absent moves to nil. Most programs have none of these.
#![allow(unsafe_code)]

use std::sync::atomic::Ordering::Relaxed;

use oxobjc_abi::apple::{self, ClassData};

use super::{Class, Runtime};
use crate::base::{HASHER, Map, Name, Text};
use crate::core::messaging::cache;
use crate::records::{ClassLink, ClassRecord};

struct Remapped {
    moved: Map<Class, Option<Class>>,
    /// The placeholders whose class has not arrived.
    futures: Map<Name, &'static apple::Class>,
}

guarded_state!(remapped, remapped_mut: Remapped = Remapped::new());

impl Remapped {
    pub const fn new() -> Self {
        Self { moved: Map::with_hasher(HASHER), futures: Map::with_hasher(HASHER) }
    }
}

impl Runtime {
    pub fn has_remapped_classes(&self) -> bool {
        !self.remapped().moved.is_empty()
    }

    /// Where the class that was compiled at this address is now.
    #[inline]
    pub fn remap(&self, class: Class) -> Option<Class> {
        if !self.has_remapped_classes() {
            return Some(class);
        }
        *self.remapped().moved.get(&class).unwrap_or(&Some(class))
    }

    pub(super) fn record_move(&mut self, old: Class, new: Class) {
        trace!(PrintClasses, "CLASS: moving {new} from {:p} to {:p}", old.as_ptr(), new.as_ptr());
        self.remapped_mut().moved.insert(old, Some(new));
        self.move_waiting_categories(old, new);
    }

    /// The class with this name, or a placeholder that will become it.
    pub fn future_class(&mut self, name: Text<'_>) -> Class {
        self.class_named(name).unwrap_or_else(|| {
            let name = self.keep(name.as_c_str());
            let placeholder = self.remapped_mut().futures.entry(name).or_insert_with(|| {
                // In one allocation, which a leak checker still sees once the data is replaced.
                let data = ClassData { name: Some(name), ..ClassData::default() };
                // SAFETY: zeroes with an empty cache and a name are an unrealized class that has no
                // metaclass yet.
                unsafe {
                    let blank: apple::Class = std::mem::zeroed();
                    let (placeholder, data) = Box::leak(Box::new((blank, data)));
                    placeholder.header.cache.store(cache::EMPTY, Relaxed);
                    placeholder.data.store(data, Relaxed);
                    placeholder
                }
            });
            // SAFETY: a placeholder is laid out as a class, and is never freed.
            unsafe { Class::at(&placeholder.header) }
        })
    }

    pub fn is_future(&self, class: Class) -> bool {
        let placeholder = self.remapped().futures.get(class.name().as_c_str());
        // SAFETY: a placeholder is laid out as a class, and is never freed.
        placeholder.is_some_and(|placeholder| unsafe { Class::at(&placeholder.header) } == class)
    }

    /// Registers a compiled class of Apple's ABI. If a placeholder was waiting for it, this returns
    /// that, to be realized once the image's categories have been read.
    #[inline]
    pub fn read_class(&mut self, record: &'static apple::Class) -> Option<Class> {
        // SAFETY: the record comes from an image's class list.
        let class = unsafe { Class::at(&record.header) };
        if matches!(record.superclass(), ClassLink::Missing) {
            self.remove_absent(class);
            return None;
        }
        let name = record.data().name?;
        if !self.remapped().futures.is_empty()
            && let Some(placeholder) = self.remapped_mut().futures.remove(&name)
        {
            return Some(self.resolve_future(placeholder, record));
        }
        self.register_class_as(self.remap(class)?, name);
        None
    }

    #[cold]
    fn resolve_future(
        &mut self,
        placeholder: &'static apple::Class,
        record: &'static apple::Class,
    ) -> Class {
        // SAFETY: one is a compiled class, and the other a placeholder laid out as one.
        let (future, compiled) =
            (unsafe { Class::at(&placeholder.header) }, unsafe { Class::at(&record.header) });
        if record.is_swift() {
            fatal!(
                "{compiled} cannot become a future class: a Swift class does not fit the placeholder"
            );
        }
        // SAFETY: the placeholder takes on the words of the class that it becomes.
        unsafe { placeholder.data.store(record.data.load(Relaxed), Relaxed) };
        // SAFETY: the placeholder takes on the words of the class that it becomes.
        unsafe {
            placeholder.header.superclass.store(record.header.superclass.load(Relaxed), Relaxed)
        };
        // SAFETY: the placeholder takes on the words of the class that it becomes.
        unsafe { placeholder.header.isa.store(record.header.isa.load(Relaxed), Relaxed) };
        self.record_move(compiled, future);
        self.register_class(future);
        future
    }

    #[cold]
    fn remove_absent(&mut self, class: Class) {
        trace!(PrintClasses, "CLASS: ignoring {class}, whose superclass is absent");
        self.remapped_mut().moved.insert(class, None);
    }

    /// Moves the class to nil if one of its superclasses has been.
    pub fn inherit_absence(&mut self, class: Class) {
        if self.remap(class) == Some(class) && self.lacks_superclass(class) {
            self.remove_absent(class);
        }
    }
}
