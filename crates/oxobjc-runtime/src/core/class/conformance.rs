//! Which classes conform to which protocols. The answers are kept in the method caches.
#![allow(unsafe_code)]

use std::ptr;

use super::protocol::Protocol;
use super::{Class, Runtime};
use crate::core::messaging::cache;
use crate::records::{MemberKind, Members};

// What a cache holds under a protocol's address.
/// Neither the class nor any superclass adopts it.
const NEITHER: usize = 0;
const ADOPTS: usize = 1;
/// The class does not adopt it, but a superclass does.
const INHERITS: usize = 2;
/// The class does not adopt it, and its superclasses have not been asked.
const DOES_NOT_ADOPT: usize = 3;
const UNKNOWN: usize = 4;

impl Class {
    /// The protocols that this class itself adopts, those adopted last first.
    pub fn own_protocols(self, runtime: &Runtime) -> Vec<Protocol> {
        let added =
            self.extension(runtime).into_iter().flat_map(|added| added.protocols.iter().rev());
        let mut all: Vec<_> = added.copied().collect();
        for source in self.sources(runtime) {
            source.protocols(&mut |header| {
                // SAFETY: a protocol list names only protocols.
                all.push(runtime.canonical_protocol(unsafe { Protocol::at(header) }))
            });
        }
        all
    }

    #[inline(always)]
    fn known_conformance(self, protocol: Protocol) -> usize {
        let key = cache::key_for_address(protocol.as_ptr().addr());
        self.cache().get(key).map_or(UNKNOWN, <*mut ()>::addr)
    }

    fn remember_conformance(self, runtime: &mut Runtime, protocol: Protocol, answer: usize) {
        let key = cache::key_for_address(protocol.as_ptr().addr());
        // SAFETY: under a protocol's address, readers expect one of those numbers.
        unsafe { self.set_cached(runtime, key, ptr::without_provenance_mut(answer)) };
    }

    #[doc(alias = "class_conformsToProtocol")]
    #[inline(always)]
    pub fn conforms_to(self, protocol: Protocol) -> bool {
        match self.known_conformance(protocol) {
            answer @ (NEITHER | ADOPTS) => answer == ADOPTS,
            DOES_NOT_ADOPT
                if self.if_realized().is_some_and(|it| !it.dialect.inherits_conformance()) =>
            {
                false
            }
            _ => self.conforms_by_dialect(protocol),
        }
    }

    /// Apart, and with C's convention, so that the usual cases need no stack frame.
    #[inline(never)]
    extern "C-unwind" fn conforms_by_dialect(self, protocol: Protocol) -> bool {
        if self.realized().dialect.inherits_conformance() {
            return self.adopts_or_inherits(protocol);
        }
        match self.known_conformance(protocol) {
            UNKNOWN => self.learn_conformance(&mut self.lock(), protocol) == ADOPTS,
            answer => answer == ADOPTS,
        }
    }

    /// Whether this class or a superclass conforms, in any dialect.
    #[inline]
    pub fn adopts_or_inherits(self, protocol: Protocol) -> bool {
        match self.known_conformance(protocol) {
            DOES_NOT_ADOPT.. => self.search_ancestry(protocol),
            answer => answer != NEITHER,
        }
    }

    #[cold]
    fn search_ancestry(self, protocol: Protocol) -> bool {
        let runtime = &mut *self.lock();
        let decide = |class: Self| {
            let answer = class.learn_conformance(runtime, protocol);
            (answer != DOES_NOT_ADOPT).then_some(answer != NEITHER)
        };
        let conforms = self.search_upwards(decide).unwrap_or(false);
        if self.known_conformance(protocol) == DOES_NOT_ADOPT {
            self.remember_conformance(runtime, protocol, if conforms { INHERITS } else { NEITHER });
        }
        conforms
    }

    /// Any answer but [`UNKNOWN`].
    #[cold]
    fn learn_conformance(self, runtime: &mut Runtime, protocol: Protocol) -> usize {
        let mut answer = self.known_conformance(protocol);
        if answer == UNKNOWN {
            let adopted = self.own_protocols(runtime);
            answer = if runtime.any_conforms(adopted, protocol) { ADOPTS } else { DOES_NOT_ADOPT };
            self.remember_conformance(runtime, protocol, answer);
        }
        answer
    }

    pub fn add_protocol(self, runtime: &mut Runtime, protocol: Protocol) {
        let protocol = runtime.canonical_protocol(protocol);
        self.extend(runtime).protocols.push(protocol);
        self.list_new_protocol(runtime, protocol);
        self.each_heir(runtime, MemberKind::Class, |runtime, heir| {
            heir.forget_conformance(runtime)
        });
    }

    /// Has both sides of the class work out their answers again.
    pub(super) fn forget_conformance(self, _: &mut Runtime) {
        for kind in MemberKind::BOTH {
            for bucket in self.on(kind).cache().address_buckets() {
                // SAFETY: the runtime lock makes this the one writer, and these buckets hold
                // answers about protocols.
                unsafe { bucket.set_value(ptr::without_provenance_mut(UNKNOWN)) };
            }
        }
    }

    /// Adds a late category's protocols, and says whether it has any.
    pub(super) fn attach_protocols(self, runtime: &mut Runtime, category: &dyn Members) -> bool {
        let mut protocols = Vec::new();
        // SAFETY: a protocol list names only protocols.
        category.protocols(&mut |header| protocols.push(unsafe { Protocol::at(header) }));
        for &protocol in protocols.iter().rev() {
            self.add_protocol(runtime, protocol);
        }
        !protocols.is_empty()
    }
}
