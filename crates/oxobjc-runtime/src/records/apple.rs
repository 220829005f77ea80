//! Reads the records of Apple's ABI.
#![allow(unsafe_code)]

use std::sync::atomic::Ordering::Relaxed;

use oxobjc_abi::apple::{self, ClassData, List, ProtocolList};
use oxobjc_abi::{ClassHeader, ProtocolHeader};

use super::{
    CategoryRecord, ClassLink, ClassRecord, Dialect, Group, Ivar, Layout, MemberKind, Members,
    MethodList, MethodName, Ownership, ProtocolRecord, Requirement, Visit,
};
use crate::base::{Name, Text};

impl From<apple::MethodName> for MethodName {
    fn from(name: apple::MethodName) -> Self {
        match name {
            apple::MethodName::Text(name) => Self::Text(name),
            apple::MethodName::Reference(slot) => {
                // SAFETY: mapping the image put a selector in each reference.
                Self::Selector(unsafe { &*slot.get().cast() })
            }
        }
    }
}

fn visit_properties(list: Option<List<apple::Property>>, visit: Visit<'_, (Name, Name)>) {
    for property in list.into_iter().flat_map(|list| list.iter()) {
        visit((property.name, property.attributes));
    }
}

fn visit_protocols(list: Option<ProtocolList>, visit: Visit<'_, &'static ProtocolHeader>) {
    for protocol in list.map_or(&[][..], ProtocolList::as_slice) {
        visit(&protocol.header);
    }
}

fn data_of(class: &apple::Class, kind: MemberKind) -> &'static ClassData {
    match kind {
        MemberKind::Instance => class.data(),
        MemberKind::Class => {
            // SAFETY: a metaclass has the same form as its class.
            unsafe { super::header::metaclass_record::<apple::Class>(&class.header) }.data()
        }
    }
}

fn ivars_of(data: &ClassData) -> impl Iterator<Item = &'static apple::Ivar> {
    data.ivars.into_iter().flat_map(|list| list.iter())
}

impl Members for apple::Class {
    fn methods(&self, kind: MemberKind) -> MethodList {
        data_of(self, kind).methods.map_or(MethodList::EMPTY, MethodList::Apple)
    }

    fn properties(&self, kind: MemberKind, visit: Visit<'_, (Name, Name)>) {
        visit_properties(data_of(self, kind).properties, visit);
    }

    fn protocols(&self, visit: Visit<'_, &'static ProtocolHeader>) {
        visit_protocols(self.data().protocols, visit);
    }
}

impl ClassRecord for apple::Class {
    fn name(&self) -> Name {
        self.data().name.unwrap_or(Text::new(c""))
    }

    fn is_meta(&self) -> bool {
        self.data().flags & ClassData::META != 0
    }

    fn dialect(&self) -> Dialect {
        Dialect::Apple
    }

    fn superclass(&self) -> ClassLink {
        // SAFETY: the word is null or a class.
        match unsafe { self.header.superclass.load(Relaxed).as_ref() } {
            Some(superclass) => ClassLink::Address(superclass),
            None if self.data().flags & ClassData::ROOT != 0 => ClassLink::None,
            None => ClassLink::Missing,
        }
    }

    unsafe fn lay_out(&self, superclass_size: u32) -> u32 {
        let data = self.data();
        // The offsets may be in read-only memory unless they have to move.
        if data.instance_start >= superclass_size {
            return data.instance_size;
        }
        let placed = || ivars_of(data).filter_map(|ivar| Some((ivar, ivar.offset?)));
        let alignment = placed().map(|(ivar, _)| ivar.alignment()).max().unwrap_or(1);
        let slide = (superclass_size - data.instance_start).next_multiple_of(alignment);
        trace!(PrintIvars, "IVARS: sliding the ivars of {} by {slide} bytes", self.name());
        for (_, offset) in placed() {
            // SAFETY: no instance exists yet, and the size that is returned covers the new offset.
            unsafe { offset.store(offset.load(Relaxed) + slide as i32, Relaxed) };
        }
        data.instance_size + slide
    }

    fn ivars(&self, visit: Visit<'_, Ivar>) {
        // For those that `references` does not mention.
        let ownership = if self.data().flags & ClassData::ARC != 0 {
            Ownership::Unretained
        } else {
            Ownership::Unknown
        };
        for ivar in ivars_of(self.data()) {
            // An unnamed bit-field has no offset.
            if let Some(offset) = ivar.offset {
                visit(Ivar {
                    name: ivar.name,
                    types: ivar.types,
                    offset: offset.load(Relaxed) as isize,
                    ownership,
                });
            }
        }
    }

    fn forbids_associations(&self) -> bool {
        self.data().flags & ClassData::FORBIDS_ASSOCIATIONS != 0
    }

    fn references(&self, instance_size: u32, visit: Visit<'_, (isize, Ownership)>) {
        const WORD: usize = size_of::<usize>();
        let data = self.data();
        if data.flags & (ClassData::ARC | ClassData::WEAK_WITHOUT_ARC) == 0 {
            return;
        }
        // Layouts count from the class's first whole word, wherever that has slid to.
        let start = data.instance_start + (instance_size - data.instance_size);
        let first_word = (start as usize).div_ceil(WORD);
        for (layout, ownership) in
            [(data.ivar_layout, Ownership::Strong), (data.weak_ivar_layout, Ownership::Weak)]
        {
            for word in apple::marked_words(layout.map_or(&[], Text::to_bytes)) {
                visit((((first_word + word) * WORD) as isize, ownership));
            }
        }
    }

    fn ivar_layout(&self, layout: Layout) -> Option<Name> {
        [self.data().ivar_layout, self.data().weak_ivar_layout][layout as usize]
    }

    fn can_change_superclass(&self, is_constant: &dyn Fn(usize) -> bool) -> bool {
        let mut offsets = ivars_of(self.data()).filter_map(|ivar| ivar.offset);
        !offsets.any(|offset| is_constant(std::ptr::from_ref(offset).addr()))
    }

    fn is_swift(&self) -> bool {
        Self::is_swift(self)
    }

    fn swift_initializer(&self) -> Option<apple::SwiftInitializer> {
        Self::swift_initializer(self)
    }

    fn class_of_nameless_metaclass(&self) -> Option<&'static ClassHeader> {
        let word = self.data().ivar_layout.filter(|_| self.data().name.is_none())?;
        // SAFETY: such a metaclass has its class in that word.
        Some(unsafe { &*word.as_ptr().cast() })
    }
}

impl Members for apple::Category {
    fn methods(&self, kind: MemberKind) -> MethodList {
        self.methods[kind as usize].map_or(MethodList::EMPTY, MethodList::Apple)
    }

    fn properties(&self, kind: MemberKind, visit: Visit<'_, (Name, Name)>) {
        visit_properties(self.properties[kind as usize], visit);
    }

    fn protocols(&self, visit: Visit<'_, &'static ProtocolHeader>) {
        visit_protocols(self.protocols, visit);
    }
}

impl CategoryRecord for apple::Category {
    fn name(&self) -> Name {
        self.name
    }

    fn class(&self) -> ClassLink {
        self.class.map_or(ClassLink::Missing, ClassLink::Address)
    }
}

impl ProtocolRecord for apple::Protocol {
    fn header(&self) -> &ProtocolHeader {
        &self.header
    }

    fn dialect(&self) -> Dialect {
        Dialect::Apple
    }

    fn inherited(&self, visit: Visit<'_, &'static ProtocolHeader>) {
        visit_protocols(self.protocols, visit);
    }

    fn methods(&self, group: Group, visit: Visit<'_, Requirement>) {
        let extended = self.extended_types(group.index());
        let methods = self.methods[group.index()].into_iter().flat_map(|list| list.iter());
        for (index, (name, types, _)) in methods.enumerate() {
            let extended_types = extended.get(index).copied().flatten();
            visit(Requirement { name: name.into(), types, extended_types });
        }
    }

    fn properties(&self, group: Group, visit: Visit<'_, (Name, Name)>) {
        // This ABI does not record which properties are optional.
        if group.required {
            visit_properties(
                [self.properties, self.class_properties()][group.kind as usize],
                visit,
            );
        }
    }
}
