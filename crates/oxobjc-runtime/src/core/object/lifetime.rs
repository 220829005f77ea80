//! Making objects and taking them apart.
#![allow(unsafe_code)]

use std::ptr::NonNull;
use std::sync::atomic::Ordering::Relaxed;

use smallvec::SmallVec;

use super::{Id, Obj, association, freed, header, heap, side_table, weak};
use crate::base::{Finally, c_memory, cpu};
use crate::core::class::{Class, ClassOwned, Flags, Method, Realized, hidden_class};
use crate::core::messaging::{Sel, lookup, messages};

/// A zeroed object of any size with a count of one. Nothing in it is constructed.
///
/// # Safety
/// `size` is enough for an instance, and the caller constructs any ivars that need it.
#[inline(always)]
pub unsafe fn allocate(class: Class, size: usize) -> Obj {
    let size = size.max(size_of::<Class>());
    let memory = heap::allocate(size, header::for_new(&class.realized()))
        .unwrap_or_else(|| allocate_foreign(size));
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
    let plain = class.if_realized().filter(|realized| extra_bytes == 0 && realized.class == class);
    // SAFETY: the class may be allocated.
    unsafe {
        plain
            .and_then(|realized| create_quickly(&realized, Flags::empty()))
            .or_else(|| create_slowly(class, extra_bytes))
    }
}

/// A new instance of a class that has these flags, if making it takes no call.
///
/// # Safety
/// The class is one that [`create`] may be given.
#[inline(always)]
unsafe fn create_quickly(realized: &Realized, flags: Flags) -> Id {
    let wanted = flags | Flags::SHORTCUTS_KNOWN;
    if realized.flags() & (wanted | Flags::CONSTRUCTS) != wanted {
        return None;
    }
    let memory =
        heap::allocate_cached(realized.instance_size(), header::quickly_for_new(realized)?)?;
    let object = Obj(memory.cast());
    // SAFETY: it lies in memory, so it is not small.
    unsafe { object.isa() }.store(realized.class.as_ptr(), Relaxed);
    Some(object)
}

/// # Safety
/// As for [`create`].
#[cold]
#[inline(never)]
unsafe extern "C-unwind" fn create_slowly(class: Class, extra_bytes: usize) -> Id {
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

/// What `+alloc` would return, if the method is the runtime's and making the object takes no call.
///
/// # Safety
/// The class is one that [`create`] may be given.
#[inline(always)]
unsafe fn alloc_quickly(class: Obj) -> Id {
    // SAFETY: it is not small. If its isa shares its realized data, then it is that data's class.
    unsafe {
        let realized = (!class.is_small()).then(|| class.plain_class())?.if_realized()?;
        (realized.class.as_ptr().cast() == class.as_ptr()).then_some(())?;
        create_quickly(&realized, Flags::INITIALIZED | Flags::PLAIN_ALLOC)
    }
}

/// `[class alloc]`. Runs user code.
///
/// # Safety
/// The class is one that [`create`] may be given.
#[inline(always)]
pub unsafe fn alloc(class: Obj) -> Id {
    // SAFETY: the class may be allocated.
    unsafe { alloc_quickly(class).or_else(|| alloc_slowly::<false>(class)) }
}

/// `[class allocWithZone:nil]`. Runs user code.
///
/// # Safety
/// The class is one that [`create`] may be given.
#[inline(always)]
pub unsafe fn alloc_with_zone(class: Obj) -> Id {
    // SAFETY: the class may be allocated.
    unsafe { alloc_quickly(class).or_else(|| alloc_slowly::<true>(class)) }
}

/// `[[class alloc] init]`. Runs user code.
///
/// # Safety
/// The class is one that [`create`] may be given.
#[inline(always)]
pub unsafe fn alloc_init(class: Obj) -> Id {
    // SAFETY: the class may be allocated, and `-init` takes over the new reference.
    unsafe {
        match alloc_quickly(class) {
            Some(object) => messages::INIT.send_by(object.plain_class(), object, ()),
            None => alloc_init_slowly(class),
        }
    }
}

/// # Safety
/// The class is one that [`create`] may be given.
#[cold]
#[inline(never)]
unsafe extern "C-unwind" fn alloc_init_slowly(class: Obj) -> Id {
    // SAFETY: `-init` takes over the reference that `+alloc` has just given.
    unsafe { messages::INIT.send_unchecked(alloc_slowly::<false>(class)?, ()) }
}

/// # Safety
/// The class is one that [`create`] may be given.
#[cold]
#[inline(never)]
unsafe extern "C-unwind" fn alloc_slowly<const WITH_ZONE: bool>(class: Obj) -> Id {
    // SAFETY: the class may be allocated, and the caller gets the new reference.
    let send = |class| unsafe {
        if WITH_ZONE {
            messages::ALLOC_WITH_ZONE.send_unchecked(class, messages::NO_ZONE)
        } else {
            messages::ALLOC.send_unchecked(class, ())
        }
    };
    // A message to an instance compiles to this call too, when its type is `Class`.
    let Some(receiver) = class.as_class() else {
        return send(class);
    };
    receiver.initialize();
    let is_plain = class.class().with_shortcuts().has(Flags::PLAIN_ALLOC) && !receiver.is_meta();
    // SAFETY: the class may be allocated, and it has no `+alloc` of its own.
    if is_plain { unsafe { create_slowly(receiver, 0) } } else { send(class) }
}

/// Makes an object in the caller's zeroed memory. Runs user code.
///
/// # Safety
/// `memory` is zeroed, as large as an instance, and aligned for one.
pub unsafe fn construct_in(class: Class, memory: NonNull<u8>) -> Id {
    let object = Obj(memory.cast());
    match object.header() {
        // SAFETY: the memory is for a new object.
        Some(header) => unsafe { header.reset(&class.realized()) },
        None => heap::page_map::note_foreign_object(object.address()),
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
    // SAFETY: the object is being deallocated.
    unsafe {
        destroy_all_ivars(object);
        clear_side_data(object);
    }
}

/// # Safety
/// The object is being deallocated, so it is not small, and nothing relies on what it owns.
#[inline(always)]
unsafe fn destroy_all_ivars(object: Obj) {
    // SAFETY: each method is one of the object's class's, and runs once, as the object dies.
    unsafe {
        let class = object.plain_class();
        let flags = class.with_shortcuts().flags();
        if flags.contains(Flags::DESTRUCTS_AGAIN) {
            destroy_ivars(object, Some(class));
        } else if flags.contains(Flags::DESTRUCTS)
            && let Some(destructor) = lookup::method(class, messages::DESTRUCT.selector())
        {
            messages::DESTRUCT.call(destructor.imp(), object, ());
        }
    }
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
/// The object came from [`allocate`] or `malloc`, and nothing uses it or what it owns afterwards.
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
