//! The interfaces in a binary, as one header that needs no other.

pub mod members;
mod names;
mod types;

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::fmt::{self, Write};

use foldhash::HashSet;
use oxobjc_abi::order::darwin_initialization_order;

use crate::details::{Details, Protocol};
use crate::{Definition, Map, Members, Report, Side, Source, Target};
use members::Writer;
use names::{Names, in_comment};
use types::Types;

const OPENING: &str = "\
// Written by `oxobjc inspect --headers`. It compiles by itself, or after the system's own headers.
// Offsets are as compiled: the runtime moves a class's ivars if its superclass has grown.

#include <stdbool.h>

#pragma clang diagnostic push
#pragma clang diagnostic ignored \"-Weverything\"
";

const BLOCK_MACRO: &str = "
#if __has_extension(blocks)
#define BLOCK_OF(result, ...) __typeof__(result (^)(__VA_ARGS__))
#else
#define BLOCK_OF(result, ...) id
#endif
";

const ROOT_CLASS: &str = "\
#if !defined(_OBJC_NSOBJECT_H_) && !defined(OXOBJC_NSOBJECT_H)
__attribute__((objc_root_class))
@interface NSObject { Class NSObject_isa; }
+ (instancetype)alloc;
+ (instancetype)new;
- (instancetype)init;
@end
#endif
";

/// Holds while the system's headers have not been included.
const WITHOUT_SYSTEM: &str = "#ifndef FOUNDATION_EXPORT\n";

/// The header for these classes and categories. It has the protocols that they adopt, and all
/// those of `images`. The report must be of [`crate::Depth::Interfaces`].
pub fn headers(
    report: &Report,
    definitions: &[Definition],
    images: &[usize],
) -> Result<String, fmt::Error> {
    let names = Names::new();
    let writer = Writer::new(Types::new(&names));
    let mut header = Header {
        report,
        names: &names,
        writer,
        defined: HashSet::default(),
        extended: BTreeSet::new(),
    };
    header.protocols(definitions, images)?;
    let [mut classes, mut categories] = [Vec::new(), Vec::new()];
    for definition in definitions {
        match *definition {
            Definition::Class(index) => classes.push(index),
            Definition::Category(index) => categories.push(index),
        }
    }
    header.classes(&classes)?;
    categories.into_iter().try_for_each(|index| header.category(index))?;
    let opening = header.opening()?;
    header.writer.out.insert_str(0, &opening);
    Ok(header.writer.out + "\n#pragma clang diagnostic pop\n")
}

struct Header<'a> {
    report: &'a Report,
    names: &'a Names,
    writer: Writer<'a>,
    defined: HashSet<Cow<'a, str>>,
    /// The classes that have a subclass or a category here.
    extended: BTreeSet<Cow<'a, str>>,
}

impl<'a> Header<'a> {
    /// What the interfaces have turned out to need.
    fn opening(&self) -> Result<String, fmt::Error> {
        let types = &self.writer.types;
        let mut out = String::from(OPENING);
        out.extend(types.has_blocks.then_some(BLOCK_MACRO));
        out.push('\n');
        types.classes.iter().try_for_each(|name| writeln!(out, "@class {name};"))?;
        types.protocols.iter().try_for_each(|name| writeln!(out, "@protocol {name};"))?;
        types.tags.iter().try_for_each(|tag| writeln!(out, "{tag};"))?;

        let mut missing =
            self.extended.iter().filter(|name| !self.defined.contains(*name)).peekable();
        if missing.peek().is_some() {
            write!(
                out,
                "\n// These stand in for classes that are defined elsewhere.\n{WITHOUT_SYSTEM}"
            )?;
            let has_root = !self.defined.contains("NSObject");
            out.extend(has_root.then_some(ROOT_CLASS));
            for name in missing.filter(|name| *name != "NSObject") {
                writeln!(
                    out,
                    "@interface {name}{} @end",
                    if has_root { " : NSObject" } else { "" }
                )?;
            }
            out.push_str("#endif\n");
        }
        for record in &types.records {
            let is_guarded = is_the_systems(&record.tag);
            writeln!(out, "\n{}{} {{", if is_guarded { WITHOUT_SYSTEM } else { "" }, record.tag)?;
            record.members.iter().try_for_each(|member| writeln!(out, "    {member};"))?;
            out.push_str(if is_guarded { "};\n#endif\n" } else { "};\n" });
        }
        Ok(out)
    }

    fn protocols(&mut self, definitions: &[Definition], images: &[usize]) -> fmt::Result {
        let report = self.report;
        let own = || images.iter().flat_map(|&image| &report.images[image].details.protocols);
        // Each file that adopts a protocol has a copy.
        let mut by_name = Map::default();
        for protocol in own().chain(report.images.iter().flat_map(|it| &it.details.protocols)) {
            by_name.entry(&*protocol.name).or_insert(protocol);
        }
        let adopted = definitions.iter().flat_map(|&it| &report.members_of(it).protocols);
        let mut pending = Vec::from_iter(own().map(|it| &*it.name).chain(adopted.map(|it| &**it)));
        let mut wanted = Vec::new();
        while let Some(name) = pending.pop() {
            if let Some(protocol) = by_name.remove(name) {
                pending.extend(protocol.protocols.iter().map(String::as_str));
                wanted.push(protocol);
            }
        }
        wanted.sort_by_key(|protocol| &protocol.name);
        let positions = Map::from_iter(wanted.iter().map(|it| &*it.name).zip(0..));
        let needs = Vec::from_iter(wanted.iter().map(|protocol| {
            protocol.protocols.iter().filter_map(|name| positions.get(&**name).copied()).collect()
        }));
        darwin_initialization_order(&needs).into_iter().try_for_each(|it| self.protocol(wanted[it]))
    }

    fn protocol(&mut self, protocol: &'a Protocol) -> fmt::Result {
        let writer = &mut self.writer;
        let adopted = writer.types.adopt(protocol.protocols.iter().map(String::as_str));
        let line = format!("@protocol {} {adopted}", self.names.identifier(&protocol.name));
        writeln!(writer.out, "\n{}", line.trim_end())?;
        let optional =
            protocol.methods[1].each_ref().map(|it| HashSet::from_iter(it.iter().map(|it| &*it.0)));
        for (methods, is_optional) in protocol.methods.iter().zip([false, true]) {
            if is_optional && optional.iter().any(|selectors| !selectors.is_empty()) {
                writer.out.push_str("@optional\n");
            }
            for side in Side::BOTH {
                for property in protocol.properties.iter().flat_map(|it| &it[side as usize]) {
                    if optional[side as usize].contains(members::getter(property)) == is_optional {
                        writer.property(side, property)?;
                    }
                }
            }
            for side in [Side::Class, Side::Instance] {
                for (selector, types) in &methods[side as usize] {
                    writer.method(side, selector, types, None)?;
                }
            }
        }
        writer.end();
        Ok(())
    }

    fn name_of(&self, class: &'a Target) -> Cow<'a, str> {
        self.names.class(self.report.name_of(class))
    }

    /// Each after its superclass.
    fn classes(&mut self, classes: &[usize]) -> fmt::Result {
        let report = self.report;
        let mut by_name = Map::default();
        let mut firsts = classes.to_vec();
        firsts.retain(|&it| {
            *by_name.entry(self.names.class(&report.classes[it].name)).or_insert(it) == it
        });
        let mut subclasses: Map<Option<usize>, Vec<usize>> = Map::default();
        for &class in firsts.iter().rev() {
            let superclass = report.classes[class].superclass.as_ref();
            let superclass = superclass.and_then(|it| by_name.get(&self.name_of(it)).copied());
            subclasses.entry(superclass).or_default().push(class);
        }
        // An ivar that was declared out of sight may have the name of one in a superclass.
        let mut inherited = HashSet::default();
        let mut path = vec![(subclasses.remove(&None).unwrap_or_default(), Vec::new())];
        while let Some((rest, ivars)) = path.last_mut() {
            match rest.pop() {
                Some(class) => {
                    let ivars = self.class(class, &mut inherited)?;
                    path.push((subclasses.remove(&Some(class)).unwrap_or_default(), ivars));
                }
                None => {
                    ivars.iter().for_each(|name| _ = inherited.remove(name));
                    path.pop();
                }
            }
        }
        Ok(())
    }

    /// Returns the names that it has added to those of the ivars.
    fn class(
        &mut self,
        index: usize,
        ivars: &mut HashSet<String>,
    ) -> Result<Vec<String>, fmt::Error> {
        let class = &self.report.classes[index];
        let name = self.names.class(&class.name);
        self.heading(Definition::Class(index))?;
        match class.superclass.as_ref().map(|superclass| self.name_of(superclass)) {
            Some(superclass) => {
                write!(self.writer.out, "@interface {name} : {superclass}")?;
                self.extended.insert(superclass);
            }
            None => write!(self.writer.out, "__attribute__((objc_root_class))\n@interface {name}")?,
        }
        self.defined.insert(name);
        self.adopt(&class.members);

        let mut added = Vec::new();
        if let Some(details) = class.members.details.as_ref().filter(|it| !it.ivars.is_empty()) {
            let remark = " // Offsets count from the end of the superclass.";
            writeln!(
                self.writer.out,
                " {{{}",
                if details.has_relative_offsets { remark } else { "" }
            )?;
            for ivar in &details.ivars {
                let mut name = self.names.identifier(&ivar.name).into_owned();
                while !ivars.insert(name.clone()) {
                    write!(name, "_{}", ivars.len())?;
                }
                self.writer.ivar(ivar, &name)?;
                added.push(name);
            }
            self.writer.out.push('}');
        }
        self.members(&class.members)?;
        Ok(added)
    }

    fn category(&mut self, index: usize) -> fmt::Result {
        let category = &self.report.categories[index];
        let (class, name) = (self.name_of(&category.class), self.names.identifier(&category.name));
        self.heading(Definition::Category(index))?;
        write!(self.writer.out, "@interface {class} ({name})")?;
        self.extended.insert(class);
        self.adopt(&category.members);
        self.members(&category.members)
    }

    fn heading(&mut self, definition: Definition) -> fmt::Result {
        let origin = self.report.origin(definition);
        let object = origin.object.map(|object| format!("({object})")).unwrap_or_default();
        let text = format!("{} in {}{object}", origin.class, origin.image.label);
        writeln!(self.writer.out, "\n// {}", in_comment(&text))
    }

    fn adopt(&mut self, members: &Members) {
        let adopted = self.writer.types.adopt(members.protocols.iter().map(String::as_str));
        self.writer.out.extend((!adopted.is_empty()).then(|| format!(" {adopted}")));
    }

    fn members(&mut self, members: &'a Members) -> fmt::Result {
        self.writer.out.push('\n');
        if let Some(Details { methods, properties, .. }) = members.details.as_deref() {
            for (side, properties) in Side::BOTH.into_iter().zip(properties) {
                properties.iter().try_for_each(|property| self.writer.property(side, property))?;
            }
            for side in [Side::Class, Side::Instance] {
                for (method, details) in
                    members.methods[side as usize].iter().zip(&methods[side as usize])
                {
                    let category = match &method.source {
                        Source::Merged(category) => Some(category.as_str()),
                        _ => None,
                    };
                    self.writer.method(side, &method.selector, &details.types, category)?;
                }
            }
        }
        self.writer.end();
        Ok(())
    }
}

/// Whether the system's headers are likely to define this record, which they cannot be asked.
fn is_the_systems(tag: &str) -> bool {
    const FRAMEWORKS: [&str; 11] =
        ["AV", "CA", "CF", "CG", "CL", "CM", "CT", "CV", "MK", "NS", "UI"];
    const LIBRARY: [&str; 12] = [
        "IO_FILE",
        "Audio",
        "addrinfo",
        "dispatch_",
        "in6_addr",
        "in_addr",
        "objc_",
        "opaque_pthread",
        "os_",
        "sFILE",
        "sockaddr",
        "time",
    ];
    let name = tag.split_once(' ').map_or(tag, |(_, name)| name).trim_start_matches('_');
    // A record of a second shape has a number, and is ours to define.
    let is_numbered = name.rsplit_once('_').is_some_and(|(_, last)| last.parse::<usize>().is_ok());
    let mut rests = FRAMEWORKS.iter().filter_map(|prefix| name.strip_prefix(prefix));
    !is_numbered
        && (rests.any(|rest| rest.starts_with(char::is_uppercase))
            || LIBRARY.iter().any(|prefix| name.starts_with(prefix)))
}
