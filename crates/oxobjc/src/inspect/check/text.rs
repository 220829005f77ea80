//! The result of `check`, for a terminal or a log.

use std::collections::HashSet;
use std::fmt::{self, Write};

use super::verdict::{Judged, Verdict};
use crate::inspect::findings::Party;
use crate::inspect::text::{self, line};
use crate::inspect::words;
use crate::terminal::Printable;

pub fn of(verdict: &Verdict) -> Result<String, fmt::Error> {
    let mut out = String::new();
    for judged in verdict.failing() {
        finding(&mut out, judged, verdict.reports.len() > 1)?;
    }
    for (number, subject) in &verdict.stale {
        line!(out, "line {number} accepts {subject}, which is not a finding");
    }
    if let Some(first) = verdict.wide.first() {
        let lines = match verdict.wide.len() - 1 {
            0 => format!("line {first} names"),
            more => format!("line {first} and {more} more name"),
        };
        line!(
            out,
            "{lines} no category or image, so a new one would pass; --write-accept adds them"
        );
    }
    text::not_examined(&mut out, &verdict.not_examined())?;
    let mut out = out.trim_start_matches('\n').to_owned();
    if !out.is_empty() {
        out.push('\n');
    }

    let mut seen = HashSet::new();
    let images = verdict.reports.iter().flat_map(|report| &report.images);
    let images = Vec::from_iter(images.filter(|image| seen.insert(&image.path)));
    let failing = verdict.failing().count();
    write!(
        out,
        "{}, {} accepted, in {} and {}",
        words::count(failing, "finding", "findings"),
        verdict.findings.len() - failing,
        words::count(images.iter().map(|it| it.class_count).sum(), "class", "classes"),
        words::count(images.iter().map(|it| it.category_count).sum(), "category", "categories"),
    )?;
    match verdict.reports.len() {
        1 => writeln!(out)?,
        count => writeln!(out, " of {count} processes")?,
    }
    Ok(out)
}

fn finding(out: &mut String, judged: &Judged, names_programs: bool) -> fmt::Result {
    let finding = &judged.finding;
    line!(out, "  {}  # {}", finding.line(), finding.why);
    let alike = |a: &Party, b: &Party| {
        (a.role, &a.description, a.location) == (b.role, &b.description, b.location)
    };
    for party in finding.parties.chunk_by(alike).map(|parties| &parties[0]) {
        let (role, description) = (party.role, &party.description);
        match party.location {
            Some(at) => line!(out, "      {role:6} {description}, at {at}"),
            // The first line has said all that there is.
            None if role == "runs" && party.object.is_none() => {}
            None => line!(out, "      {role:6} {description}"),
        }
    }
    if names_programs {
        let programs = judged.programs.iter().map(|path| words::file_name(path).0);
        line!(out, "      in the process of {}", Vec::from_iter(programs).join(", and of "));
    }
    if let Some(number) = judged.outgrown {
        line!(out, "      line {number} accepts it, but not from all of these");
    }
    Ok(())
}
