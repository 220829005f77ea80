//! The classes of string literals in a program that has no Foundation.
#![allow(unsafe_code)]

use std::ffi::c_uint;
use std::hash::BuildHasher;
use std::mem::offset_of;

use super::{IMMORTAL, gnu, ivar, ns_object};
use crate::class::Class;
use crate::dialect::Dialect;
use crate::object::{Id, Obj};
use crate::records::builtin::Definition;
use crate::support::{HASHER, Name, Text};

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
        // SAFETY: an object of the same class is a literal.
        other.class() == self.isa
            && unsafe { &*other.as_ptr().cast::<Self>() }.bytes() == self.bytes()
    }
}

class_pair!(
    #[unsafe(export_name = "OBJC_CLASS_$_NSConstantString")]
    CONSTANT_STRING,
    #[unsafe(export_name = "OBJC_METACLASS_$_NSConstantString")]
    CONSTANT_STRING_METACLASS,
    Some(&ns_object::CLASS),
    APPLE
);

static APPLE: Definition = Definition {
    name: Text::new(c"NSConstantString"),
    dialect: Dialect::Apple,
    instance_size: size_of::<Literal>(),
    ivars: &[
        ivar(c"_bytes", c"r*", offset_of!(Literal, text)),
        ivar(c"_length", c"I", offset_of!(Literal, length)),
    ],
    instance_methods: &[
        methods! {
            c"UTF8String" c"r*16@0:8" (this: &Literal) -> Name { this.text }
            c"length" c"Q16@0:8" (this: &Literal) -> usize {
                // In UTF-16 units, as a Foundation would count.
                String::from_utf8_lossy(this.bytes()).encode_utf16().count()
            }
            c"hash" c"Q16@0:8" (this: &Literal) -> u64 { HASHER.hash_one(this.bytes()) }
            c"isEqual:" c"c24@0:8@16" (this: &Literal, other: Id) -> bool {
                other.is_some_and(|other| this.equals(other))
            }
        },
        IMMORTAL,
    ],
    class_methods: &[],
    protocols: &[],
};

class_pair!(
    NX_CONSTANT_STRING,
    NX_CONSTANT_STRING_METACLASS,
    Some(&gnu::OBJECT),
    GNU
);

static GNU: Definition = Definition {
    name: Text::new(c"NXConstantString"),
    dialect: Dialect::Gcc,
    instance_size: size_of::<Literal>(),
    ivars: &[
        ivar(c"c_string", c"*", offset_of!(Literal, text)),
        ivar(c"len", c"I", offset_of!(Literal, length)),
    ],
    instance_methods: &[
        methods! {
            c"cString" c"r*16@0:8" (this: &Literal) -> Name { this.text }
            c"length" c"I16@0:8" (this: &Literal) -> c_uint { this.length }
        },
        IMMORTAL,
    ],
    class_methods: &[],
    protocols: &[],
};
