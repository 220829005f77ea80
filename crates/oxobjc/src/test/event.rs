//! What the host tells the runner. `overlay/XCTest/channel.m` is the other end.
//!
//! An event is one datagram of fields, each ended by NUL. The host waits for a byte in answer to
//! every event but a signal, so whatever it has printed lies before the event that follows it.

use std::time::Duration;

use anyhow::{Context, Result, bail};

#[derive(Debug, PartialEq)]
pub enum Event {
    /// The bundle has this test. Should it run?
    Found {
        class: String,
        name: String,
    },
    Listed,
    /// Should this process run this class now?
    Class(String),
    /// `place` counts the `Found` events. A test that its suite makes as it runs has none.
    Start {
        place: Option<usize>,
        name: String,
    },
    Failure(Issue),
    Expected(Issue),
    Note(String),
    /// The test has set its own time limit.
    Allow(Duration),
    Skip(String),
    Finish,
    Done,
    Signal {
        number: i32,
        thread: i32,
        stack: Vec<u64>,
    },
}

#[derive(Debug, PartialEq)]
pub struct Issue {
    pub text: String,
    /// A file and a line.
    pub location: Option<(String, u32)>,
    /// Return addresses, innermost first.
    pub stack: Vec<u64>,
}

impl Event {
    pub fn parse(datagram: &[u8]) -> Result<Self> {
        let text = String::from_utf8_lossy(datagram);
        let fields = Vec::from_iter(text.split_terminator('\0'));
        Self::from_fields(&fields).with_context(|| format!("the tests' process sent {fields:?}"))
    }

    fn from_fields(fields: &[&str]) -> Result<Self> {
        Ok(match *fields {
            ["found", class, name] => Self::Found { class: class.into(), name: method_of(name) },
            ["listed"] => Self::Listed,
            ["class", name] => Self::Class(name.into()),
            ["start", place, name] => {
                Self::Start { place: place.parse().ok(), name: method_of(name) }
            }
            [kind @ ("failure" | "expected"), text, file, line, stack] => {
                let line = line.parse().unwrap_or(0);
                let location = (!file.is_empty()).then(|| (file.into(), line));
                let issue = Issue { text: text.into(), location, stack: addresses(stack)? };
                if kind == "failure" { Self::Failure(issue) } else { Self::Expected(issue) }
            }
            ["note", text] => Self::Note(text.into()),
            ["allow", seconds] => {
                Self::Allow(Duration::try_from_secs_f64(seconds.parse()?).unwrap_or(Duration::MAX))
            }
            ["skip", reason] => Self::Skip(reason.into()),
            ["finish"] => Self::Finish,
            ["done"] => Self::Done,
            ["signal", number, thread, stack] => Self::Signal {
                number: i32::from_str_radix(number, 16)?,
                thread: i32::from_str_radix(thread, 16)?,
                stack: addresses(stack)?,
            },
            _ => bail!("no such event"),
        })
    }
}

fn addresses(list: &str) -> Result<Vec<u64>> {
    list.split_whitespace().map(|it| Ok(u64::from_str_radix(it, 16)?)).collect()
}

/// `testParsing`, of `-[Tests testParsing]`. A test may have any other name too.
fn method_of(name: &str) -> String {
    let method = || Some(name.strip_prefix("-[")?.strip_suffix(']')?.split_once(' ')?.1);
    method().unwrap_or(name).into()
}
