//! The table of objects in a project.pbxproj, which refer to one another by identifiers.

use std::borrow::Cow;
use std::collections::HashMap;
use std::io::Cursor;

use anyhow::{Context, Result, bail};
use plist::{Dictionary, Value};

pub struct Objects<'a> {
    table: HashMap<&'a str, &'a Dictionary>,
}

#[derive(Clone, Copy)]
pub struct Object<'a> {
    pub id: &'a str,
    pub fields: &'a Dictionary,
    objects: &'a Objects<'a>,
}

pub fn parse(text: &str) -> Result<Value> {
    // The reader ends a comment only at a line feed.
    let text = &text.replace("\r\n", "\n").replace('\r', "\n");
    if let Some(line) = text.lines().position(|line| line.starts_with("<<<<<<< ")) {
        bail!("line {} has a merge conflict", line + 1);
    }
    let is_xml = text.trim_start().starts_with('<');
    let value = if is_xml {
        Value::from_reader_xml(Cursor::new(text))
    } else {
        Value::from_reader_ascii(Cursor::new(text))
    };
    value.context("it is not a property list")
}

/// A scalar as text. The reader takes digits without quotes for a number.
pub fn text_of(value: &Value) -> Option<Cow<'_, str>> {
    match value {
        Value::String(text) => Some(text.into()),
        Value::Integer(number) => Some(number.to_string().into()),
        _ => None,
    }
}

/// A list's items, or a scalar alone.
pub fn texts_of(value: &Value) -> Vec<String> {
    let items = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice);
    items.iter().filter_map(text_of).map(Into::into).collect()
}

/// One spelling for an identifier, which loses its leading zeros wherever it is read as a number.
pub fn identifier(text: &str) -> &str {
    text.trim_start_matches('0')
}

impl<'a> Objects<'a> {
    pub fn new(file: &'a Value) -> Result<Self> {
        let table = file.as_dictionary().and_then(|file| file.get("objects")?.as_dictionary());
        let entries = table.context("it has no objects")?.iter();
        let entries = entries.filter_map(|(id, it)| Some((identifier(id), it.as_dictionary()?)));
        Ok(Self { table: entries.collect() })
    }

    pub fn get(&'a self, id: &Value) -> Option<Object<'a>> {
        let (id, &fields) = self.table.get_key_value(identifier(&text_of(id)?))?;
        Some(Object { id, fields, objects: self })
    }
}

impl<'a> Object<'a> {
    pub fn isa(self) -> &'a str {
        self.fields.get("isa").and_then(Value::as_string).unwrap_or_default()
    }

    /// Empty if there is no such field.
    pub fn text(self, key: &str) -> String {
        self.fields.get(key).and_then(text_of).unwrap_or_default().into()
    }

    pub fn texts(self, key: &str) -> Vec<String> {
        self.fields.get(key).map(texts_of).unwrap_or_default()
    }

    /// The values in a field that is a dictionary.
    pub fn texts_at(self, key: &str, inner: &str) -> Vec<String> {
        let value = self.fields.get(key).and_then(|it| it.as_dictionary()?.get(inner));
        value.map(texts_of).unwrap_or_default()
    }

    pub fn child(self, key: &str) -> Option<Self> {
        self.objects.get(self.fields.get(key)?)
    }

    /// Merges leave references to objects that are gone, which Xcode passes over.
    pub fn children(self, key: &str) -> impl DoubleEndedIterator<Item = Self> + use<'a> {
        let ids = self.fields.get(key).and_then(Value::as_array).into_iter().flatten();
        ids.filter_map(|id| self.objects.get(id))
    }
}
