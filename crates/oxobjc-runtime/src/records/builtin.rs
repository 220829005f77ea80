//! Records for the classes that the runtime itself defines, in Rust.
#![allow(unsafe_code)]

use std::ffi::CStr;
use std::ptr;
use std::sync::atomic::{AtomicPtr, Ordering::Relaxed};

use oxobjc_abi::{ClassHeader, ProtocolHeader, Trusted};

use super::{
    Abi, CategoryRecord, ClassLink, ClassRecord, Dialect, Group, Ivar, MemberKind, Members,
    MethodList, MethodRecord, Ownership, ProtocolRecord, Requirement, Visit, header,
};
use crate::base::{Name, Text};

pub struct Definition {
    pub name: Name,
    pub dialect: Dialect,
    pub instance_size: usize,
    /// Its instances live for ever, or in a frame, and are not even sent `retain` and `release`.
    pub is_uncounted: bool,
    pub ivars: &'static [Ivar],
    pub instance_methods: &'static [&'static [MethodRecord]],
    pub class_methods: &'static [&'static [MethodRecord]],
    pub protocols: &'static [&'static ProtocolHeader],
}

pub const fn ivar(name: &'static CStr, types: &'static CStr, offset: usize) -> Ivar {
    let (name, types) = (Some(Text::new(name)), Some(Text::new(types)));
    Ivar { name, types, offset: offset as isize, ownership: Ownership::Unknown }
}

pub const ISA: &[Ivar] = &[ivar(c"isa", c"#", 0)];

impl Definition {
    pub fn methods(&self, kind: MemberKind) -> MethodList {
        MethodList::Builtin([self.instance_methods, self.class_methods][kind as usize])
    }
}

/// As large as a class of Apple's ABI, since programs link against these as such.
#[repr(C)]
pub struct Class {
    pub header: ClassHeader,
    /// A metaclass has its class's.
    definition: &'static Definition,
}

impl Class {
    /// A metaclass needs neither `isa` nor `superclass`: realization fills them in.
    ///
    /// # Safety
    /// `empty_cache` is the empty cache, `isa` is the class's metaclass, and the definition's
    /// methods fit their selectors and the class's instances.
    pub const unsafe fn new(
        isa: Option<&'static Self>,
        superclass: Option<&'static Self>,
        definition: &'static Definition,
        empty_cache: *mut (),
    ) -> Self {
        const fn word(class: Option<&'static Class>) -> AtomicPtr<ClassHeader> {
            AtomicPtr::new(match class {
                Some(class) => ptr::from_ref(class).cast_mut().cast(),
                None => ptr::null_mut(),
            })
        }
        // SAFETY: these are the words of an unrealized class.
        let header = unsafe {
            ClassHeader {
                isa: Trusted::new(word(isa)),
                superclass: Trusted::new(word(superclass)),
                cache: Trusted::new(AtomicPtr::new(empty_cache)),
                state: Trusted::new(AtomicPtr::new(header::unrealized_state(Abi::Builtin))),
            }
        };
        Self { header, definition }
    }
}

impl Members for Class {
    fn methods(&self, kind: MemberKind) -> MethodList {
        self.definition.methods(kind)
    }

    fn protocols(&self, visit: Visit<'_, &'static ProtocolHeader>) {
        self.definition.protocols.iter().copied().for_each(visit);
    }
}

impl ClassRecord for Class {
    fn name(&self) -> Name {
        self.definition.name
    }

    fn is_meta(&self) -> bool {
        // Only asked before realization, when a metaclass has no isa yet.
        self.header.isa.load(Relaxed).is_null()
    }

    fn dialect(&self) -> Dialect {
        self.definition.dialect
    }

    fn superclass(&self) -> ClassLink {
        // SAFETY: the word is null or a class.
        let superclass = unsafe { self.header.superclass.load(Relaxed).as_ref() };
        superclass.map_or(ClassLink::None, ClassLink::Address)
    }

    unsafe fn lay_out(&self, superclass_size: u32) -> u32 {
        superclass_size.max(self.definition.instance_size as u32)
    }

    fn is_uncounted(&self) -> bool {
        self.definition.is_uncounted
    }

    fn ivars(&self, visit: Visit<'_, Ivar>) {
        self.definition.ivars.iter().copied().for_each(visit);
    }
}

/// Methods for a class that some image defines.
pub struct Category {
    pub name: Name,
    pub class: Name,
    pub instance_methods: &'static [&'static [MethodRecord]],
    pub class_methods: &'static [&'static [MethodRecord]],
}

impl Members for Category {
    fn methods(&self, kind: MemberKind) -> MethodList {
        MethodList::Builtin([self.instance_methods, self.class_methods][kind as usize])
    }

    fn protocols(&self, _: Visit<'_, &'static ProtocolHeader>) {}
}

impl CategoryRecord for Category {
    fn name(&self) -> Name {
        self.name
    }

    fn class(&self) -> ClassLink {
        ClassLink::Name(self.class)
    }
}

/// A protocol of required instance methods, for programs whose images have no copy of it.
#[repr(C)]
pub struct Protocol {
    pub header: ProtocolHeader,
    methods: &'static [MethodRecord],
}

impl Protocol {
    pub const fn new(name: Name, methods: &'static [MethodRecord]) -> Self {
        // SAFETY: a protocol has no class until it is registered.
        let isa = unsafe { Trusted::new(AtomicPtr::new(ptr::null_mut())) };
        Self { header: ProtocolHeader { isa, name }, methods }
    }
}

impl ProtocolRecord for Protocol {
    fn header(&self) -> &ProtocolHeader {
        &self.header
    }

    fn dialect(&self) -> Dialect {
        Dialect::Apple
    }

    fn inherited(&self, _: Visit<'_, &'static ProtocolHeader>) {}

    fn methods(&self, group: Group, visit: Visit<'_, Requirement>) {
        if group.required && group.kind == MemberKind::Instance {
            for &MethodRecord { name, types, .. } in self.methods {
                visit(Requirement { name, types, extended_types: None });
            }
        }
    }

    fn is_builtin(&self) -> bool {
        true
    }
}
