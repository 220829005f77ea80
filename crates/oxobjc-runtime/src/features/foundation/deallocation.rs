//! Learning that one of Base's objects is dying, which Base tells no one.
//!
//! Weak references have to go at the last release, while a load can still be refused. That release
//! is in one of two places: the `-release` of a root class, which is wrapped once ARC code that
//! needs it is loaded, or `NSDecrementExtraRefCountWasZero`, which classes with their own `-release` call
//! and which is interposed. Associations go later, when Base takes the object's class away.
#![allow(unsafe_code)]

use std::ffi::CStr;
use std::mem::transmute;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicBool, AtomicIsize};

use oxobjc_abi::ClassHeader;

use super::find_function;
use crate::base::{AtomicOption, Text};
use crate::core::class::{self, Class, runtime};
use crate::core::messaging::messages::{self, Bool};
use crate::core::messaging::{Imp, Sel};
use crate::core::object::{self, Obj, weak};

/// The isa that Base leaves in an object that it frees, unless zombies are on.
const FREED_ISA: usize = 0xdead_face;

/// The side table may have records of Base's objects.
static WATCHES_FREEING: AtomicBool = AtomicBool::new(false);
static WATCHES_RELEASES: AtomicBool = AtomicBool::new(false);
static ZOMBIE_CLASS: AtomicOption<Class> = AtomicOption::empty();

/// Each root class, and its own `-release`.
static ROOTS: [(&CStr, AtomicOption<Imp>); 2] =
    [(c"NSObject", AtomicOption::empty()), (c"NSProxy", AtomicOption::empty())];

/// Call before giving a record to an object that the runtime did not allocate.
#[inline]
pub(super) fn watch_freeing() {
    if !WATCHES_FREEING.load(Relaxed) {
        ZOMBIE_CLASS.replace(base_class(c"NSZombie"));
        WATCHES_FREEING.store(true, Release);
    }
}

/// Changes an object's isa, which Base does at the birth and the death of each. Runs user code.
///
/// # Safety
/// The object is not small. It is laid out as the new class expects, or else is never used again.
#[inline(always)]
pub unsafe fn replace_isa(object: Obj, isa: *mut ClassHeader) -> *mut ClassHeader {
    let is_freed = isa.addr() == FREED_ISA;
    if WATCHES_FREEING.load(Acquire)
        && (is_freed || ZOMBIE_CLASS.get().map(Class::as_ptr) == Some(isa))
    {
        // SAFETY: Base sets these two classes only as it frees the object.
        return unsafe { finish_deallocating(object, isa) };
    }
    if is_freed {
        // SAFETY: no other thread has an object that is being freed, and none uses it again.
        unsafe { object.replace_unshared_isa(isa) }
    } else {
        // SAFETY: the caller answers for the layout.
        unsafe { object.replace_isa(isa) }
    }
}

/// Apart, and with C's convention, so that the usual case needs no stack frame.
///
/// # Safety
/// The object is being freed, or turned into a zombie.
#[inline(never)]
unsafe extern "C-unwind" fn finish_deallocating(
    object: Obj,
    isa: *mut ClassHeader,
) -> *mut ClassHeader {
    if isa.addr() != FREED_ISA {
        // Base goes on naming the class that a zombie had.
        object::side_table::keep_hidden_classes(object);
    }
    // SAFETY: the object is being deallocated.
    unsafe { object::clear_side_data(object) };
    // SAFETY: no other thread has the object, and it is not used as its old class again.
    unsafe { object.replace_unshared_isa(isa) }
}

/// Call before making a weak reference to an object that counts its own references.
///
/// It is better called before the code that may do so runs at all. A pool that another thread is
/// draining just now has the old method in hand, and an object that is dying just now is unmarked.
#[inline]
pub(super) fn watch_last_releases() {
    if !WATCHES_RELEASES.load(Acquire) {
        wrap_releases();
    }
}

/// Base would keep such an object in a pool, and release it after it has been freed.
#[inline]
pub(super) fn is_known_to_be_dying(object: Obj) -> bool {
    WATCHES_RELEASES.load(Relaxed) && object.root_is_deallocating()
}

#[cold]
fn wrap_releases() {
    check_place_of_count();
    super::stand_ins::replace();
    watch_freeing();
    let classes = ROOTS.each_ref().map(|(name, _)| base_class(name));
    let wrappers = [release::<0> as *const (), release::<1> as *const ()];
    let mut runtime = runtime();
    for ((class, (_, original)), wrapper) in classes.into_iter().zip(&ROOTS).zip(wrappers) {
        if let Some(class) = class.filter(|_| original.get().is_none()) {
            runtime.realize(class);
            if let Some(method) = class.own_method(&mut runtime, messages::RELEASE.selector()) {
                original.replace(Some(method.imp()));
                // SAFETY: the wrapper has the signature of `-release`, and is for instances of this
                // root.
                unsafe { method.set_imp(&mut runtime, Imp::new(wrapper)) };
            }
        }
    }
    WATCHES_RELEASES.store(true, Release);
}

/// Base keeps the number of references beyond the first in the word before an object.
fn check_place_of_count() {
    const COUNT: usize = 0x0123_4567;
    let header_and_isa = [0, COUNT, 0];
    // SAFETY: that is the function's type, and it only reads the header.
    let count = unsafe {
        let count_of: extern "C" fn(*const usize) -> usize =
            transmute(base_function(c"NSExtraRefCount"));
        count_of(header_and_isa.as_ptr().add(2))
    };
    if count != COUNT {
        fatal!(
            "weak references cannot work: this GNUstep Base counts references in an unknown way"
        );
    }
}

/// Gives up a reference to one of Base's objects and returns false, unless it is the last. That one
/// is left for Base to give up, and by then no weak reference leads to the object.
///
/// # Safety
/// Base allocated the object, and the caller owns a reference.
#[inline(always)]
unsafe fn is_left_with_last_reference(object: Obj) -> bool {
    // SAFETY: the callers stand in for code that changes this word atomically.
    let extra = unsafe { AtomicIsize::from_ptr(object.as_ptr().cast::<isize>().sub(1)) };
    let give_up_unless_last =
        || (extra.fetch_update(Release, Acquire, |count| (count > 0).then(|| count - 1))).is_ok();
    !give_up_unless_last() && weak::clear_if_last(object, give_up_unless_last)
}

/// # Safety
/// It is called as the `-release` of that root.
unsafe extern "C-unwind" fn release<const ROOT: usize>(object: Obj, _: Sel) {
    // SAFETY: it is the `-release` of one of Base's roots, whose sender owns a reference.
    if unsafe { is_left_with_last_reference(object) }
        && let Some(original) = ROOTS[ROOT].1.get()
    {
        // SAFETY: this is the class's own `-release`, and the sender's reference is still to be
        // given up.
        unsafe { messages::RELEASE.call(original, object, ()) };
    }
}

#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn NSDecrementExtraRefCountWasZero(object: Obj) -> Bool {
    type Decrement = extern "C-unwind" fn(Obj) -> Bool;
    static ORIGINAL: AtomicOption<Decrement> = AtomicOption::empty();
    // SAFETY: Base calls this on its own objects, to give up a reference.
    if WATCHES_RELEASES.load(Relaxed) && !unsafe { is_left_with_last_reference(object) } {
        return Bool::NO;
    }
    let original = ORIGINAL.get().unwrap_or_else(|| {
        // SAFETY: that is the function's type.
        let found = unsafe {
            transmute::<*mut u8, Decrement>(base_function(c"NSDecrementExtraRefCountWasZero"))
        };
        ORIGINAL.replace(Some(found));
        found
    });
    original(object)
}

fn base_class(name: &CStr) -> Option<Class> {
    class::registered(Text::new(name))
}

#[cold]
fn base_function(name: &CStr) -> *mut u8 {
    find_function(name).unwrap_or_else(|| {
        let name = name.to_string_lossy();
        fatal!("{name} is needed, but GNUstep Base is not loaded as a shared library")
    })
}
