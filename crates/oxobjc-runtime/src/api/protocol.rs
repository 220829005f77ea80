//! `runtime.h`: protocols.
#![allow(unsafe_code)]

use std::ffi::c_uint;

use oxobjc_abi::swift::Kind;

use super::class::copy_backwards;
use super::method::Description;
use super::property::{self, Attribute};
use crate::base::c_memory::{self, Out};
use crate::base::cpu::align_function;
use crate::base::{Name, Text};
use crate::core::class::protocol::{Contents, Protocol, Requirement};
use crate::core::class::{Class, Property, Runtime, runtime, swift_names};
use crate::core::messaging::Sel;
use crate::core::messaging::messages::Bool;
use crate::features::builtin;
use crate::features::builtin::ns_object;
use crate::load;
use crate::records::{Dialect, Group, MemberKind, ProtocolRecord};

fn group(required: Bool, of_instances: Bool) -> usize {
    Group { kind: MemberKind::of_instances(of_instances.is_true()), required: required.is_true() }
        .index()
}

#[unsafe(no_mangle)]
extern "C-unwind" fn objc_getProtocol(name: Option<Text<'_>>) -> Option<Protocol> {
    let name = name?;
    Protocol::named(name)
        .or_else(|| swift_names::find_mangled(Kind::Protocol, name, Protocol::named))
}

#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn objc_copyProtocolList(count: Out<'_, c_uint>) -> *mut Protocol {
    let mut protocols = runtime().all_protocols();
    // A program for a GNU runtime expects only the protocols that it declared.
    if !load::has_apple_images(&runtime()) {
        // SAFETY: the runtime laid out that protocol.
        protocols
            .retain(|&protocol| protocol != unsafe { Protocol::at(ns_object::PROTOCOL.header()) });
    }
    c_memory::list(&protocols, count)
}

#[unsafe(no_mangle)]
extern "C-unwind" fn class_conformsToProtocol(
    class: Option<Class>,
    protocol: Option<Protocol>,
) -> bool {
    align_function();
    class.zip(protocol).is_some_and(|(class, protocol)| class.conforms_to(protocol))
}

#[unsafe(no_mangle)]
extern "C-unwind" fn class_copyProtocolList(
    class: Option<Class>,
    count: Out<'_, c_uint>,
) -> *mut Protocol {
    copy_backwards(class.as_ref().map_or(&[], Class::listed_own_protocols), count)
}

#[unsafe(no_mangle)]
extern "C-unwind" fn class_addProtocol(class: Option<Class>, protocol: Option<Protocol>) -> bool {
    let Some((class, protocol)) = class.zip(protocol) else {
        return false;
    };
    let mut runtime = class.lock();
    let searched = if class.dialect().inherits_conformance() { usize::MAX } else { 1 };
    let adopted =
        class.ancestry().take(searched).flat_map(|class| class.own_protocols(&runtime)).collect();
    let is_new = !runtime.any_conforms(adopted, protocol);
    if is_new {
        class.add_protocol(&mut runtime, protocol);
    }
    is_new
}

#[unsafe(no_mangle)]
extern "C-unwind" fn protocol_getName(protocol: Option<Protocol>) -> Name {
    align_function();
    protocol.map_or(Text::new(c"nil"), |protocol| {
        swift_names::demangled(Kind::Protocol, protocol.name())
    })
}

#[unsafe(no_mangle)]
extern "C-unwind" fn protocol_isEqual(a: Option<Protocol>, b: Option<Protocol>) -> bool {
    a == b || a.zip(b).is_some_and(|(a, b)| a.name().is_rarely(b.name()))
}

#[unsafe(no_mangle)]
extern "C-unwind" fn protocol_conformsToProtocol(
    protocol: Option<Protocol>,
    other: Option<Protocol>,
) -> bool {
    protocol.zip(other).is_some_and(|(protocol, other)| protocol.conforms_to(other))
}

#[unsafe(no_mangle)]
extern "C-unwind" fn protocol_copyProtocolList(
    protocol: Option<Protocol>,
    count: Out<'_, c_uint>,
) -> *mut Protocol {
    let copies = protocol.map(|protocol| protocol.list(|contents| &contents.inherited));
    c_memory::list_of(copies.unwrap_or_default().iter().map(|copy| copy.canonical()), count)
}

#[inline(always)]
fn find_requirement(
    protocol: Option<Protocol>,
    selector: Option<Sel>,
    group: usize,
) -> Option<&'static Requirement> {
    let (protocol, selector) = (protocol?, selector?.canonical());
    let find = |contents: &Contents| contents.method(group, selector);
    if protocol.dialect().inherits_requirements() {
        protocol.search(find)
    } else {
        protocol.search_own(find)
    }
}

#[inline(always)]
fn describe(method: &Requirement, dialect: Dialect) -> Description {
    Description { name: Some(method.public_selector(dialect)), types: method.types }
}

#[unsafe(no_mangle)]
extern "C-unwind" fn protocol_getMethodDescription(
    protocol: Option<Protocol>,
    selector: Option<Sel>,
    required: Bool,
    of_instances: Bool,
) -> Description {
    let found = protocol.zip(find_requirement(protocol, selector, group(required, of_instances)));
    found.map(|(protocol, method)| describe(method, protocol.dialect())).unwrap_or_default()
}

/// The types with class names and block signatures, which bridges to other languages ask for.
#[unsafe(no_mangle)]
extern "C-unwind" fn _protocol_getMethodTypeEncoding(
    protocol: Option<Protocol>,
    selector: Option<Sel>,
    required: Bool,
    of_instances: Bool,
) -> Option<Name> {
    let method = find_requirement(protocol, selector, group(required, of_instances))?;
    method.extended_types.or(method.types)
}

#[unsafe(no_mangle)]
extern "C-unwind" fn protocol_copyMethodDescriptionList(
    protocol: Option<Protocol>,
    required: Bool,
    of_instances: Bool,
    count: Out<'_, c_uint>,
) -> *mut Description {
    let Some(protocol) = protocol else { return c_memory::list(&[], count) };
    let methods = protocol.list(|contents| contents.methods(group(required, of_instances)));
    let dialect = protocol.dialect();
    c_memory::list_of(methods.iter().map(|method| describe(method, dialect)), count)
}

#[unsafe(no_mangle)]
extern "C-unwind" fn protocol_getProperty(
    protocol: Option<Protocol>,
    name: Option<Text<'_>>,
    required: Bool,
    of_instances: Bool,
) -> Option<&'static Property> {
    let (name, group) = (name?, group(required, of_instances));
    protocol?.search(|contents| {
        contents.properties[group].iter().copied().find(|property| property.name.is_rarely(name))
    })
}

#[unsafe(no_mangle)]
extern "C-unwind" fn protocol_copyPropertyList(
    protocol: Option<Protocol>,
    count: Out<'_, c_uint>,
) -> *mut &'static Property {
    protocol_copyPropertyList2(protocol, count, Bool::YES, Bool::YES)
}

#[unsafe(no_mangle)]
extern "C-unwind" fn protocol_copyPropertyList2(
    protocol: Option<Protocol>,
    count: Out<'_, c_uint>,
    required: Bool,
    of_instances: Bool,
) -> *mut &'static Property {
    let group = group(required, of_instances);
    let properties = protocol.map(|protocol| protocol.list(|contents| &contents.properties[group]));
    c_memory::list(&properties.unwrap_or_default(), count)
}

#[unsafe(no_mangle)]
extern "C-unwind" fn objc_allocateProtocol(name: Option<Text<'_>>) -> Option<Protocol> {
    // SAFETY: that is the built-in class of protocols.
    unsafe { runtime().draft_protocol(name?, builtin::protocol_class(Dialect::Apple)) }
}

#[unsafe(no_mangle)]
extern "C-unwind" fn objc_registerProtocol(protocol: Option<Protocol>) {
    if let Some(protocol) = protocol.filter(|&protocol| !runtime().register_draft(protocol)) {
        warn!("cannot register protocol {protocol}: it is not under construction");
    }
}

fn change_draft(runtime: &mut Runtime, protocol: Protocol, change: impl FnOnce(&mut Contents)) {
    match runtime.draft_contents(protocol) {
        Some(contents) => change(contents),
        None => warn!("cannot change protocol {protocol}: it is not under construction"),
    }
}

#[unsafe(no_mangle)]
extern "C-unwind" fn protocol_addMethodDescription(
    protocol: Option<Protocol>,
    selector: Option<Sel>,
    types: Option<Text<'_>>,
    required: Bool,
    of_instances: Bool,
) {
    let Some((protocol, selector)) = protocol.zip(selector) else {
        return;
    };
    let mut runtime = runtime();
    let types = types.map(|types| runtime.keep(types.as_c_str()));
    let method = Requirement::new(selector.canonical(), types, None);
    change_draft(&mut runtime, protocol, |contents| {
        contents.add_method(group(required, of_instances), method)
    });
}

#[unsafe(no_mangle)]
extern "C-unwind" fn protocol_addProtocol(protocol: Option<Protocol>, addition: Option<Protocol>) {
    let Some((protocol, addition)) = protocol.zip(addition) else {
        return;
    };
    let mut runtime = runtime();
    if runtime.draft_contents(addition).is_some() {
        return warn!(
            "cannot add protocol {addition} to {protocol}: it is still under construction"
        );
    }
    change_draft(&mut runtime, protocol, |contents| contents.inherited.push(addition));
}

#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn protocol_addProperty(
    protocol: Option<Protocol>,
    name: Option<Text<'_>>,
    list: *const Attribute,
    count: c_uint,
    required: Bool,
    of_instances: Bool,
) {
    let Some((protocol, name)) = protocol.zip(name) else {
        return;
    };
    let mut runtime = runtime();
    // SAFETY: the caller gives the list with its length.
    let property = Property::new(unsafe { property::describe(&mut runtime, name, list, count) });
    change_draft(&mut runtime, protocol, |contents| {
        contents.properties[group(required, of_instances)].push(Box::leak(Box::new(property)));
    });
}
