//! Selectors with types, as the GNU runtimes keep them. Dispatch never looks at the types.
//!
//! The loaded files' selectors are indexed when a program first asks which
//! types a name has, which most never do.
#![allow(unsafe_code)]

use oxobjc_abi::encoding::Signature;
use smallvec::SmallVec;

use super::{Named, Sel, aliases};
use crate::base::{AtomicOption, HASHER, Map, Name, Text};
use crate::core::class::{Runtime, runtime};
use crate::records::{Dialect, MethodName};

struct Table {
    /// How many of the loaded files have been indexed.
    indexed: usize,
    /// For each canonical selector, one alias for each signature.
    aliases: Map<Sel, SmallVec<[Sel; 2]>>,
}

guarded_state!(typed_selectors, typed_selectors_mut: Table = Table::new());

impl Table {
    pub const fn new() -> Self {
        Self { indexed: 0, aliases: Map::with_hasher(HASHER) }
    }
}

/// Remembers the typed selector that reflection gives for a method.
pub struct PublicSelector(AtomicOption<Sel>);

impl PublicSelector {
    pub const fn new() -> Self {
        Self(AtomicOption::empty())
    }

    /// `declared` gives the method's types, and the dialect that says whether a selector has them.
    /// The runtime lock must be free.
    #[inline(always)]
    pub fn get(&self, canonical: Sel, declared: impl FnOnce() -> Option<(Name, Dialect)>) -> Sel {
        self.0.get().unwrap_or_else(|| self.find(canonical, declared))
    }

    #[inline(never)]
    fn find(&self, canonical: Sel, declared: impl FnOnce() -> Option<(Name, Dialect)>) -> Sel {
        let selector = match declared().filter(|(_, dialect)| dialect.has_typed_selectors()) {
            Some((types, _)) => runtime().register_typed_selector(canonical, types),
            None if aliases::is_all_canonical() => canonical,
            // An image that loads later may change this one.
            None => return aliases::public_selector(canonical),
        };
        self.0.replace(Some(selector));
        selector
    }
}

impl Runtime {
    /// The alias of a selector that has these types, offsets and qualifiers aside.
    pub fn register_typed_selector(&mut self, selector: Sel, types: Name) -> Sel {
        let aliases = self.typed_selectors_mut().aliases.entry(selector.canonical()).or_default();
        let matches = |alias: &Sel| {
            alias.types().is_some_and(|known| {
                Signature(known.to_bytes()).matches(Signature(types.to_bytes()))
            })
        };
        if let Some(known) = aliases.iter().copied().find(matches) {
            return known;
        }
        let alias = selector.with_types(types);
        aliases.push(alias);
        self.locate_alias(alias);
        alias
    }

    /// Interns the selectors of every file that has been loaded.
    pub fn index_typed_selectors(&mut self) {
        while let Some(&source) = self.selector_sources().get(self.typed_selectors().indexed) {
            self.typed_selectors_mut().indexed += 1;
            let mut add = |name: MethodName, types: Option<Name>| {
                if let Some(types) = types {
                    self.register_typed_selector(name.intern(), types);
                }
            };
            source.selectors(&mut |alias| {
                // SAFETY: a source lists the selectors of a GNU compiler's image.
                add(MethodName::Selector(alias), unsafe { Sel::from_record(alias) }.types())
            });
            source.methods(&mut |method| add(method.name, method.types));
        }
    }

    /// One alias for each signature that this name has anywhere.
    pub fn typed_selectors_named(&mut self, name: Text<'_>) -> &[Sel] {
        self.index_typed_selectors();
        let aliases =
            Sel::find(name).and_then(|selector| self.typed_selectors().aliases.get(&selector));
        aliases.map_or(&[], |aliases| aliases)
    }
}
