//! Reads .xcconfig files.

use anyhow::{Context, Result, bail, ensure};
use camino::{Utf8Path, Utf8PathBuf};

use super::settings::Assignment;
use crate::disk::{self, Finder};

/// How many files one may include, directly or not. Real ones include a handful.
const MOST_FILES: usize = 500;

#[derive(Default)]
pub struct Xcconfig {
    pub assignments: Vec<Assignment>,
    /// The files that it needs and that are not there. Xcode goes on without them.
    pub missing: Vec<Utf8PathBuf>,
    files_read: usize,
}

#[derive(Debug, PartialEq, Eq)]
pub enum Line {
    Include { path: String, is_optional: bool },
    Assignment(Assignment),
}

impl Xcconfig {
    pub fn read(path: &Utf8Path, finder: &Finder) -> Result<Self> {
        let mut xcconfig = Self::default();
        xcconfig.include(path, finder, &mut Vec::new())?;
        Ok(xcconfig)
    }

    fn include(
        &mut self,
        path: &Utf8Path,
        finder: &Finder,
        open: &mut Vec<Utf8PathBuf>,
    ) -> Result<()> {
        let Some(path) = finder.find(path) else {
            self.missing.push(path.into());
            return Ok(());
        };
        ensure!(!open.contains(&path), "{path} includes itself");
        self.files_read += 1;
        ensure!(self.files_read <= MOST_FILES, "{} includes over {MOST_FILES} files", open[0]);
        open.push(path.clone());
        for line in parse(&disk::read_text(&path)?).map_err(|error| error.context(path.clone()))? {
            match line {
                Line::Assignment(assignment) => self.assignments.push(assignment),
                Line::Include { path: other, is_optional } => {
                    let is_xcodes_own = other.starts_with("<DEVELOPER_DIR>");
                    let other = disk::absolute(disk::parent(&path), other);
                    if !(is_optional || is_xcodes_own) || finder.find(&other).is_some() {
                        self.include(&other, finder, open)?;
                    }
                }
            }
        }
        open.pop();
        Ok(())
    }
}

pub fn parse(text: &str) -> Result<Vec<Line>> {
    let text = text.replace("\r\n", "\n");
    let mut lines = Vec::new();
    let mut physical = text.split(['\n', '\r']).map(without_comment).zip(1..);
    while let Some((first, number)) = physical.next() {
        let mut line = String::from(first);
        while line.ends_with('\\') {
            line.pop();
            line.extend([" ", physical.next().map_or("", |(next, _)| next)]);
        }
        if !line.trim().is_empty() {
            lines.push(parse_line(&line).with_context(|| format!("line {number}"))?);
        }
    }
    Ok(lines)
}

/// As in Xcode, `//` starts a comment even inside quotes.
fn without_comment(line: &str) -> &str {
    line.split("//").next().unwrap_or_default().trim()
}

fn parse_line(line: &str) -> Result<Line> {
    if let Some(rest) =
        line.strip_prefix('#').and_then(|it| it.trim_start().strip_prefix("include"))
    {
        let quoted = rest.trim_start_matches('?').trim_start().strip_prefix('"');
        let (path, _) =
            quoted.and_then(|it| it.split_once('"')).context("#include needs a \"file\"")?;
        return Ok(Line::Include { path: path.into(), is_optional: rest.starts_with('?') });
    }
    let mut is_in_condition = false;
    let halves = line.split_once(|character| {
        is_in_condition = character == '[' || (is_in_condition && character != ']');
        character == '=' && !is_in_condition
    });
    match halves.and_then(|(key, value)| Assignment::new(key, value.trim().trim_end_matches(';'))) {
        Some(assignment) => Ok(Line::Assignment(assignment)),
        None => bail!(
            "expected NAME = VALUE, and found {:?}",
            line.chars().take(60).collect::<String>()
        ),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_kind_of_line_is_read() {
        let text = "// A\r\n#include? \"a b\" // B\rA[sdk=mac*] [arch=x] = -DB=1 \\\n  c; \n\nE=";
        let assignment = |key, value| Line::Assignment(Assignment::new(key, value).unwrap());
        let expected = [
            Line::Include { path: "a b".into(), is_optional: true },
            assignment("A[sdk=mac*,arch=x]", "-DB=1  c"),
            assignment("E", ""),
        ];
        assert_eq!(parse(text).unwrap(), expected);
    }

    #[test]
    fn a_bad_line_is_named() {
        let error = parse("A = 1\n<<<<<<< HEAD\n").unwrap_err();
        assert_eq!(
            format!("{error:#}"),
            "line 2: expected NAME = VALUE, and found \"<<<<<<< HEAD\""
        );
    }
}
