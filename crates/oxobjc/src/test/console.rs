//! What the user sees: a line for each class, each failure in full, and a summary.

use std::collections::HashMap;
use std::fmt::{Display, Write as _};
use std::io::{self, IsTerminal, Write};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use super::outcome::{Outcome, TestName, Verdict, count};
use crate::terminal::Printable;

/// Of a failed test's output. `--show-output` and the JUnit file have the rest.
const MOST_LINES_SHOWN: usize = 100;
const ERASE_LINE: &str = "\r\x1b[K";

pub struct Console {
    shows_output: bool,
    is_terminal: bool,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    outcomes: Vec<Outcome>,
    /// Indices of `outcomes`, for the classes that are running.
    open_classes: HashMap<String, Vec<usize>>,
    planned: usize,
}

impl Console {
    pub fn new(shows_output: bool) -> Self {
        Self { shows_output, is_terminal: io::stdout().is_terminal(), state: Mutex::default() }
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// A closed pipe is no reason to abandon the tests, whose exit status still counts.
    fn print(&self, text: &str) {
        let mut out = io::stdout().lock();
        let _ = write!(out, "{}{text}", if self.is_terminal { ERASE_LINE } else { "" });
        let _ = out.flush();
    }

    pub fn begin_bundle(&self, name: &str, tests: usize) {
        self.state().planned += tests;
        self.print(&format!("{}: {}\n", Printable(name), counted(tests, "test")));
    }

    pub fn begin_test(&self, name: &TestName) {
        if self.is_terminal {
            let state = self.state();
            self.print(&format!(
                "[{}/{}] {:.60}",
                state.outcomes.len() + 1,
                state.planned,
                Printable(name)
            ));
        }
    }

    /// What was printed outside any test.
    pub fn pass_on(&self, output: &str) {
        if self.shows_output {
            self.print(&indented("  | ", output.lines()));
        }
    }

    pub fn record(&self, outcome: Outcome) {
        self.print(&self.describe(&outcome));
        let mut state = self.state();
        let index = state.outcomes.len();
        state.open_classes.entry(outcome.name.class.clone()).or_default().push(index);
        state.outcomes.push(outcome);
    }

    fn describe(&self, outcome: &Outcome) -> String {
        let verdict = outcome.verdict();
        let mut details = Vec::from_iter(outcome.failures.iter().map(ToString::to_string));
        details.extend(outcome.skip_reason.clone().filter(|it| !it.is_empty()));
        details.extend(outcome.notes.iter().cloned());
        if self.shows_output {
            details.extend(outcome.expected_failures.iter().map(|it| format!("as expected, {it}")));
        } else if verdict == Verdict::Passed && details.is_empty() {
            return String::new();
        }
        let mut text = format!("{} {}\n", label(verdict), Printable(&outcome.name));
        text += &indented("  ", details.iter().flat_map(|it| it.lines()));
        if self.shows_output {
            text += &indented("  | ", outcome.output.lines());
        } else if verdict == Verdict::Failed {
            let hidden = outcome.output.lines().count().saturating_sub(MOST_LINES_SHOWN);
            if hidden > 0 {
                _ = writeln!(text, "  --show-output has {} before these:", counted(hidden, "line"));
            }
            text += &indented("  | ", outcome.output.lines().skip(hidden));
        }
        text
    }

    pub fn end_class(&self, name: &str) {
        let mut state = self.state();
        let indices = state.open_classes.remove(name).unwrap_or_default();
        let outcomes = Vec::from_iter(indices.iter().map(|&index| &state.outcomes[index]));
        let verdict = if count(outcomes.iter().copied(), Verdict::Failed) > 0 {
            Verdict::Failed
        } else {
            Verdict::Passed
        };
        let time: Duration = outcomes.iter().map(|it| it.duration).sum();
        let (label, name) = (label(verdict), Printable(name));
        self.print(&format!(
            "{label} {name}: {} in {:.2} s\n",
            tally(&outcomes),
            time.as_secs_f64()
        ));
    }

    pub fn summarize(&self, left_out: &[impl Display], time: Duration) {
        let state = self.state();
        let mut text = String::from("\n");
        let failed = state.outcomes.iter().filter(|it| it.verdict() == Verdict::Failed);
        text += &indented("Failed: ", failed.map(|it| &it.name));
        text += &indented("Left out: ", left_out);
        text += &tally(&Vec::from_iter(&state.outcomes));
        if !left_out.is_empty() {
            _ = write!(text, ", {} left out", left_out.len());
        }
        self.print(&format!("{text} in {:.2} s\n", time.as_secs_f64()));
    }

    pub fn into_outcomes(self) -> Vec<Outcome> {
        self.state.into_inner().unwrap_or_else(PoisonError::into_inner).outcomes
    }
}

fn label(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Passed => "ok  ",
        Verdict::Failed => "FAIL",
        Verdict::Skipped => "skip",
    }
}

fn tally(outcomes: &[&Outcome]) -> String {
    let of = |verdict| count(outcomes.iter().copied(), verdict);
    let mut text = format!("{} passed", of(Verdict::Passed));
    let as_expected =
        |it: &&&Outcome| it.verdict() == Verdict::Passed && !it.expected_failures.is_empty();
    if let expected @ 1.. = outcomes.iter().filter(as_expected).count() {
        _ = write!(text, " ({expected} with expected failures)");
    }
    for (verdict, word) in [(Verdict::Failed, "failed"), (Verdict::Skipped, "skipped")] {
        if let number @ 1.. = of(verdict) {
            _ = write!(text, ", {number} {word}");
        }
    }
    text
}

fn indented(margin: &str, lines: impl IntoIterator<Item = impl Display>) -> String {
    let line = |line: String| format!("{margin}{}\n", Printable(line.replace('\t', "    ")));
    lines.into_iter().map(|it| line(it.to_string())).collect()
}

fn counted(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
