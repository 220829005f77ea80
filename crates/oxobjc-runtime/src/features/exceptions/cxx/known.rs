//! Which C++ runtimes the process has, and which code uses each.
//!
//! The runtime is not linked to one. Weak references find one that is there from the start, and each
//! image's start object says which the image uses: that may be a copy of its own, which it does not
//! export. A throw never asks the dynamic linker, whose lock may be held by a `+load` that is waiting
//! for the thrower.
#![allow(unsafe_code)]

use std::ffi::c_void;
use std::ops::Range;
use std::ptr::{self, NonNull};
use std::sync::atomic::{AtomicBool, AtomicPtr, Ordering};

use super::{Addresses, NAMES, Runtime, linked};
use crate::base::elf;
use crate::features::exceptions::Exception;
use crate::features::exceptions::unwinder::{self, Backtrace, Frame};

/// What the start object adds to an image: the functions that the image's own code would call.
#[repr(C)]
pub struct ImageFunctions {
    cxx: Addresses,
    backtrace: Option<Backtrace>,
}

/// The first that was found. It serves code that has not said what it uses.
static FIRST: AtomicPtr<Runtime> = AtomicPtr::new(ptr::null_mut());
static HAS_SEVERAL: AtomicBool = AtomicBool::new(false);

/// An image and its runtime. They are listed newest first, so that one hides any that was unloaded
/// from the same place.
struct User {
    addresses: Range<usize>,
    runtime: &'static Runtime,
    next: *const User,
}

static USERS: AtomicPtr<User> = AtomicPtr::new(ptr::null_mut());

fn users() -> impl Iterator<Item = &'static User> {
    // SAFETY: `add_user` links only leaked values, which its release store publishes.
    let user_at = |user: *const User| unsafe { user.as_ref() };
    std::iter::successors(user_at(USERS.load(Ordering::Acquire)), move |user| user_at(user.next))
}

fn add_user(addresses: Range<usize>, runtime: &'static Runtime) {
    if used_at(addresses.start).is_some_and(|known| ptr::eq(known, runtime)) {
        return;
    }
    let user = Box::into_raw(Box::new(User { addresses, runtime, next: ptr::null() }));
    _ = USERS.fetch_update(Ordering::AcqRel, Ordering::Acquire, |next| {
        // SAFETY: no other thread has seen it yet.
        unsafe { (*user).next = next };
        Some(user)
    });
}

fn used_at(address: usize) -> Option<&'static Runtime> {
    users().find(|user| user.addresses.contains(&address)).map(|user| user.runtime)
}

#[inline]
fn first() -> Option<&'static Runtime> {
    // SAFETY: `adopt` stores only a leaked value, which its release store publishes.
    let adopted = unsafe { FIRST.load(Ordering::Acquire).as_ref() };
    adopted.or_else(|| linked()[0].and_then(|_| adopt_linked()))
}

#[cold]
fn adopt_linked() -> Option<&'static Runtime> {
    // SAFETY: the dynamic linker found them by name.
    unsafe { Runtime::new(&linked()) }.map(adopt)
}

fn adopt(runtime: Runtime) -> &'static Runtime {
    let runtime = Box::into_raw(Box::new(runtime));
    let stored =
        FIRST.compare_exchange(ptr::null_mut(), runtime, Ordering::AcqRel, Ordering::Acquire);
    // SAFETY: neither is ever freed.
    let (first, runtime) = unsafe { (&*stored.err().unwrap_or(runtime), &*runtime) };
    // Another thread may have found the same one meanwhile.
    if first.is(runtime) {
        return first;
    }
    HAS_SEVERAL.store(true, Ordering::Relaxed);
    runtime
}

#[inline]
pub fn has_several() -> bool {
    HAS_SEVERAL.load(Ordering::Relaxed)
}

/// Some come more than once.
pub fn all() -> impl Iterator<Item = &'static Runtime> {
    first().into_iter().chain(users().map(|user| user.runtime))
}

/// The runtime of the nearest caller that has one.
#[inline]
pub fn runtime() -> Option<&'static Runtime> {
    has_several().then(of_callers).flatten().or_else(first)
}

#[cold]
#[inline(never)]
fn of_callers() -> Option<&'static Runtime> {
    unwinder::find_frame(|frame| used_at(frame.address()))
}

/// The runtime that deals with `exception` in this frame.
#[inline]
pub fn runtime_for(frame: Frame, exception: Exception) -> Option<&'static Runtime> {
    let choose = || used_at(frame.address()).or_else(|| all().find(|it| it.owns(exception)));
    has_several().then(choose).flatten().or_else(first)
}

/// Only the image's own constructor may call this.
pub fn add_image(functions: &'static ImageFunctions) {
    // SAFETY: only the start object makes such a record, and the linker filled it in by name.
    let Some(found) = (unsafe { Runtime::new(&functions.cxx) }) else {
        return;
    };
    let Some(image) = elf::image_at(ptr::from_ref(functions).addr()) else {
        return;
    };
    if let Some(backtrace) = functions.backtrace {
        unwinder::prepare_beside(backtrace);
    }
    let runtime = all().find(|known| known.is(&found)).unwrap_or_else(|| {
        // The image holds the runtime, or else keeps it loaded.
        image.keep_loaded();
        adopt(found)
    });
    add_user(image.addresses, runtime);

    // A shared library calls back too, and has no start object.
    if has_several() {
        for runtime in all() {
            if let Some(library) = elf::image_at(runtime.address()) {
                add_user(library.addresses, runtime);
            }
        }
    }
}

/// Adopts the C++ runtime that an image depends on, unless one is already known. This serves images
/// that were linked with no start object, or with one that does not say.
///
/// # Safety
/// `image` must be a handle from `dlopen`, to an image that is never unloaded.
pub unsafe fn look_in(image: NonNull<c_void>) {
    if first().is_some() {
        return;
    }
    let mut addresses: Addresses = [None; NAMES.len()];
    for (address, name) in addresses.iter_mut().zip(NAMES) {
        // SAFETY: the handle is valid and the name ends in a NUL.
        *address = NonNull::new(unsafe { libc::dlsym(image.as_ptr(), name.as_ptr().cast()) });
        if address.is_none() {
            // SAFETY: this only clears the error, which the program must not take for its own.
            unsafe { libc::dlerror() };
            return;
        }
    }
    // SAFETY: each address has the name that its place asks for.
    unsafe { Runtime::new(&addresses) }.map(adopt);
}
