//! From type encodings back to C, with the structs that those need.

use std::collections::BTreeSet;
use std::fmt::Write;

use foldhash::HashSet;
use oxobjc_abi::encoding::{Kind, Members, Signature, Type, split_qualifiers};

use super::names::Names;
use crate::{Map, limits};

/// Where a type stands, which decides what ARC must be told of the objects in it.
#[derive(Clone, Copy, PartialEq)]
pub enum Use {
    Variable,
    Parameter,
    /// In a struct, or behind a pointer.
    Unowned,
}

pub struct Record {
    /// `struct Name` or `union Name`.
    pub tag: String,
    pub members: Vec<String>,
    has_names: bool,
}

/// Whether it is a union, and its name.
type Name<'a> = (bool, &'a [u8]);

pub struct Types<'a> {
    pub names: &'a Names,
    /// What has been mentioned, and so must be declared first.
    pub classes: BTreeSet<String>,
    pub protocols: BTreeSet<String>,
    pub tags: BTreeSet<String>,
    /// Each after those that it holds.
    pub records: Vec<Record>,
    pub has_blocks: bool,
    /// Namespaces are not encoded and many records have no name, so one name may have many shapes.
    by_shape: Map<(Name<'a>, String), usize>,
    by_text: Map<&'a [u8], Option<usize>>,
    /// The tag of the first record of each name, and whether it has a shape yet.
    first_tags: Map<Name<'a>, (String, bool)>,
    taken: HashSet<String>,
    depth: usize,
}

impl<'a> Types<'a> {
    pub fn new(names: &'a Names) -> Self {
        Self {
            names,
            classes: BTreeSet::new(),
            protocols: BTreeSet::new(),
            tags: BTreeSet::new(),
            records: Vec::new(),
            has_blocks: false,
            by_shape: Map::default(),
            by_text: Map::default(),
            first_tags: Map::default(),
            taken: HashSet::default(),
            depth: 0,
        }
    }

    /// Declares `name`, which may be empty. None if the encoding does not tell enough.
    pub fn declare(&mut self, ty: Type<'a>, name: &str, usage: Use) -> Option<String> {
        self.depth += 1;
        let is_shallow = self.depth <= limits::DECLARED_TYPE_DEPTH;
        let declaration = is_shallow.then(|| self.declaration(ty, name, usage));
        self.depth -= 1;
        Some(declaration??.trim_end().to_owned())
    }

    fn declaration(&mut self, ty: Type<'a>, name: &str, usage: Use) -> Option<String> {
        let constant = if split_qualifiers(ty.text()).0.contains(&b'r') { "const " } else { "" };
        let ownership = if usage == Use::Unowned { "__unsafe_unretained " } else { "" };
        Some(match ty.kind() {
            Kind::Scalar(b'*') => format!("{constant}char *{name}"),
            Kind::Scalar(b'#') => format!("Class {ownership}{name}"),
            Kind::Scalar(code) => format!("{} {name}", scalar(code)?),
            Kind::Object { class } => format!("{}{ownership}{name}", self.object(class)),
            Kind::Block { signature } => {
                let block = signature.and_then(|signature| self.block(signature));
                format!("{} {ownership}{name}", block.as_deref().unwrap_or("id /* block */"))
            }
            Kind::Pointer(target) => {
                let target = target.get();
                let is_object = matches!(target.kind(), Kind::Object { .. });
                let is_result = usage == Use::Parameter && is_object;
                let usage = if is_result { Use::Variable } else { Use::Unowned };
                let name = format!("*{name}");
                let declared = match target.kind() {
                    Kind::Record { is_union, name: record, members } => {
                        let has_members = members.is_some_and(|it| !it.text().is_empty());
                        let tag = has_members.then(|| self.record(target)).flatten();
                        let tag = tag.or_else(|| self.opaque((is_union, record)));
                        tag.map(|tag| format!("{tag} {name}"))
                    }
                    // An array's elements must be defined first, which a pointer cannot wait for.
                    Kind::Array { .. } | Kind::BitField { .. } => None,
                    _ => self.declare(target, &name, usage),
                };
                let declared = declared.unwrap_or_else(|| format!("void {name}"));
                format!("{}{declared}", if declared.starts_with("const ") { "" } else { constant })
            }
            Kind::Array { length, element } if length <= i32::MAX as usize => {
                let usage = if usage == Use::Parameter { Use::Unowned } else { usage };
                self.declare(element.get(), &format!("{name}[{length}]"), usage)?
            }
            Kind::Complex(inner) => match inner.get().kind() {
                Kind::Scalar(code @ (b'f' | b'd' | b'D')) => {
                    format!("_Complex {} {name}", scalar(code)?)
                }
                _ => return None,
            },
            Kind::Atomic(inner) => match inner.get().kind() {
                Kind::Scalar(code) => format!("_Atomic({}) {name}", scalar(code)?),
                _ => return None,
            },
            Kind::Record { .. } => format!("{} {name}", self.record(ty)?),
            _ => return None,
        })
    }

    /// As [`Self::declare`], where a bit-field may stand.
    pub fn field(&mut self, ty: Type<'a>, name: &str, usage: Use) -> Option<String> {
        match ty.kind() {
            Kind::BitField { width: 0, .. } => Some("unsigned int : 0".into()),
            Kind::BitField { width: width @ ..=32, .. } => {
                Some(format!("unsigned int {name} : {width}"))
            }
            Kind::BitField { width: width @ ..=64, .. } => {
                Some(format!("unsigned long long {name} : {width}"))
            }
            _ => self.declare(ty, name, usage),
        }
    }

    /// The result, and then the parameters without the first `hidden`.
    pub fn signature(&mut self, signature: Signature<'a>, hidden: usize) -> Option<Vec<String>> {
        let mut types = signature.types();
        let result = types.next()?.ok()?;
        let mut declared = vec![match result.kind() {
            Kind::Scalar(b'v') => "void".into(),
            Kind::Array { .. } => return None,
            _ => self.declare(result, "", Use::Variable)?,
        }];
        for parameter in types.skip(hidden) {
            declared.push(self.declare(parameter.ok()?, "", Use::Parameter)?);
        }
        Some(declared)
    }

    /// A list of protocols, in its brackets. It is empty if there are none.
    pub fn adopt<'b>(&mut self, protocols: impl IntoIterator<Item = &'b str>) -> String {
        let names = Vec::from_iter(protocols.into_iter().map(|it| self.names.identifier(it)));
        self.protocols.extend(names.iter().map(|name| name.to_string()));
        if names.is_empty() { String::new() } else { format!("<{}>", names.join(", ")) }
    }

    /// From `Class<First><Second>`, in which any part may be missing.
    fn object(&mut self, description: Option<&[u8]>) -> String {
        let description = String::from_utf8_lossy(description.unwrap_or_default());
        let mut parts = description.split('<');
        let class = parts.next().unwrap_or_default();
        let protocols = self.adopt(parts.map(|part| part.trim_end_matches('>')));
        if class.is_empty() {
            return format!("id{protocols} ");
        }
        let class = self.names.class(class).into_owned();
        let declared = format!("{class}{protocols} *");
        self.classes.insert(class);
        declared
    }

    fn block(&mut self, signature: Signature<'a>) -> Option<String> {
        let mut types = self.signature(signature, 1)?;
        if types.len() == 1 {
            types.push("void".into());
        }
        // A comma in the result would end the macro's first argument.
        let is_plain = !types[0].contains(',');
        self.has_blocks |= is_plain;
        is_plain.then(|| format!("BLOCK_OF({})", types.join(", ")))
    }

    /// The tag of a record that is known only by its name, if it has one.
    fn opaque(&mut self, name: Name<'a>) -> Option<String> {
        if !self.first_tags.contains_key(&name) && name.1 != b"?" {
            let tag = self.new_tag(name);
            self.first_tags.insert(name, (tag, false));
        }
        Some(self.first_tags.get(&name)?.0.clone())
    }

    fn new_tag(&mut self, (is_union, name): Name) -> String {
        let name = String::from_utf8_lossy(name.split(|&byte| byte == b'<').next().unwrap_or(name));
        let mut name =
            if name == "?" { "Unnamed".into() } else { self.names.identifier(&name).into_owned() };
        while !self.taken.insert(name.clone()) {
            _ = write!(name, "_{}", self.taken.len());
        }
        let tag = format!("{} {name}", if is_union { "union" } else { "struct" });
        self.tags.insert(tag.clone());
        tag
    }

    /// Defines a record, and gives its tag.
    fn record(&mut self, ty: Type<'a>) -> Option<String> {
        let Kind::Record { is_union, name, members } = ty.kind() else { return None };
        let index = match self.by_text.get(ty.text()) {
            Some(&known) => known,
            None => {
                let index = members.and_then(|members| self.define((is_union, name), members));
                *self.by_text.entry(ty.text()).or_insert(index)
            }
        };
        Some(self.records[index?].tag.clone())
    }

    fn define(&mut self, name: Name<'a>, members: Members<'a>) -> Option<usize> {
        let (mut lines, mut shape, mut has_names) = (Vec::new(), String::new(), false);
        let mut taken = HashSet::default();
        for (index, member) in members.iter().enumerate() {
            has_names |= member.name.is_some();
            let given = member.name.and_then(|name| str::from_utf8(name).ok());
            let given = given.filter(|name| self.names.is_identifier(name));
            let mut field = given.map_or_else(|| format!("field{index}"), str::to_owned);
            while !taken.insert(field.clone()) {
                _ = write!(field, "_{index}");
            }
            lines.push(self.field(member.ty, &field, Use::Unowned)?);
            self.add_shape(&mut shape, member.ty)?;
        }
        if let Some(&known) = self.by_shape.get(&(name, shape.clone())) {
            // Only an ivar's encoding has the names of the fields.
            let record = &mut self.records[known];
            if has_names && !record.has_names {
                (record.members, record.has_names) = (lines, true);
            }
            return Some(known);
        }
        self.opaque(name);
        let tag = match self.first_tags.get_mut(&name) {
            Some((tag, is_taken @ false)) => {
                *is_taken = true;
                tag.clone()
            }
            _ => self.new_tag(name),
        };
        self.by_shape.insert((name, shape), self.records.len());
        self.records.push(Record { tag, members: lines, has_names });
        Some(self.records.len() - 1)
    }

    /// Adds what decides a type's layout, without what is encoded only in some places.
    fn add_shape(&mut self, shape: &mut String, ty: Type<'a>) -> Option<()> {
        match ty.kind() {
            Kind::Object { .. } | Kind::Block { .. } => shape.push('@'),
            Kind::Pointer(_) => shape.push('^'),
            Kind::Record { .. } => shape.push_str(&self.record(ty)?),
            Kind::Array { length, element } => {
                _ = write!(shape, "[{length}");
                self.add_shape(shape, element.get())?;
            }
            _ => shape.push_str(&String::from_utf8_lossy(split_qualifiers(ty.text()).1)),
        }
        shape.push(';');
        Some(())
    }
}

/// Not `void`, which is no type of a variable.
fn scalar(code: u8) -> Option<&'static str> {
    Some(match code {
        b'c' => "signed char",
        b'C' => "unsigned char",
        b's' => "short",
        b'S' => "unsigned short",
        b'i' => "int",
        b'I' => "unsigned int",
        b'l' => "long",
        b'L' => "unsigned long",
        b'q' => "long long",
        b'Q' => "unsigned long long",
        b't' => "__int128",
        b'T' => "unsigned __int128",
        b'f' => "float",
        b'd' => "double",
        b'D' => "long double",
        b'B' => "bool",
        b':' => "SEL",
        _ => return None,
    })
}
