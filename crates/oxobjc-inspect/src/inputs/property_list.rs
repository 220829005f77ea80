//! A bundle's `Info.plist`, in any of its forms.

use std::io::Cursor;
use std::path::{Component, Path};

use anyhow::{Context, Result, ensure};
use plist::stream::{Event, Reader};
use plist::{Dictionary, Value};

use super::files::Files;
use crate::limits;
use crate::memory::Budget;

pub fn read(files: &Files, path: &Path) -> Result<Dictionary> {
    parse(&files.read(path)?)
}

fn parse(bytes: &[u8]) -> Result<Dictionary> {
    const DAMAGED: &str = "it is not a property list";
    let (size, deepest) = (limits::PROPERTY_LIST_BYTES, limits::PROPERTY_LIST_DEPTH);
    ensure!(bytes.len() <= size, "it is larger than the limit of {} MiB", size >> 20);
    // The binary form may refer to one value many times.
    let budget = Budget::for_size(size / limits::EXPANSION + bytes.len());
    let (mut events, mut depth) = (Vec::new(), 0usize);
    for event in Reader::new(Cursor::new(bytes)) {
        let event = event.ok().context(DAMAGED)?;
        budget.spend(size_of::<u64>())?;
        match &event {
            Event::StartArray(_) | Event::StartDictionary(_) => depth += 1,
            Event::EndCollection => depth = depth.saturating_sub(1),
            Event::String(text) => budget.spend(text.len())?,
            Event::Data(data) => budget.spend(data.len())?,
            _ => {}
        }
        ensure!(depth <= deepest, "it is nested deeper than the limit of {deepest}");
        events.push(Ok(event));
    }
    Value::from_events(events).ok().and_then(Value::into_dictionary).context(DAMAGED)
}

pub fn text<'a>(list: &'a Dictionary, key: &str) -> Option<&'a str> {
    list.get(key)?.as_string()
}

/// A path that stays inside the bundle.
pub fn path<'a>(list: &'a Dictionary, key: &str) -> Result<Option<&'a Path>> {
    let Some(path) = text(list, key).filter(|text| !text.is_empty()).map(Path::new) else {
        return Ok(None);
    };
    let is_inside =
        path.components().all(|it| matches!(it, Component::Normal(_) | Component::CurDir));
    ensure!(is_inside, "its {key}, {}, leads out of the bundle", path.display());
    Ok(Some(path))
}

#[cfg(test)]
mod tests {
    use super::parse;

    #[test]
    fn deep_nesting_is_refused() {
        let deep = format!("<plist><dict><key>a</key>{}", "<array>".repeat(100_000));
        assert!(parse(deep.as_bytes()).unwrap_err().to_string().contains("nested deeper"));
    }

    /// Each of 40 arrays holds the next one twice.
    #[test]
    fn shared_values_are_not_expanded_without_end() {
        let mut bytes = b"bplist00".to_vec();
        bytes.extend((1..=40).flat_map(|next| [0xa2, next, next]).chain([0x09]));
        let table = bytes.len() as u64;
        bytes.extend((0..=40).map(|index| 8 + 3 * index).chain([0, 0, 0, 0, 0, 0, 1, 1]));
        bytes.extend([41, 0, table].into_iter().flat_map(u64::to_be_bytes));
        assert!(parse(&bytes).unwrap_err().to_string().contains("limit"));
    }
}
