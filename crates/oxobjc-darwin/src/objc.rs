//! The little that this library asks of the runtime, through its public interface.
#![allow(unsafe_code)]

use std::ffi::{CStr, c_char, c_void};
use std::mem;
use std::ptr::NonNull;
use std::sync::OnceLock;

use crate::c;

type Pointer = *const c_void;

unsafe extern "C-unwind" {
    fn objc_getRequiredClass(name: *const c_char) -> Object;
    fn objc_allocateClassPair(
        superclass: Object,
        name: *const c_char,
        extra: usize,
    ) -> Option<Object>;
    fn objc_registerClassPair(class: Object);
    fn object_getClass(object: Object) -> Pointer;
    fn object_getClassName(object: Object) -> *const c_char;
    fn class_respondsToSelector(class: Pointer, selector: Pointer) -> bool;
    fn sel_registerName(name: *const c_char) -> Pointer;
    fn objc_msg_lookup(receiver: Object, selector: Pointer) -> Pointer;
    fn objc_retain(object: Object) -> Object;
    fn objc_release(object: Object);
    safe fn objc_autoreleasePoolPush() -> Pointer;
    fn objc_autoreleasePoolPop(token: Pointer);
    pub safe fn oxobjc_getHeapSize(address: *const c_void) -> usize;
}

/// An object that is alive for as long as this is used.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
#[repr(transparent)]
pub struct Object(NonNull<c_void>);

// SAFETY: the only ones that are kept are logs and their class, which are never freed or changed.
unsafe impl Send for Object {}
// SAFETY: as above.
unsafe impl Sync for Object {}

impl Object {
    /// # Safety
    /// `address` is null, or an object that outlives the result's use.
    pub unsafe fn at(address: *const c_void) -> Option<Self> {
        NonNull::new(address.cast_mut()).map(Self)
    }

    /// A new `OS_os_log`, which ARC can count and collections can hold.
    pub fn new_log() -> Self {
        static CLASS: OnceLock<Object> = OnceLock::new();
        // SAFETY: the names are C strings, and the class is registered before it is used.
        let class = CLASS.get_or_init(|| unsafe {
            let root = objc_getRequiredClass(c"NSObject".as_ptr());
            let class = objc_allocateClassPair(root, c"OS_os_log".as_ptr(), 0);
            class.inspect(|&class| objc_registerClassPair(class)).unwrap_or(root)
        });
        // SAFETY: `+new` gives an object, and nothing here releases it.
        let log = unsafe { class.ask(c"new").and_then(|log| Self::at(log)) };
        log.unwrap_or_else(|| c::die("out of memory: cannot make a log".into()))
    }

    pub fn retained(self) -> Self {
        // SAFETY: the object is alive.
        unsafe { objc_retain(self) }
    }

    /// What `%@` prints. Runs user code.
    pub fn description(self) -> Vec<u8> {
        let pool = objc_autoreleasePoolPush();
        // SAFETY: the two methods give a string and its text, which last until the pool is popped,
        // after the text has been copied.
        unsafe {
            let string = self.ask(c"description").and_then(|string| Self::at(string));
            let text = string.and_then(|string| c::text(string.ask(c"UTF8String")?.cast()));
            let text = text.map(|text| text.to_bytes().to_vec()).unwrap_or_else(|| {
                let class = CStr::from_ptr(object_getClassName(self)).to_string_lossy();
                format!("<{class}: {:p}>", self.0).into()
            });
            objc_autoreleasePoolPop(pool);
            text
        }
    }

    /// Sends the message if the class has a method for it.
    ///
    /// # Safety
    /// That method takes no argument, and gives a pointer.
    unsafe fn ask(self, name: &CStr) -> Option<Pointer> {
        type Method = unsafe extern "C-unwind" fn(Object, Pointer) -> Pointer;
        // SAFETY: the object is alive, and the caller vouches for the method's type.
        unsafe {
            let selector = sel_registerName(name.as_ptr());
            class_respondsToSelector(object_getClass(self), selector).then(|| {
                mem::transmute::<Pointer, Method>(objc_msg_lookup(self, selector))(self, selector)
            })
        }
    }
}

#[unsafe(no_mangle)]
extern "C-unwind" fn os_retain(object: Option<Object>) -> Option<Object> {
    object.map(Object::retained)
}

#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn os_release(object: Option<Object>) {
    if let Some(object) = object {
        // SAFETY: the caller gives up a reference of its own.
        unsafe { objc_release(object) }
    }
}
