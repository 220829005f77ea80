//! The tree of realized classes, through which a change reaches every subclass.

use super::{Class, Runtime};
use crate::records::MemberKind;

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
    ///
    /// Each class comes before its subclasses, and they are given what its visit returned. A visit is
    /// also told whether the class has no subclass.
    #[inline]
    pub(super) fn fold_heirs<T: Copy>(
        self,
        runtime: &mut Runtime,
        kind: MemberKind,
        first: T,
        mut visit: impl FnMut(&mut Runtime, Self, bool, T) -> T,
    ) {
        let mut pending =
            if kind == MemberKind::Class { self.duplicates(runtime) } else { Vec::new() };
        // What the pending classes from some height up are given, and the same for those below them.
        let (mut height, mut given, mut below) = (0, first, Vec::new());
        let mut next = Some(self.realized().class);
        while let Some(class) = next {
            let is_leaf = class.first_subclass(runtime).is_none();
            let passed = visit(runtime, class, is_leaf, given);
            if !is_leaf {
                if pending.len() > height {
                    below.push((height, given));
                }
                (height, given) = (pending.len(), passed);
                pending.extend_from_slice(&class.state(runtime).links.subclasses);
            } else if pending.len() == height {
                (height, given) = below.pop().unwrap_or((0, first));
            }
            next = pending.pop();
        }
    }

    #[inline]
    pub(super) fn each_heir(
        self,
        runtime: &mut Runtime,
        kind: MemberKind,
        mut visit: impl FnMut(&mut Runtime, Self),
    ) {
        self.fold_heirs(runtime, kind, (), |runtime, class, _, ()| visit(runtime, class));
    }

    /// Visits this pair's class and all its realized subclasses, each before its own subclasses.
    #[inline]
    pub fn each_subclass(self, runtime: &mut Runtime, visit: impl FnMut(&mut Runtime, Self)) {
        self.each_heir(runtime, MemberKind::Instance, visit);
    }
}
