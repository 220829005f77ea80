//! Selectors with types, as the GNU runtimes keep them. Dispatch never looks at the types.
//!
//! Loaded files only join a list here. Their selectors are indexed when a program first asks which
//! types a name has, which most never do.

use oxobjc_abi::encoding::Signature;
use smallvec::SmallVec;

use super::Sel;
use crate::class::Runtime;
use crate::records::TypedSelectors;
use crate::support::{HASHER, Map, Name, Text};

pub struct Table {
    unindexed: Vec<&'static dyn TypedSelectors>,
    /// For each canonical selector, one alias for each signature.
    aliases: Map<Sel, SmallVec<[Sel; 2]>>,
}

impl Table {
    pub const fn new() -> Self {
        Self { unindexed: Vec::new(), aliases: Map::with_hasher(HASHER) }
    }

    pub fn add_source(&mut self, source: &'static dyn TypedSelectors) {
        self.unindexed.push(source);
    }
}

impl Runtime {
    /// The alias of a selector that has these types, offsets and qualifiers aside.
    pub fn register_typed_selector(&mut self, selector: Sel, types: Name) -> Sel {
        let aliases = self.typed_selectors.aliases.entry(selector.canonical()).or_default();
        let matches = |alias: &Sel| {
            alias.types().is_some_and(|known| {
                Signature(known.to_bytes()).matches(Signature(types.to_bytes()))
            })
        };
        aliases.iter().copied().find(matches).unwrap_or_else(|| {
            let alias = selector.with_types(types);
            aliases.push(alias);
            alias
        })
    }

    /// Interns the selectors of every file that has been loaded.
    pub fn index_typed_selectors(&mut self) {
        for source in std::mem::take(&mut self.typed_selectors.unindexed) {
            source.typed_selectors(&mut |(name, types)| {
                self.register_typed_selector(name.intern(), types);
            });
        }
    }

    /// One alias for each signature that this name has anywhere.
    pub fn typed_selectors_named(&mut self, name: Text<'_>) -> &[Sel] {
        self.index_typed_selectors();
        let aliases =
            Sel::find(name).and_then(|selector| self.typed_selectors.aliases.get(&selector));
        aliases.map_or(&[], |aliases| aliases)
    }
}
