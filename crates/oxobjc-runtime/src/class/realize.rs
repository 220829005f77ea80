//! Realization: making a compiled class ready for use, the first time that it is needed.
//!
//! A class and its metaclass are realized together, after their superclasses. It runs no user code.

use std::ptr;
use std::sync::atomic::Ordering::Relaxed;

use smallvec::SmallVec;

use super::{Class, Flags, Realized, Runtime, runtime};
use crate::records::{Abi, ClassLink, ClassRecord, Side};
use crate::support::Name;

/// A chain of unrealized superclasses longer than this is taken to be a circle.
const MAX_DEPTH: usize = 1 << 20;

/// Why a class cannot be realized, for now or for good.
pub enum Unrealizable {
    SuperclassNotLoaded(Name),
    WeakSuperclassAbsent,
}

#[cold]
pub(super) fn now(class: Class) -> &'static Realized {
    runtime().realize(class)
}

impl Runtime {
    pub fn realize(&mut self, class: Class) -> &'static Realized {
        self.try_realize(class).unwrap_or_else(|cause| {
            let image = self.images.describe(class.as_ptr().addr());
            match cause {
                Unrealizable::SuperclassNotLoaded(name) => {
                    fatal!(
                        "cannot use class {class} from {image}: its superclass {name} is not loaded"
                    )
                }
                Unrealizable::WeakSuperclassAbsent => {
                    fatal!("cannot use class {class} from {image}: its superclass is missing")
                }
            }
        })
    }

    pub fn try_realize(&mut self, class: Class) -> Result<&'static Realized, Unrealizable> {
        if let Some(realized) = class.if_realized() {
            return Ok(realized);
        }
        let mut next = Some(class);
        if class.is_meta() {
            let owner = self.class_of_metaclass(class);
            next = Some(
                owner.unwrap_or_else(|| fatal!("metaclass {class} belongs to no loaded class")),
            );
        }
        // A loop, not recursion: a deep hierarchy must not overflow the stack.
        let mut chain = SmallVec::<[_; 8]>::new();
        while let Some(link) = next.filter(|link| link.if_realized().is_none()) {
            let record = link.record().expect("only compiled classes are unrealized");
            next = self.superclass_of(record)?;
            chain.push((link, record, next));
            if chain.len() > MAX_DEPTH {
                fatal!("the superclasses of {class} form a circle");
            }
        }
        for (link, record, superclass) in chain.into_iter().rev() {
            self.realize_one(link, record, superclass);
        }
        Ok(class.realized())
    }

    pub fn superclass_of(&self, record: &dyn ClassRecord) -> Result<Option<Class>, Unrealizable> {
        match record.superclass() {
            ClassLink::None => Ok(None),
            ClassLink::Missing => Err(Unrealizable::WeakSuperclassAbsent),
            ClassLink::Address(header) => Ok(Some(Class::at(header))),
            ClassLink::Name(name) => self
                .linked_class(name)
                .map(Some)
                .ok_or(Unrealizable::SuperclassNotLoaded(name)),
        }
    }

    fn realize_one(&mut self, class: Class, record: &dyn ClassRecord, superclass: Option<Class>) {
        trace!(PrintClasses, "CLASS: realizing {class}");
        let abi = Abi::ALL[class.state_word().addr() >> 2];
        let size = record.lay_out(superclass.map_or(0, Class::instance_size) as u32);
        let realized = Realized::new(class, record.name(), abi, record.dialect(), size);
        realized.version.store(record.version(), Relaxed);
        if record.forbids_associations() {
            realized.mark(self, Flags::FORBIDS_ASSOCIATIONS);
        }
        realized.state.get_mut(self).categories = self.take_waiting_categories(class);
        self.install(realized, superclass);
        class.report_folded_categories(self);
    }

    /// Joins a class and its metaclass to the hierarchy. Other threads see them as realized from
    /// here on, so the record comes in complete.
    pub(super) fn install(&mut self, realized: Realized, superclass: Option<Class>) {
        let (class, metaclass) = (realized.class, realized.class.isa());
        let (meta_superclass, root_metaclass) = match superclass {
            Some(superclass) => {
                realized.mark(
                    self,
                    superclass.realized().flags() & Flags::FORBIDS_ASSOCIATIONS,
                );
                (superclass.isa(), superclass.isa().isa())
            }
            None => (class, metaclass),
        };
        class
            .header()
            .superclass
            .store(superclass.map_or(ptr::null_mut(), Class::as_ptr), Relaxed);
        metaclass
            .header()
            .superclass
            .store(meta_superclass.as_ptr(), Relaxed);
        metaclass
            .header()
            .isa
            .store(root_metaclass.as_ptr(), Relaxed);

        let realized = Box::leak(Box::new(realized));
        metaclass.publish(realized, Side::Class);
        class.publish(realized, Side::Instance);
        class.link_under_superclass(self);
    }
}
