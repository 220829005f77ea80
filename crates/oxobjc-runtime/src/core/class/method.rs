//! One method, and changing its implementation.
#![allow(unsafe_code)]

use std::sync::atomic::Ordering::{Acquire, Release};

use super::{Class, ClassOwned, Flags, Guarded, Runtime};
use crate::base::Name;
use crate::base::sync::atomic::AtomicPtr;
use crate::core::messaging::lookup::Change;
use crate::core::messaging::stubs::Stub;
use crate::core::messaging::{Imp, PublicSelector, Sel, messages, slot};
use crate::records::{Dialect, MethodRecord};

/// Swizzling at start-up, and undoing that, stay well below this and leave sends as they were.
const CHANGES_BEFORE_STUB: u8 = 4;

/// A method of any ABI. It lives as long as its class.
#[repr(C)]
pub struct Method {
    /// First, because Base casts a pointer to a slot's implementation to `Method`. `method_invoke`
    /// and `method_getDescription` rely on the order of the next two.
    imp: AtomicPtr<()>,
    selector: Sel,
    types: Option<Name>,
    owner: Class,
    public_selector: PublicSelector,
    cached: Guarded<Cached>,
}

/// What the caches hold for a method.
#[derive(Clone, Copy)]
enum Cached {
    Implementation { changes: u8 },
    Stub(Stub),
}

impl Method {
    pub(super) fn new(owner: Class, selector: Sel, record: &MethodRecord) -> Self {
        Self {
            imp: AtomicPtr::new(record.imp.as_ptr()),
            selector,
            types: record.types,
            owner,
            public_selector: PublicSelector::new(),
            cached: Guarded::new(Cached::Implementation { changes: 0 }),
        }
    }

    #[inline]
    pub fn imp(&self) -> Imp {
        // SAFETY: only `Imp`s are stored there.
        unsafe { Imp::new(self.imp.load(Acquire)) }
    }

    /// What a send should jump to.
    #[inline]
    pub fn for_caches(&self, runtime: &Runtime) -> *mut () {
        match *self.cached.get(runtime) {
            Cached::Implementation { .. } => self.imp().as_ptr(),
            Cached::Stub(stub) => stub.code(),
        }
    }

    /// The canonical selector.
    pub fn selector(&self) -> Sel {
        self.selector
    }

    /// The selector that programs are given. The runtime lock must be free.
    #[doc(alias = "method_getName")]
    #[inline]
    pub fn public_selector(&self) -> Sel {
        self.public_selector.get(self.selector, move || self.types.zip(Some(self.dialect())))
    }

    pub fn types(&self) -> Option<Name> {
        self.types
    }

    /// The class or metaclass that defines it.
    pub fn owner(&self) -> Class {
        self.owner
    }

    pub fn dialect(&self) -> Dialect {
        self.owner.dialect()
    }

    /// Changes the implementation, in every cache too, and returns the old one.
    ///
    /// # Safety
    /// The code has the signature that senders of the selector use, and suits every receiver that
    /// gets it.
    #[inline(always)]
    pub unsafe fn set_imp(&self, runtime: &mut Runtime, imp: Imp) -> Imp {
        let old = self.imp();
        // SAFETY: the code suits this method, by this function's contract.
        if unsafe { self.replace_imp(runtime, imp) } {
            self.owner.methods_changed(runtime, Change::Implementation, &[self.selector]);
        }
        old
    }

    /// Exchanges two implementations, in one walk of the subclasses if they have one owner.
    ///
    /// # Safety
    /// As for [`Self::set_imp`], both ways.
    #[inline(always)]
    pub unsafe fn exchange_imps(&self, runtime: &mut Runtime, other: &Self) {
        let (own, others) = (self.imp(), other.imp());
        // SAFETY: each method's code suits the other, by this function's contract.
        if unsafe { self.replace_imp(runtime, others) | other.replace_imp(runtime, own) } {
            self.update_caches_with(runtime, other);
        }
    }

    #[inline(never)]
    fn update_caches_with(&self, runtime: &mut Runtime, other: &Self) {
        if self.owner == other.owner {
            let selectors = [self.selector, other.selector];
            return self.owner.methods_changed(runtime, Change::Implementation, &selectors);
        }
        for method in [self, other] {
            method.owner.methods_changed(runtime, Change::Implementation, &[method.selector]);
        }
    }

    /// Says whether the caches are now out of date.
    ///
    /// # Safety
    /// As for [`Self::set_imp`].
    #[inline(always)]
    unsafe fn replace_imp(&self, runtime: &mut Runtime, imp: Imp) -> bool {
        self.imp.store(imp.as_ptr(), Release);
        match *self.cached.get(runtime) {
            Cached::Stub(stub) => {
                // SAFETY: the caches hold the stub only for this method, which the code suits.
                unsafe { stub.lead_to(runtime, imp) };
                slot::invalidate_all(runtime);
                false
            }
            Cached::Implementation { changes } => {
                self.count_change(runtime, changes.wrapping_add(1));
                true
            }
        }
    }

    /// A method that finds no stub free tries again when the count has come round.
    #[inline(never)]
    fn count_change(&self, runtime: &mut Runtime, changes: u8) {
        // Every subclass has to learn of such a change, whatever its cache holds.
        if messages::is_watched(self.selector) {
            return self.owner.realized().mark(runtime, Flags::SWIZZLED);
        }
        let claim = || Stub::claim(runtime, self.owner, self.imp());
        let stub = (changes == CHANGES_BEFORE_STUB).then(claim).flatten();
        *self.cached.get_mut(runtime) =
            stub.map_or(Cached::Implementation { changes }, Cached::Stub);
    }

    /// # Safety
    /// The method is in a box that is freed only with its class.
    pub(super) unsafe fn handle(&self) -> ClassOwned<Self> {
        // SAFETY: it stays where it is for as long as its class lives.
        unsafe { ClassOwned::new(self) }
    }
}
