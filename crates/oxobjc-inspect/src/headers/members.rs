//! The declarations inside an interface or a protocol.

use std::borrow::Cow;
use std::fmt::{self, Write};

use foldhash::HashSet;
use oxobjc_abi::attributes;
use oxobjc_abi::encoding::{Kind, Signature, Type};

use super::names::in_comment;
use super::types::{Types, Use};
use crate::details::{Ivar, Property};
use crate::{Map, Side};

pub struct Writer<'a> {
    pub out: String,
    pub types: Types<'a>,
    signatures: Map<&'a str, Option<Vec<String>>>,
    /// What the present interface has declared. A linker that merges categories repeats some.
    methods: HashSet<(Side, Cow<'a, str>)>,
    properties: HashSet<(Side, &'a str)>,
}

/// The selector that reads a property.
pub fn getter(property: &Property) -> &str {
    attribute(property, b"G").unwrap_or(&property.name)
}

/// The selector that writes a property, if it is not read-only.
pub fn setter(property: &Property) -> Cow<'_, str> {
    attribute(property, b"S").map_or_else(|| setter_of_key(&property.name).into(), Cow::from)
}

pub fn setter_of_key(key: &str) -> String {
    let mut rest = key.chars();
    let first = String::from_iter(rest.next().map(|first| first.to_ascii_uppercase()));
    format!("set{first}{}:", rest.as_str())
}

fn attribute<'a>(property: &'a Property, name: &[u8]) -> Option<&'a str> {
    let found = attributes::parse(property.attributes.as_bytes()).find(|it| it.name == name)?;
    str::from_utf8(found.value).ok()
}

fn whole_type(text: &str) -> Option<Type<'_>> {
    Type::parse(text.as_bytes()).ok().filter(|(_, rest)| rest.is_empty()).map(|(ty, _)| ty)
}

impl<'a> Writer<'a> {
    pub fn new(types: Types<'a>) -> Self {
        Self {
            out: String::new(),
            types,
            signatures: Map::default(),
            methods: HashSet::default(),
            properties: HashSet::default(),
        }
    }

    pub fn end(&mut self) {
        // Clearing would take as long as the largest interface so far.
        (self.methods, self.properties) = Default::default();
        self.out.push_str("@end\n");
    }

    fn leave_out(&mut self, name: fmt::Arguments, encoding: &str) -> fmt::Result {
        let text = in_comment(&format!("{name}, encoded as {encoding}"));
        writeln!(self.out, "// C cannot declare {text}")
    }

    /// `name` is the ivar's own, unless that cannot be used.
    pub fn ivar(&mut self, ivar: &'a Ivar, name: &str) -> fmt::Result {
        let is_right = |ty: &Type| match (ty.kind(), ty.layout, ivar.size) {
            (Kind::BitField { .. }, ..) => true,
            (_, Ok(layout), Some(size)) => layout.size == size as usize,
            _ => true,
        };
        let ty = whole_type(&ivar.types).filter(is_right);
        let declared = ty.and_then(|ty| self.types.field(ty, name, Use::Variable));
        let is_opaque = declared.is_none();
        let declared = declared.unwrap_or_else(|| {
            let alignment = ivar.alignment.filter(|bytes| (2..=4096).contains(bytes));
            let aligned = alignment.map(|bytes| format!(" __attribute__((aligned({bytes})))"));
            format!(
                "unsigned char {name}[{}]{}",
                ivar.size.unwrap_or(0),
                aligned.unwrap_or_default()
            )
        }) + ";";
        match ivar.offset {
            Some(offset) => write!(self.out, "    {declared:47} // offset {offset}")?,
            None => write!(self.out, "    {declared:47} // offset set at run time")?,
        }
        if name != &*ivar.name && !ivar.name.is_empty() {
            write!(self.out, ", named {}", in_comment(&ivar.name))?;
        }
        writeln!(
            self.out,
            "{}",
            if is_opaque { ", of a type that is not fully encoded" } else { "" }
        )
    }

    /// It stands for its accessors too.
    pub fn property(&mut self, side: Side, property: &'a Property) -> fmt::Result {
        if !self.properties.insert((side, &property.name)) {
            return Ok(());
        }
        let (names, has) = (self.types.names, |name| attribute(property, name).is_some());
        let is_named = names.is_identifier(&property.name)
            && names.arity(getter(property)) == Some(0)
            && attribute(property, b"S").is_none_or(|it| it != ":" && names.arity(it) == Some(1));
        let ty = attribute(property, b"T").and_then(whole_type);
        let ty = ty.filter(|ty| is_named && !matches!(ty.kind(), Kind::Array { .. }));
        let Some(declared) =
            ty.and_then(|ty| self.types.declare(ty, &property.name, Use::Variable))
        else {
            return self
                .leave_out(format_args!("the property {}", property.name), &property.attributes);
        };
        let is_object = ty.is_some_and(|ty| {
            matches!(ty.kind(), Kind::Object { .. } | Kind::Block { .. } | Kind::Scalar(b'#'))
        });
        let ownership = [(b"C", "copy"), (b"W", "weak"), (b"&", "strong")];
        let ownership = ownership.iter().find(|(code, _)| has(*code)).map(|(_, word)| *word);
        // ARC would take an object with none of those for a strong one.
        let ownership = ownership.or((!has(b"R")).then_some("assign")).filter(|_| is_object);
        let flags =
            [(side == Side::Class, "class"), (has(b"N"), "nonatomic"), (has(b"R"), "readonly")];
        let flags = flags.into_iter().filter_map(|(is_set, word)| is_set.then_some(word));
        let mut words = Vec::from_iter(flags.chain(ownership).map(str::to_owned));
        words.extend(attribute(property, b"G").map(|name| format!("getter={name}")));
        words.extend(attribute(property, b"S").map(|name| format!("setter={name}")));

        self.methods.insert((side, getter(property).into()));
        self.methods.extend((!has(b"R")).then(|| (side, setter(property))));
        match words.is_empty() {
            true => writeln!(self.out, "@property {declared};"),
            false => writeln!(self.out, "@property ({}) {declared};", words.join(", ")),
        }
    }

    /// `category` is the one that a linker merged it from.
    pub fn method(
        &mut self,
        side: Side,
        selector: &'a str,
        encoding: &'a str,
        category: Option<&str>,
    ) -> fmt::Result {
        // The compiler's own start with a dot.
        if selector.starts_with(".cxx_") || !self.methods.insert((side, selector.into())) {
            return Ok(());
        }
        let arity = self.types.names.arity(selector);
        let types = self.signatures.entry(encoding);
        let types =
            types.or_insert_with(|| self.types.signature(Signature(encoding.as_bytes()), 2));
        let Some([result, parameters @ ..]) =
            types.as_deref().filter(|it| Some(it.len() - 1) == arity)
        else {
            return self.leave_out(format_args!("{side}{selector}"), encoding);
        };
        let out = &mut self.out;
        out.extend([if side == Side::Class { "+ (" } else { "- (" }, result, ")"]);
        out.extend(parameters.is_empty().then_some(selector));
        for ((part, parameter), number) in selector.split(':').zip(parameters).zip(1..) {
            out.extend([if number > 1 { " " } else { "" }, part, ":(", parameter, ")arg"]);
            write!(out, "{number}")?;
        }
        match category {
            Some(category) => writeln!(out, "; // from the category {}", in_comment(category)),
            None => out.write_str(";\n"),
        }
    }
}
