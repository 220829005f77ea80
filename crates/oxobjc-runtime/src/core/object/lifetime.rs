//! Making objects and taking them apart.
#![allow(unsafe_code)]

use std::ptr::NonNull;
use std::sync::atomic::Ordering::Relaxed;

use smallvec::SmallVec;

use super::count::NEW_HEADER;
use super::{Id, Obj, association, freed, heap, side_table, weak};
use crate::base::{Finally, c_memory};
use crate::core::class::{Class, ClassOwned, Flags, Method, hidden_class};
use crate::core::messaging::{Sel, lookup, messages};

/// A zeroed object of any size with a count of one. Nothing in it is constructed.
///
/// # Safety
/// `size` is enough for an instance, and the caller constructs any ivars that need it.
#[inline(always)]
pub unsafe fn allocate(class: Class, size: usize) -> Obj {
    let size = size.max(size_of::<Class>());
    let memory = heap::allocate(size, NEW_HEADER).unwrap_or_else(|| allocate_foreign(size));
    let object = Obj(memory.cast());
    // SAFETY: it lies in memory, so it is not small.
    unsafe { object.isa() }.store(class.as_ptr(), Relaxed);
    object
}

#[cold]
fn allocate_foreign(size: usize) -> NonNull<u8> {
    c_memory::zeroed(size)
}

/// Frees memory from [`allocate`] or from `malloc`.
///
/// # Safety
/// Nothing uses the object afterwards.
#[inline(always)]
pub unsafe fn free(object: Obj) {
    // SAFETY: nothing uses the object again, and it came from our heap or else from `malloc`.
    unsafe {
        if !heap::free(object.0.cast(), freed::class().as_ptr().cast()) {
            libc::free(object.as_ptr().cast());
        }
    }
}

/// A new instance, or nil if a C++ constructor failed. Runs user code.
///
/// # Safety
/// The class is not a metaclass, nor one whose instances only a compiler or the runtime lays out,
/// such as a literal, a block or a protocol, unless the caller fills the instance in.
#[doc(alias = "class_createInstance")]
#[inline(always)]
pub unsafe fn create(class: Class, extra_bytes: usize) -> Id {
    let constructs = class.with_shortcuts().has(Flags::CONSTRUCTS);
    let object =
        // SAFETY: the size covers an instance, and the constructors run next.
        unsafe { allocate(class, class.instance_size().next_multiple_of(8).saturating_add(extra_bytes)) };
    // SAFETY: the object has just been allocated.
    if constructs { unsafe { construct_or_free(object) } } else { Some(object) }
}

/// # Safety
/// The object has just come from [`allocate`].
#[inline(never)]
unsafe fn construct_or_free(object: Obj) -> Id {
    // SAFETY: no one else has seen the object.
    let on_failure = Finally(|| unsafe { free(object) });
    // SAFETY: the one caller has just allocated the object.
    unsafe { construct(object) }.inspect(|_| std::mem::forget(on_failure))
}

/// `[class alloc]`. Runs user code.
///
/// # Safety
/// The class is one that [`create`] may be given.
#[inline(always)]
pub unsafe fn alloc(class: Obj) -> Id {
    // SAFETY: the class may be allocated, and the caller gets the new reference.
    unsafe { create_or_send(class, |class| messages::ALLOC.send_unchecked(class, ())) }
}

/// `[class allocWithZone:nil]`. Runs user code.
///
/// # Safety
/// The class is one that [`create`] may be given.
#[inline(always)]
pub unsafe fn alloc_with_zone(class: Obj) -> Id {
    // SAFETY: the class may be allocated, and the caller gets the new reference.
    unsafe {
        create_or_send(class, |class| {
            messages::ALLOC_WITH_ZONE.send_unchecked(class, messages::NO_ZONE)
        })
    }
}

/// `[[class alloc] init]`. Runs user code.
///
/// # Safety
/// The class is one that [`create`] may be given.
#[inline(always)]
pub unsafe fn alloc_init(class: Obj) -> Id {
    // SAFETY: `-init` takes over the reference that `+alloc` has just given.
    unsafe { messages::INIT.send_unchecked(alloc(class)?, ()) }
}

/// # Safety
/// The class is one that [`create`] may be given.
#[inline(always)]
unsafe fn create_or_send(class: Obj, send: impl FnOnce(Obj) -> Id) -> Id {
    // A message to an instance compiles to this call too, when its type is `Class`.
    let Some(receiver) = class.as_class() else {
        return send(class);
    };
    receiver.initialize();
    let is_plain = class.class().with_shortcuts().has(Flags::PLAIN_ALLOC) && !receiver.is_meta();
    // SAFETY: the class may be allocated, and it has no `+alloc` of its own.
    if is_plain { unsafe { create(receiver, 0) } } else { send(class) }
}

/// Makes an object in the caller's zeroed memory. Runs user code.
///
/// # Safety
/// `memory` is zeroed, as large as an instance, and aligned for one.
pub unsafe fn construct_in(class: Class, memory: NonNull<u8>) -> Id {
    let object = Obj(memory.cast());
    if let Some(header) = object.header() {
        // SAFETY: the memory is for a new object.
        unsafe { header.reset() };
    }
    // SAFETY: it lies in memory, so it is not small.
    unsafe { object.isa() }.store(class.as_ptr(), Relaxed);
    if class.with_shortcuts().has(Flags::CONSTRUCTS) {
        // SAFETY: the caller gives zeroed memory for a new object.
        unsafe { construct(object) }
    } else {
        Some(object)
    }
}

/// Each class's own method for a selector, from `class` up to the root.
#[inline]
fn overridden(class: Option<Class>, selector: Sel) -> impl Iterator<Item = ClassOwned<Method>> {
    let find = move |class: Option<Class>| lookup::method(class?, selector);
    std::iter::successors(find(class), move |method| find(method.owner().superclass()))
}

/// # Safety
/// The object is zeroed, and no constructor has run on it.
unsafe fn construct(object: Obj) -> Id {
    let constructors: SmallVec<[_; 8]> =
        overridden(Some(object.class()), messages::CONSTRUCT.selector()).collect();
    for constructor in constructors.into_iter().rev() {
        // SAFETY: the object never came to life, and only the superclasses have constructed their
        // ivars.
        let on_failure =
            Finally(|| unsafe { destroy_ivars(object, constructor.owner().superclass()) });
        // SAFETY: the method is one of the object's class's, and runs once, after its
        // superclasses'.
        unsafe { messages::CONSTRUCT.call(constructor.imp(), object, ()) }?;
        std::mem::forget(on_failure);
    }
    Some(object)
}

/// # Safety
/// The object is being deallocated, so nothing relies on what it owns.
#[inline(never)]
unsafe fn destroy_ivars(object: Obj, from: Option<Class>) {
    for destructor in overridden(from, messages::DESTRUCT.selector()) {
        // SAFETY: the method is one of the object's class's, and runs once, as the object dies.
        unsafe { messages::DESTRUCT.call(destructor.imp(), object, ()) };
    }
}

/// Everything of deallocation but freeing the memory. Runs user code.
///
/// # Safety
/// The object is being deallocated, so nothing relies on what it owns.
#[doc(alias = "objc_destructInstance")]
#[inline(always)]
pub unsafe fn destruct(object: Obj) {
    // SAFETY: a small object is never deallocated.
    let class = unsafe { object.plain_class() };
    if class.with_shortcuts().has(Flags::DESTRUCTS) {
        // SAFETY: the object is being deallocated.
        unsafe { destroy_ivars(object, Some(class)) };
    }
    // SAFETY: the object is being deallocated.
    unsafe { clear_side_data(object) };
}

/// Runs user code.
///
/// # Safety
/// The object came from [`allocate`] or `malloc`, and nothing uses it afterwards.
#[doc(alias = "object_dispose")]
#[inline(always)]
pub unsafe fn dispose(object: Obj) {
    if object.is_small() {
        return;
    }
    if object.class() == freed::class() {
        fatal!("{object:p} was disposed of twice");
    }
    // SAFETY: nothing uses the object afterwards, so this is its deallocation.
    unsafe { destruct(object) };
    // SAFETY: its ivars and side data are gone, and nothing uses it again.
    unsafe { free(object) };
}

/// Releases a dying object's associations, clears the weak references to it and forgets its count.
/// Runs user code.
///
/// # Safety
/// The object is being deallocated, so nothing relies on what it owns.
#[inline(always)]
pub unsafe fn clear_side_data(object: Obj) {
    if object.header().is_none_or(|header| header.has_side_entry()) {
        // SAFETY: the object is being deallocated.
        unsafe { clear_side_entry(object) };
    }
}

/// # Safety
/// The object is being deallocated, so nothing relies on what it owns.
#[inline(never)]
unsafe fn clear_side_entry(object: Obj) {
    if let Some(header) = object.header() {
        header.mark_deallocating();
    }
    // Releasing one value may associate another.
    loop {
        let mut stripe = side_table::lock(object.address());
        let mut hidden_class = None;
        let has_associations = stripe.find(object).is_some_and(|entry| {
            entry.is_deallocating = true;
            hidden_class = entry.hidden_class;
            !entry.associations.is_empty()
        });
        if !has_associations {
            weak::clear_all(&mut stripe, object);
            // SAFETY: its weak variables were just cleared, and its last reference has gone.
            unsafe { stripe.remove(object) };
            drop(stripe);
            while let Some(class) = hidden_class {
                // SAFETY: the class came from the object's entry, which has just been removed.
                hidden_class = unsafe { hidden_class::discard(object, class) };
            }
            return;
        }
        // SAFETY: the owner is being deallocated, so nothing reaches these values through it.
        unsafe { association::release_some(stripe, object) };
    }
}
