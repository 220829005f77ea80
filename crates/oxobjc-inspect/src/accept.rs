//! One line of the file of accepted findings: how it is written and read, and what it covers.

use std::collections::BTreeMap;
use std::fmt::{self, Display};

use crate::Side;

/// What a finding is about.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Subject {
    Library(String),
    Symbol(String),
    Unreadable(String),
    Method { class: String, selector: String, side: Side },
    Class(String),
    Initializer(String),
}

impl Subject {
    pub fn is_launch_work(&self) -> bool {
        match self {
            Self::Method { selector, side, .. } => *side == Side::Class && selector == "load",
            other => matches!(other, Self::Initializer(_)),
        }
    }
}

impl Display for Subject {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Library(name) => write!(out, "library {}", Word(name)),
            Self::Symbol(name) => write!(out, "symbol {}", Word(name)),
            Self::Unreadable(name) => write!(out, "unreadable {}", Word(name)),
            Self::Method { class, selector, side } => {
                write!(out, "{side}[{} {}]", Word(class), Word(selector))
            }
            Self::Class(name) => write!(out, "class {}", Word(name)),
            Self::Initializer(name) => write!(out, "initializer {}", Word(name)),
        }
    }
}

/// A name in an accept file, in quotes if it could be taken for more than a name.
struct Word<'a>(&'a str);

impl Display for Word<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let is_special = |it: char| it.is_whitespace() || "#\",[]".contains(it);
        match self.0.is_empty() || self.0.contains(is_special) || self.0.contains("//") {
            true => write!(out, "{}", serde_json::Value::from(self.0)),
            false => out.write_str(self.0),
        }
    }
}

/// The categories or the images that take part, and how many times each does.
pub type Sources = BTreeMap<String, usize>;

#[derive(Debug, PartialEq)]
pub struct Entry {
    pub subject: Subject,
    /// With none, it covers any.
    pub sources: Sources,
}

impl Entry {
    pub fn covers(&self, sources: &Sources) -> bool {
        self.sources.is_empty()
            || sources.iter().all(|(name, count)| self.sources.get(name) >= Some(count))
    }

    /// A line's entry if it has one, and its comment with the space before that. None if it is malformed.
    pub fn parse(line: &str) -> Option<(Option<Self>, &str)> {
        let mut rest = Rest(line);
        let mut entry = None;
        if !rest.is_over() {
            let subject = rest.subject()?;
            let sources = if rest.is_over() { Sources::new() } else { rest.sources()? };
            entry = Some(Self { subject, sources });
        }
        rest.is_over().then_some((entry, rest.0))
    }
}

impl Display for Entry {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}", self.subject)?;
        let is_method = matches!(self.subject, Subject::Method { .. });
        let mut before = if is_method && !self.subject.is_launch_work() { " from" } else { " in" };
        for (name, &count) in &self.sources {
            write!(out, "{before} {}", Word(name))?;
            if count != 1 {
                write!(out, " x{count}")?;
            }
            before = ",";
        }
        Ok(())
    }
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
            "symbol" => Subject::Symbol,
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

    fn entry(line: &str) -> Entry {
        Entry::parse(line).unwrap().0.unwrap()
    }

    #[test]
    fn a_line_covers_its_sources_or_fewer() {
        let sources = entry("class Twin in A x2, B").sources;
        for line in ["class Twin", "class Twin in B,A,A", "class Twin in C, A x3, B,"] {
            assert!(entry(line).covers(&sources), "{line}");
        }
        for line in ["class Twin in A, B", "class Twin in A x3"] {
            assert!(!entry(line).covers(&sources), "{line}");
        }
    }

    #[test]
    fn any_name_comes_back_as_it_was_written() {
        let pieces = ["", "a", " ", "#", "/", "\"", "\\", ",", "[", "]", "x2", "é", "-", "in"];
        for number in 0..pieces.len().pow(3) {
            let piece = |place| pieces[number / pieces.len().pow(place) % pieces.len()];
            let name = String::from_iter((0..3).map(piece));
            let method =
                Subject::Method { class: name.clone(), selector: name.clone(), side: Side::Class };
            for subject in [method, Subject::Class(name.clone())] {
                let sources = Sources::from([(name.clone(), 2), (name.clone() + "b", 1)]);
                let written = Entry { subject, sources };
                assert_eq!(entry(&written.to_string()), written);
            }
        }
    }
}
