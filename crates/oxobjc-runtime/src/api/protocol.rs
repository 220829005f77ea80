//! `runtime.h`: protocols.
#![allow(unsafe_code)]

use std::ffi::c_uint;

use oxobjc_abi::swift::Kind;

use super::class::copy_list;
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
    let find = |name: Text<'_>| runtime().protocol_named(name);
    find(name?).or_else(|| swift_names::find_mangled(Kind::Protocol, name?, find))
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
    copy_list(class, count, |class, runtime| class.own_protocols(runtime))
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
    protocol.map_or(Text::new(c"nil"), |protocol| {
        swift_names::demangled(Kind::Protocol, protocol.name())
    })
}

#[unsafe(no_mangle)]
extern "C-unwind" fn protocol_isEqual(a: Option<Protocol>, b: Option<Protocol>) -> bool {
    a.map(Protocol::name) == b.map(Protocol::name)
}

#[unsafe(no_mangle)]
extern "C-unwind" fn protocol_conformsToProtocol(
    protocol: Option<Protocol>,
    other: Option<Protocol>,
) -> bool {
    protocol
        .zip(other)
        .is_some_and(|(protocol, other)| runtime().any_conforms(vec![protocol], other))
}

#[unsafe(no_mangle)]
extern "C-unwind" fn protocol_copyProtocolList(
    protocol: Option<Protocol>,
    count: Out<'_, c_uint>,
) -> *mut Protocol {
    let mut runtime = runtime();
    let copies = protocol
        .map_or(Vec::new(), |protocol| runtime.protocol_contents(protocol).inherited.clone());
    let canonical: Vec<_> =
        copies.into_iter().map(|copy| runtime.canonical_protocol(copy)).collect();
    c_memory::list(&canonical, count)
}

fn find_requirement(
    protocol: Option<Protocol>,
    selector: Option<Sel>,
    group: usize,
) -> Option<Requirement> {
    let selector = selector?.canonical();
    let (protocol, mut runtime) = (protocol?, runtime());
    let find = |contents: &Contents| contents.method(group, selector);
    if runtime.protocol_dialect(protocol).inherits_requirements() {
        runtime.search_protocols(vec![protocol], |_, contents| find(contents))
    } else {
        find(runtime.protocol_contents(protocol))
    }
}

fn describe(runtime: &mut Runtime, protocol: Protocol, method: Requirement) -> Description {
    let name =
        match method.types.filter(|_| runtime.protocol_dialect(protocol).has_typed_selectors()) {
            Some(types) => runtime.register_typed_selector(method.selector, types),
            None => runtime.public_selector(method.selector),
        };
    Description { name: Some(name), types: method.types }
}

#[unsafe(no_mangle)]
extern "C-unwind" fn protocol_getMethodDescription(
    protocol: Option<Protocol>,
    selector: Option<Sel>,
    required: Bool,
    of_instances: Bool,
) -> Description {
    let found = protocol.zip(find_requirement(protocol, selector, group(required, of_instances)));
    found.map(|(protocol, method)| describe(&mut runtime(), protocol, method)).unwrap_or_default()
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
    let descriptions = protocol.map_or(Vec::new(), |protocol| {
        let mut runtime = runtime();
        let methods =
            runtime.protocol_contents(protocol).methods(group(required, of_instances)).to_vec();
        methods.into_iter().map(|method| describe(&mut runtime, protocol, method)).collect()
    });
    c_memory::list(&descriptions, count)
}

#[unsafe(no_mangle)]
extern "C-unwind" fn protocol_getProperty(
    protocol: Option<Protocol>,
    name: Option<Text<'_>>,
    required: Bool,
    of_instances: Bool,
) -> Option<&'static Property> {
    let name = name?;
    runtime().search_protocols(vec![protocol?], |_, contents| {
        contents.properties[group(required, of_instances)]
            .iter()
            .copied()
            .find(|property| property.name == name)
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
    let mut runtime = runtime();
    let contents = protocol.map(|protocol| runtime.protocol_contents(protocol));
    c_memory::list(
        contents.map_or(&[], |contents| &contents.properties[group(required, of_instances)]),
        count,
    )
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
    let method = Requirement { selector: selector.canonical(), types, extended_types: None };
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
