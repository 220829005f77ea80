//! The edge between the compilers' ABIs and the core.
//!
//! Each ABI implements these traits on its own records, which stay where the compiler put them and
//! are read only when the core needs something. The layouts are in `oxobjc_abi`.

mod apple;
pub mod builtin;
mod dialect;
pub mod gcc;
pub mod gnustep;
pub mod header;
mod method_list;

use oxobjc_abi::{self as abi, ClassHeader, Imp, ProtocolHeader, SelectorRecord};

pub use self::dialect::{Dialect, Foundation};
pub use self::method_list::MethodList;
use crate::base::Name;

/// The kind of record that a class object is the start of. Zero is what Apple's ABI compiles in.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Abi {
    Apple,
    Builtin,
    Gcc,
    Gnustep1,
    Gnustep2,
    /// Made at run time, with no record.
    None,
}

#[allow(unsafe_code)]
impl Abi {
    pub const ALL: [Self; 6] =
        [Self::Apple, Self::Builtin, Self::Gcc, Self::Gnustep1, Self::Gnustep2, Self::None];

    /// # Safety
    /// `class` is the start of a record of this ABI.
    pub unsafe fn record(self, class: *const ClassHeader) -> Option<&'static dyn ClassRecord> {
        // SAFETY: the ABI names the record's type, and images are never unloaded.
        unsafe {
            match self {
                Self::Apple => Some(&*class.cast::<abi::apple::Class>()),
                Self::Builtin => Some(&*class.cast::<builtin::Class>()),
                Self::Gcc => Some(&*class.cast::<abi::gcc::Class>()),
                Self::Gnustep1 => Some(&*class.cast::<abi::gcc::ExtendedClass>()),
                Self::Gnustep2 => Some(&*class.cast::<abi::gnustep::Class>()),
                Self::None => None,
            }
        }
    }
}

/// Whether a member belongs to instances or to the class object.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum MemberKind {
    Instance,
    Class,
}

impl MemberKind {
    pub const BOTH: [Self; 2] = [Self::Instance, Self::Class];

    pub fn of_instances(is_instance: bool) -> Self {
        if is_instance { Self::Instance } else { Self::Class }
    }

    /// The `-` or `+` of `-[Class selector]`.
    pub fn sign(self) -> char {
        if self == Self::Instance { '-' } else { '+' }
    }
}

/// How a record refers to a class.
#[derive(Clone, Copy)]
pub enum ClassLink {
    /// There is none: the superclass of a root.
    None,
    /// It was weakly linked and is absent.
    Missing,
    Address(&'static ClassHeader),
    Name(Name),
}

/// How a record names a method.
#[derive(Clone, Copy)]
pub enum MethodName {
    Text(Name),
    Selector(&'static SelectorRecord),
}

#[derive(Clone, Copy)]
pub struct MethodRecord {
    pub name: MethodName,
    pub types: Option<Name>,
    pub imp: Imp,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ownership {
    /// The record does not say, as in code compiled without ARC.
    Unknown,
    Strong,
    Weak,
    Unretained,
}

#[derive(Clone, Copy)]
pub struct Ivar {
    pub name: Option<Name>,
    pub types: Option<Name>,
    pub offset: isize,
    pub ownership: Ownership,
}

/// Which of a class's two ivar layouts is meant.
#[derive(Clone, Copy)]
pub enum Layout {
    Strong,
    Weak,
}

pub type Visit<'a, T> = &'a mut dyn FnMut(T);

/// What a class or a category adds to one side of a class, in the compiler's order.
pub trait Members: Sync {
    fn methods(&self, kind: MemberKind) -> MethodList;
    /// Visits each name and attribute string.
    fn properties(&self, _kind: MemberKind, _visit: Visit<'_, (Name, Name)>) {}
    fn protocols(&self, visit: Visit<'_, &'static ProtocolHeader>);
}

/// The read-only layer of a class. A metaclass's record answers only `name` and `is_meta`.
#[doc(alias = "class_ro_t")]
#[allow(unsafe_code)]
pub trait ClassRecord: Members {
    fn name(&self) -> Name;
    fn is_meta(&self) -> bool;
    fn dialect(&self) -> Dialect;
    fn superclass(&self) -> ClassLink;
    /// Moves the ivars clear of a superclass of this size, and returns the instance size.
    ///
    /// # Safety
    /// It is called once, before any instance exists.
    #[allow(unsafe_code)]
    unsafe fn lay_out(&self, superclass_size: u32) -> u32;
    /// Visits the ivars, once they are laid out.
    fn ivars(&self, visit: Visit<'_, Ivar>);

    fn version(&self) -> i32 {
        0
    }

    fn is_uncounted(&self) -> bool {
        false
    }

    fn forbids_associations(&self) -> bool {
        false
    }

    /// Visits the offset of each word that holds a strong or a weak reference, given the size that
    /// `lay_out` returned. An array or a struct may have several.
    fn references(&self, _instance_size: u32, visit: Visit<'_, (isize, Ownership)>) {
        self.ivars(&mut |ivar| {
            if matches!(ivar.ownership, Ownership::Strong | Ownership::Weak) {
                visit((ivar.offset, ivar.ownership));
            }
        });
    }

    fn ivar_layout(&self, _layout: Layout) -> Option<Name> {
        None
    }

    /// Whether the header's superclass may be overwritten before realization.
    fn can_change_superclass(&self, _is_constant: &dyn Fn(usize) -> bool) -> bool {
        false
    }

    fn is_swift(&self) -> bool {
        false
    }

    /// What has to be called, in place of realizing the class.
    fn swift_initializer(&self) -> Option<abi::apple::SwiftInitializer> {
        None
    }

    /// The class of a metaclass that has no name to find it by.
    fn class_of_nameless_metaclass(&self) -> Option<&'static ClassHeader> {
        None
    }

    /// Tells compiled code, where it looks for itself, that `+initialize` is over.
    fn mark_initialized(&self) {}
}

pub trait CategoryRecord: Members {
    fn name(&self) -> Name;
    fn class(&self) -> ClassLink;
}

pub type Category = &'static dyn CategoryRecord;

/// One of a protocol's four lists of methods, or of properties.
#[derive(Clone, Copy)]
pub struct Group {
    pub kind: MemberKind,
    pub required: bool,
}

impl Group {
    pub const ALL: [Self; 4] = [
        Self { kind: MemberKind::Instance, required: true },
        Self { kind: MemberKind::Class, required: true },
        Self { kind: MemberKind::Instance, required: false },
        Self { kind: MemberKind::Class, required: false },
    ];

    /// The position in [`Self::ALL`].
    pub fn index(self) -> usize {
        self.kind as usize + if self.required { 0 } else { 2 }
    }
}

#[derive(Clone, Copy)]
pub struct Requirement {
    pub name: MethodName,
    pub types: Option<Name>,
    /// The types with class names and block signatures, if the compiler wrote them.
    pub extended_types: Option<Name>,
}

pub trait ProtocolRecord: Sync {
    fn header(&self) -> &ProtocolHeader;
    fn dialect(&self) -> Dialect;
    fn inherited(&self, visit: Visit<'_, &'static ProtocolHeader>);
    fn methods(&self, group: Group, visit: Visit<'_, Requirement>);
    fn properties(&self, _group: Group, _visit: Visit<'_, (Name, Name)>) {}

    fn is_builtin(&self) -> bool {
        false
    }

    /// Whether a fuller copy may exist. A file that has seen only a forward declaration of a
    /// protocol emits an empty one.
    fn is_stand_in(&self) -> bool {
        let mut count = 0;
        self.inherited(&mut |_| count += 1);
        for group in Group::ALL {
            self.methods(group, &mut |_| count += 1);
        }
        count == 0 || self.is_builtin()
    }
}

/// An object file or an image of a GNU ABI, which has selectors of its own.
pub trait SelectorSource: Sync {
    fn selectors(&self, visit: Visit<'_, &'static SelectorRecord>);

    /// Visits the methods that are named by text, with no selector.
    fn methods(&self, _visit: Visit<'_, MethodRecord>) {}
}
