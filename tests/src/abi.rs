//! The compiler ABIs that the programs run on, and what each can express.

use crate::{Source, processor};
use anyhow::{Context, Result, ensure};

pub struct Abi {
    /// The name in a test's title and in `needs:`.
    pub name: &'static str,
    /// The arguments of `oxobjc cc` that select it.
    pub cc: &'static [&'static str],
    /// The class that `Root` stands for. ABIs share a process, so each needs a name of its own.
    pub root: &'static str,
    /// What a program may ask for in `needs:`; `tests/README.md` explains each.
    pub features: &'static [&'static str],
    /// The optimization levels at which every program is built.
    pub levels: &'static [&'static str],
}

const BOTH_LEVELS: &[&str] = &["-O0", "-O2"];

pub static ABIS: &[Abi] = &[
    Abi {
        name: "apple",
        cc: &["--abi", "apple"],
        root: "NSObject",
        features: &["arc", "blocks", "modern", "direct", "counted"],
        levels: BOTH_LEVELS,
    },
    Abi {
        name: "gcc",
        cc: &["--abi", "gcc"],
        root: "GCCRoot",
        features: &["gnu", "modules", "counted"],
        levels: BOTH_LEVELS,
    },
    Abi {
        name: "gnustep",
        cc: &["--abi", "gnustep"],
        root: "GNUstepRoot",
        features: &["arc", "blocks", "modern", "direct", "gnu", "counted"],
        levels: BOTH_LEVELS,
    },
    Abi {
        name: "gnustep-1",
        cc: &["--abi", "gnustep", "-fobjc-runtime=gnustep-1.9"],
        root: "GNUstep1Root",
        features: &["arc", "blocks", "modern", "gnu", "modules", "counted"],
        // Its records are gcc's and its code is gnustep-2's, so one level tells enough.
        levels: &["-O2"],
    },
];

/// A Foundation brings its own meanings, so only the programs that name one run on it.
static FOUNDATIONS: [Abi; 2] = [
    Abi {
        name: "apple-foundation",
        cc: &["--abi", "apple", "-framework", "Foundation"],
        root: "NSObject",
        features: &["arc", "blocks", "modern", "direct"],
        levels: BOTH_LEVELS,
    },
    Abi {
        name: "foundation",
        cc: &["--abi", "foundation"],
        root: "NSObject",
        features: &["arc", "blocks", "modern", "gnu", "modules"],
        levels: BOTH_LEVELS,
    },
];

fn known() -> impl Iterator<Item = &'static Abi> {
    ABIS.iter().chain(&FOUNDATIONS)
}

impl Abi {
    pub fn named(name: &str) -> Result<&'static Abi> {
        let abi = known().find(|abi| abi.name == name);
        abi.with_context(|| format!("no ABI is named `{name}`"))
    }

    /// The ABIs to try a program on.
    pub fn candidates(program: &Source) -> impl Iterator<Item = &'static Abi> {
        // The Foundations are built only for this machine.
        let is_wanted = |abi: &&Abi| program.mentions(abi.name) && !processor::is_emulated();
        ABIS.iter().chain(FOUNDATIONS.iter().filter(is_wanted))
    }

    fn offers(&self, word: &str) -> bool {
        self.name == word || self.features.contains(&word)
    }

    /// Whether this ABI meets one term of a `needs:` line: `word`, `!word` or `a|b`.
    pub(crate) fn meets(&self, term: &str) -> Result<bool> {
        let mut met = false;
        for choice in term.split('|') {
            let word = choice.strip_prefix('!').unwrap_or(choice);
            let offered = processor::has(word).unwrap_or(self.offers(word));
            ensure!(
                processor::has(word).is_some() || known().any(|abi| abi.offers(word)),
                "`{word}` is neither an ABI nor a feature"
            );
            met |= offered != choice.starts_with('!');
        }
        Ok(met)
    }

    /// Whether `Root` comes from `support/root.m`, and not from the runtime or a Foundation.
    pub(crate) fn has_test_root(&self) -> bool {
        self.root != "NSObject"
    }

    /// The macros that tell a program which ABI it is built for.
    pub(crate) fn defines(&self) -> Vec<String> {
        let define = |prefix: &str, word: &str| {
            let word = word.to_uppercase().replace(['-', '.'], "_");
            format!("-D{prefix}_{word}=1")
        };
        let mut defines = vec![format!("-DRoot={}", self.root), define("ABI", self.name)];
        defines.extend(self.features.iter().map(|feature| define("HAS", feature)));
        defines.extend(self.has_test_root().then(|| define("HAS", "test_root")));
        defines
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn terms_select_abis() {
        let gcc = Abi::named("gcc").unwrap();
        for (term, met) in [
            ("gcc", true),
            ("arc", false),
            ("!arc", true),
            ("arc|gnu", true),
            ("apple|!gcc", false),
        ] {
            assert_eq!(gcc.meets(term).unwrap(), met, "{term}");
        }
        assert!(gcc.meets("gcc|misspelt").is_err());
    }
}
