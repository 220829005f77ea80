//! Making objects. The usual case makes no call, and so needs no stack frame.
#![allow(unsafe_code)]

use std::ptr::NonNull;
use std::sync::atomic::Ordering::Relaxed;

use super::free;
use super::ivars::construct;
use crate::base::{Finally, c_memory};
use crate::core::class::{Class, Flags, Realized};
use crate::core::messaging::messages;
use crate::core::object::{Id, Obj, header, heap};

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
