//! The tree of realized classes, through which a change reaches every subclass.

use super::{Class, Runtime};
use crate::records::Side;

/// Metaclasses have none: their tree has the same shape.
///
/// Subclasses are in an array, not a list, so that a walk's cache misses overlap.
#[derive(Default)]
pub(super) struct Links {
    subclasses: Vec<Class>,
    /// Where this class is in its superclass's array.
    position: u32,
}

impl Class {
    fn links(self, runtime: &mut Runtime) -> &mut Links {
        &mut self.state_mut(runtime).links
    }

    pub(super) fn link_under_superclass(self, runtime: &mut Runtime) {
        let Some(superclass) = self.superclass() else {
            return;
        };
        let siblings = &mut superclass.links(runtime).subclasses;
        siblings.push(self);
        self.links(runtime).position = siblings.len() as u32 - 1;
    }

    pub(super) fn unlink_from_superclass(self, runtime: &mut Runtime) {
        let Some(superclass) = self.superclass() else {
            return;
        };
        let position = self.links(runtime).position;
        let siblings = &mut superclass.links(runtime).subclasses;
        siblings.swap_remove(position as usize);
        if let Some(&moved) = siblings.get(position as usize) {
            moved.links(runtime).position = position;
        }
    }

    pub(super) fn first_subclass(self, runtime: &Runtime) -> Option<Self> {
        self.state(runtime).links.subclasses.first().copied()
    }

    /// Visits the classes that a change to one side of this pair reaches. Those of the class side
    /// include its duplicates and their subclasses, which are elsewhere in the tree.
    #[inline]
    pub(super) fn each_heir(
        self,
        runtime: &mut Runtime,
        side: Side,
        visit: impl FnMut(&mut Runtime, Self),
    ) {
        let sharers = if side == Side::Class && !runtime.duplicates.is_empty() {
            self.duplicates(runtime)
        } else {
            Vec::new()
        };
        self.walk(runtime, sharers, visit);
    }

    /// Visits this pair's class and all its realized subclasses, each before its own subclasses.
    #[inline]
    pub fn each_subclass(self, runtime: &mut Runtime, visit: impl FnMut(&mut Runtime, Self)) {
        self.walk(runtime, Vec::new(), visit);
    }

    #[inline]
    fn walk(
        self,
        runtime: &mut Runtime,
        mut pending: Vec<Self>,
        mut visit: impl FnMut(&mut Runtime, Self),
    ) {
        let mut next = Some(self.realized().class);
        while let Some(class) = next {
            visit(runtime, class);
            let subclasses = &class.state(runtime).links.subclasses;
            if !subclasses.is_empty() {
                pending.extend_from_slice(subclasses);
            }
            next = pending.pop();
        }
    }
}
