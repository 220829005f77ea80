//! Classes that hold the methods of a single object, with which Base observes key-value changes.
//!
//! Such a class is slipped in between the object and its class, has that class's name, and is left
//! out of `object_getClass`. It goes when its object does. A clone's hidden class inherits from its
//! prototype's, and the clone owns a reference to the prototype so that it goes first.
#![allow(unsafe_code)]

use super::{Class, Flags, Runtime, pair, runtime};
use crate::core::object::{Id, Obj, foundation, lifetime, side_table};

/// The extra bytes of a hidden class.
#[derive(Clone, Copy)]
struct Owner {
    object: Obj,
    prototype: Id,
    /// The hidden class that the object had before `object_setClass` took it off that.
    earlier: Option<Class>,
}

impl Class {
    /// The first class from this one up that is not hidden.
    #[inline(always)]
    pub fn visible(self) -> Self {
        if self.is_hidden() { self.first_visible() } else { self }
    }

    #[cold]
    fn first_visible(self) -> Self {
        self.ancestry().find(|class| !class.is_hidden()).unwrap_or(self)
    }

    fn owner_field(self) -> *mut Owner {
        self.as_ptr().wrapping_byte_add(pair::CLASS_SIZE).cast()
    }
}

/// The object's hidden class and its prototype, if the class is its own.
#[inline]
fn own_hidden_class(object: Obj) -> Option<(Class, Id)> {
    let class = object.class_if_any().filter(|class| class.is_hidden())?;
    // SAFETY: `hide` wrote the field before any object had this class.
    let owner = unsafe { class.owner_field().read() };
    (owner.object == object).then_some((class, owner.prototype))
}

fn hide(runtime: &mut Runtime, object: Obj, superclass: Class, prototype: Id) -> Class {
    let class =
        runtime.allocate_nameless_pair(Some(superclass), superclass.name(), size_of::<Owner>());
    let earlier =
        // SAFETY: the class was just made for this object.
        unsafe { side_table::set_hidden_class(object, class) };
    // SAFETY: the class was allocated with room for it.
    unsafe { class.owner_field().write(Owner { object, prototype, earlier }) };
    // An inherited +initialize must not run again for it.
    class.realized().change_flags(runtime, Flags::UNDER_CONSTRUCTION, Flags::INITIALIZE_RAN);
    class.mark_hidden(runtime);
    // SAFETY: the new class adds no ivar to the object's own, and only objects with an isa get one.
    unsafe { object.replace_isa(class.as_ptr()) };
    class
}

/// The class whose methods are this object's alone. A small object cannot have one.
///
/// # Safety
/// The object is small, or else lies in writable memory, which a literal or a global block may not.
pub unsafe fn class_for(object: Obj) -> Option<Class> {
    if object.is_small() {
        return None;
    }
    if object.as_class().is_some() {
        return Some(object.class());
    }
    foundation::watch_freeing();
    let mut runtime = object.class().lock();
    let existing = own_hidden_class(object).map(|(class, _)| class);
    Some(existing.unwrap_or_else(|| hide(&mut runtime, object, object.class(), None)))
}

/// A new object that inherits from `prototype`. A class or a small object stands for itself.
/// Runs user code.
///
/// # Safety
/// The prototype's class is one that [`lifetime::create`] may be given.
pub unsafe fn clone_of(prototype: Obj) -> Id {
    // SAFETY: an instance of such a class was allocated, so it is writable.
    let Some(superclass) = unsafe { class_for(prototype) }.filter(|class| !class.is_meta()) else {
        return Some(prototype);
    };
    // SAFETY: that is the prototype's class, which may be allocated.
    let clone = unsafe { lifetime::create(superclass.visible(), 0) }?;
    let prototype = prototype.retain();
    hide(&mut runtime(), clone, superclass, prototype);
    Some(clone)
}

#[inline]
pub fn prototype_of(object: Obj) -> Id {
    own_hidden_class(object)?.1
}

/// Disposes of a hidden class of a dying object, and returns the one before it. Runs user code.
///
/// # Safety
/// `class` came from the object's entry in the side table, which no longer has it.
#[cold]
pub unsafe fn discard(object: Obj, class: Class) -> Option<Class> {
    // SAFETY: `hide` wrote the field, while the object was alive.
    let Owner { prototype, earlier, .. } = unsafe { class.owner_field().read() };
    if object.class() == class {
        // SAFETY: a hidden class adds no ivar to the class that it hides.
        unsafe { object.replace_isa(class.visible().as_ptr()) };
    }
    let mut runtime = runtime();
    // Code that reads the isa itself, as gcc's does, may have subclassed it to observe the object.
    if class.first_subclass(&runtime).is_none() {
        // SAFETY: it has no subclass, and its one instance has another class now.
        unsafe { runtime.dispose_pair(class) };
    }
    drop(runtime);
    if let Some(prototype) = prototype {
        // SAFETY: `hide` took over a reference to the prototype, and the field is read this once.
        unsafe { prototype.release() };
    }
    earlier
}
