//! Shows a build as it goes.

use std::collections::BTreeSet;
use std::fs;
use std::io::{self, IsTerminal};
use std::time::Instant;

use anyhow::{Context, Result};
use oxobjc_project::{Event, Goal, Plan};

use crate::terminal::Printable;

/// Headers that a Mac has, and Debian's package of each.
const PACKAGES: &[(&str, &str)] = &[
    ("sqlite3.h", "libsqlite3-dev"),
    ("zlib.h", "zlib1g-dev"),
    ("bzlib.h", "libbz2-dev"),
    ("expat.h", "libexpat1-dev"),
    ("libxml/", "libxml2-dev"),
    ("uuid/", "uuid-dev"),
];

pub struct Progress<'a> {
    plan: &'a Plan,
    started: Instant,
    is_terminal: bool,
    compiled: usize,
    /// Under `oxobjc test`, warnings go here and then to a file, so that they do not bury the results.
    hidden: Option<String>,
    advice: BTreeSet<String>,
}

impl<'a> Progress<'a> {
    pub fn new(plan: &'a Plan, goal: Goal) -> Self {
        Self {
            plan,
            started: Instant::now(),
            is_terminal: io::stderr().is_terminal(),
            compiled: 0,
            hidden: (goal == Goal::Tests).then(String::new),
            advice: BTreeSet::new(),
        }
    }

    pub fn show(&mut self, event: Event<'_>) {
        match event {
            Event::Step { count, description } => {
                self.compiled += usize::from(description.starts_with("Compiling"));
                self.replace_line(&format!("[{count}] {}", Printable(description)));
            }
            Event::Output { text, has_failed } => match &mut self.hidden {
                Some(hidden) if !has_failed => hidden.extend([text, "\n"]),
                _ => {
                    self.replace_line("");
                    eprintln!("{text}");
                    self.advice.extend(self.advice_for(text));
                }
            },
            Event::Script { name, text } => {
                self.replace_line("");
                eprintln!("Running the script {}:", Printable(name));
                for line in text.lines() {
                    eprintln!("    {}", Printable(line.replace('\t', "    ")));
                }
            }
        }
    }

    pub fn finish(self, has_succeeded: bool) -> Result<()> {
        self.replace_line("");
        if !has_succeeded {
            self.advice.iter().for_each(|advice| eprintln!("oxobjc: {}", Printable(advice)));
        } else if self.compiled > 0 {
            let seconds = self.started.elapsed().as_secs_f64();
            let mut line = format!("Compiled {} in {seconds:.1} s", counted(self.compiled, "file"));
            let hidden = self.hidden.unwrap_or_default();
            if let warnings @ 1.. = hidden.matches("warning: ").count() {
                let log = self.plan.build().folder.join("warnings.txt");
                fs::write(&log, hidden).with_context(|| format!("cannot write {log}"))?;
                line += &format!(", with {}: {log}", counted(warnings, "warning"));
            }
            eprintln!("{}", Printable(line));
        }
        Ok(())
    }

    fn advice_for(&self, diagnostic: &str) -> Option<String> {
        let is_missing = |header| {
            diagnostic.contains(&format!("'{header}")) && diagnostic.contains("' file not found")
        };
        if let Some((_, package)) = PACKAGES.iter().find(|(header, _)| is_missing(header)) {
            Some(format!("install the missing header with `sudo apt install {package}`"))
        } else if diagnostic.contains("undefined reference") && !self.plan.not_linked.is_empty() {
            Some(format!("the project links what is not here: {}", self.plan.not_linked.join(", ")))
        } else {
            diagnostic.contains("error: ").then(|| "`--skip FILE` leaves a file out".into())
        }
    }

    /// The line does not wrap, so that it can be replaced.
    fn replace_line(&self, text: &str) {
        if self.is_terminal {
            eprint!("\r\x1b[K\x1b[?7l{text}\x1b[?7h");
        }
    }
}

fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
