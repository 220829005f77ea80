//! `oxobjc check`, and its file of accepted findings.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result};
use clap::Args;

use super::{Input, exit_code, print, text, words};
use crate::terminal::Printable;

/// Fails if categories collide or a class is defined twice: 1 for a finding, 2 for an error
#[derive(Args)]
pub struct Check {
    #[command(flatten)]
    input: Input,
    /// A file of findings to let pass, one a line: `-[Class selector]` or `class Name`
    #[arg(long, value_name = "FILE", visible_alias = "accepted")]
    accept: Option<PathBuf>,
}

impl Check {
    pub fn execute(self) -> Result<ExitCode> {
        Ok(exit_code(self.check()))
    }

    fn check(self) -> Result<ExitCode> {
        let accepted = self.accept.as_deref().map(read_accepted).transpose()?.unwrap_or_default();
        let report = self.input.read()?;
        let mut unused = accepted.clone();
        let (mut new, mut passed) = (0, 0);
        let mut is_new = |finding: &str| {
            let finding = Printable(finding).to_string();
            unused.remove(&finding);
            let is_new = !accepted.contains_key(&finding);
            *(if is_new { &mut new } else { &mut passed }) += 1;
            is_new
        };

        let mut out = String::new();
        for collision in &report.collisions {
            if collision.is_between_categories() && is_new(&words::method(&report, collision)) {
                text::collision(&mut out, &report, collision)?;
            }
        }
        for duplicate in &report.duplicates {
            let finding = format!("class {}", report.classes[duplicate.winner].name);
            if is_new(&finding) {
                let detail = words::duplicate(&report, duplicate);
                writeln!(out, "  {}", Printable(format!("{finding}  # duplicate: {detail}")))?;
            }
        }
        for (finding, line) in unused {
            writeln!(out, "line {line} accepts {}, which is not a finding", Printable(finding))?;
        }
        text::unseen(&mut out, &report)?;
        if !out.is_empty() {
            out.push('\n');
        }
        writeln!(
            out,
            "{}, {passed} accepted, in {} and {}",
            words::count(new, "finding", "findings"),
            words::count(report.classes.len(), "class", "classes"),
            words::count(report.categories.len(), "category", "categories"),
        )?;
        print(&out)?;
        Ok(ExitCode::from(u8::from(new > 0)))
    }
}

fn read_accepted(path: &Path) -> Result<BTreeMap<String, usize>> {
    let place = || path.display().to_string();
    let bytes = fs::read(path).with_context(place)?;
    parse_accepted(&String::from_utf8_lossy(&bytes)).with_context(place)
}

/// Each finding in its usual spelling, with its line number.
fn parse_accepted(text: &str) -> Result<BTreeMap<String, usize>> {
    anyhow::ensure!(!text.contains('\0'), "it is not UTF-8 text; save it as UTF-8");
    let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n");
    let mut accepted = BTreeMap::new();
    for (line, number) in text.split(['\n', '\r']).zip(1..) {
        let entry = line.split('#').next().unwrap_or(line);
        let entry = entry.split("//").next().unwrap_or(entry).trim();
        if !entry.is_empty() {
            let finding = parse_finding(entry).with_context(|| {
                format!("line {number}: `{entry}` is not `-[Class selector]`, `+[Class selector]` or `class Name`")
            })?;
            accepted.insert(finding, number);
        }
    }
    Ok(accepted)
}

fn parse_finding(entry: &str) -> Option<String> {
    if let Some(rest) = entry.strip_prefix(['-', '+']) {
        let inside = rest.trim_start().strip_prefix('[')?.strip_suffix(']')?;
        let [class, selector] = Vec::from_iter(inside.split_whitespace()).try_into().ok()?;
        return Some(format!("{}[{class} {selector}]", &entry[..1]));
    }
    match Vec::from_iter(entry.split_whitespace())[..] {
        ["class", name] => Some(format!("class {name}")),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::parse_accepted;

    #[test]
    fn spacing_comments_and_line_endings_make_no_difference() {
        for ending in ["\n", "\r\n", "\r"] {
            let lines = ["\u{feff}# known", "", " - [ A\tb:c: ] // why", "class\u{a0}Twin # why"];
            let accepted = Vec::from_iter(parse_accepted(&lines.join(ending)).unwrap());
            assert_eq!(accepted, [("-[A b:c:]".into(), 3), ("class Twin".into(), 4)]);
        }
    }

    #[test]
    fn a_line_that_is_no_finding_is_named() {
        for bad in ["[A b]", "-[A]", "-[A b", "-[A b c]", "class", "class A B", "Twin"] {
            let error = parse_accepted(&format!("class A\n{bad}")).unwrap_err();
            assert!(error.to_string().starts_with(&format!("line 2: `{bad}`")), "{error}");
        }
    }
}
