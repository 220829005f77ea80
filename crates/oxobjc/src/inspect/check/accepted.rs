//! The file of accepted findings.

use std::collections::{HashMap, HashSet};
use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use oxobjc_inspect::accept::{Entry, Subject};

use crate::inspect::findings::Finding;

const MOST_BYTES: u64 = 64 << 20;
const HEADING: &str = "# The findings that `oxobjc check --accept` lets pass.\n";

struct Line {
    entry: Option<Entry>,
    text: String,
    /// Where its comment starts, with the space before that.
    comment: usize,
}

#[derive(Default)]
pub struct Accepted {
    lines: Vec<Line>,
    by_subject: HashMap<Subject, Vec<usize>>,
}

impl Accepted {
    pub fn read(path: &Path) -> Result<Self> {
        let read = || {
            let mut bytes = Vec::new();
            let size = File::open(path)?.take(MOST_BYTES + 1).read_to_end(&mut bytes)? as u64;
            ensure!(size <= MOST_BYTES, "it is larger than the limit of {} MiB", MOST_BYTES >> 20);
            Self::parse(&String::from_utf8_lossy(&bytes))
        };
        read().with_context(|| path.display().to_string())
    }

    pub fn parse(text: &str) -> Result<Self> {
        ensure!(!text.contains('\0'), "it is not UTF-8 text; save it as UTF-8");
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n");
        let mut accepted = Self::default();
        for (index, text) in text.split_terminator(['\n', '\r']).enumerate() {
            let (entry, comment) = Entry::parse(text).with_context(|| {
                format!(
                    "line {}: `{}` is not a finding as `check` prints it, such as \
                     `-[Class selector] from Category, Other` or `class Name in Image, Other`",
                    index + 1,
                    text.trim()
                )
            })?;
            if let Some(entry) = &entry {
                accepted.by_subject.entry(entry.subject.clone()).or_default().push(index);
            }
            accepted.lines.push(Line {
                entry,
                text: text.into(),
                comment: text.len() - comment.len(),
            });
        }
        Ok(accepted)
    }

    /// Each with its line's number.
    pub fn entries(&self) -> impl Iterator<Item = (usize, &Entry)> {
        (1..).zip(&self.lines).filter_map(|(number, line)| Some((number, line.entry.as_ref()?)))
    }

    pub fn about(&self, subject: &Subject) -> impl Iterator<Item = (usize, &Entry)> {
        let indexes = self.by_subject.get(subject).into_iter().flatten();
        indexes.filter_map(|&index| Some((index + 1, self.lines[index].entry.as_ref()?)))
    }

    /// The text that accepts exactly these findings, in this file's order and with its comments.
    pub fn rewritten(&self, findings: &[&Finding], has_launch_work: bool) -> String {
        let mut replacements = HashMap::new();
        let (mut added, mut seen) = (Vec::new(), HashSet::new());
        // A line goes to a finding that it covers before it goes to one that has outgrown it.
        for must_cover in [true, false] {
            for finding in findings {
                let line = finding.line();
                let mut entries = self.about(&finding.subject);
                let free = entries.find(|(number, entry)| {
                    !replacements.contains_key(number)
                        && (!must_cover || entry.covers(&finding.sources))
                });
                if free.is_none() && must_cover || !seen.insert(line.clone()) {
                    continue;
                }
                match free {
                    Some((number, _)) => drop(replacements.insert(number, line)),
                    None if !finding.rule.is_written_down() => {}
                    None => added.push((finding.rule, line)),
                }
            }
        }
        let mut out = String::from(if self.lines.is_empty() { HEADING } else { "" });
        for (number, line) in (1..).zip(&self.lines) {
            let is_kept = |entry: &Entry| entry.subject.is_launch_work() && !has_launch_work;
            if let Some(replacement) = replacements.get(&number) {
                out.extend([replacement, &line.text[line.comment..], "\n"]);
            } else if line.entry.as_ref().is_none_or(is_kept) {
                out.extend([&line.text, "\n"]);
            }
        }
        added.sort();
        out.extend(added.into_iter().map(|(_, line)| line + "\n"));
        out
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::inspect::findings::Rule;

    fn duplicate(name: &str, images: &[(&str, usize)]) -> Finding<'static> {
        Finding {
            rule: Rule::DuplicateClass,
            subject: Subject::Class(name.into()),
            sources: images.iter().map(|&(image, count)| (image.into(), count)).collect(),
            why: String::new(),
            parties: Vec::new(),
        }
    }

    #[test]
    fn spacing_comments_and_line_endings_make_no_difference() {
        for ending in ["\n", "\r\n", "\r"] {
            let lines = ["\u{feff}# known", "", " - [ A\tb:c: ] // why", "class\u{a0}Twin# why"];
            let accepted = Accepted::parse(&lines.join(ending)).unwrap();
            let entries = accepted.entries().map(|(line, it)| (it.subject.to_string(), line));
            assert_eq!(
                Vec::from_iter(entries),
                [("-[A b:c:]".into(), 3), ("class Twin".into(), 4)]
            );
        }
    }

    #[test]
    fn a_line_that_is_no_finding_is_named() {
        let bad =
            ["[A b]", "-[A]", "-[A b", "-[A b c]", "class", "class A B", "Twin", "class A in"];
        for bad in bad.into_iter().chain(["class A in B C", "class A in B xx", "class \"A"]) {
            let error = Accepted::parse(&format!("class A\n{bad}")).err().unwrap();
            assert!(error.to_string().starts_with(&format!("line 2: `{bad}`")), "{error}");
        }
    }

    #[test]
    fn rewriting_keeps_comments_and_order() {
        let old = "# Ours\nclass Gone\nclass Twin  # known\n+[A load] in A\n";
        let findings = [&duplicate("New", &[("A", 2)]), &duplicate("Twin", &[("A", 1), ("B", 1)])];
        assert_eq!(
            Accepted::parse(old).unwrap().rewritten(&findings, false),
            "# Ours\nclass Twin in A, B  # known\n+[A load] in A\nclass New in A x2\n"
        );
    }
}
