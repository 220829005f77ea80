//! `NSObject`, the root class of Apple's ABI.
#![allow(unsafe_code)]

use std::mem::transmute;

use super::string;
use crate::base::Text;
use crate::core::class::Class;
use crate::core::class::protocol::Protocol;
use crate::core::messaging::messages::{self, NO_ZONE, Zone};
use crate::core::messaging::{Imp, Sel, forward, lookup};
use crate::core::object::{Id, Obj, lifetime};
use crate::records::builtin::{self, Definition, ISA};
use crate::records::{Dialect, MethodRecord};

class_pair!(
    #[unsafe(export_name = "OBJC_CLASS_$_NSObject")]
    CLASS,
    #[unsafe(export_name = "OBJC_METACLASS_$_NSObject")]
    METACLASS,
    None,
    unsafe DEFINITION
);

#[unsafe(export_name = "OBJC_IVAR_$_NSObject.isa")]
static ISA_OFFSET: usize = 0;

pub static PROTOCOL: builtin::Protocol =
    builtin::Protocol::new(Text::new(c"NSObject"), PROTOCOL_METHODS);

pub(super) static DEFINITION: Definition = Definition {
    name: Text::new(c"NSObject"),
    dialect: Dialect::Apple,
    // Subclasses' ivar offsets may be in read-only memory, so this can never grow.
    instance_size: 8,
    is_uncounted: false,
    ivars: ISA,
    instance_methods: &[PROTOCOL_METHODS, INSTANCE_METHODS],
    class_methods: &[CLASS_METHODS, super::IMMORTAL],
    protocols: &[&PROTOCOL.header],
};

/// What the object says that its class is, which a proxy or an observed object may hide.
fn stated_class(object: Obj) -> Option<Class> {
    messages::CLASS.send(object, ())
}

fn responds(class: Class, selector: Option<Sel>) -> bool {
    selector.is_some_and(|selector| lookup::responds(class, selector))
}

fn conforms(class: Option<Class>, protocol: Option<Protocol>) -> bool {
    class.zip(protocol).is_some_and(|(class, protocol)| class.adopts_or_inherits(protocol))
}

fn is_kind(class: Option<Class>, other: Option<Class>) -> bool {
    class.zip(other).is_some_and(|(class, other)| class.inherits_from(other))
}

fn required(selector: Option<Sel>, class: Class, method: &str) -> Sel {
    selector.unwrap_or_else(|| fatal!("{} was given a null selector", class.describe(method)))
}

/// # Safety
/// The method takes at most two objects, and returns an object or nothing.
unsafe fn perform(receiver: Obj, selector: Option<Sel>, first: Id, second: Id) -> Id {
    let selector = required(selector, receiver.class(), "performSelector:");
    let imp = lookup::for_send(receiver, receiver.class(), selector);
    // SAFETY: the caller vouches for the method, and surplus arguments in registers are harmless.
    let method = unsafe { transmute::<Imp, extern "C-unwind" fn(Obj, Sel, Id, Id) -> Id>(imp) };
    method(receiver, selector, first, second)
}

pub(super) static PROTOCOL_METHODS: &[MethodRecord] = methods! {
    unsafe
    c"isEqual:" c"c24@0:8@16" (this: Obj, other: Id) -> bool { Some(this) == other }
    c"hash" c"Q16@0:8" (this: Obj) -> usize { this.address() }
    c"self" c"@16@0:8" (this: Id) -> Id { this }
    c"class" c"#16@0:8" (this: Obj) -> Class { this.class().visible() }
    c"superclass" c"#16@0:8" (this: Obj) -> Option<Class> { stated_class(this)?.superclass() }
    c"isKindOfClass:" c"c24@0:8#16" (this: Obj, class: Option<Class>) -> bool {
        is_kind(stated_class(this), class)
    }
    c"isMemberOfClass:" c"c24@0:8#16" (this: Obj, class: Option<Class>) -> bool {
        stated_class(this) == class
    }
    c"conformsToProtocol:" c"c24@0:8@16" (this: Obj, protocol: Option<Protocol>) -> bool {
        conforms(stated_class(this), protocol)
    }
    c"respondsToSelector:" c"c24@0:8:16" (this: Obj, selector: Option<Sel>) -> bool {
        stated_class(this).is_some_and(|class| responds(class, selector))
    }
    c"isProxy" c"c16@0:8" (_: Obj) -> bool { false }
    c"performSelector:" c"@24@0:8:16" (this: Obj, selector: Option<Sel>) -> Id {
        // SAFETY: the sender answers for the signature of the method that it names.
        unsafe { perform(this, selector, None, None) }
    }
    c"performSelector:withObject:" c"@32@0:8:16@24" (this: Obj, selector: Option<Sel>, first: Id) -> Id {
        // SAFETY: the sender answers for the signature of the method that it names.
        unsafe { perform(this, selector, first, None) }
    }
    c"performSelector:withObject:withObject:" c"@40@0:8:16@24@32"
    (this: Obj, selector: Option<Sel>, first: Id, second: Id) -> Id {
        // SAFETY: the sender answers for the signature of the method that it names.
        unsafe { perform(this, selector, first, second) }
    }
    c"retain" c"@16@0:8" (this: Obj) -> Obj { this.root_retain() }
    c"release" c"Vv16@0:8" (this: Obj) {
        // SAFETY: the sender gives up a reference of its own.
        unsafe { this.root_release() }
    }
    c"autorelease" c"@16@0:8" (this: Obj) -> Obj {
        // SAFETY: the sender hands a reference of its own to the pool.
        unsafe { this.root_autorelease() }
    }
    c"retainCount" c"Q16@0:8" (this: Obj) -> usize { this.root_retain_count() }
    c"zone" c"^{_NSZone=}16@0:8" (_: Obj) -> Zone { Zone::NONE }
};

static INSTANCE_METHODS: &[MethodRecord] = methods! {
    unsafe
    c"init" c"@16@0:8" (this: Id) -> Id { this }
    c"dealloc" c"v16@0:8" (this: Obj) {
        // SAFETY: this message is the end of the object.
        unsafe { lifetime::dispose(this) }
    }
    c"copy" c"@16@0:8" (this: Obj) -> Id { messages::COPY_WITH_ZONE.send(this, NO_ZONE) }
    c"mutableCopy" c"@16@0:8" (this: Obj) -> Id { messages::MUTABLE_COPY_WITH_ZONE.send(this, NO_ZONE) }
    c"methodForSelector:" c"^?24@0:8:16" (this: Obj, selector: Option<Sel>) -> Imp {
        lookup::for_send(this, this.class(), required(selector, this.class(), "methodForSelector:"))
    }
    c"description" c"@16@0:8" (this: Obj) -> Id {
        string::description(&format!("<{}: {this:p}>", stated_class(this)?.public_name()))
    }
    c"debugDescription" c"@16@0:8" (this: Obj) -> Id { messages::DESCRIPTION.send(this, ()) }
    c"forwardingTargetForSelector:" c"@24@0:8:16" (_: Obj, _: Option<Sel>) -> Id { None }
    c"doesNotRecognizeSelector:" c"v24@0:8:16" (this: Obj, selector: Sel) {
        forward::unrecognized(this, selector)
    }
    c"_tryRetain" c"c16@0:8" (this: Obj) -> bool { this.root_try_retain() }
    c"_isDeallocating" c"c16@0:8" (this: Obj) -> bool { this.root_is_deallocating() }
    c"allowsWeakReference" c"c16@0:8" (this: Obj) -> bool { !messages::IS_DEALLOCATING.send(this, ()).is_true() }
    c"retainWeakReference" c"c16@0:8" (this: Obj) -> bool { messages::TRY_RETAIN.send(this, ()).is_true() }
};

static CLASS_METHODS: &[MethodRecord] = methods! {
    unsafe
    c"load" c"v16@0:8" (_: Class) {}
    c"initialize" c"v16@0:8" (_: Class) {}
    c"alloc" c"@16@0:8" (this: Obj) -> Id {
        // SAFETY: the sender answers for this being a class that programs may allocate.
        unsafe { lifetime::alloc_with_zone(this) }
    }
    c"allocWithZone:" c"@24@0:8^{_NSZone=}16" (this: Class, _: Zone) -> Id {
        // SAFETY: the sender answers for this being a class that programs may allocate.
        unsafe { lifetime::create(this, 0) }
    }
    c"new" c"@16@0:8" (this: Obj) -> Id {
        // SAFETY: the sender answers for this being a class that programs may allocate.
        unsafe { lifetime::alloc_init(this) }
    }
    c"class" c"#16@0:8" (this: Class) -> Class { this }
    c"superclass" c"#16@0:8" (this: Class) -> Option<Class> { this.superclass() }
    c"isKindOfClass:" c"c24@0:8#16" (this: Obj, class: Option<Class>) -> bool { is_kind(Some(this.class()), class) }
    c"isMemberOfClass:" c"c24@0:8#16" (this: Obj, class: Option<Class>) -> bool { Some(this.class()) == class }
    c"isSubclassOfClass:" c"c24@0:8#16" (this: Class, class: Option<Class>) -> bool { is_kind(Some(this), class) }
    c"respondsToSelector:" c"c24@0:8:16" (this: Obj, selector: Option<Sel>) -> bool { responds(this.class(), selector) }
    c"instancesRespondToSelector:" c"c24@0:8:16" (this: Class, selector: Option<Sel>) -> bool { responds(this, selector) }
    c"conformsToProtocol:" c"c24@0:8@16" (this: Class, protocol: Option<Protocol>) -> bool {
        conforms(Some(this), protocol)
    }
    c"instanceMethodForSelector:" c"^?24@0:8:16" (this: Class, selector: Option<Sel>) -> Imp {
        lookup::for_class(this, required(selector, this.isa(), "instanceMethodForSelector:"))
    }
    c"description" c"@16@0:8" (this: Class) -> Id { string::description(&this.public_name().to_string()) }
    c"resolveInstanceMethod:" c"c24@0:8:16" (_: Class, _: Sel) -> bool { false }
    c"resolveClassMethod:" c"c24@0:8:16" (_: Class, _: Sel) -> bool { false }
    c"dealloc" c"v16@0:8" (_: Class) {}
};
