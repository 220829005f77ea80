//! Taking objects apart. The usual case makes no call, and so needs no stack frame.
#![allow(unsafe_code)]

use super::ivars::destroy_all_ivars;
use crate::base::cpu;
use crate::core::class::{Flags, hidden_class};
use crate::core::object::{Obj, association, freed, header, heap, side_table, weak};

/// Frees memory from [`super::allocate`] or from `malloc`.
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

/// Everything of deallocation but freeing the memory. Runs user code.
///
/// # Safety
/// The object is being deallocated, so nothing relies on what it owns.
#[doc(alias = "objc_destructInstance")]
#[inline(always)]
pub unsafe fn destruct(object: Obj) {
    // SAFETY: the object is being deallocated.
    unsafe {
        destroy_all_ivars(object);
        clear_side_data(object);
    }
}

/// Runs user code.
///
/// # Safety
/// The object came from [`super::allocate`] or `malloc`, and nothing uses it afterwards.
#[doc(alias = "object_dispose")]
#[inline(always)]
pub unsafe fn dispose(object: Obj) {
    if object.is_small() {
        return;
    }
    let class = object.class();
    let has_no_ivars_to_destroy = class.if_realized().is_some_and(|realized| {
        realized.flags() & (Flags::SHORTCUTS_KNOWN | Flags::DESTRUCTS) == Flags::SHORTCUTS_KNOWN
    });
    // SAFETY: nothing uses the object afterwards, so this is its deallocation.
    unsafe {
        if has_no_ivars_to_destroy && class != freed::class() {
            clear_side_data_and_free(object)
        } else {
            destroy_and_free(object)
        }
    }
}

/// # Safety
/// As for [`dispose`], and the object is not small.
#[inline(never)]
unsafe extern "C-unwind" fn destroy_and_free(object: Obj) {
    cpu::align_function();
    // SAFETY: it is not small, and this is its deallocation.
    unsafe {
        if object.plain_class() == freed::class() {
            disposed_of_twice(object);
        }
        destroy_all_ivars(object);
        clear_side_data_and_free(object)
    }
}

#[cold]
fn disposed_of_twice(object: Obj) -> ! {
    fatal!("{object:p} was disposed of twice")
}

/// The end of every deallocation. Runs user code.
///
/// # Safety
/// The object came from [`super::allocate`] or `malloc`, and nothing uses it or what it owns afterwards.
#[inline(always)]
pub unsafe fn clear_side_data_and_free(object: Obj) {
    /// Apart, so that the usual case needs no stack frame.
    #[cold]
    #[inline(never)]
    unsafe extern "C-unwind" fn slowly(object: Obj) {
        // SAFETY: the outer function's caller has finished with the object.
        unsafe {
            clear_side_data(object);
            free(object);
        }
    }
    let (memory, isa) = (object.0.cast(), freed::class().as_ptr().cast());
    // SAFETY: the caller has finished with it, and the second call is made only if the first did
    // nothing.
    unsafe {
        if !heap::free_cached(memory, isa, |word| !header::has_side_entry(word)) {
            slowly(object);
        }
    }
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
