//! The two rare changes to the hierarchy: duplicating a class, and giving it another superclass.
#![allow(unsafe_code)]

use std::sync::atomic::Ordering::{Relaxed, Release};

use super::{Class, Flags, Realized, Runtime, pair, runtime};
use crate::base::Text;
use crate::core::messaging::slot;
use crate::records::{Abi, MemberKind, MethodName, MethodRecord};

guarded_state! {
    /// The classes that share another's metaclass. None is ever disposed of.
    duplicates, duplicates_mut: Vec<Class> = Vec::new()
}

impl Class {
    /// The class that this one is a duplicate of, or else itself.
    #[inline(always)]
    pub(super) fn original(self) -> Self {
        let is_made = self.if_realized().is_some_and(|realized| realized.abi == Abi::None);
        if is_made && !self.is_meta() { self.metaclass().realized().class } else { self }
    }

    /// The other classes that have this pair's metaclass, and so pass its methods on to their own
    /// subclasses.
    #[inline]
    pub(super) fn duplicates(self, runtime: &Runtime) -> Vec<Self> {
        let shares = |copy: &Self| copy.original() == self.realized().class;
        runtime.duplicates().iter().copied().filter(shares).collect()
    }

    /// A sibling with its own copies of the instance methods. It shares the ivars, the properties
    /// and the metaclass, and so the one `+initialize`. Runs user code.
    #[doc(alias = "objc_duplicateClass")]
    pub fn duplicate(self, name: Text<'_>, extra_bytes: usize) -> Self {
        if self.is_meta() {
            fatal!("cannot duplicate the metaclass of {self}: only a class can be duplicated");
        }
        self.initialize();
        let runtime = &mut *self.lock();
        // SAFETY: its links and its realized data are set below.
        let (model, copy) = (self.realized(), unsafe { pair::allocate_class_object(extra_bytes) });
        // SAFETY: the copy takes the original's links.
        unsafe { copy.header().isa.store(self.metaclass().as_ptr(), Relaxed) };
        // SAFETY: the copy takes the original's links.
        unsafe { copy.header().superclass.store(self.header().superclass.load(Relaxed), Relaxed) };

        let name = runtime.keep(name.as_c_str());
        let size = self.instance_size() as u32;
        let realized = Realized::new(copy, name, Abi::None, model.dialect, size);
        realized.version.store(model.version.load(Relaxed), Relaxed);
        let inherited = model.flags() & Flags::FORBIDS_ASSOCIATIONS;
        realized.mark(runtime, inherited | Flags::INITIALIZE_RAN | Flags::DEFINES_WATCHED);
        copy.publish(realized.into_owned(), MemberKind::Instance);
        copy.link_under_superclass(runtime);

        let methods = self.own_methods(runtime).into_iter().map(|method| MethodRecord {
            name: MethodName::Selector(method.selector().record()),
            types: method.types(),
            imp: method.imp(),
        });
        copy.add_methods(runtime, &methods.collect::<Vec<_>>());
        for protocol in self.own_protocols(runtime).into_iter().rev() {
            copy.add_protocol(runtime, protocol);
        }
        runtime.name_made_class(copy);
        runtime.duplicates_mut().push(copy);
        copy
    }

    /// Moves the pair under another class and returns the old one. Runs user code.
    ///
    /// # Safety
    /// The class's instances are laid out as the new superclass's methods expect.
    #[doc(alias = "class_setSuperclass")]
    pub unsafe fn set_superclass(self, new: Self) -> Self {
        let (class, new) = (self.on(MemberKind::Instance), new.on(MemberKind::Instance));
        if new.inherits_from(class) {
            fatal!("cannot make {new} the superclass of {class}: it inherits from {class}");
        }
        let old = runtime().reparent_unrealized(class, new);
        let old = old.unwrap_or_else(|| class.reparent_realized(new));
        old.on(self.member_kind())
    }

    fn reparent_realized(self, new: Self) -> Self {
        let Some(old) = self.superclass() else {
            fatal!("cannot give {self} a superclass: it is a root class");
        };
        // Sends to an initialized class never come back to ask about its superclasses.
        if self.realized().has(Flags::INITIALIZE_RAN) {
            new.initialize();
        }
        let runtime = &mut *self.lock();
        self.unlink_from_superclass(runtime);
        // SAFETY: the link is to a class, whose layout the caller of `set_superclass` answers for.
        unsafe { self.header().superclass.store(new.as_ptr(), Release) };
        if self.original() == self {
            // SAFETY: the link is to a class, whose layout the caller of `set_superclass` answers
            // for.
            unsafe {
                self.metaclass().header().superclass.store(new.metaclass().as_ptr(), Release)
            };
        }
        self.link_under_superclass(runtime);

        new.learn_shortcuts(runtime);
        self.each_heir(runtime, MemberKind::Class, |runtime, class| {
            // SAFETY: the link is to a class, whose layout the caller of `set_superclass` answers
            // for.
            unsafe {
                class.metaclass().header().isa.store(new.metaclass().isa().as_ptr(), Release)
            };
            for class in [class, class.metaclass()] {
                class.forget_cached_selectors(runtime);
            }
            class.forget_conformance(runtime);
            class.refresh_shortcuts(runtime);
        });
        slot::invalidate_all(runtime);
        old
    }
}

impl Runtime {
    /// Changes the superclass in the record, so that realization slides the ivars clear of it.
    /// That takes a record that links by address, and offsets that the compiler left writable.
    fn reparent_unrealized(&mut self, class: Class, new: Class) -> Option<Class> {
        let record = class.record().filter(|_| class.if_realized().is_none())?;
        let old = self.superclass_of(record).ok()??;
        record.can_change_superclass(&|address| self.images().is_constant(address)).then(|| {
            // SAFETY: the link is to a class, whose layout the caller of `set_superclass` answers
            // for.
            unsafe { class.header().superclass.store(new.as_ptr(), Relaxed) };
            old
        })
    }
}
