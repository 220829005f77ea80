//! `Protocol`, once under each root class: Base adds methods to the one under `Object`.
#![allow(unsafe_code)]

use std::hash::BuildHasher;

use oxobjc_abi::ProtocolHeader;

use super::{IMMORTAL, gnu, ns_object};
use crate::base::{HASHER, Name, Text};
use crate::core::class::Class;
use crate::core::class::protocol::Protocol;
use crate::core::object::{Id, Obj};
use crate::records::builtin::Definition;
use crate::records::{Dialect, MethodRecord};

class_pair!(
    #[unsafe(export_name = "OBJC_CLASS_$_Protocol")]
    APPLE,
    #[unsafe(export_name = "OBJC_METACLASS_$_Protocol")]
    APPLE_METACLASS,
    Some(&ns_object::CLASS),
    unsafe APPLE_DEFINITION
);
class_pair!(GNU, GNU_METACLASS, Some(&gnu::OBJECT), unsafe GNU_DEFINITION);

static APPLE_DEFINITION: Definition = Definition {
    name: Text::new(c"Protocol"),
    dialect: Dialect::Apple,
    instance_size: size_of::<ProtocolHeader>(),
    is_uncounted: false,
    ivars: &[],
    instance_methods: &[METHODS, IMMORTAL],
    class_methods: &[],
    protocols: &[],
};

/// Code of Apple's ABI takes any protocol for an `NSObject`, whichever image defined it first.
static GNU_DEFINITION: Definition = Definition {
    dialect: Dialect::Gcc,
    instance_methods: &[METHODS, IMMORTAL, ns_object::PROTOCOL_METHODS],
    ..APPLE_DEFINITION
};

/// To a program the two are one, and the name finds only one of them.
fn is_protocol_class(class: Class) -> bool {
    [APPLE.get(), GNU.get()].contains(&class)
}

fn as_protocol(object: Obj) -> Option<Protocol> {
    // SAFETY: the instances of those classes are protocols.
    is_protocol_class(object.class()).then(|| unsafe { Protocol::at(&*object.as_ptr().cast()) })
}

static METHODS: &[MethodRecord] = methods! {
    unsafe
    c"name" c"r*16@0:8" (this: Protocol) -> Name { this.name() }
    c"hash" c"Q16@0:8" (this: Protocol) -> u64 { HASHER.hash_one(this.name()) }
    c"isEqual:" c"c24@0:8@16" (this: Protocol, other: Id) -> bool {
        other.and_then(as_protocol).is_some_and(|other| other.name() == this.name())
    }
    c"isKindOfClass:" c"c24@0:8#16" (this: Obj, class: Option<Class>) -> bool {
        let is_root = |class: Class| !class.is_meta() && class.name() == Text::new(c"NSObject");
        class.is_some_and(|class| is_protocol_class(class) || is_root(class) || this.class().inherits_from(class))
    }
    c"isMemberOfClass:" c"c24@0:8#16" (_: Obj, class: Option<Class>) -> bool {
        class.is_some_and(is_protocol_class)
    }
    c"conformsTo:" c"c24@0:8@16" (this: Protocol, other: Option<Protocol>) -> bool {
        other.is_some_and(|other| this.conforms_to(other))
    }
};
