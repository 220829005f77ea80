//! Protocols.
//!
//! Every image, and on GCC's ABI every object file, has its own copy of each protocol that it
//! mentions. A protocol is therefore known by its name, and the first copy defines it.
#![allow(unsafe_code)]

use std::fmt;
use std::ptr::NonNull;
use std::sync::atomic::AtomicPtr;
use std::sync::atomic::Ordering::Relaxed;

use oxobjc_abi::{ProtocolHeader, Trusted};

use super::{Class, Property, Runtime};
use crate::base::{HASHER, Map, Name, Set, Text};
use crate::core::messaging::{Named, PublicSelector, Sel, aliases};
use crate::records::{Dialect, Group, ProtocolRecord};

/// Any copy of a protocol.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[repr(transparent)]
pub struct Protocol(NonNull<ProtocolHeader>);

// SAFETY: it stands for a `&'static ProtocolHeader`, whose one changing word is atomic.
unsafe impl Send for Protocol {}
// SAFETY: the same holds for threads that share one.
unsafe impl Sync for Protocol {}

pub struct Requirement {
    pub selector: Sel,
    pub types: Option<Name>,
    pub extended_types: Option<Name>,
    public_selector: PublicSelector,
}

impl Requirement {
    pub fn new(selector: Sel, types: Option<Name>, extended_types: Option<Name>) -> Self {
        Self { selector, types, extended_types, public_selector: PublicSelector::new() }
    }

    /// The selector that those who ask a protocol of this dialect are given. The runtime lock must be
    /// free.
    #[inline]
    pub fn public_selector(&self, dialect: Dialect) -> Sel {
        if !dialect.has_typed_selectors() {
            return aliases::public_selector(self.selector);
        }
        self.public_selector.get(self.selector, move || self.types.zip(Some(dialect)))
    }
}

/// The lists are in the order of [`Group::ALL`].
#[derive(Default)]
pub struct Contents {
    /// Stands for the protocol's name, once that is registered.
    pub(super) number: usize,
    pub inherited: Vec<Protocol>,
    methods: [Vec<&'static Requirement>; 4],
    /// From a list and a canonical selector to the first position in that list.
    positions: Map<(usize, Sel), usize>,
    pub properties: [Vec<&'static Property>; 4],
}

impl Contents {
    pub fn methods(&self, list: usize) -> &[&'static Requirement] {
        &self.methods[list]
    }

    #[inline]
    pub fn method(&self, list: usize, selector: Sel) -> Option<&'static Requirement> {
        match &self.methods[list] {
            few if few.len() <= 8 => few.iter().copied().find(|it| it.selector == selector),
            many => Some(many[*self.positions.get(&(list, selector))?]),
        }
    }

    pub fn add_method(&mut self, list: usize, method: Requirement) {
        self.positions.entry((list, method.selector)).or_insert(self.methods[list].len());
        self.methods[list].push(Box::leak(Box::new(method)));
    }
}

struct Definition {
    canonical: Protocol,
    /// `None` for a protocol made at run time.
    record: Option<&'static dyn ProtocolRecord>,
    dialect: Dialect,
    /// How many names were registered before this one.
    number: usize,
    contents: Option<&'static Contents>,
}

struct Draft {
    dialect: Dialect,
    contents: Contents,
}

struct Protocols {
    named: Map<Name, Definition>,
    /// Allocated at run time and not yet registered.
    drafts: Map<Protocol, Draft>,
    /// What protocols had before they were defined anew, which a reader may still be using.
    superseded: Vec<&'static Contents>,
}

guarded_state!(protocols, protocols_mut: Protocols = Protocols::new());

impl Protocols {
    pub const fn new() -> Self {
        Self {
            named: Map::with_hasher(HASHER),
            drafts: Map::with_hasher(HASHER),
            superseded: Vec::new(),
        }
    }
}

impl Protocol {
    /// # Safety
    /// The header starts a protocol that was compiled, or that the runtime laid out.
    pub unsafe fn at(header: &'static ProtocolHeader) -> Self {
        Self(NonNull::from(header))
    }

    pub fn as_ptr(self) -> *mut ProtocolHeader {
        self.0.as_ptr()
    }

    pub fn name(self) -> Name {
        // SAFETY: protocols are never freed.
        unsafe { self.0.as_ref() }.name
    }
}

impl fmt::Display for Protocol {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.name().fmt(f)
    }
}

impl Definition {
    /// Whether a later copy should define the protocol instead.
    fn yields_to(&self, later: &dyn ProtocolRecord) -> bool {
        self.dialect.yields_nsobject_to(later.dialect())
            && self.canonical.name().to_bytes() == b"NSObject"
            || self.record.is_some_and(|record| record.is_stand_in()) && !later.is_stand_in()
    }

    fn contents(&mut self) -> &'static Contents {
        self.contents.get_or_insert_with(|| {
            let record = self.record.expect("a protocol that was a draft has its contents");
            let mut contents = Contents { number: self.number, ..Contents::default() };
            // SAFETY: a protocol list names only protocols.
            record
                .inherited(&mut |header| contents.inherited.push(unsafe { Protocol::at(header) }));
            for (index, group) in Group::ALL.into_iter().enumerate() {
                record.methods(group, &mut |method| {
                    let (selector, types) = (method.name.intern(), method.types);
                    contents.add_method(
                        index,
                        Requirement::new(selector, types, method.extended_types),
                    );
                });
                record.properties(group, &mut |property| {
                    contents.properties[index].push(Box::leak(Box::new(Property::new(property))));
                });
            }
            Box::leak(Box::new(contents))
        })
    }
}

impl Runtime {
    /// Makes a compiled copy an object of `class`, and returns the canonical copy.
    ///
    /// # Safety
    /// The class is one whose instances are protocols.
    pub unsafe fn register_protocol(
        &mut self,
        record: &'static dyn ProtocolRecord,
        class: Class,
    ) -> Protocol {
        // SAFETY: it is the header of a protocol's record.
        let protocol = unsafe { Protocol::at(record.header()) };
        // SAFETY: it is a class of protocols.
        unsafe { record.header().isa.store(class.as_ptr(), Relaxed) };
        let new = |canonical, number| Definition {
            number,
            canonical,
            record: Some(record),
            dialect: record.dialect(),
            contents: None,
        };
        let count = self.protocols().named.len();
        let definition = self.protocols_mut().named.entry(protocol.name()).or_insert_with(|| {
            trace!(PrintProtocols, "PROTOCOLS: registering {protocol}");
            new(protocol, count)
        });
        if definition.canonical == protocol || !definition.yields_to(record) {
            return definition.canonical;
        }
        // Compiled code may already refer to the first copy, and compares protocols by address.
        let is_builtin = definition.record.is_some_and(|record| record.is_builtin());
        let canonical = if is_builtin { protocol } else { definition.canonical };
        let old = std::mem::replace(definition, new(canonical, definition.number));
        if old.contents.is_some() || old.canonical != canonical {
            self.protocols_mut().superseded.extend(old.contents);
            self.forget_protocol_answers(canonical);
            for root in self.root_classes() {
                root.each_subclass(self, |runtime, class| {
                    class.forget_conformance(runtime);
                    class.forget_listed_protocols(runtime);
                });
            }
        }
        canonical
    }

    pub fn protocol_named(&self, name: Text<'_>) -> Option<Protocol> {
        self.protocols().named.get(name.as_c_str()).map(|definition| definition.canonical)
    }

    pub fn canonical_protocol(&self, protocol: Protocol) -> Protocol {
        self.protocol_named(protocol.name()).unwrap_or(protocol)
    }

    pub fn all_protocols(&self) -> Vec<Protocol> {
        self.protocols().named.values().map(|definition| definition.canonical).collect()
    }

    /// `None` for a protocol that is under construction, or whose image has not loaded.
    pub(super) fn registered_contents(&mut self, protocol: Protocol) -> Option<&'static Contents> {
        let Protocols { named, drafts, .. } = self.protocols_mut();
        let definition = named.get_mut(&protocol.name());
        definition.filter(|_| !drafts.contains_key(&protocol)).map(Definition::contents)
    }

    fn draft(&self, protocol: Protocol) -> &Draft {
        (self.protocols().drafts.get(&protocol))
            .unwrap_or_else(|| fatal!("protocol {protocol} is used before its image has loaded"))
    }

    pub fn protocol_contents(&mut self, protocol: Protocol) -> &Contents {
        self.registered_contents(protocol).unwrap_or_else(|| &self.draft(protocol).contents)
    }

    pub(super) fn protocol_dialect(&mut self, protocol: Protocol) -> Dialect {
        match self.registered_contents(protocol) {
            Some(_) => self.protocols().named[&protocol.name()].dialect,
            None => self.draft(protocol).dialect,
        }
    }

    /// Searches these protocols and all that they inherit, depth first and each once.
    pub fn search_protocols<T>(
        &mut self,
        mut pending: Vec<Protocol>,
        mut search: impl FnMut(Protocol, &Contents) -> Option<T>,
    ) -> Option<T> {
        let mut seen = Set::with_hasher(HASHER);
        pending.reverse();
        while let Some(protocol) = pending.pop() {
            if seen.insert(protocol.name()) {
                let contents = self.protocol_contents(protocol);
                if let Some(found) = search(protocol, contents) {
                    return Some(found);
                }
                pending.extend(contents.inherited.iter().rev());
            }
        }
        None
    }

    pub fn any_conforms(&mut self, protocols: Vec<Protocol>, to: Protocol) -> bool {
        self.search_protocols(protocols, |protocol, _| (protocol.name() == to.name()).then_some(()))
            .is_some()
    }

    /// A new, empty protocol of `class`, or `None` if the name is taken.
    ///
    /// # Safety
    /// The class is one whose instances are protocols.
    pub unsafe fn draft_protocol(&mut self, name: Text<'_>, class: Class) -> Option<Protocol> {
        if self.protocol_named(name).is_some() {
            return None;
        }
        let header = ProtocolHeader {
            // SAFETY: it is a class of protocols.
            isa: unsafe { Trusted::new(AtomicPtr::new(class.as_ptr())) },
            name: self.keep(name.as_c_str()),
        };
        // SAFETY: the header was just laid out as a protocol, and is never freed.
        let canonical = unsafe { Protocol::at(Box::leak(Box::new(header))) };
        let draft = Draft { dialect: class.dialect(), contents: Contents::default() };
        self.protocols_mut().drafts.insert(canonical, draft);
        Some(canonical)
    }

    /// The contents of a protocol that has not been registered, and so may change.
    pub fn draft_contents(&mut self, protocol: Protocol) -> Option<&mut Contents> {
        self.protocols_mut().drafts.get_mut(&protocol).map(|draft| &mut draft.contents)
    }

    /// Gives a draft its name, and says whether it was one.
    pub fn register_draft(&mut self, protocol: Protocol) -> bool {
        let Protocols { named, drafts, .. } = self.protocols_mut();
        let Some(Draft { dialect, contents }) = drafts.remove(&protocol) else {
            return false;
        };
        let number = named.len();
        named.entry(protocol.name()).or_insert_with(|| {
            let contents = Some(&*Box::leak(Box::new(Contents { number, ..contents })));
            Definition { canonical: protocol, record: None, dialect, number, contents }
        });
        true
    }
}
