//! Making objects and taking them apart.
#![allow(unsafe_code)]

use std::ptr::NonNull;
use std::sync::atomic::Ordering::Relaxed;

use smallvec::SmallVec;

use super::count::NEW_HEADER;
use super::{Id, Obj, association, freed, heap, side_table, weak};
use crate::base::{Finally, c_memory};
use crate::core::class::{Class, Flags, Method, hidden_class};
use crate::core::messaging::{Sel, lookup, messages};

/// A zeroed object of any size with a count of one. Nothing in it is constructed.
#[inline(always)]
pub fn allocate(class: Class, size: usize) -> Obj {
    let size = size.max(size_of::<Class>());
    let memory = heap::allocate(size, NEW_HEADER).unwrap_or_else(|| allocate_foreign(size));
    let object = Obj(memory.cast());
    object.isa().store(class.as_ptr(), Relaxed);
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
    // SAFETY: the caller's promise.
    unsafe {
        if !heap::free(object.0.cast(), freed::class().as_ptr().cast()) {
            libc::free(object.as_ptr().cast());
        }
    }
}

/// A new instance, or nil if a C++ constructor failed. Runs user code.
#[doc(alias = "class_createInstance")]
#[inline(always)]
pub fn create(class: Class, extra_bytes: usize) -> Id {
    let constructs = class.with_shortcuts().has(Flags::CONSTRUCTS);
    let object =
        allocate(class, class.instance_size().next_multiple_of(8).saturating_add(extra_bytes));
    if constructs { construct_or_free(object) } else { Some(object) }
}

#[inline(never)]
fn construct_or_free(object: Obj) -> Id {
    // SAFETY: no one else has seen the object.
    let on_failure = Finally(|| unsafe { free(object) });
    construct(object).inspect(|_| std::mem::forget(on_failure))
}

/// `[class alloc]`. Runs user code.
#[inline(always)]
pub fn alloc(class: Obj) -> Id {
    create_or_send(class, |class| messages::ALLOC.send(class, ()))
}

/// `[class allocWithZone:nil]`. Runs user code.
#[inline(always)]
pub fn alloc_with_zone(class: Obj) -> Id {
    create_or_send(class, |class| messages::ALLOC_WITH_ZONE.send(class, messages::NO_ZONE))
}

/// `[[class alloc] init]`. Runs user code.
#[inline(always)]
pub fn alloc_init(class: Obj) -> Id {
    messages::INIT.send(alloc(class)?, ())
}

#[inline(always)]
fn create_or_send(class: Obj, send: impl FnOnce(Obj) -> Id) -> Id {
    // A message to an instance compiles to this call too, when its type is `Class`.
    let Some(receiver) = class.as_class() else {
        return send(class);
    };
    receiver.initialize();
    let is_plain = receiver.isa().with_shortcuts().has(Flags::PLAIN_ALLOC) && !receiver.is_meta();
    if is_plain { create(receiver, 0) } else { send(class) }
}

/// Makes an object in the caller's zeroed memory. Runs user code.
///
/// # Safety
/// `memory` is as large as an instance, and aligned for one.
pub unsafe fn construct_in(class: Class, memory: NonNull<u8>) -> Id {
    let object = Obj(memory.cast());
    if let Some(header) = object.header() {
        header.reset();
    }
    object.isa().store(class.as_ptr(), Relaxed);
    if class.with_shortcuts().has(Flags::CONSTRUCTS) { construct(object) } else { Some(object) }
}

/// Each class's own method for a selector, from `class` up to the root.
#[inline]
fn overridden(class: Option<Class>, selector: Sel) -> impl Iterator<Item = &'static Method> {
    let find = move |class: Option<Class>| lookup::method(class?, selector);
    std::iter::successors(find(class), move |method| find(method.owner().superclass()))
}

fn construct(object: Obj) -> Id {
    let constructors: SmallVec<[_; 8]> =
        overridden(Some(object.class()), messages::CONSTRUCT.selector()).collect();
    for constructor in constructors.into_iter().rev() {
        let on_failure = Finally(|| destroy_ivars(object, constructor.owner().superclass()));
        messages::CONSTRUCT.call(constructor.imp(), object, ())?;
        std::mem::forget(on_failure);
    }
    Some(object)
}

#[inline(never)]
fn destroy_ivars(object: Obj, from: Option<Class>) {
    for destructor in overridden(from, messages::DESTRUCT.selector()) {
        messages::DESTRUCT.call(destructor.imp(), object, ());
    }
}

/// Everything of deallocation but freeing the memory. Runs user code.
#[doc(alias = "objc_destructInstance")]
#[inline(always)]
pub fn destruct(object: Obj) {
    let class = object.plain_class();
    if class.with_shortcuts().has(Flags::DESTRUCTS) {
        destroy_ivars(object, Some(class));
    }
    clear_side_data(object);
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
    if object.plain_class() == freed::class() {
        fatal!("{object:p} was disposed of twice");
    }
    destruct(object);
    // SAFETY: the caller's promise.
    unsafe { free(object) };
}

/// Releases a dying object's associations, clears the weak references to it and forgets its count.
/// Runs user code.
#[inline(always)]
pub fn clear_side_data(object: Obj) {
    if object.header().is_none_or(|header| header.has_side_entry()) {
        clear_side_entry(object);
    }
}

#[inline(never)]
fn clear_side_entry(object: Obj) {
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
            stripe.remove(object);
            drop(stripe);
            while let Some(class) = hidden_class {
                hidden_class = hidden_class::discard(object, class);
            }
            return;
        }
        association::release_some(stripe, object);
    }
}
