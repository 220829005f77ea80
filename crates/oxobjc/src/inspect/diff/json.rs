//! The changes, for programs. `docs/diff.md` describes the fields.

use anyhow::Result;
use serde::ser::{SerializeMap, Serializer};
use serde_json::{Map, Value, json};

use super::topics::Comparison;
use crate::inspect::json::SCHEMA_VERSION;

pub fn of(comparison: &Comparison) -> Result<String> {
    let mut serializer = serde_json::Serializer::pretty(Vec::new());
    let mut whole = serializer.serialize_map(None)?;
    whole.serialize_entry("schema_version", &SCHEMA_VERSION)?;
    for (index, key) in ["old", "new"].into_iter().enumerate() {
        let topics = comparison.topics.iter();
        let counts =
            topics.filter_map(|it| Some((it.id.to_owned(), Value::from(it.counts?[index]))));
        let build = json!({
            "path": comparison.paths[index].to_string_lossy(),
            "arch": comparison.arches[index],
            "counts": Map::from_iter(counts),
        });
        whole.serialize_entry(key, &build)?;
    }
    for topic in &comparison.topics {
        whole.serialize_entry(topic.id, &topic.changes)?;
    }
    whole.serialize_entry("not_examined", &comparison.caveats)?;
    whole.end()?;
    Ok(String::from_utf8(serializer.into_inner())? + "\n")
}
