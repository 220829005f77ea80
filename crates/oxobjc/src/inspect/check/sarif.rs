//! The result of `check` as SARIF 2.1.0, which code hosts show beside the source.

use std::os::unix::ffi::OsStrExt;
use std::path::Path;
use std::{env, fmt};

use anyhow::Result;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_encode};
use serde_json::{Value, json};

use super::verdict::Verdict;
use crate::inspect::findings::{Finding, Party, Rule};
use crate::inspect::json::SCHEMA_VERSION;
use crate::terminal::Printable;

const SCHEMA: &str =
    "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";
const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_');

/// Accepted findings are left out, since not every host honours a suppression.
pub fn of(verdict: &Verdict) -> Result<String> {
    let here = env::current_dir().unwrap_or_default();
    let rules = Rule::ALL.map(|rule| {
        json!({
            "id": rule.id(),
            "shortDescription": message(rule.summary()),
            "defaultConfiguration": { "level": "error" },
        })
    });
    let notes = verdict.not_examined().into_iter().map(|it| {
        let text = message(format_args!("Not examined: {}: {}", it.path.display(), it.reason));
        json!({ "level": "note", "message": text })
    });
    let mut run = json!({
        "tool": { "driver": { "name": "oxobjc", "version": env!("CARGO_PKG_VERSION"), "rules": rules } },
        "invocations": [{ "executionSuccessful": true, "toolExecutionNotifications": Vec::from_iter(notes) }],
    });
    run["results"] = verdict.failing().map(|judged| result(&judged.finding, &here)).collect();
    let mut log = json!({
        "$schema": SCHEMA,
        "version": "2.1.0",
        "properties": { "schema_version": SCHEMA_VERSION },
    });
    log["runs"] = Value::Array(vec![run]);
    Ok(serde_json::to_string_pretty(&log)? + "\n")
}

fn result(finding: &Finding, here: &Path) -> Value {
    let parties = finding.parties.iter().map(|it| format!("{}: {}", it.role, it.description));
    let mut parties = Vec::from_iter(parties);
    parties.dedup();
    let (subject, line) = (&finding.subject, finding.line());
    let text = format!("{subject}: {} ({})", finding.why, parties.join("; "));
    // A host shows a result only at its first location, and only if that is a source file.
    let shown = finding.parties.iter().position(|party| party.location.is_some()).unwrap_or(0);
    let (mut first, mut others) = (Vec::new(), Vec::new());
    for (index, party) in finding.parties.iter().enumerate() {
        if index == shown { &mut first } else { &mut others }.push(location(index, party, here));
    }
    let mut result = json!({
        "ruleId": finding.rule.id(),
        "ruleIndex": finding.rule as usize,
        "level": "error",
        "partialFingerprints": { "acceptLine/v1": line },
    });
    result["message"] = message(text);
    result["locations"] = first.into();
    result["relatedLocations"] = others.into();
    result
}

fn location(id: usize, party: &Party, here: &Path) -> Value {
    let file = party.location.map_or(party.image, |source| in_checkout(&source.file, here));
    let mut place = json!({ "artifactLocation": { "uri": uri(file, here) } });
    if let Some(line) = party.location.and_then(|source| source.line) {
        place["region"] = json!({ "startLine": line });
    }
    let text = message(format_args!("{}: {}", party.role, party.description));
    let mut location = json!({ "id": id });
    location["physicalLocation"] = place;
    location["message"] = text;
    location
}

/// The app may have been built in another folder, or on another machine. A file's name alone is too
/// little to go by.
fn in_checkout<'a>(file: &'a Path, here: &Path) -> &'a Path {
    let tails = file.ancestors().skip(2).filter_map(|start| file.strip_prefix(start).ok());
    let tails =
        tails.filter(|tail| !file.starts_with(here) && tail.is_relative() && tail.is_file());
    tails.last().unwrap_or(file)
}

fn uri(path: &Path, here: &Path) -> String {
    let path = path.strip_prefix(here).unwrap_or(path);
    let scheme = if path.is_absolute() { "file://" } else { "" };
    format!("{scheme}{}", percent_encode(path.as_os_str().as_bytes(), ESCAPED))
}

/// SARIF takes braces for a placeholder, and brackets before parentheses for a link.
fn message(text: impl fmt::Display) -> Value {
    let text = Printable(text).to_string();
    json!({ "text": text.replace('{', "{{").replace('}', "}}").replace("](", "] (") })
}
