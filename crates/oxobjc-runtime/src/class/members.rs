//! A class's ivars and properties, which are read from its records when reflection first asks.
#![allow(unsafe_code)]

use std::ffi::c_char;
use std::ptr;
use std::sync::atomic::AtomicPtr;
use std::sync::atomic::Ordering::{Acquire, Release};

use super::data::Handles;
use super::{Class, Flags, Runtime};
use crate::records::{Ivar, Layout, Members, Ownership, Side};
use crate::support::{Map, Name, Text};

#[repr(C)]
pub struct Property {
    pub name: Name,
    attributes: AtomicPtr<c_char>,
}

impl Property {
    pub fn new((name, attributes): (Name, Name)) -> Self {
        Self {
            name,
            attributes: AtomicPtr::new(attributes.as_ptr().cast_mut()),
        }
    }

    pub fn attributes(&self) -> Option<Name> {
        // SAFETY: only `Name`s are stored there.
        unsafe { Text::from_ptr(self.attributes.load(Acquire)) }
    }

    pub fn set_attributes(&self, attributes: Name) {
        self.attributes
            .store(attributes.as_ptr().cast_mut(), Release);
    }
}

fn lasting<T>(member: &T) -> &'static T {
    // SAFETY: the callers pass members that are never moved, and are freed only with their class.
    unsafe { &*ptr::from_ref(member) }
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
                    handles.ivars.push(Box::new(Ivar { ownership, ..ivar }));
                });
            }
            for source in self.sources(runtime) {
                for (side, list) in Side::BOTH.into_iter().zip(&mut handles.properties) {
                    source.properties(side, &mut |property| list.push(Property::new(property)));
                }
            }
            self.state_mut(runtime).handles = Some(Box::new(handles));
        }
        self.state_mut(runtime).handles.get_or_insert_default()
    }

    /// The ivars of this class itself. A metaclass has none.
    pub fn own_ivars(self, runtime: &mut Runtime) -> impl Iterator<Item = &'static Ivar> {
        let ivars = if self.is_meta() {
            &[][..]
        } else {
            &self.original().handles(runtime).ivars
        };
        ivars.iter().map(|ivar| lasting(&**ivar))
    }

    pub fn find_ivar(self, runtime: &mut Runtime, name: Text<'_>) -> Option<&'static Ivar> {
        let is_it = |ivar: &&Ivar| ivar.name.is_some_and(|own| own == name);
        self.ancestry()
            .find_map(|class| class.own_ivars(runtime).find(is_it))
    }

    pub(super) fn push_ivar(self, runtime: &mut Runtime, ivar: Ivar) {
        self.handles(runtime).ivars.push(Box::new(ivar));
    }

    /// The properties of this class itself, each ahead of those that it shadows.
    pub fn own_properties(self, runtime: &mut Runtime) -> impl Iterator<Item = &'static Property> {
        let original = self.original();
        original.handles(runtime);
        let runtime = &*runtime;
        let owners = std::iter::once(self).chain((original != self).then_some(original));
        let added = owners
            .filter_map(|class| class.extension(runtime))
            .flat_map(|added| added.properties.iter().rev());
        let handles = original.state(runtime).handles.iter();
        let compiled = handles.flat_map(move |handles| &handles.properties[self.side() as usize]);
        added
            .map(|property| &**property)
            .chain(compiled)
            .map(lasting)
    }

    pub fn own_property(self, runtime: &mut Runtime, name: Text<'_>) -> Option<&'static Property> {
        self.own_properties(runtime)
            .find(|property| property.name == name)
    }

    pub fn find_property(self, runtime: &mut Runtime, name: Text<'_>) -> Option<&'static Property> {
        self.ancestry()
            .find_map(|class| class.own_property(runtime, name))
    }

    pub fn add_property(self, runtime: &mut Runtime, property: Property) {
        self.extend(runtime).properties.push(Box::new(property));
    }

    /// Adds a late category's properties, and says whether it has any.
    pub(super) fn attach_properties(self, runtime: &mut Runtime, category: &dyn Members) -> bool {
        let mut properties = Vec::new();
        category.properties(self.side(), &mut |property| properties.push(property));
        for &property in properties.iter().rev() {
            self.add_property(runtime, Property::new(property));
        }
        !properties.is_empty()
    }
}
