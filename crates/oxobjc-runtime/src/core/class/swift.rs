//! Classes that Swift has to finish before they can be realized.
//!
//! Such a class has an initializer, which is user code, so realization stops short and calls it
//! without the lock. It calls back to [`Runtime::realize_from_swift`]. A stub is only an
//! initializer: it stands for a class that has no address yet.
#![allow(unsafe_code)]

use std::sync::atomic::AtomicPtr;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};

use oxobjc_abi::ClassHeader;
use oxobjc_abi::apple::{ClassStub, SwiftInitializer};

use super::{Class, Runtime, runtime};

guarded_state! {
    /// Swift's class stubs, until a listing of all classes has made theirs.
    stubs, stubs_mut: Vec<Class> = Vec::new()
}

impl Class {
    #[inline]
    fn stub_initializer(self) -> Option<SwiftInitializer> {
        // SAFETY: a class is at least as long as a stub, whose first word is no class's isa.
        let stub = unsafe { &*self.as_ptr().cast::<ClassStub>() };
        if !ClassStub::KINDS.contains(&stub.kind.load(Relaxed)) {
            return None;
        }
        stub.initializer
    }

    /// Whether this is a stub, of which nothing else may be asked.
    #[inline]
    pub fn is_stub(self) -> bool {
        self.stub_initializer().is_some()
    }

    pub fn is_swift(self) -> bool {
        self.record().is_some_and(|record| record.is_swift())
    }

    /// Runs user code.
    ///
    /// # Safety
    /// The initializer is this class's own.
    #[cold]
    pub(super) unsafe fn run_swift_initializer(self, initializer: SwiftInitializer) {
        trace!(PrintClasses, "CLASS: calling the Swift initializer of {self}");
        // SAFETY: Swift wrote it for this class.
        unsafe { initializer(self.as_ptr(), std::ptr::null_mut()) };
        let class = runtime().remap(self);
        if class.and_then(Class::if_realized).is_none() {
            fatal!("the Swift initializer of {self} did not call _objc_realizeClassFromSwift");
        }
    }

    /// The class that a stub stands for. Runs user code.
    fn instantiate_stub(self) -> *mut ClassHeader {
        let initializer = self.stub_initializer();
        let initializer = initializer.unwrap_or_else(|| {
            fatal!("{:p} is referred to as a class stub, but is not one", self.as_ptr())
        });
        // SAFETY: Swift wrote it for this stub.
        unsafe { initializer(self.as_ptr(), std::ptr::null_mut()) }
    }
}

/// The class in a reference that may hold a stub, which is then replaced. Threads that race here
/// each call the initializer, and Swift gives them the same answer. Runs user code.
///
/// # Safety
/// It is a class reference that a compiler emitted.
#[doc(alias = "objc_loadClassref")]
#[inline]
pub unsafe fn load_reference(reference: &AtomicPtr<ClassHeader>) -> *mut ClassHeader {
    let word = reference.load(Acquire);
    if word.addr() & ClassStub::REFERENCE_BIT == 0 {
        return word;
    }
    // SAFETY: without the bit it is null, for a weakly linked stub that is absent, or a stub.
    let stub =
        unsafe { Class::from_ptr(word.map_addr(|address| address & !ClassStub::REFERENCE_BIT)) };
    let class = stub.map_or(std::ptr::null_mut(), Class::instantiate_stub);
    reference.store(class, Release);
    class
}

/// Makes the class of every stub that has none yet. Runs user code.
pub(super) fn instantiate_all_stubs() {
    let next = || runtime().stubs_mut().pop();
    for stub in std::iter::from_fn(next).filter(|&stub| runtime().remap(stub) == Some(stub)) {
        stub.instantiate_stub();
    }
}

impl Runtime {
    pub fn note_stubs(&mut self, stubs: impl Iterator<Item = &'static ClassHeader>) {
        self.forget_list_of_classes();
        // SAFETY: each is only remapped, and then checked to be a stub.
        self.stubs_mut().extend(stubs.map(|stub| unsafe { Class::at(stub) }));
    }

    /// Whether any have yet to be instantiated.
    pub(super) fn has_stubs(&self) -> bool {
        !self.stubs().is_empty()
    }

    /// Realizes a class that Swift has finished, which implies that its superclasses are finished.
    /// `previous` is where it was compiled or its stub, or `None` if it was made from nothing.
    pub fn realize_from_swift(&mut self, class: Class, previous: Option<Class>) {
        if class.if_realized().is_some() {
            return;
        }
        if let Some(old) = previous.filter(|&old| old != class) {
            self.record_move(old, class);
            self.pass_on_name(old, class);
        }
        if let Some(name) = class.compiled_name() {
            self.register_class_as(class, name);
        }
        self.realize_without_initializers(class);
    }
}
