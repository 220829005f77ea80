//! What loading does not depend on, and is read only on request: types, properties, sizes and uses.

use std::cell::{OnceCell, RefCell};
use std::sync::Arc;

use anyhow::Result;
use foldhash::HashSet;

use crate::image::{Abi, Format, Image};
use crate::memory::{Budget, Memory};
use crate::references::{self, Regions};
use crate::{Map, records};

/// How much of each binary to read.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Depth {
    #[default]
    Loading,
    /// Also what headers declare.
    Interfaces,
    /// Also which names the code and the data refer to.
    References,
}

/// Of one class or category.
#[derive(Debug, Default)]
pub struct Details {
    /// As [`crate::Members::methods`].
    pub methods: [Vec<MethodDetails>; 2],
    /// By [`crate::Side`].
    pub properties: [Vec<Property>; 2],
    pub ivars: Vec<Ivar>,
    /// The offsets of the ivars count from the end of the superclass.
    pub has_relative_offsets: bool,
    /// The size of its records, without those of its methods.
    pub bytes: u64,
}

#[derive(Debug)]
pub struct MethodDetails {
    pub types: Arc<str>,
    /// The size of its entry, and of its code if the file tells where functions start.
    pub bytes: u64,
}

#[derive(Debug)]
pub struct Property {
    pub name: Arc<str>,
    pub attributes: Arc<str>,
}

#[derive(Debug)]
pub struct Ivar {
    pub name: Arc<str>,
    pub types: Arc<str>,
    /// None if it is worked out at run time.
    pub offset: Option<i32>,
    pub size: Option<u32>,
    /// Apple's ABI has it, for Swift's ivars too.
    pub alignment: Option<u32>,
}

/// A selector and its types.
pub type Requirement = (Arc<str>, Arc<str>);

#[derive(Debug, Default)]
pub struct Protocol {
    pub name: Arc<str>,
    pub protocols: Vec<String>,
    /// Required, then optional, and each by [`crate::Side`].
    pub methods: [[Vec<Requirement>; 2]; 2],
    /// Required, then optional, and each by [`crate::Side`]. Apple's ABI lists all as required.
    pub properties: [[Vec<Property>; 2]; 2],
}

#[derive(Debug, Default)]
pub struct ImageDetails {
    pub protocols: Vec<Protocol>,
    /// The classes, selectors and strings that anything but their own definition refers to.
    pub mentions: HashSet<Box<str>>,
    /// Some of its code could not be searched for references.
    pub has_unsearched_code: bool,
}

/// What is gathered while one file's records are read.
pub struct Collector {
    depth: Depth,
    pub regions: Regions,
    /// The address of each pointer that is part of a definition, and so is no use of its target.
    claimed: RefCell<Vec<u64>>,
    /// The address of each protocol that is yet to be read.
    pub protocols: RefCell<Vec<(Abi, u64)>>,
    pub has_class_properties_in_categories: OnceCell<bool>,
    strings: RefCell<Map<u64, Arc<str>>>,
}

impl Collector {
    pub fn new(
        depth: Depth,
        bytes: &[u8],
        format: Format,
        budget: &Budget,
    ) -> Result<Option<Self>> {
        let regions = match depth {
            Depth::Loading => return Ok(None),
            Depth::Interfaces => Regions::default(),
            Depth::References => Regions::of(bytes, format, budget)?,
        };
        Ok(Some(Self {
            depth,
            regions,
            claimed: RefCell::default(),
            protocols: RefCell::default(),
            has_class_properties_in_categories: OnceCell::new(),
            strings: RefCell::default(),
        }))
    }

    pub fn claim(&self, address: u64) {
        if self.depth == Depth::References {
            self.claimed.borrow_mut().push(address);
        }
    }

    /// The string that the pointer at `address` leads to, which is empty if that is null.
    pub fn string(&self, memory: &Memory, address: u64) -> Result<Arc<str>> {
        memory.optional(address)?.map_or(Ok("".into()), |target| self.string_at(memory, target))
    }

    /// Most types are shared by many methods. Each use is paid for, since each may be printed.
    pub fn string_at(&self, memory: &Memory, address: u64) -> Result<Arc<str>> {
        let mut strings = self.strings.borrow_mut();
        if let Some(known) = strings.get(&address) {
            memory.budget.spend(known.len())?;
            return Ok(known.clone());
        }
        let text = String::from_utf8_lossy(memory.budget.string(memory.tail(address)?, 0)?);
        Ok(strings.entry(address).or_insert(text.into()).clone())
    }
}

/// To be called when a file's classes and categories have been read.
pub fn finish(mut memory: Memory, image: &mut Image) -> Result<()> {
    // Without it no more is claimed, so the selectors in a protocol count as uses.
    let Some(collector) = memory.collector.take() else {
        return Ok(());
    };
    match collector.depth {
        Depth::References => {
            references::find(&memory, &collector.regions, collector.claimed.take(), image)
        }
        _ => records::details::protocols(&memory, &collector, &mut image.details.protocols),
    }
}
