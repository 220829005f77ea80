//! The result of `check`, for programs. `docs/check.md` describes the fields.

use std::borrow::Cow;

use anyhow::Result;
use serde::Serialize;

use super::verdict::{self, Judged, Verdict};
use crate::inspect::json::SCHEMA_VERSION;
use crate::inspect::unexamined::Unexamined;

type Path<'a> = Cow<'a, str>;

#[derive(Serialize)]
struct Whole<'a> {
    schema_version: u32,
    passed: bool,
    launch: bool,
    processes: Vec<Process<'a>>,
    findings: Vec<Finding<'a>>,
    accepted: Vec<Finding<'a>>,
    stale: Vec<Stale>,
    not_examined: Vec<Unexamined<'a>>,
}

#[derive(Serialize)]
struct Process<'a> {
    path: Path<'a>,
    arch: String,
    platform: Option<String>,
    classes: usize,
    categories: usize,
}

#[derive(Serialize)]
struct Finding<'a> {
    rule: &'static str,
    subject: String,
    message: &'a str,
    accept: String,
    accepted_by: Option<usize>,
    processes: Vec<Path<'a>>,
    parties: Vec<Party<'a>>,
}

#[derive(Serialize)]
struct Party<'a> {
    role: &'static str,
    category: Option<&'a str>,
    image: Path<'a>,
    member: Option<&'a str>,
    file: Option<Path<'a>>,
    line: Option<u64>,
}

#[derive(Serialize)]
struct Stale {
    line: usize,
    subject: String,
}

pub fn of(verdict: &Verdict) -> Result<String> {
    let processes = verdict.reports.iter().filter_map(|report| {
        Some(Process {
            path: verdict::program(report)?.to_string_lossy(),
            arch: report.arch.to_string(),
            platform: report.platform.map(|it| it.to_string()),
            classes: report.classes.len(),
            categories: report.categories.len(),
        })
    });
    let (accepted, findings) =
        verdict.findings.iter().map(finding).partition(|it| it.accepted_by.is_some());
    let stale =
        verdict.stale.iter().map(|(line, it)| Stale { line: *line, subject: it.to_string() });
    let whole = Whole {
        schema_version: SCHEMA_VERSION,
        passed: verdict.passes(),
        launch: verdict.has_launch_work,
        processes: processes.collect(),
        findings,
        accepted,
        stale: stale.collect(),
        not_examined: verdict.not_examined(),
    };
    Ok(serde_json::to_string_pretty(&whole)? + "\n")
}

fn finding<'a>(judged: &'a Judged) -> Finding<'a> {
    let parties = judged.finding.parties.iter().map(|party| Party {
        role: party.role,
        category: party.category,
        image: party.image.to_string_lossy(),
        member: party.object,
        file: party.location.map(|it| it.file.to_string_lossy()),
        line: party.location.and_then(|it| it.line),
    });
    Finding {
        rule: judged.finding.rule.id(),
        subject: judged.finding.subject.to_string(),
        message: &judged.finding.why,
        accept: judged.finding.line(),
        accepted_by: judged.accepted,
        processes: judged.programs.iter().map(|path| path.to_string_lossy()).collect(),
        parties: parties.collect(),
    }
}
