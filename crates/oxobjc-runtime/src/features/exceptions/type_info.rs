//! Objective-C's types dressed as C++ `std::type_info`, which is how Apple-ABI code and GNUstep's
//! Objective-C++ name what they catch.
//!
//! A C++ personality routine asks a clause's type, through its vtable, whether it catches the thrown
//! type. Ours answer from the thrown object's class.
#![allow(unsafe_code)]

use std::ffi::{CStr, c_void};
use std::ptr::{self, NonNull};

use super::cxx::{self, Library};
use super::{hooks, pointers};
use crate::base::{Name, Text};
use crate::core::class::{self, Class};
use crate::core::object::Id;

#[repr(C)]
pub struct TypeInfo {
    /// Points into a [`Vtable`], or into the vtable of a C++ type's own `type_info`.
    methods: *const Methods,
    name: Name,
}

/// The Apple ABI adds the class.
#[repr(C)]
struct ClassTypeInfo {
    base: TypeInfo,
    class: Option<Class>,
}

#[repr(C)]
pub struct Vtable {
    offset_to_top: isize,
    /// The type of the `type_info` itself. C++ reads it, and we tell our kinds of clause apart by it:
    /// a vtable's own address will not do, since an executable may hold a copy.
    kind: &'static TypeInfo,
    methods: Methods,
}

/// libstdc++'s virtual functions. libc++abi has `can_catch` in the same place.
#[repr(C)]
struct Methods {
    destructors: [Predicate; 2],
    is_pointer: Predicate,
    is_function: Predicate,
    can_catch:
        unsafe extern "C-unwind" fn(NonNull<TypeInfo>, *const TypeInfo, *mut *mut c_void) -> bool,
    /// Searches for a base class, of which there is none.
    searches: [Predicate; 4],
}

type Predicate = extern "C" fn() -> bool;

// SAFETY: the record is a constant.
unsafe impl Sync for TypeInfo {}

/// The type of every thrown object. With the name of `objc_object *`, it is also caught by
/// `catch (id)` in plain C++.
pub(super) static THROWN: TypeInfo = TypeInfo::new(&INNER_VTABLE, c"P11objc_object");

static INNER_VTABLE: Vtable = Vtable::of(&INNER_KIND);
static INNER_KIND: TypeInfo = TypeInfo::new(&INNER_VTABLE, c"16oxobjc_type_info");
static APPLE_KIND: TypeInfo = TypeInfo::new(&INNER_VTABLE, c"22oxobjc_apple_type_info");
static NAMED_KIND: TypeInfo = TypeInfo::new(&INNER_VTABLE, c"22oxobjc_named_type_info");
static ANY_OBJECT_KIND: TypeInfo = TypeInfo::new(&INNER_VTABLE, c"19oxobjc_id_type_info");
static ANY_OBJECT_VTABLE: Vtable = Vtable::of(&ANY_OBJECT_KIND);

impl TypeInfo {
    /// The clause `(id)`.
    pub const ANY_OBJECT: Self = Self::new(&ANY_OBJECT_VTABLE, c"id");

    const fn new(vtable: &'static Vtable, name: &'static CStr) -> Self {
        Self { methods: &raw const vtable.methods, name: Text::new(name) }
    }

    /// Whether a thrown value of this type is an object or nil.
    ///
    /// # Safety
    /// As for [`pointers::is_object`].
    #[inline]
    pub(super) unsafe fn is_of_object(&self, value: impl FnOnce() -> *mut c_void) -> bool {
        // SAFETY: `value` reads the thrown value, and is called only if this names a pointer.
        ptr::eq(self, &THROWN) || unsafe { pointers::is_object(self.name, value) }
    }
}

impl Vtable {
    /// For a record that points at its class.
    pub const APPLE: Self = Self::of(&APPLE_KIND);
    /// For a record whose name is a class's.
    pub const NAMED: Self = Self::of(&NAMED_KIND);

    const fn of(kind: &'static TypeInfo) -> Self {
        extern "C" fn no() -> bool {
            false
        }
        extern "C" fn yes() -> bool {
            true
        }
        Self {
            offset_to_top: 0,
            kind,
            methods: Methods {
                destructors: [no; 2],
                is_pointer: yes,
                is_function: no,
                can_catch,
                searches: [no; 4],
            },
        }
    }
}

/// What a `catch` clause takes.
#[derive(Clone, Copy)]
pub(super) enum Catches {
    Everything,
    AnyObject,
    /// `None` for a class that is not in the process.
    Instances(Option<Class>),
    CxxType,
}

impl Catches {
    /// # Safety
    /// `type_info` must point at a `std::type_info`, or at a record that a compiler laid out as one.
    pub unsafe fn of_type_info(type_info: NonNull<TypeInfo>) -> Self {
        // SAFETY: in any vtable the word before the methods is the type of the object. Which of ours
        // it is says what the record holds.
        unsafe {
            let kind = type_info.as_ref().methods.cast::<*const TypeInfo>().sub(1).read();
            if ptr::eq(kind, &APPLE_KIND) {
                let class = type_info.cast::<ClassTypeInfo>().as_ref().class;
                // A class moves, if at all, before it is realized.
                let settled = class.filter(|class| class.if_realized().is_some());
                Self::Instances(settled.or_else(|| class::runtime().remap(class?)))
            } else if ptr::eq(kind, &NAMED_KIND) {
                Self::Instances(class::named(type_info.as_ref().name))
            } else if ptr::eq(kind, &ANY_OBJECT_KIND) {
                Self::AnyObject
            } else {
                Self::CxxType
            }
        }
    }

    pub fn of_name(name: Text<'_>) -> Self {
        if name.is(b"@id") { Self::AnyObject } else { Self::Instances(class::named(name)) }
    }

    /// Runs user code.
    pub fn object(self, object: Id) -> bool {
        match self {
            Self::Everything | Self::AnyObject => true,
            Self::Instances(Some(class)) => hooks::matches(class, object),
            Self::Instances(None) | Self::CxxType => false,
        }
    }
}

/// Answers a C++ personality routine, and leaves the handler's value in `value`.
unsafe extern "C-unwind" fn can_catch(
    clause: NonNull<TypeInfo>,
    thrown: *const TypeInfo,
    value: *mut *mut c_void,
) -> bool {
    // SAFETY: `value` leads to the thrown value: if that is a pointer, libstdc++ has followed `value`
    // to it, and libc++abi has not. `thrown` is its type, and `clause` is one of our records.
    unsafe {
        let pointer = || match cxx::runtime().map(|runtime| runtime.library) {
            Some(Library::Llvm) => *value.read().cast(),
            _ => *value,
        };
        if !(*thrown).is_of_object(pointer) {
            return false;
        }
        *value = pointer();
        Catches::of_type_info(clause).object(*value.cast())
    }
}
