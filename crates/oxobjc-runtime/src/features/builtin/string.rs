//! The classes of string literals and of descriptions, in a program that has no Foundation.
#![allow(unsafe_code)]

use std::ffi::c_uint;
use std::hash::BuildHasher;
use std::mem::offset_of;

use super::{IMMORTAL, gnu, ns_object};
use crate::base::{HASHER, Name, Text};
use crate::core::class::Class;
use crate::core::messaging::messages::Zone;
use crate::core::object::{Id, Obj, lifetime};
use crate::records::builtin::{Definition, ivar};
use crate::records::{Dialect, Ivar, MethodRecord};

/// What every compiler emits for `@"…"`, Apple's CFStrings and gnustep-2 apart.
#[repr(C)]
struct Literal {
    isa: Class,
    text: Name,
    length: c_uint,
}

impl Literal {
    fn bytes(&self) -> &[u8] {
        // SAFETY: the compiler wrote that many bytes of UTF-8.
        unsafe { std::slice::from_raw_parts(self.text.as_ptr().cast(), self.length as usize) }
    }

    fn equals(&self, other: Obj) -> bool {
        // SAFETY: the instances of both classes have this layout.
        [CONSTANT_STRING.get(), DESCRIPTION.get()].contains(&other.class())
            && unsafe { &*other.as_ptr().cast::<Self>() }.bytes() == self.bytes()
    }
}

const TEXT_IVARS: &[Ivar] = &[
    ivar(c"_bytes", c"r*", offset_of!(Literal, text)),
    ivar(c"_length", c"I", offset_of!(Literal, length)),
];

static TEXT_METHODS: &[MethodRecord] = methods! {
    unsafe
    c"UTF8String" c"r*16@0:8" (this: &Literal) -> Name { this.text }
    c"length" c"Q16@0:8" (this: &Literal) -> usize {
        // In UTF-16 units, as a Foundation would count.
        String::from_utf8_lossy(this.bytes()).encode_utf16().count()
    }
    c"description" c"@16@0:8" (this: Id) -> Id { this }
    c"hash" c"Q16@0:8" (this: &Literal) -> u64 { HASHER.hash_one(this.bytes()) }
    c"isEqual:" c"c24@0:8@16" (this: &Literal, other: Id) -> bool {
        other.is_some_and(|other| this.equals(other))
    }
};

class_pair!(
    #[unsafe(export_name = "OBJC_CLASS_$_NSConstantString")]
    CONSTANT_STRING,
    #[unsafe(export_name = "OBJC_METACLASS_$_NSConstantString")]
    CONSTANT_STRING_METACLASS,
    Some(&ns_object::CLASS),
    unsafe APPLE
);

static APPLE: Definition = Definition {
    name: Text::new(c"NSConstantString"),
    dialect: Dialect::Apple,
    instance_size: size_of::<Literal>(),
    is_uncounted: false,
    ivars: TEXT_IVARS,
    instance_methods: &[TEXT_METHODS, IMMORTAL],
    class_methods: &[],
    protocols: &[],
};

class_pair!(DESCRIPTION, DESCRIPTION_METACLASS, Some(&ns_object::CLASS), unsafe COUNTED);

static COUNTED: Definition = Definition {
    name: Text::new(c"_OXDescription"),
    instance_methods: &[
        TEXT_METHODS,
        methods! { unsafe c"copyWithZone:" c"@24@0:8^{_NSZone=}16" (this: Obj, _: Zone) -> Id { this.retain() } },
    ],
    ..APPLE
};

/// An autoreleased string that answers as a literal does. Its text follows its ivars.
pub fn description(text: &str) -> Id {
    let class = DESCRIPTION.get();
    // SAFETY: its ivars are filled in below, before anything else sees it.
    let object = unsafe { lifetime::create(class, text.len() + 1) }?;
    // SAFETY: the object is new and zeroed, and has room for the text and a terminator.
    unsafe {
        let literal = object.as_ptr().cast::<Literal>();
        let bytes = literal.add(1).cast::<u8>();
        bytes.copy_from_nonoverlapping(text.as_ptr(), text.len());
        literal.write(Literal {
            isa: class,
            text: Text::from_ptr(bytes.cast())?,
            length: text.len() as c_uint,
        });
    }
    // SAFETY: the pool gets the reference that the object was created with.
    unsafe { object.autorelease() }
}

class_pair!(NX_CONSTANT_STRING, NX_CONSTANT_STRING_METACLASS, Some(&gnu::OBJECT), unsafe GNU);

static GNU: Definition = Definition {
    name: Text::new(c"NXConstantString"),
    dialect: Dialect::Gcc,
    instance_size: size_of::<Literal>(),
    is_uncounted: false,
    ivars: &[
        ivar(c"c_string", c"*", offset_of!(Literal, text)),
        ivar(c"len", c"I", offset_of!(Literal, length)),
    ],
    instance_methods: &[
        methods! {
            unsafe
            c"cString" c"r*16@0:8" (this: &Literal) -> Name { this.text }
            c"length" c"I16@0:8" (this: &Literal) -> c_uint { this.length }
        },
        IMMORTAL,
    ],
    class_methods: &[],
    protocols: &[],
};
