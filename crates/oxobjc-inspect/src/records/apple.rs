//! objc4's records, in Mach-O and in ELF.

use std::collections::hash_map::Entry;
use std::mem::offset_of;

use anyhow::{Context, Result, ensure};
use oxobjc_abi::apple::{
    Category, Class, ClassData, ClassStub, Ivar, ListHeader, Method, RelativeMethod,
};

use super::{
    both_sides, describe_symbol, details, link, listed_class, method, names_at, protocol_names,
    readable,
};
use crate::image::{self, Abi, Binding, Image, Link, Members, MethodRecord, Unit};
use crate::memory::{Memory, WORD, field};
use crate::{Layout, Map};

/// The sections' names are ELF's. Mach-O's have two more underscores, which its reader drops.
pub fn read(memory: &Memory, image: &mut Image) -> Result<()> {
    let mut unit = Unit::default();
    let (mut classes, mut categories) = (Map::default(), Map::default());
    for (section, is_nonlazy) in [("objc_classlist", false), ("objc_nlclslist", true)] {
        for entry in memory.entries(section, WORD)? {
            let index = match classes.entry(memory.follow(entry)?) {
                Entry::Occupied(known) => *known.get(),
                Entry::Vacant(slot) => {
                    let index = image.add_class(class(memory, entry)?);
                    unit.classes.push(index);
                    *slot.insert(index)
                }
            };
            unit.nonlazy_classes.extend(is_nonlazy.then_some(index));
        }
    }
    for (section, is_nonlazy) in
        [("objc_catlist", false), ("objc_catlist2", false), ("objc_nlcatlist", true)]
    {
        for entry in memory.entries(section, WORD)? {
            // Apple's linker leaves a null where it has merged a category into another.
            let Some(record) = memory.optional(entry)? else {
                continue;
            };
            let index = match categories.entry(record) {
                Entry::Occupied(known) => *known.get(),
                Entry::Vacant(slot) => {
                    let Some(category) = category(memory, record)? else {
                        continue;
                    };
                    let index = image.add_category(category);
                    unit.categories.push(index);
                    *slot.insert(index)
                }
            };
            unit.nonlazy_categories.extend(is_nonlazy.then_some(index));
        }
    }
    if !(unit.classes.is_empty() && unit.categories.is_empty()) {
        image.add_unit(Abi::Apple, unit);
    }
    Ok(())
}

pub(super) fn data_of(memory: &Memory, class: u64) -> Result<u64> {
    Ok(memory.follow(at!(class, Class, data))? & !(Class::FLAG_BITS as u64))
}

fn name_of(memory: &Memory, class: u64) -> Result<String> {
    let is_stub = ClassStub::KINDS.contains(&(memory.u64(class)? as usize));
    if is_stub {
        return Ok(match memory.stub_names.get(&class) {
            Some(symbol) => {
                memory.budget.spend(symbol.len())?;
                describe_symbol(symbol)
            }
            None => format!("(Swift stub at {class:#x})"),
        });
    }
    let name = at!(data_of(memory, class)?, ClassData, name);
    Ok(match memory.optional(name)? {
        Some(_) => readable(memory.name(name)?),
        None => format!("(Swift class at {class:#x})"),
    })
}

fn class(memory: &Memory, entry: u64) -> Result<image::Class> {
    let (entry, record) = listed_class(memory, entry, name_of)?;
    let name = entry.name.clone();
    let rest = || {
        let data = data_of(memory, record)?;
        let metaclass = data_of(memory, memory.follow(at!(record, Class, header.isa))?)?;
        let flags = memory.follow(at!(record, Class, data))? as usize;
        let ivars = list(memory, at!(data, ClassData, ivars))?.1;
        let is_swift = flags & Class::SWIFT_BITS != 0;
        let is_root = memory.u32(at!(data, ClassData, flags))? & ClassData::ROOT != 0;
        // Swift may fill the word in later.
        let missing = || {
            (!is_root && !is_swift)
                .then(|| Link { name: "(unknown)".into(), binding: Binding::Missing })
        };
        anyhow::Ok(image::Class {
            entry,
            place: (memory.member, record),
            abi: Abi::Apple,
            is_for_gcc_runtime: false,
            superclass: link(memory, at!(record, Class, header.superclass), name_of)?
                .or_else(missing),
            is_swift,
            layout: layout(memory, data, &ivars).ok(),
            ivars: names_at(memory, ivars, offset_of!(Ivar, name))?,
            members: Members {
                methods: [
                    methods(memory, at!(data, ClassData, methods))?,
                    methods(memory, at!(metaclass, ClassData, methods))?,
                ],
                protocols: protocols(memory, at!(data, ClassData, protocols))?,
                details: None,
            }
            .with_details(memory, |reader| details::apple::class(reader, record))?,
        })
    };
    rest().with_context(|| format!("class {name}"))
}

fn layout(memory: &Memory, data: u64, ivars: &[u64]) -> Result<Layout> {
    let mut layout = Layout {
        start: memory.u32(at!(data, ClassData, instance_start))?.into(),
        size: memory.u32(at!(data, ClassData, instance_size))?.into(),
        alignment: 1,
        offsets: Vec::new(),
    };
    for &ivar in ivars {
        // Padding has no offset.
        if let Some(offset) = memory.optional(at!(ivar, Ivar, offset))? {
            let alignment = Ivar::alignment_of(memory.u32(at!(ivar, Ivar, alignment_log2))?);
            layout.alignment = layout.alignment.max(alignment.into());
            layout.offsets.push((memory.name(at!(ivar, Ivar, name))?, memory.u32(offset)?.into()));
        }
    }
    Ok(layout)
}

/// None for one whose weakly linked class the static linker found absent.
fn category(memory: &Memory, record: u64) -> Result<Option<image::Category>> {
    let name = memory.name(at!(record, Category, name))?;
    let Some(class) = link(memory, at!(record, Category, class), name_of)? else {
        return Ok(None);
    };
    let members = Members {
        methods: both_sides(at!(record, Category, methods), |list| methods(memory, list))?,
        protocols: protocols(memory, at!(record, Category, protocols))?,
        details: None,
    }
    .with_details(memory, |reader| details::apple::category(reader, record))?;
    Ok(Some(image::Category { name, object: memory.member, class, members }))
}

/// The flags and the entries of the list that a pointer leads to.
pub(super) fn list(memory: &Memory, pointer: u64) -> Result<(u32, Vec<u64>)> {
    let Some(list) = memory.optional(pointer)? else {
        return Ok((0, Vec::new()));
    };
    let flags = memory.u32(at!(list, ListHeader, stride_and_flags))?;
    let count = memory.u32(at!(list, ListHeader, count))? as usize;
    let stride = (flags & ListHeader::STRIDE) as usize;
    ensure!(
        count == 0 || stride >= size_of::<RelativeMethod>(),
        "the list at {list:#x} has entries of {stride} bytes"
    );
    let first = field(list, size_of::<ListHeader>());
    Ok((flags, memory.array(first, count, stride)?.collect()))
}

pub(super) fn methods(memory: &Memory, pointer: u64) -> Result<Vec<MethodRecord>> {
    let (flags, entries) = list(memory, pointer)?;
    let read = |entry| {
        let (name, code) = match flags & ListHeader::RELATIVE {
            0 => (at!(entry, Method, name), memory.follow(at!(entry, Method, imp))),
            _ => (
                memory.follow_relative(at!(entry, RelativeMethod, name))?,
                memory.follow_relative(at!(entry, RelativeMethod, imp)),
            ),
        };
        Ok(method(memory, memory.name(name)?, code))
    };
    entries.into_iter().map(read).collect()
}

pub(super) fn protocols(memory: &Memory, pointer: u64) -> Result<Vec<String>> {
    match memory.optional(pointer)? {
        Some(list) => protocol_names(memory, field(list, WORD), memory.u64(list)? as usize),
        None => Ok(Vec::new()),
    }
}
