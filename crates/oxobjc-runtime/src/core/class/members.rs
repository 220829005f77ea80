//! A class's ivars and properties, which are read from its records when reflection first asks.
#![allow(unsafe_code)]

use std::ffi::c_char;
use std::sync::atomic::AtomicPtr;
use std::sync::atomic::Ordering::{Acquire, Release};

use super::listings::{self, Member, Sought, reversed};
use super::{Class, ClassOwned, Flags, Runtime};
use crate::base::{Map, Name, Text};
use crate::records::{Ivar, Layout, MemberKind, Members, Ownership};

#[repr(C)]
pub struct Property {
    pub name: Name,
    attributes: AtomicPtr<c_char>,
}

impl Property {
    pub fn new((name, attributes): (Name, Name)) -> Self {
        Self { name, attributes: AtomicPtr::new(attributes.as_ptr().cast_mut()) }
    }

    pub fn attributes(&self) -> Option<Name> {
        // SAFETY: only `Name`s are stored there.
        unsafe { Text::from_ptr(self.attributes.load(Acquire)) }
    }

    pub fn set_attributes(&self, attributes: Name) {
        self.attributes.store(attributes.as_ptr().cast_mut(), Release);
    }
}

impl Member for Property {
    const SHADOWS: bool = true;

    fn name(&self) -> Option<Name> {
        Some(self.name)
    }
}

impl Member for Ivar {
    const SHADOWS: bool = false;

    fn name(&self) -> Option<Name> {
        self.name
    }
}

/// What these sources have for one side, in the order in which to add them: the first wins.
fn properties_of<'a>(
    sources: impl IntoIterator<Item = &'a dyn Members>,
    kind: MemberKind,
) -> Vec<Property> {
    let mut all = Vec::new();
    for source in sources {
        source.properties(kind, &mut |property| all.push(Property::new(property)));
    }
    reversed(all)
}

impl Class {
    /// The offsets at which this class's own ivars hold strong and weak references.
    pub fn own_references(self) -> Vec<(isize, Ownership)> {
        let class = self.realized().class.original();
        let mut all = Vec::new();
        if let Some(record) = class.record() {
            record.references(class.instance_size() as u32, &mut |word| all.push(word));
        }
        all
    }

    #[inline]
    pub fn ivar_layout(self, layout: Layout) -> Option<Name> {
        if self.is_meta() {
            return None;
        }
        match self.record() {
            Some(record) => record.ivar_layout(layout),
            None => self.ivar_layout_of_made(layout),
        }
    }

    #[inline(never)]
    fn ivar_layout_of_made(self, layout: Layout) -> Option<Name> {
        match self.original() {
            original if original != self => original.ivar_layout(layout),
            _ => self.listings_if_any()?.layouts[layout as usize].get(),
        }
    }

    pub fn set_ivar_layout(self, runtime: &mut Runtime, layout: Layout, text: Option<Text<'_>>) {
        if self.is_meta() || !self.realized().has(Flags::UNDER_CONSTRUCTION) {
            return warn!(
                "cannot set an ivar layout of {self}: it is not a class under construction"
            );
        }
        let text = text.map(|text| runtime.keep(text.as_c_str()));
        self.listings(runtime).layouts[layout as usize].replace(text);
    }

    fn read_ivars(&self, runtime: &mut Runtime) -> &listings::Members<Ivar> {
        self.listings(runtime).ivars.get_or_read(runtime, |_| {
            let mut all = Vec::new();
            if let Some(record) = self.realized().class.record() {
                let references: Map<_, _> = self.own_references().into_iter().collect();
                record.ivars(&mut |ivar| {
                    let ownership = *references.get(&ivar.offset).unwrap_or(&ivar.ownership);
                    all.push(Ivar { ownership, ..ivar });
                });
            }
            all
        })
    }

    /// The ivars of a class that is neither a duplicate nor a metaclass.
    #[inline(always)]
    fn ivars(&self) -> &listings::Members<Ivar> {
        let known = self.listings_if_any().and_then(|listings| listings.ivars.get());
        known.unwrap_or_else(|| self.read_locked(|runtime| self.read_ivars(runtime)))
    }

    /// Gives `read` the ivars of this class itself. A metaclass has none. The lock must be free.
    #[inline(always)]
    pub fn with_own_ivars<R>(self, read: impl FnOnce(&[ClassOwned<Ivar>]) -> R) -> R {
        let known = self.listings_if_any().and_then(|listings| listings.ivars.get());
        let original;
        read(match known {
            _ if self.is_meta() => &[],
            // A duplicate's own list is never read.
            Some(ivars) => ivars.all(),
            None => {
                original = self.original();
                original.ivars().all()
            }
        })
    }

    pub fn own_ivar(self, runtime: &mut Runtime, name: Text<'_>) -> Option<ClassOwned<Ivar>> {
        self.original().read_ivars(runtime).find(&Sought::new(name)).filter(|_| !self.is_meta())
    }

    /// The lock must be free.
    #[inline]
    pub fn find_ivar(self, name: Text<'_>) -> Option<ClassOwned<Ivar>> {
        let name = Sought::new(name);
        self.search_upwards(|class| {
            if class.is_meta() { None } else { class.original().ivars().find(&name) }
        })
    }

    pub(super) fn push_ivar(self, runtime: &mut Runtime, ivar: Ivar) {
        self.read_ivars(runtime);
        self.listings(runtime).ivars.push(runtime, ivar);
    }

    fn read_properties(&self, runtime: &mut Runtime) -> &listings::Members<Property> {
        let kind = self.member_kind();
        let list = &self.listings(runtime).properties[kind as usize];
        list.get_or_read(runtime, |runtime| properties_of(self.sources(runtime), kind))
    }

    /// The properties of this class itself, less those that a duplicate shares.
    #[inline(always)]
    fn properties(&self) -> &listings::Members<Property> {
        let side = self.member_kind() as usize;
        let known = self.listings_if_any().and_then(|listings| listings.properties[side].get());
        known.unwrap_or_else(|| self.read_locked(|runtime| self.read_properties(runtime)))
    }

    /// Gives `read` the properties of this class itself, each after those that it shadows. The lock
    /// must be free.
    #[inline(always)]
    pub fn with_own_properties<R>(self, read: impl FnOnce(&[ClassOwned<Property>]) -> R) -> R {
        let (own, original) = (self.properties().all(), self.original());
        if original == self {
            read(own)
        } else {
            read(&[original.properties().all(), own].concat())
        }
    }

    pub fn own_property(
        self,
        runtime: &mut Runtime,
        name: Text<'_>,
    ) -> Option<ClassOwned<Property>> {
        let name = Sought::new(name);
        self.search_with_original(|class| class.read_properties(runtime).find(&name))
    }

    /// The lock must be free.
    #[inline]
    pub fn find_property(self, name: Text<'_>) -> Option<ClassOwned<Property>> {
        let name = Sought::new(name);
        self.search_upwards(|class| class.search_with_original(|it| it.properties().find(&name)))
    }

    #[inline(always)]
    fn search_with_original<T>(self, mut find: impl FnMut(Self) -> Option<T>) -> Option<T> {
        let mut class = self;
        loop {
            match find(class) {
                None if class.original() != class => class = class.original(),
                found => return found,
            }
        }
    }

    pub fn add_property(self, runtime: &mut Runtime, property: Property) {
        self.extend(runtime);
        self.read_properties(runtime);
        self.listings(runtime).properties[self.member_kind() as usize].push(runtime, property);
    }

    /// Adds a late category's properties, and says whether it has any.
    pub(super) fn attach_properties(self, runtime: &mut Runtime, category: &dyn Members) -> bool {
        let properties = properties_of([category], self.member_kind());
        let has_any = !properties.is_empty();
        for property in properties {
            self.add_property(runtime, property);
        }
        has_any
    }
}
