//! Chrome's trace event format, which Perfetto reads.

use std::path::Path;

use anyhow::{Context, Result};
use serde_json::json;

use super::recording::Recording;
use super::report;

pub fn write(recording: &Recording, program: &str, path: &Path) -> Result<()> {
    let microseconds = |nanoseconds: u64| nanoseconds as f64 / 1e3;
    let pid = recording.process;
    let process = json!({"ph": "M", "name": "process_name", "pid": pid, "args": {"name": program}});
    let spans = recording.spans.iter().map(|span| {
        json!({
            "ph": "X",
            "cat": report::title(span.activity),
            "name": report::label(span.activity, &span.name, span.finished),
            "pid": pid,
            "tid": span.thread,
            "ts": microseconds(span.start),
            "dur": microseconds(span.duration),
        })
    });
    let main = recording.main.map(|time| {
        json!({"ph": "i", "s": "p", "name": "main", "pid": pid, "tid": pid, "ts": microseconds(time)})
    });
    let trace = json!({
        "schema_version": 1,
        "traceEvents": Vec::from_iter([process].into_iter().chain(spans).chain(main)),
        "otherData": {
            "classes_realized": recording.classes_realized,
            "runtime_bytes": recording.bytes,
            "linked_us": recording.linked.map(microseconds),
            "main_us": recording.main.map(microseconds),
        },
    });
    std::fs::write(path, trace.to_string())
        .with_context(|| format!("cannot write {}", path.display()))
}
