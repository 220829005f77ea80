//! The little that this library asks of the runtime, through its public interface.
#![allow(unsafe_code)]

use std::ffi::{CStr, CString, c_char, c_void};
use std::ptr::NonNull;
use std::sync::OnceLock;

use crate::c;

unsafe extern "C-unwind" {
    fn objc_getRequiredClass(name: *const c_char) -> Object;
    fn objc_allocateClassPair(
        superclass: Object,
        name: *const c_char,
        extra: usize,
    ) -> Option<Object>;
    fn objc_registerClassPair(class: Object);
    fn objc_opt_new(class: Object) -> Option<Object>;
    fn oxobjc_copyDescription(object: Object) -> *mut c_char;
    fn objc_retain(object: Object) -> Object;
    fn objc_release(object: Object);
    pub safe fn oxobjc_getHeapSize(address: *const c_void) -> usize;
}

/// The start of a block.
#[repr(C)]
pub struct Block {
    header: [usize; 2],
    pub code: *const c_void,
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
        let log = unsafe { objc_opt_new(*class) };
        log.unwrap_or_else(|| c::die("out of memory: cannot make a log".into()))
    }

    pub fn retained(self) -> Self {
        // SAFETY: the object is alive.
        unsafe { objc_retain(self) }
    }

    /// What `%@` prints. Runs user code.
    pub fn description(self) -> CString {
        // SAFETY: the object is alive, and the text is ours to free once it has been copied.
        unsafe {
            let text = oxobjc_copyDescription(self);
            let copy = CStr::from_ptr(text).into();
            libc::free(text.cast());
            copy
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
