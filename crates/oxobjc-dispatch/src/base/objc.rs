//! The runtime's public interface, as far as this library uses it.
#![allow(unsafe_code)]

use std::ffi::{CStr, c_char, c_void};
use std::ptr::NonNull;
use std::sync::LazyLock;
use std::sync::atomic::AtomicPtr;
use std::sync::atomic::Ordering::Relaxed;

pub type Id = NonNull<c_void>;
pub type Selector = *const c_void;
pub type Imp = *const c_void;

unsafe extern "C-unwind" {
    pub fn objc_retain(object: Id) -> Id;
    pub fn objc_release(object: Id);
    pub fn objc_alloc(class: Class) -> Option<Id>;
    pub fn object_getClassName(object: Id) -> *const c_char;
    pub fn object_setClass(object: Id, class: Class) -> Class;
    safe fn objc_autoreleasePoolPush() -> *mut c_void;
    fn objc_autoreleasePoolPop(pool: *mut c_void);
    fn objc_lookUpClass(name: *const c_char) -> Option<Class>;
    fn objc_allocateClassPair(
        superclass: Class,
        name: *const c_char,
        extra: usize,
    ) -> Option<Class>;
    fn objc_registerClassPair(class: Class);
    fn objc_getProtocol(name: *const c_char) -> Option<Id>;
    fn objc_allocateProtocol(name: *const c_char) -> Option<Id>;
    fn objc_registerProtocol(protocol: Id);
    fn class_addProtocol(class: Class, protocol: Id) -> bool;
    fn class_addIvar(
        class: Class,
        name: *const c_char,
        size: usize,
        log_alignment: u8,
        types: *const c_char,
    ) -> bool;
    fn class_addMethod(class: Class, selector: Selector, imp: Imp, types: *const c_char) -> bool;
    pub safe fn class_getSuperclass(class: Class) -> Option<Class>;
    pub safe fn class_getInstanceSize(class: Class) -> usize;
    pub fn class_getMethodImplementation(class: Class, selector: Selector) -> Imp;
    fn sel_registerName(name: *const c_char) -> Selector;
}

pub fn dealloc_selector() -> Selector {
    // SAFETY: the name ends in a zero.
    static SELECTOR: LazyLock<AtomicPtr<c_void>> =
        LazyLock::new(|| unsafe { sel_registerName(c"dealloc".as_ptr()) }.cast_mut().into());
    SELECTOR.load(Relaxed)
}

/// Runs `body` inside an autorelease pool. An exception leaves the pool open, since it may be in it.
#[inline(always)]
pub fn with_pool(body: impl FnOnce()) {
    let pool = objc_autoreleasePoolPush();
    body();
    // SAFETY: the pool is this thread's, and only `body` could have put anything in it.
    unsafe { objc_autoreleasePoolPop(pool) };
}

/// A class that is never disposed of.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Class(Id);

// SAFETY: the runtime guards its classes.
unsafe impl Send for Class {}
// SAFETY: the runtime guards its classes.
unsafe impl Sync for Class {}

impl Class {
    pub fn named(name: &CStr) -> Option<Self> {
        // SAFETY: the name ends in a zero.
        unsafe { objc_lookUpClass(name.as_ptr()) }
    }
}

/// A class that is not yet registered.
pub struct NewClass(Class);

impl NewClass {
    pub fn new(name: &CStr, superclass: Class) -> Self {
        // SAFETY: the name ends in a zero.
        let class = unsafe { objc_allocateClassPair(superclass, name.as_ptr(), 0) }
            .unwrap_or_else(|| fatal!("dispatch cannot make its class {name:?}, as there is one"));
        Self(class)
    }

    /// Gives its instances `bytes` of their own, straight after the superclass's.
    pub fn add_storage(&mut self, bytes: usize) {
        let types = format!("[{bytes}c]\0");
        // SAFETY: the class is unregistered, and the strings end in zeroes.
        unsafe { class_addIvar(self.0, c"_state".as_ptr(), bytes, 3, types.as_ptr().cast()) };
    }

    /// # Safety
    /// `imp` is a C function of the type that `types` encodes, for instances of this class.
    pub unsafe fn add_method(&mut self, name: &CStr, imp: Imp, types: &'static CStr) {
        // SAFETY: the strings end in zeroes, and the caller vouches for the method.
        unsafe { class_addMethod(self.0, sel_registerName(name.as_ptr()), imp, types.as_ptr()) };
    }

    /// Adopts a protocol that has no methods, and makes it if no image has.
    pub fn adopt(&mut self, name: &CStr) {
        // SAFETY: the name ends in a zero, and only a protocol that was just allocated is registered.
        unsafe {
            let make =
                || objc_allocateProtocol(name.as_ptr()).inspect(|&new| objc_registerProtocol(new));
            if let Some(protocol) = objc_getProtocol(name.as_ptr()).or_else(make) {
                class_addProtocol(self.0, protocol);
            }
        }
    }

    pub fn register(self) -> Class {
        // SAFETY: it came from `objc_allocateClassPair`, and this consumes it.
        unsafe { objc_registerClassPair(self.0) };
        self.0
    }
}
