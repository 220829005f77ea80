//! What the page opens with: what fails `check`, what else deserves a look, and what was left out.

use std::fmt::{self, Display, Write};
use std::slice;

use oxobjc_inspect::{CollisionKind, Report};

use crate::inspect::findings::{self, Rule};
use crate::inspect::{unexamined, words};
use crate::page::Escaped;

/// A longer group starts closed, so that the next is in sight.
const OPEN_ROWS: usize = 25;
/// The style of a group that always does.
const MINOR: &str = "muted";

pub fn write(out: &mut String, report: &Report) -> fmt::Result {
    let findings = findings::of(report);
    out.push_str("<h2>Findings</h2>");
    match findings.len() {
        0 => write!(
            out,
            "<p class=verdict>Nothing that was examined fails <code>oxobjc check</code>.</p>"
        )?,
        count => {
            let count = words::count(count, "finding fails", "findings fail");
            write!(out, "<p class='verdict bad'>{count} <code>oxobjc check</code>.</p>")?;
        }
    }
    for rule in Rule::ALL {
        let rows = findings.iter().filter(|finding| finding.rule == rule).map(|finding| {
            let parties = finding.parties.iter().map(|it| party(it.role, &it.description));
            let says_more = finding.why != rule.summary() && rule != Rule::DuplicateClass;
            let why = says_more.then(|| format!("<div>{}</div>", Escaped(&finding.why)));
            row(&finding.subject, why.into_iter().chain(parties))
        });
        group(out, "bad", rule.summary(), rows)?;
    }

    let replaced = report.collisions.iter().filter(|found| found.kind == CollisionKind::OwnMethod);
    let rows = replaced.map(|found| {
        let role = |body| if body == found.method.winner { "wins" } else { "loses" };
        let parties =
            found.method.rivals().map(|body| party(role(body), &words::origin(report, body)));
        row(words::method(report, found), parties)
    });
    group(out, "warning", "a category replaces the class's own method, which is allowed", rows)?;

    let gaps = unexamined::of(slice::from_ref(report));
    for (is_of_the_system, style, title) in
        [(false, "", "not examined"), (true, MINOR, "of the system, and not examined")]
    {
        let gaps = gaps.iter().filter(|gap| gap.is_of_the_system() == is_of_the_system);
        let rows = gaps.map(|gap| {
            let (path, reason) = (Escaped(gap.path.display()), Escaped(&gap.reason));
            row(words::file_name(gap.path).0, [format!("<span title=\"{path}\">{reason}</span>")])
        });
        group(out, style, title, rows)?;
    }
    Ok(())
}

fn party(role: &str, description: &str) -> String {
    format!("<div><span class=role>{role}</span> <code>{}</code></div>", Escaped(description))
}

/// `details` is markup.
fn row(subject: impl Display, details: impl IntoIterator<Item = String>) -> String {
    format!("<tr><td><code>{}</code><td>{}", Escaped(subject), String::from_iter(details))
}

/// Nothing, if there are no rows.
fn group(
    out: &mut String,
    style: &str,
    title: &str,
    rows: impl Iterator<Item = String>,
) -> fmt::Result {
    let rows = Vec::from_iter(rows);
    if rows.is_empty() {
        return Ok(());
    }
    let open = if rows.len() <= OPEN_ROWS && style != MINOR { " open" } else { "" };
    let (first, rest) = title.split_at(1);
    let (first, count, rows) = (first.to_uppercase(), rows.len(), rows.concat());
    write!(
        out,
        "<details class='group {style}'{open}><summary>{first}{rest} ({count})</summary><table>{rows}</table></details>"
    )
}
