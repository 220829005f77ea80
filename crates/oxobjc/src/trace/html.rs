//! The launch timeline as a page.

use std::collections::BTreeMap;
use std::fmt::{self, Write};
use std::path::Path;

use anyhow::Result;

use super::recording::{Recording, Span};
use super::report::{self, milliseconds};
use crate::page::{Escaped, Page};

/// A span shorter than this share of the whole is under a pixel wide at the greatest zoom.
const SMALLEST_SHARE: f64 = 1e-5;

pub fn write(recording: &Recording, program: &str, classes: &str, path: &Path) -> Result<()> {
    let mut body = String::new();
    write_body(&mut body, recording)?;
    body.push_str(classes);
    let title = format!("The launch of {program}");
    let (style, script) = (include_str!("timeline.css"), include_str!("timeline.js"));
    Page { title: &title, body: &body, style, script }.write(path)
}

fn write_body(out: &mut String, recording: &Recording) -> fmt::Result {
    let entries = recording.entries();
    out.write_str(r#"<div class="figures">"#)?;
    for (figure, meaning) in report::figures(recording, &entries) {
        write!(out, "<div><b>{figure}</b>{meaning}</div>")?;
    }
    write!(
        out,
        r#"</div><h2>Timeline</h2>
<p class="muted">The first {}: <span class="key kind3">constructor</span>
<span class="key kind0">mapping</span> <span class="key kind1">+load</span>
<span class="key kind2">+initialize</span>. Each bar is inside the one above it.
<label>Zoom <input id="zoom" type="range" min="0" max="2" step="0.1" value="0"></label></p>
<div class="scroller"><div id="timeline">"#,
        milliseconds(recording.end())
    )?;
    for (time, name) in [(recording.linked, "linked"), (recording.main, "main")] {
        if let Some(width) = time.map(|time| time as f64 / recording.end() as f64 * 100.0) {
            write!(out, r#"<div class="mark {name}" style="width:{width:.4}%">{name}</div>"#)?;
        }
    }
    let mut threads = BTreeMap::<_, Vec<_>>::new();
    for span in &recording.spans {
        threads.entry(span.thread).or_default().push(span);
    }
    for (thread, spans) in threads {
        write_thread(out, thread, &spans, recording.end() as f64)?;
    }
    out.write_str(
        r#"</div></div><h2>Slowest first</h2><input id="search" type="search" placeholder="Search">
<table id="entries"><thead><tr><th class="number">own<th class="number">with nested<th><tbody>"#,
    )?;
    for entry in entries {
        let ([own, total], label) =
            ([entry.own, entry.total].map(milliseconds), Escaped(entry.label()));
        write!(
            out,
            r#"<tr><td class="number">{own}<td class="number">{total}<td><code>{label}</code>"#
        )?;
    }
    out.write_str("</table>")
}

fn write_thread(out: &mut String, thread: u64, spans: &[&Span], end: f64) -> fmt::Result {
    let rows = spans.iter().map(|span| span.depth + 1).max().unwrap_or(0);
    write!(
        out,
        r#"<div class="muted">thread {thread}</div><div class="lane" style="--rows:{rows}">"#
    )?;
    for span in spans.iter().filter(|span| span.duration as f64 / end >= SMALLEST_SHARE) {
        let [left, width] = [span.start, span.duration].map(|time| time as f64 / end * 100.0);
        let label = Escaped(report::label(span.activity, &span.name, span.finished));
        write!(
            out,
            r#"<div class="kind{}" style="left:{left:.4}%;width:{width:.4}%;--row:{}" title="{label}: {}">{label}</div>"#,
            span.activity as usize,
            span.depth,
            milliseconds(span.duration)
        )?;
    }
    out.write_str("</div>")
}
