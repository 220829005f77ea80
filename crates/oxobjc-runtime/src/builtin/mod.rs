//! The classes that the runtime itself defines.

/// A method list. Each entry is a name, an encoding and a body whose first argument is the receiver.
macro_rules! methods {
    ($($name:literal $types:literal ($this:tt: $receiver:ty $(, $argument:tt: $type:ty)*) $(-> $result:ty)? $body:block)*) => {
        &[$($crate::records::MethodRecord {
            name: $crate::records::MethodName::Text($crate::support::Text::new($name)),
            types: Some($crate::support::Text::new($types)),
            imp: {
                extern "C-unwind" fn method($this: $receiver, _: $crate::dispatch::Sel $(, $argument: $type)*) $(-> $result)? $body
                $crate::dispatch::Imp::new(method as *const ())
            },
        },)*]
    };
}

/// Defines the statics of a class and its metaclass. Attributes can export them.
macro_rules! class_pair {
    ($(#[$class_attribute:meta])* $class:ident, $(#[$meta_attribute:meta])* $meta:ident, $superclass:expr, $definition:expr) => {
        $(#[$class_attribute])*
        pub static $class: $crate::records::builtin::Class =
            $crate::records::builtin::Class::new(Some(&$meta), $superclass, &$definition);
        $(#[$meta_attribute])*
        static $meta: $crate::records::builtin::Class =
            $crate::records::builtin::Class::new(None, None, &$definition);
    };
}

pub mod block;
pub mod freed;
mod gnu;
pub mod ns_object;
mod protocol;
mod string;

use crate::class::{Class, Runtime};
use crate::dialect::Dialect;
use crate::dispatch::messages::Zone;
use crate::object::Id;
use crate::records::{Ivar, MethodRecord, Ownership, builtin};
use crate::support::Text;

const fn ivar(
    name: &'static std::ffi::CStr,
    types: &'static std::ffi::CStr,
    offset: usize,
) -> Ivar {
    let (name, types) = (Some(Text::new(name)), Some(Text::new(types)));
    Ivar { name, types, offset: offset as isize, ownership: Ownership::Unknown }
}

const ISA: &[Ivar] = &[ivar(c"isa", c"#", 0)];

impl builtin::Class {
    #[inline(always)]
    pub fn get(&'static self) -> Class {
        Class::at(&self.header)
    }
}

/// The class of the protocols that were compiled for a runtime.
pub fn protocol_class(dialect: Dialect) -> Class {
    if dialect.roots_protocols_in_nsobject() { protocol::APPLE.get() } else { protocol::GNU.get() }
}

/// Registers the classes that every process has. A Foundation's own replace them.
pub fn register(runtime: &mut Runtime) {
    for class in [&ns_object::CLASS, &string::CONSTANT_STRING, &protocol::APPLE] {
        runtime.register_yielding_class(class.get());
    }
    block::register(runtime);
    runtime.register_protocol(&ns_object::PROTOCOL, protocol::APPLE.get());
}

/// Registers the classes that GNU code expects, when the first such code arrives.
pub fn register_gnu(runtime: &mut Runtime) {
    for class in [&gnu::OBJECT, &string::NX_CONSTANT_STRING, &protocol::GNU] {
        runtime.register_class(class.get());
    }
}

/// The methods of objects that live for ever.
pub static IMMORTAL: &[MethodRecord] = methods! {
    c"retain" c"@16@0:8" (this: Id) -> Id { this }
    c"release" c"Vv16@0:8" (_: Id) {}
    c"autorelease" c"@16@0:8" (this: Id) -> Id { this }
    c"retainCount" c"Q16@0:8" (_: Id) -> usize { usize::MAX }
    c"allowsWeakReference" c"c16@0:8" (_: Id) -> bool { true }
    c"retainWeakReference" c"c16@0:8" (_: Id) -> bool { true }
    c"copy" c"@16@0:8" (this: Id) -> Id { this }
    c"mutableCopy" c"@16@0:8" (this: Id) -> Id { this }
    c"copyWithZone:" c"@24@0:8^{_NSZone=}16" (this: Id, _: Zone) -> Id { this }
    c"mutableCopyWithZone:" c"@24@0:8^{_NSZone=}16" (this: Id, _: Zone) -> Id { this }
};
