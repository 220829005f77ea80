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
    /// Each class comes before its subclasses, and they are given what its visit returned.
    #[inline]
    pub(super) fn fold_heirs<T: Copy>(
        self,
        runtime: &mut Runtime,
        kind: MemberKind,
        first: T,
        mut visit: impl FnMut(&mut Runtime, Self, T) -> T,
    ) {
        let mut pending = Vec::new();
        if kind == MemberKind::Class {
            pending.extend(self.duplicates(runtime).into_iter().map(|copy| (copy, first)));
        }
        let mut next = Some((self.realized().class, first));
        while let Some((class, given)) = next {
            let passed = visit(runtime, class, given);
            let subclasses = &class.state(runtime).links.subclasses;
            if !subclasses.is_empty() {
                pending.extend(subclasses.iter().map(|&subclass| (subclass, passed)));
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
        self.fold_heirs(runtime, kind, (), |runtime, class, ()| visit(runtime, class));
    }

    /// Visits this pair's class and all its realized subclasses, each before its own subclasses.
    #[inline]
    pub fn each_subclass(self, runtime: &mut Runtime, visit: impl FnMut(&mut Runtime, Self)) {
        self.each_heir(runtime, MemberKind::Instance, visit);
    }
}
