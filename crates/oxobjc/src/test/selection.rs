//! Which tests the user, and the scheme, want.

use clap::Args;
use wildmatch::WildMatch;

use super::outcome::TestName;
use crate::build::TestBundle;

#[derive(Args)]
pub struct Selection {
    /// Run only the tests that match: CLASS, METHOD, CLASS/METHOD or TARGET/CLASS/METHOD, with * and ?
    #[arg(long, value_name = "PATTERN", value_parser = pattern, allow_hyphen_values = true)]
    filter: Vec<WildMatch>,
    /// Do not run the tests that match
    #[arg(long, value_name = "PATTERN", value_parser = pattern, allow_hyphen_values = true)]
    exclude: Vec<WildMatch>,
}

/// A name may be pasted from Xcode, as `-[Class method]` or `Class/method()`.
fn pattern(text: &str) -> Result<WildMatch, &'static str> {
    let text = text.trim().trim_end_matches("()").trim_end_matches('/');
    if text.is_empty() {
        return Err("it is empty");
    }
    Ok(match text.strip_prefix("-[").and_then(|it| it.strip_suffix(']')) {
        Some(inside) => WildMatch::new(&inside.replacen(' ', "/", 1)),
        None => WildMatch::new(text),
    })
}

impl Selection {
    pub fn is_narrowed(&self) -> bool {
        !(self.filter.is_empty() && self.exclude.is_empty())
    }

    pub fn wants(&self, bundle: &TestBundle, test: &TestName) -> bool {
        let whole = test.to_string();
        let in_bundle = |rest: &str| format!("{}/{rest}", bundle.name);
        let spellings =
            [&test.class, &test.method, &whole, &in_bundle(&test.class), &in_bundle(&whole)];
        // Otherwise `Foo*` would take every test of the target FooTests.
        let matches = |pattern: &WildMatch| {
            let slashes = pattern.pattern_chars().iter().filter(|&&it| it == '/').count();
            let usable = match slashes {
                0 => &spellings[..2],
                1 => &spellings[2..4],
                _ => &spellings[2..],
            };
            usable.iter().any(|it| pattern.matches(it))
        };
        let lists = |names: &[String]| {
            names
                .iter()
                .map(|it| it.trim_end_matches("()"))
                .any(|it| it == test.class || it == whole)
        };
        let is_chosen = match self.filter.is_empty() {
            true => {
                (bundle.choice.selected.is_empty() || lists(&bundle.choice.selected))
                    && !lists(&bundle.choice.skipped)
            }
            false => self.filter.iter().any(matches),
        };
        is_chosen && !self.exclude.iter().any(matches)
    }
}
