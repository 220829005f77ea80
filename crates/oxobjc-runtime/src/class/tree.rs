//! The tree of realized classes, through which a change reaches every subclass.

use super::{Class, Runtime};

/// Metaclasses have none: their tree has the same shape.
#[derive(Clone, Copy, Default)]
pub(super) struct Links {
    first_subclass: Option<Class>,
    next_sibling: Option<Class>,
    previous_sibling: Option<Class>,
}

impl Class {
    fn links(self, runtime: &mut Runtime) -> &mut Links {
        &mut self.state_mut(runtime).links
    }

    pub(super) fn link_under_superclass(self, runtime: &mut Runtime) {
        let Some(superclass) = self.superclass() else {
            return;
        };
        let next = superclass.links(runtime).first_subclass.replace(self);
        let links = self.links(runtime);
        (links.previous_sibling, links.next_sibling) = (None, next);
        if let Some(next) = next {
            next.links(runtime).previous_sibling = Some(self);
        }
    }

    pub(super) fn unlink_from_superclass(self, runtime: &mut Runtime) {
        let Some(superclass) = self.superclass() else {
            return;
        };
        let Links {
            previous_sibling,
            next_sibling,
            ..
        } = *self.links(runtime);
        match previous_sibling {
            Some(previous) => previous.links(runtime).next_sibling = next_sibling,
            None => superclass.links(runtime).first_subclass = next_sibling,
        }
        if let Some(next) = next_sibling {
            next.links(runtime).previous_sibling = previous_sibling;
        }
    }

    pub(super) fn first_subclass(self, runtime: &Runtime) -> Option<Self> {
        self.state(runtime).links.first_subclass
    }

    /// Visits this pair's class and all its realized subclasses, each before its own subclasses.
    pub(super) fn each_subclass(
        self,
        runtime: &mut Runtime,
        mut visit: impl FnMut(&mut Runtime, Self),
    ) {
        let top = self.realized().class;
        let mut next = Some(top);
        while let Some(class) = next {
            visit(runtime, class);
            next = class.first_subclass(runtime).or_else(|| {
                let mut below_top = class.ancestry().take_while(|&ancestor| ancestor != top);
                below_top.find_map(|ancestor| ancestor.state(runtime).links.next_sibling)
            });
        }
    }

    /// Visits every realized class and metaclass that inherits methods from this one, and itself.
    pub(super) fn each_heir(
        self,
        runtime: &mut Runtime,
        mut visit: impl FnMut(&mut Runtime, Self),
    ) {
        let is_meta = self.is_meta();
        // A root's instance methods serve the class objects too.
        let reaches_metaclasses = is_meta || self.superclass().is_none();
        self.each_subclass(runtime, |runtime, class| {
            if !is_meta {
                visit(runtime, class);
            }
            if reaches_metaclasses {
                visit(runtime, class.isa());
            }
        });
    }
}
