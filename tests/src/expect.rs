//! Holds a program's output and end to the files beside its source.

use crate::{Build, Source, processor};
use anyhow::{Result, bail, ensure};
use similar::TextDiff;
use std::fs;
use std::os::unix::process::ExitStatusExt;

/// Builds and runs a program, and reports every way in which it differs from what is expected.
pub fn check_program(build: &Build, source: &Source) -> Result<()> {
    let program = build.program(source)?;
    let outcome = processor::run_program(&program, |command| {
        command.current_dir(build.directory());
        command.envs(source.environment.iter().cloned());
    })?;

    let mut faults = Vec::new();
    match source.signal {
        None if outcome.status.success() => {}
        None => faults.push(outcome.status.to_string()),
        Some(signal) if outcome.status.signal() == Some(signal) => {}
        Some(signal) => faults.push(format!("{}, not signal {signal}", outcome.status)),
    }
    for (extension, actual) in [("out", &outcome.stdout), ("err", &outcome.stderr)] {
        let candidates = [format!("{}.{extension}", build.abi().name), extension.into()];
        let mut files = candidates.iter().map(|end| source.path.with_extension(end));
        let file = files.find(|file| file.exists());
        let expected = file.map(fs::read_to_string).transpose()?;
        if let Err(difference) = compare(&expected.unwrap_or_default(), actual) {
            faults.push(format!("std{extension} differs:\n{difference}"));
        }
    }
    ensure!(faults.is_empty(), "{}\n{}", program.display(), faults.join("\n"));
    Ok(())
}

/// Compares line by line. In `expected`, `[..]` stands for any part of a line, and a line of
/// `...` for any number of lines.
pub fn compare(expected: &str, actual: &str) -> Result<()> {
    let patterns: Vec<_> = expected.lines().collect();
    if !lines_match(&patterns, &actual.lines().collect::<Vec<_>>()) {
        let difference = TextDiff::from_lines(expected, actual);
        bail!("{}", difference.unified_diff().header("expected", "actual"));
    }
    Ok(())
}

fn lines_match(patterns: &[&str], lines: &[&str]) -> bool {
    let fixed = patterns.iter().take_while(|&&line| line != "...").count();
    let Some((head, rest)) = lines.split_at_checked(fixed) else {
        return false;
    };
    let mut pairs = patterns.iter().zip(head);
    pairs.all(|(pattern, line)| line_matches(pattern, line))
        && match patterns.get(fixed + 1..) {
            None => rest.is_empty(),
            Some(after) => (0..=rest.len()).any(|skip| lines_match(after, &rest[skip..])),
        }
}

fn line_matches(pattern: &str, line: &str) -> bool {
    let Some((head, after)) = pattern.split_once("[..]") else {
        return pattern == line;
    };
    line.strip_prefix(head).is_some_and(|rest| {
        let mut tails = (0..=rest.len()).filter_map(|skip| rest.get(skip..));
        tails.any(|tail| line_matches(after, tail))
    })
}

#[cfg(test)]
mod tests {
    use super::compare;

    #[test]
    fn wildcards_match_only_what_they_stand_for() {
        for (expected, actual, matches) in [
            ("", "", true),
            ("", "a\n", false),
            ("a\nb\n", "a\n", false),
            ("a\nb\n", "b\na\n", false),
            ("at [..] in [..].so\n", "at 0x1 in é.so\n", true),
            ("at [..].so\n", "at a.so.1\n", false),
            ("a[..]b\n", "a\nb\n", false),
            ("...\nb\n...\n", "a\nb\n", true),
            ("...\nb\n", "b\nc\n", false),
        ] {
            let result = compare(expected, actual);
            assert_eq!(result.is_ok(), matches, "{expected:?} against {actual:?}");
        }
    }
}
