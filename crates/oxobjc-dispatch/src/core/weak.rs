//! A reference that does not keep its object alive.
#![allow(unsafe_code)]

use std::cell::UnsafeCell;
use std::ffi::c_void;
use std::marker::PhantomData;
use std::ptr::{self, NonNull};
use std::sync::Arc;

use super::object::{Object, Ref};

unsafe extern "C-unwind" {
    fn objc_initWeak(slot: *mut *mut c_void, object: NonNull<c_void>) -> *mut c_void;
    fn objc_loadWeakRetained(slot: *mut *mut c_void) -> Option<NonNull<c_void>>;
    fn objc_destroyWeak(slot: *mut *mut c_void);
}

/// The runtime knows its address, so it is only ever found in an `Arc`, and is never moved out.
pub struct Weak<T>(UnsafeCell<*mut c_void>, PhantomData<Ref<T>>);

// SAFETY: it stands for a `Ref`, which may be sent.
unsafe impl<T> Send for Weak<T> {}
// SAFETY: only the runtime touches the slot, and it allows loads from any number of threads.
unsafe impl<T> Sync for Weak<T> {}

impl<T> Weak<T> {
    pub fn new(object: &Object<T>) -> Arc<Self> {
        let weak = Arc::new(Self(UnsafeCell::new(ptr::null_mut()), PhantomData));
        // SAFETY: the object is alive, and the slot stays where it is until `drop` unregisters it.
        unsafe { objc_initWeak(weak.0.get(), NonNull::from(object).cast()) };
        weak
    }

    pub fn upgrade(&self) -> Option<Ref<T>> {
        // SAFETY: the slot holds the `Object<T>` that `new` put there, and the load retains it.
        unsafe {
            let object = objc_loadWeakRetained(self.0.get())?;
            Some(object.cast::<Object<T>>().as_ref().assume_retained())
        }
    }
}

impl<T> Drop for Weak<T> {
    fn drop(&mut self) {
        // SAFETY: `new` registered this slot, and nothing else can be loading from it now.
        unsafe { objc_destroyWeak(self.0.get()) };
    }
}
