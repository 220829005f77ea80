//! A class's ivars and properties, which are read from its records when reflection first asks.
#![allow(unsafe_code)]

use std::ffi::c_char;
use std::sync::atomic::AtomicPtr;
use std::sync::atomic::Ordering::{Acquire, Release};

use super::data::Handles;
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

/// Members that keep their addresses, in a list that is part of a class's data.
pub(super) struct MemberList<T>(Vec<Box<T>>);

impl<T> Default for MemberList<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T> MemberList<T> {
    fn push(&mut self, member: T) -> ClassOwned<T> {
        self.0.push(Box::new(member));
        self.iter().next_back().expect("one has just been pushed")
    }

    fn iter(&self) -> impl DoubleEndedIterator<Item = ClassOwned<T>> {
        // SAFETY: no member is ever taken out, and this module keeps such lists only in a class.
        self.0.iter().map(|member| unsafe { ClassOwned::new(&raw const **member) })
    }
}

/// One side's properties. A later one shadows an earlier one of the same name.
#[derive(Default)]
pub(super) struct Properties {
    all: MemberList<Property>,
    by_name: Map<Name, ClassOwned<Property>>,
}

impl Properties {
    fn push(&mut self, property: Property) {
        self.by_name.insert(property.name, self.all.push(property));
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
    all.reverse();
    all
}

impl Handles {
    fn push_ivar(&mut self, ivar: Ivar) {
        let ivar = self.ivars.push(ivar);
        if let Some(name) = ivar.name {
            self.ivars_by_name.entry(name).or_insert(ivar);
        }
    }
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

    pub fn ivar_layout(self, runtime: &mut Runtime, layout: Layout) -> Option<Name> {
        match self.original().record() {
            _ if self.is_meta() => None,
            Some(record) => record.ivar_layout(layout),
            None => self.original().handles(runtime).layouts[layout as usize],
        }
    }

    pub fn set_ivar_layout(self, runtime: &mut Runtime, layout: Layout, text: Option<Text<'_>>) {
        if self.is_meta() || !self.realized().has(Flags::UNDER_CONSTRUCTION) {
            return warn!(
                "cannot set an ivar layout of {self}: it is not a class under construction"
            );
        }
        let text = text.map(|text| runtime.keep(text.as_c_str()));
        self.handles(runtime).layouts[layout as usize] = text;
    }

    fn handles(self, runtime: &mut Runtime) -> &mut Handles {
        if self.state(runtime).handles.is_none() {
            let mut handles = Handles::default();
            if let Some(record) = self.realized().class.record() {
                let references: Map<_, _> = self.own_references().into_iter().collect();
                record.ivars(&mut |ivar| {
                    let ownership = *references.get(&ivar.offset).unwrap_or(&ivar.ownership);
                    handles.push_ivar(Ivar { ownership, ..ivar });
                });
            }
            for (kind, properties) in MemberKind::BOTH.into_iter().zip(&mut handles.properties) {
                for property in properties_of(self.sources(runtime), kind) {
                    properties.push(property);
                }
            }
            self.state_mut(runtime).handles = Some(Box::new(handles));
        }
        self.state_mut(runtime).handles.get_or_insert_default()
    }

    /// The ivars of this class itself. A metaclass has none.
    pub fn own_ivars(self, runtime: &mut Runtime) -> impl Iterator<Item = ClassOwned<Ivar>> {
        let ivars = (!self.is_meta()).then(|| self.original().handles(runtime).ivars.iter());
        ivars.into_iter().flatten()
    }

    pub fn own_ivar(self, runtime: &mut Runtime, name: Text<'_>) -> Option<ClassOwned<Ivar>> {
        let by_name = &self.original().handles(runtime).ivars_by_name;
        by_name.get(name.as_c_str()).copied().filter(|_| !self.is_meta())
    }

    pub fn find_ivar(self, runtime: &mut Runtime, name: Text<'_>) -> Option<ClassOwned<Ivar>> {
        self.ancestry().find_map(|class| class.own_ivar(runtime, name))
    }

    pub(super) fn push_ivar(self, runtime: &mut Runtime, ivar: Ivar) {
        self.handles(runtime).push_ivar(ivar);
    }

    /// Where the properties of this class itself are, in the order of search.
    fn property_lists(self, runtime: &mut Runtime) -> impl Iterator<Item = &Properties> {
        let original = self.original();
        original.handles(runtime);
        let runtime = &*runtime;
        let owners = std::iter::once(self).chain((original != self).then_some(original));
        let added = owners.filter_map(|class| class.extension(runtime)?.properties.as_deref());
        let handles = original.state(runtime).handles.iter();
        added.chain(handles.map(move |handles| &handles.properties[self.member_kind() as usize]))
    }

    /// The properties of this class itself, each ahead of those that it shadows.
    pub fn own_properties(
        self,
        runtime: &mut Runtime,
    ) -> impl Iterator<Item = ClassOwned<Property>> {
        self.property_lists(runtime).flat_map(|list| list.all.iter().rev())
    }

    pub fn own_property(
        self,
        runtime: &mut Runtime,
        name: Text<'_>,
    ) -> Option<ClassOwned<Property>> {
        self.property_lists(runtime).find_map(|list| list.by_name.get(name.as_c_str()).copied())
    }

    pub fn find_property(
        self,
        runtime: &mut Runtime,
        name: Text<'_>,
    ) -> Option<ClassOwned<Property>> {
        self.ancestry().find_map(|class| class.own_property(runtime, name))
    }

    pub fn add_property(self, runtime: &mut Runtime, property: Property) {
        self.extend(runtime).properties.get_or_insert_default().push(property);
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
