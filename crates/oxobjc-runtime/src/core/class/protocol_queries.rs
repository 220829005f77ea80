//! Questions about protocols, which are answered without the runtime lock once they have been asked.
//!
//! A registered protocol does not change, so it is summed up once for each copy that a program asks
//! about. The rare later image that defines one anew has all the summaries made again.
#![allow(unsafe_code)]

use std::borrow::Cow;
use std::ptr;
use std::sync::atomic::Ordering::{Acquire, Release};

use super::memo::Memo;
use super::protocol::{Contents, Protocol};
use super::{Runtime, runtime};
use crate::base::{Hashed, NameTable, NameWriter, Text};
use crate::records::Dialect;

/// A protocol with a larger family is searched under the lock, or a long chain of protocols would
/// take memory by the square of its length.
const LARGEST_FAMILY: usize = 64;

struct Summary {
    canonical: Protocol,
    dialect: Dialect,
    own: &'static Contents,
    /// Its own contents and those of all that it inherits, in the order of search.
    family: Option<Box<[&'static Contents]>>,
}

static SUMMARIES: Memo<Summary> = Memo::new();

/// From the names that have been looked up to their canonical protocols.
static LOOKED_UP: NameTable = NameTable::new();

guarded_state! {
    // SAFETY: this static is its one writer.
    looked_up_protocols, looked_up_protocols_mut: NameWriter = unsafe { NameWriter::new(&LOOKED_UP) }
}

impl Runtime {
    fn summarize(&mut self, protocol: Protocol) -> Option<Summary> {
        let own = self.registered_contents(protocol)?;
        let (mut family, mut pending) = (Vec::<&Contents>::new(), vec![protocol]);
        while let Some(next) = pending.pop().filter(|_| family.len() <= LARGEST_FAMILY) {
            let contents = self.registered_contents(next)?;
            if !family.iter().any(|&known| ptr::eq(known, contents)) {
                family.push(contents);
                pending.extend(contents.inherited.iter().rev());
            }
        }
        Some(Summary {
            canonical: self.canonical_protocol(protocol),
            dialect: self.protocol_dialect(protocol),
            own,
            family: (family.len() <= LARGEST_FAMILY).then(|| family.into()),
        })
    }

    /// Call this when a protocol has been defined anew.
    pub(super) fn forget_protocol_answers(&mut self, canonical: Protocol) {
        SUMMARIES.forget_all(self);
        if let Some(entry) = LOOKED_UP.get(Hashed::new(canonical.name())) {
            entry.value.store(canonical.as_ptr().cast(), Release);
        }
    }
}

/// All of these need the runtime lock to be free.
impl Protocol {
    #[doc(alias = "objc_getProtocol")]
    #[inline]
    pub fn named(name: Text<'_>) -> Option<Self> {
        #[cold]
        fn look_up(name: Text<'_>) -> Option<Protocol> {
            let mut runtime = runtime();
            let protocol = runtime.protocol_named(name)?;
            let name = protocol.name();
            let add = |table: &mut NameWriter| table.new_entry(name, protocol.as_ptr().cast());
            runtime.looked_up_protocols_mut().get_or_insert(Hashed::new(name), add);
            Some(protocol)
        }
        match LOOKED_UP.get(Hashed::new(name)) {
            // SAFETY: this table's values are protocols, which are never freed.
            Some(entry) => Some(unsafe { Self::at(&*entry.value.load(Acquire).cast()) }),
            None => look_up(name),
        }
    }

    /// A protocol has none while it is under construction, or before its image has loaded.
    #[inline(always)]
    fn summary(self) -> Option<&'static Summary> {
        SUMMARIES.get(self.as_ptr().addr()).or_else(|| self.new_summary())
    }

    #[cold]
    #[inline(never)]
    fn new_summary(self) -> Option<&'static Summary> {
        let mut runtime = runtime();
        let summary = runtime.summarize(self)?;
        SUMMARIES.keep(&mut runtime, self.as_ptr().addr(), summary).ok()
    }

    #[inline(always)]
    fn family(self) -> Option<&'static [&'static Contents]> {
        self.summary()?.family.as_deref()
    }

    #[inline]
    pub fn canonical(self) -> Self {
        self.summary().map_or_else(|| runtime().canonical_protocol(self), |it| it.canonical)
    }

    #[inline]
    pub fn dialect(self) -> Dialect {
        self.summary().map_or_else(|| runtime().protocol_dialect(self), |it| it.dialect)
    }

    /// One of the protocol's own lists.
    #[inline]
    pub fn list<T: Clone>(self, pick: impl Fn(&Contents) -> &[T]) -> Cow<'static, [T]> {
        match self.summary() {
            Some(summary) => pick(summary.own).into(),
            None => pick(runtime().protocol_contents(self)).to_vec().into(),
        }
    }

    /// Searches this protocol alone. `find` may be called under the runtime lock.
    #[inline]
    pub fn search_own<T>(self, find: impl Fn(&Contents) -> Option<T>) -> Option<T> {
        match self.summary() {
            Some(summary) => find(summary.own),
            None => find(runtime().protocol_contents(self)),
        }
    }

    /// Searches this protocol and all that it inherits. `find` may be called under the runtime lock.
    #[inline]
    pub fn search<T>(self, find: impl Fn(&Contents) -> Option<T>) -> Option<T> {
        match self.family() {
            Some(family) => family.iter().find_map(|contents| find(contents)),
            None => self.search_locked(&find),
        }
    }

    #[cold]
    #[inline(never)]
    fn search_locked<T>(self, find: &dyn Fn(&Contents) -> Option<T>) -> Option<T> {
        runtime().search_protocols(vec![self], |_, contents| find(contents))
    }

    #[doc(alias = "protocol_conformsToProtocol")]
    #[inline]
    pub fn conforms_to(self, other: Self) -> bool {
        match self.family().zip(other.summary()) {
            Some((family, other)) => family.iter().any(|it| it.number == other.own.number),
            None => runtime().any_conforms(vec![self], other),
        }
    }
}
