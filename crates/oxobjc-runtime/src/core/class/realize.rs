//! Realization: making a compiled class ready for use, the first time that it is needed.
//!
//! A class and its metaclass are realized together, after their superclasses. Only a Swift
//! class runs user code on the way.
#![allow(unsafe_code)]

use std::ptr;
use std::sync::atomic::Ordering::Relaxed;

use oxobjc_abi::apple::SwiftInitializer;
use smallvec::SmallVec;

use super::{Class, ClassOwned, Flags, Realized, Runtime, runtime};
use crate::base::Name;
use crate::base::sync::Guard;
use crate::records::{ClassLink, ClassRecord, MemberKind};

/// A chain of unrealized superclasses longer than this is taken to be a circle.
const MAX_DEPTH: usize = 1 << 20;

/// A class and its unrealized superclasses, each with its record and its superclass.
type Chain = SmallVec<[(Class, &'static dyn ClassRecord, Option<Class>); 8]>;

/// Why a class cannot be realized, for now or for good.
pub enum Unrealizable {
    SuperclassNotLoaded(Name),
    WeakSuperclassAbsent,
    /// Swift has yet to finish this class, which is the one asked for or a superclass.
    AwaitsSwift(Class, SwiftInitializer),
    Moved(Class),
}

#[cold]
pub(super) fn now(class: Class) -> ClassOwned<Realized> {
    drop(class.lock());
    class.realized()
}

type Locked = Guard<'static, Runtime>;

/// Realizes the class, leaving the lock only to call Swift's initializers.
fn with_initializers(class: Class, mut guard: Locked) -> (Locked, Result<(), Unrealizable>) {
    loop {
        match guard.try_realize(class) {
            Err(Unrealizable::AwaitsSwift(unfinished, initializer)) => {
                drop(guard);
                // SAFETY: realization found that initializer in the record of this class.
                unsafe { unfinished.run_swift_initializer(initializer) };
                guard = runtime();
            }
            result => return (guard, result.map(drop)),
        }
    }
}

#[inline(never)]
pub(super) fn and_keep_lock(class: Class, guard: Locked) -> Locked {
    match with_initializers(class, guard) {
        (guard, Ok(())) => guard,
        (guard, Err(cause)) => guard.refuse(class, cause),
    }
}

/// The class, realized and at the address that it then has, if that can be done. Runs user code.
#[inline(never)]
pub fn try_realize(class: Class) -> Option<Class> {
    match with_initializers(class, runtime()).1 {
        Ok(()) => Some(class),
        Err(Unrealizable::Moved(new)) => Some(new),
        Err(_) => None,
    }
}

impl Runtime {
    #[cold]
    pub fn refuse(&self, class: Class, cause: Unrealizable) -> ! {
        let cause = match cause {
            _ if self.is_future(class) => {
                "it is a future class that no image has defined yet".into()
            }
            Unrealizable::SuperclassNotLoaded(name) => {
                format!("its superclass {name} is not loaded")
            }
            Unrealizable::WeakSuperclassAbsent => "its superclass is missing".into(),
            Unrealizable::AwaitsSwift(unfinished, _) => {
                format!(
                    "it is needed at load, before the Swift initializer of {unfinished} can run"
                )
            }
            Unrealizable::Moved(new) => {
                format!("it has moved to {:p}, and this is its old address", new.as_ptr())
            }
        };
        let image = self.describe_home(class);
        fatal!("cannot use class {class} from {image}: {cause}")
    }

    /// For callers that cannot leave the lock. Others use [`Class::lock`].
    pub fn realize(&mut self, class: Class) -> ClassOwned<Realized> {
        self.try_realize(class).unwrap_or_else(|cause| self.refuse(class, cause))
    }

    pub fn try_realize(&mut self, class: Class) -> Result<ClassOwned<Realized>, Unrealizable> {
        if let Some(realized) = class.if_realized() {
            return Ok(realized);
        }
        if class.is_meta() {
            let owner = self.class_of_metaclass(class);
            return self.try_realize(
                owner.unwrap_or_else(|| fatal!("metaclass {class} belongs to no loaded class")),
            );
        }
        if let Some(new) = self.remap(class).filter(|&new| new != class) {
            return Err(Unrealizable::Moved(new));
        }
        let mut chain = Chain::new();
        self.unrealized_chain(class, &mut chain)?;
        for &(link, record, _) in &chain {
            if let Some(initializer) = record.swift_initializer() {
                return Err(Unrealizable::AwaitsSwift(link, initializer));
            }
        }
        self.realize_chain(&chain);
        Ok(class.realized())
    }

    pub(super) fn realize_without_initializers(&mut self, class: Class) {
        let mut chain = Chain::new();
        match self.unrealized_chain(class, &mut chain) {
            Ok(()) => self.realize_chain(&chain),
            Err(cause) => self.refuse(class, cause),
        }
    }

    pub fn lacks_superclass(&self, class: Class) -> bool {
        self.unrealized_chain(class, &mut Chain::new()).is_err()
    }

    /// A loop, not recursion: a deep hierarchy must not overflow the stack.
    fn unrealized_chain(&self, class: Class, chain: &mut Chain) -> Result<(), Unrealizable> {
        let mut next = Some(class);
        while let Some(link) = next.filter(|link| link.if_realized().is_none()) {
            let record = link.record().expect("only compiled classes are unrealized");
            next = self.superclass_of(record)?;
            chain.push((link, record, next));
            if chain.len() > MAX_DEPTH {
                fatal!("the superclasses of {class} form a circle");
            }
        }
        Ok(())
    }

    fn realize_chain(&mut self, chain: &Chain) {
        for &(link, record, superclass) in chain.iter().rev() {
            self.realize_one(link, record, superclass);
        }
    }

    pub fn superclass_of(&self, record: &dyn ClassRecord) -> Result<Option<Class>, Unrealizable> {
        match record.superclass() {
            ClassLink::None => Ok(None),
            ClassLink::Missing => Err(Unrealizable::WeakSuperclassAbsent),
            ClassLink::Address(header) => {
                // SAFETY: the linker bound the superclass to a class, or to a Swift stub.
                self.remap(unsafe { Class::at(header) })
                    .map(Some)
                    .ok_or(Unrealizable::WeakSuperclassAbsent)
            }
            ClassLink::Name(name) => {
                self.linked_class(name).map(Some).ok_or(Unrealizable::SuperclassNotLoaded(name))
            }
        }
    }

    fn realize_one(&mut self, class: Class, record: &dyn ClassRecord, superclass: Option<Class>) {
        trace!(PrintClasses, "CLASS: realizing {class}");
        crate::base::timeline::count_realized_class();
        // SAFETY: a class is realized once, under the lock, and has no instance before that.
        let size = unsafe { record.lay_out(superclass.map_or(0, Class::instance_size) as u32) };
        let realized = Realized::new(class, record.name(), class.abi(), record.dialect(), size);
        realized.version.store(record.version(), Relaxed);
        if record.forbids_associations() {
            realized.mark(self, Flags::FORBIDS_ASSOCIATIONS);
        }
        if record.is_uncounted() {
            realized.mark(self, Flags::UNCOUNTED);
        }
        realized.state.get_mut(self).categories = self.take_waiting_categories(class);
        self.install(realized, superclass);
        class.report_folded_categories(self);
    }

    /// Joins a class and its metaclass to the hierarchy. Other threads see them as realized from
    /// here on, so the record comes in complete.
    pub(super) fn install(&mut self, realized: Realized, superclass: Option<Class>) {
        let (class, metaclass) = (realized.class, realized.metaclass);
        let (meta_superclass, root_metaclass) = match superclass {
            Some(superclass) => {
                realized.mark(self, superclass.realized().flags() & Flags::FORBIDS_ASSOCIATIONS);
                (superclass.metaclass(), superclass.metaclass().isa())
            }
            None => (class, metaclass),
        };
        // SAFETY: the link is to a realized class, or is null for a root.
        unsafe {
            class
                .header()
                .superclass
                .store(superclass.map_or(ptr::null_mut(), Class::as_ptr), Relaxed)
        };
        // SAFETY: the link is to a realized class, or is null for a root.
        unsafe { metaclass.header().superclass.store(meta_superclass.as_ptr(), Relaxed) };
        // SAFETY: the link is to a realized class, or is null for a root.
        unsafe { metaclass.header().isa.store(root_metaclass.as_ptr(), Relaxed) };

        let realized = realized.into_owned();
        metaclass.publish(realized, MemberKind::Class);
        class.publish(realized, MemberKind::Instance);
        class.link_under_superclass(self);
    }
}
