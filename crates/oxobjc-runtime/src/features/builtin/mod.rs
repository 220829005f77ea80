//! The classes that the runtime itself defines.

mod gnu;
pub mod ns_object;
mod protocol;
mod string;

use crate::core::class::{Class, Runtime};
use crate::core::messaging::messages::Zone;
use crate::core::object::Id;
use crate::records::{Dialect, MethodRecord};

/// The class of the protocols that were compiled for a runtime.
pub fn protocol_class(dialect: Dialect) -> Class {
    if dialect.roots_protocols_in_nsobject() { protocol::APPLE.get() } else { protocol::GNU.get() }
}

/// Registers the classes that every process has. A Foundation's own replace them.
#[allow(unsafe_code)]
pub fn register(runtime: &mut Runtime) {
    for class in [&ns_object::CLASS, &string::CONSTANT_STRING, &protocol::APPLE] {
        runtime.register_yielding_class(class.get());
    }
    runtime.set_default_root(&ns_object::DEFINITION);
    // SAFETY: that is the built-in class of protocols.
    unsafe { runtime.register_protocol(&ns_object::PROTOCOL, protocol::APPLE.get()) };
}

/// Registers the classes that GNU code expects, when the first such code arrives.
pub fn register_gnu(runtime: &mut Runtime) {
    for class in [&gnu::OBJECT, &string::NX_CONSTANT_STRING, &protocol::GNU] {
        runtime.register_class(class.get());
    }
}

/// The methods of objects that live for ever.
#[allow(unsafe_code)]
pub static IMMORTAL: &[MethodRecord] = methods! {
    unsafe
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
