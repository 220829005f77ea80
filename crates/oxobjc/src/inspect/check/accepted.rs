//! The file of accepted findings.

use std::collections::HashMap;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use oxobjc_inspect::Side;

use crate::inspect::findings::{Finding, Rule, Sources, Subject};

const MOST_BYTES: u64 = 64 << 20;
const HEADING: &str = "# The findings that `oxobjc check --accept` lets pass.\n";

pub struct Entry {
    pub subject: Subject,
    /// None accepts any.
    pub sources: Option<Sources>,
}

impl Entry {
    pub fn covers(&self, finding: &Finding) -> bool {
        let has = |sources: &Sources| {
            finding.sources.iter().all(|(name, count)| sources.get(name) >= Some(count))
        };
        self.sources.as_ref().is_none_or(has)
    }
}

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
            let size = path.metadata()?.len();
            ensure!(size <= MOST_BYTES, "it is larger than the limit of {} MiB", MOST_BYTES >> 20);
            Self::parse(&String::from_utf8_lossy(&fs::read(path)?))
        };
        read().with_context(|| path.display().to_string())
    }

    pub fn parse(text: &str) -> Result<Self> {
        ensure!(!text.contains('\0'), "it is not UTF-8 text; save it as UTF-8");
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n");
        let mut accepted = Self::default();
        for (index, text) in text.split_terminator(['\n', '\r']).enumerate() {
            let line = parse_line(text).with_context(|| {
                format!(
                    "line {}: `{}` is not a finding as `check` prints it, such as \
                     `-[Class selector] from Category, Other` or `class Name in Image, Other`",
                    index + 1,
                    text.trim()
                )
            })?;
            if let Some(entry) = &line.entry {
                accepted.by_subject.entry(entry.subject.clone()).or_default().push(index);
            }
            accepted.lines.push(line);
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

    /// The text that accepts exactly these findings, in this file's order and with its comments. Only
    /// a person may accept what cannot be loaded or read.
    pub fn rewritten(&self, findings: &[&Finding], has_launch_work: bool) -> String {
        let mut replacements = HashMap::new();
        let (mut added, mut seen) = (Vec::new(), std::collections::HashSet::new());
        // A line goes to a finding that it covers before it goes to one that has outgrown it.
        for must_cover in [true, false] {
            for finding in findings {
                let line = finding.line();
                let mut entries = self.about(&finding.subject);
                let free = entries.find(|(number, entry)| {
                    !replacements.contains_key(number) && (!must_cover || entry.covers(finding))
                });
                if free.is_none() && must_cover || !seen.insert(line.clone()) {
                    continue;
                }
                match free {
                    Some((number, _)) => drop(replacements.insert(number, line)),
                    None if matches!(finding.rule, Rule::MissingLibrary | Rule::Unreadable) => {}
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

fn parse_line(text: &str) -> Option<Line> {
    let mut rest = Rest(text);
    let mut entry = None;
    if !rest.is_over() {
        let subject = rest.subject()?;
        let sources = if rest.is_over() { None } else { Some(rest.sources()?) };
        entry = Some(Entry { subject, sources });
    }
    rest.is_over().then(|| Line { entry, text: text.into(), comment: text.len() - rest.0.len() })
}

/// What is left of a line.
struct Rest<'a>(&'a str);

fn is_comment(text: &str) -> bool {
    text.starts_with('#') || text.starts_with("//")
}

impl Rest<'_> {
    fn is_over(&self) -> bool {
        let rest = self.0.trim_start();
        rest.is_empty() || is_comment(rest)
    }

    fn take(&mut self, mark: char) -> Option<()> {
        self.0.trim_start().strip_prefix(mark).map(|rest| self.0 = rest)
    }

    /// A string in quotes, or else everything up to a space, a comment or one of `ends`.
    fn word(&mut self, ends: &str) -> Option<String> {
        let rest = self.0.trim_start();
        if rest.starts_with('"') {
            let mut strings = serde_json::Deserializer::from_str(rest).into_iter();
            let word = strings.next()?.ok()?;
            self.0 = &rest[strings.byte_offset()..];
            return Some(word);
        }
        let is_end = |&(at, it): &(usize, char)| {
            it.is_whitespace() || ends.contains(it) || is_comment(&rest[at..])
        };
        let (word, rest) =
            rest.split_at(rest.char_indices().find(is_end).map_or(rest.len(), |it| it.0));
        self.0 = rest;
        (!word.is_empty()).then(|| word.into())
    }

    fn subject(&mut self) -> Option<Subject> {
        let signs = [('-', Side::Instance), ('+', Side::Class)];
        if let Some((_, side)) = signs.into_iter().find(|&(sign, _)| self.take(sign).is_some()) {
            self.take('[')?;
            let (class, selector) = (self.word("")?, self.word("]")?);
            self.take(']')?;
            return Some(Subject::Method { class, selector, side });
        }
        let kind = match &*self.word("")? {
            "class" => Subject::Class,
            "initializer" => Subject::Initializer,
            "library" => Subject::Library,
            "unreadable" => Subject::Unreadable,
            _ => return None,
        };
        self.word("").map(kind)
    }

    fn sources(&mut self) -> Option<Sources> {
        self.word("").filter(|word| word == "from" || word == "in")?;
        let mut sources = Sources::new();
        loop {
            let name = self.word(",")?;
            let times = if self.take('x').is_some() { self.word(",")?.parse().ok()? } else { 1 };
            let count = sources.entry(name).or_default();
            *count = count.saturating_add(times);
            if self.take(',').is_none() || self.is_over() {
                return Some(sources);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn duplicate(name: &str, images: &[(&str, usize)]) -> Finding<'static> {
        Finding {
            rule: Rule::DuplicateClass,
            subject: Subject::Class(name.into()),
            sources: images.iter().map(|&(image, count)| (image.into(), count)).collect(),
            why: String::new(),
            parties: Vec::new(),
        }
    }

    fn accepts(text: &str, finding: &Finding) -> bool {
        Accepted::parse(text).unwrap().about(&finding.subject).any(|(_, it)| it.covers(finding))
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
    fn a_line_covers_its_sources_or_fewer() {
        let finding = duplicate("Twin", &[("A", 2), ("B", 1)]);
        for line in ["class Twin", "class Twin in B,A,A", "class Twin in C, A x3, B,"] {
            assert!(accepts(line, &finding), "{line}");
        }
        for line in
            ["class Twin in A, B", "class Twin in A x3", "class Twin in A x2\nclass Twin in B"]
        {
            assert!(!accepts(line, &finding), "{line}");
        }
    }

    /// Lines of random pieces are refused or read, and any name made of them comes back as it was.
    #[test]
    fn any_name_can_be_written_and_read() {
        let pieces =
            ["a", " ", "#", "/", "\"", "\\", ",", "[", "]", "x2", "é", "-", "in", "class "];
        for number in 0..pieces.len().pow(4) {
            let piece = |place| pieces[number / pieces.len().pow(place) % pieces.len()];
            let name = String::from_iter((0..1 + number as u32 % 4).map(piece));
            let _ = Accepted::parse(&name);
            let mut finding = duplicate(&name, &[(&name, 2), ("B", 1)]);
            assert!(accepts(&finding.line(), &finding), "{}", finding.line());
            finding.subject =
                Subject::Method { class: name.clone(), selector: name, side: Side::Class };
            assert!(accepts(&finding.line(), &finding), "{}", finding.line());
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
