//! The result of one test.

use std::fmt::{self, Display};
use std::path::PathBuf;
use std::time::Duration;

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct TestName {
    pub class: String,
    pub method: String,
}

impl Display for TestName {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}/{}", self.class, self.method)
    }
}

#[derive(Clone)]
pub struct Location {
    pub file: PathBuf,
    pub line: u32,
}

impl Display for Location {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}:{}", self.file.display(), self.line)
    }
}

#[derive(Clone, Default)]
pub struct Failure {
    pub message: String,
    pub location: Option<Location>,
    /// Lines to show under the message.
    pub backtrace: Vec<String>,
    /// The process did not survive it.
    pub is_fatal: bool,
}

impl Display for Failure {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(location) = &self.location {
            write!(out, "{location}: ")?;
        }
        out.write_str(&self.message)?;
        self.backtrace.iter().try_for_each(|line| write!(out, "\n    {line}"))
    }
}

#[derive(Default)]
pub struct Outcome {
    pub bundle: String,
    pub name: TestName,
    pub failures: Vec<Failure>,
    pub expected_failures: Vec<Failure>,
    pub skip_reason: Option<String>,
    /// Measurements and attachments.
    pub notes: Vec<String>,
    /// Standard output and standard error, together.
    pub output: String,
    pub duration: Duration,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Verdict {
    Passed,
    Failed,
    Skipped,
}

impl Outcome {
    pub fn verdict(&self) -> Verdict {
        match (&self.failures[..], &self.skip_reason) {
            ([_, ..], _) => Verdict::Failed,
            ([], Some(_)) => Verdict::Skipped,
            ([], None) => Verdict::Passed,
        }
    }
}

pub fn count<'a>(outcomes: impl IntoIterator<Item = &'a Outcome>, verdict: Verdict) -> usize {
    outcomes.into_iter().filter(|outcome| outcome.verdict() == verdict).count()
}
