//! `runtime.h`: instances, their ivars and their associated objects.
#![allow(unsafe_code)]

use std::ffi::c_char;
use std::ptr::{self, NonNull};

use oxobjc_abi::ClassHeader;

use crate::base::c_memory::{self, Out};
use crate::base::cpu::align_function;
use crate::base::{Text, unlikely};
use crate::core::class::{Class, ClassOwned};
use crate::core::object::association::{self, Policy};
use crate::core::object::{Id, Obj, lifetime, weak};
use crate::features::foundation::deallocation;
use crate::records::{Ivar, Ownership};

#[unsafe(no_mangle)]
extern "C-unwind" fn object_getClass(object: Id) -> Option<Class> {
    align_function();
    let class = object?.class_if_any()?;
    if class.is_realized_and_visible() {
        return Some(class);
    }
    usable_class(class)
}

#[cold]
#[inline(never)]
extern "C-unwind" fn usable_class(class: Class) -> Option<Class> {
    // A metaclass of a GNU ABI has no isa until it is realized.
    if class.is_meta() {
        class.realized();
    }
    Some(class.visible())
}

#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn object_setClass(
    object: Id,
    class: *mut ClassHeader,
) -> *mut ClassHeader {
    align_function();
    let Some(object) = object.filter(|object| !object.is_small()) else {
        unlikely();
        return ptr::null_mut();
    };
    // SAFETY: small objects were set aside, and the caller answers for the layout fitting the class.
    unsafe { deallocation::replace_isa(object, class) }
}

#[unsafe(no_mangle)]
extern "C-unwind" fn object_isClass(object: Id) -> bool {
    object.and_then(Obj::as_class).is_some()
}

#[unsafe(no_mangle)]
extern "C-unwind" fn object_getClassName(object: Id) -> *const c_char {
    align_function();
    object.and_then(Obj::class_if_any).map_or(c"nil".as_ptr(), Class::public_name_for_c)
}

#[unsafe(no_mangle)]
extern "C-unwind" fn object_getIndexedIvars(object: Id) -> *mut u8 {
    align_function();
    let Some(object) = object.filter(|object| !object.is_small()) else {
        unlikely();
        return ptr::null_mut();
    };
    object.as_ptr().wrapping_add(object.class().stated_instance_size())
}

#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn class_createInstance(class: Option<Class>, extra_bytes: usize) -> Id {
    // SAFETY: the caller answers for this being a class that programs may allocate.
    unsafe { lifetime::create(class?, extra_bytes) }
}

#[unsafe(no_mangle)]
pub(super) unsafe extern "C-unwind" fn object_copy(object: Id, extra_bytes: usize) -> Id {
    let original = object?;
    if original.is_small() {
        return object;
    }
    let class = original.class().visible();
    let size = class.stated_instance_size().saturating_add(extra_bytes);
    // SAFETY: the size is at least the instance's, and the ivars are copied rather than
    // constructed.
    let copy = unsafe { lifetime::allocate(class, size) };
    // SAFETY: the caller says that the original has the extra bytes too.
    unsafe { copy.as_ptr().copy_from_nonoverlapping(original.as_ptr(), size) };
    // SAFETY: the copy has the layout of the class, and is not small because it was allocated.
    unsafe { copy.replace_isa(class.as_ptr()) };
    // SAFETY: it has just been given the original's class and bytes.
    unsafe { oxobjc_copyReferences(copy, original) };
    Some(copy)
}

#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn oxobjc_copyReferences(copy: Obj, original: Obj) {
    for (offset, ownership) in copy.class().ancestry().flat_map(Class::own_references) {
        // SAFETY: such a word holds an object.
        let variable_of = |object: Obj| unsafe { object.variable(offset) };
        match ownership {
            Ownership::Strong => {
                variable_of(copy).set(variable_of(original).get().and_then(Obj::retain))
            }
            // SAFETY: the class says that this ivar is weak, and the copy's destructor destroys it.
            Ownership::Weak => unsafe { weak::copy(variable_of(copy), variable_of(original)) },
            Ownership::Unknown | Ownership::Unretained => {}
        }
    }
}

#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn object_dispose(object: Id) -> Id {
    // SAFETY: the caller has finished with the object.
    unsafe { lifetime::dispose(object?) };
    None
}

#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn objc_constructInstance(
    class: Option<Class>,
    memory: Option<NonNull<u8>>,
) -> Id {
    // SAFETY: the caller gives room for an instance.
    unsafe { lifetime::construct_in(class?, memory?) }
}

#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn objc_destructInstance(object: Id) -> Id {
    if !object?.is_small() {
        // SAFETY: the caller is deallocating the object.
        unsafe { lifetime::destruct(object?) };
    }
    object
}

#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn object_getIvar(object: Id, ivar: Option<&Ivar>) -> Id {
    // SAFETY: the caller says that this is one of the object's ivars, and holds an object.
    let variable = unsafe { object.filter(|object| !object.is_small())?.variable(ivar?.offset) };
    match ivar?.ownership {
        // SAFETY: the ivar is a weak one, and the reference that goes to the pool is the one just
        // taken.
        Ownership::Weak => unsafe { weak::load_retained(variable)?.autorelease() },
        _ => variable.get(),
    }
}

/// # Safety
/// `ivar` is one of the object's, and holds an object.
unsafe fn set_ivar(object: Id, ivar: Option<&Ivar>, value: Id, default: Ownership) {
    let Some((object, ivar)) = object.filter(|object| !object.is_small()).zip(ivar) else {
        return;
    };
    // SAFETY: the ivar is the object's own, so its offset lies inside it.
    let variable = unsafe { object.variable(ivar.offset) };
    match if ivar.ownership == Ownership::Unknown { default } else { ivar.ownership } {
        // SAFETY: a strong ivar owns what it holds.
        Ownership::Strong => unsafe { variable.set_strong(value) },
        // SAFETY: the ivar is a weak one, which the object's destructor destroys.
        Ownership::Weak => _ = unsafe { weak::store(variable, value) },
        Ownership::Unknown | Ownership::Unretained => variable.set(value),
    }
}

fn ivar_named(object: Id, name: Option<Text<'_>>) -> Option<ClassOwned<Ivar>> {
    object?.class().find_ivar(name?)
}

#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn object_getInstanceVariable(
    object: Id,
    name: Option<Text<'_>>,
    value: Out<'_, Id>,
) -> Option<ClassOwned<Ivar>> {
    let ivar = ivar_named(object, name);
    // SAFETY: it is one of the object's, and the caller says that it is a word.
    c_memory::set(value, unsafe { object_getIvar(object, ivar.as_deref()) });
    ivar
}

/// Defines the setters by handle and by name, with what they assume of an ivar of unknown ownership.
macro_rules! ivar_setters {
    ($by_handle:ident, $by_name:ident, $default:ident) => {
        #[unsafe(no_mangle)]
        unsafe extern "C-unwind" fn $by_handle(object: Id, ivar: Option<&Ivar>, value: Id) {
            // SAFETY: the caller says that this is one of the object's ivars, and holds an object.
            unsafe { set_ivar(object, ivar, value, Ownership::$default) };
        }

        #[unsafe(no_mangle)]
        unsafe extern "C-unwind" fn $by_name(
            object: Id,
            name: Option<Text<'_>>,
            value: Id,
        ) -> Option<ClassOwned<Ivar>> {
            let ivar = ivar_named(object, name);
            // SAFETY: it is one of the object's, and the caller says that it is a word.
            unsafe { $by_handle(object, ivar.as_deref(), value) };
            ivar
        }
    };
}

ivar_setters!(object_setIvar, object_setInstanceVariable, Unretained);
ivar_setters!(object_setIvarWithStrongDefault, object_setInstanceVariableWithStrongDefault, Strong);

#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn objc_setAssociatedObject(
    owner: Id,
    key: usize,
    value: Id,
    policy: Policy,
) {
    match (owner, value) {
        // SAFETY: a caller that goes on using an old value must have retained it, as after any
        // setter.
        (Some(owner), _) => unsafe { association::set(owner, key, value, policy) },
        (None, Some(value)) => fatal!("cannot associate {value:p} with nil"),
        (None, None) => {}
    }
}

#[unsafe(no_mangle)]
extern "C-unwind" fn objc_getAssociatedObject(owner: Id, key: usize) -> Id {
    association::get(owner?, key)
}

#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn objc_removeAssociatedObjects(owner: Id) {
    if let Some(owner) = owner {
        // SAFETY: a caller that goes on using an old value must have retained it, as after any
        // setter.
        unsafe { association::remove_all(owner) };
    }
}
