//! Reads the records of GCC's ABI, with the additions of gnustep-1.x.
#![allow(unsafe_code)]

use std::sync::atomic::Ordering::Relaxed;

use oxobjc_abi::encoding::{Kind, Type};
use oxobjc_abi::gcc::{self, Chained, Counted, ExtendedClass, PropertyList, ProtocolList};
use oxobjc_abi::{ProtocolHeader, SelectorRecord};

use super::{
    Abi, CategoryRecord, ClassLink, ClassRecord, Dialect, Group, Ivar, MemberKind, Members,
    MethodList, MethodName, MethodRecord, Ownership, ProtocolRecord, Requirement, SelectorSource,
    Visit,
};
use crate::base::{Name, Text};

/// Which spare word of a class keeps which word of its header.
const SAVED_SUPERCLASS: usize = 0;
const SAVED_NAME: usize = 1;
const SAVED_VERSION: usize = 2;

/// The widest alignment that an ivar is kept to, which is that of objects themselves.
const OBJECT_ALIGNMENT: u32 = 16;

/// Frees the header of a class and its metaclass for the runtime's use, and says which ABI it is.
/// Does nothing, and gives `None`, if that has been done.
///
/// # Safety
/// The caller holds the runtime lock, and adopts the class if this gives an ABI.
pub unsafe fn save_header(class: &gcc::Class) -> Option<Abi> {
    if !class.spare[SAVED_NAME].load(Relaxed).is_null() {
        return None;
    }
    for record in [class, metaclass_of(class)] {
        let header = &record.header;
        // SAFETY: the spare word is read back only as what is saved here.
        unsafe {
            record.spare[SAVED_SUPERCLASS].store(header.superclass.load(Relaxed).cast(), Relaxed)
        };
        // SAFETY: the spare word is read back only as what is saved here.
        unsafe { record.spare[SAVED_NAME].store(header.cache.load(Relaxed), Relaxed) };
        // SAFETY: the spare word is read back only as what is saved here.
        unsafe { record.spare[SAVED_VERSION].store(header.state.load(Relaxed), Relaxed) };
    }
    let is_extended = class.info.load(Relaxed) & gcc::Class::EXTENDED != 0;
    Some(if is_extended { Abi::Gnustep1 } else { Abi::Gcc })
}

/// The record of a protocol that is as the compiler left it, or `None` if it has been registered.
pub fn new_protocol(protocol: &'static gcc::Protocol) -> Option<&'static dyn ProtocolRecord> {
    match protocol.header.isa.load(Relaxed).addr() {
        gcc::Protocol::VERSION => Some(protocol),
        gcc::Protocol::EXTENDED_VERSION => {
            // SAFETY: that is what this version means.
            Some(unsafe { &*std::ptr::from_ref(protocol).cast::<gcc::ExtendedProtocol>() })
        }
        version @ ..4096 => {
            fatal!("protocol {} has ABI version {version}, which is unknown", protocol.header.name)
        }
        _ => None,
    }
}

fn metaclass_of(class: &gcc::Class) -> &gcc::Class {
    // SAFETY: a metaclass has the same form as its class.
    unsafe { super::header::metaclass_record(&class.header) }
}

fn saved_text(class: &gcc::Class, word: usize) -> Option<Name> {
    // SAFETY: `save_header` put a name or null there before the core saw the class.
    unsafe { Text::from_ptr(class.spare[word].load(Relaxed).cast()) }
}

fn ivars_of(class: &gcc::Class) -> &'static [gcc::Ivar] {
    class.ivars.map_or(&[], Counted::as_slice)
}

fn method_list(list: Option<Chained<gcc::Method>>) -> MethodList {
    MethodList::Gcc(list.map_or(&[], Chained::as_slice))
}

fn visit_requirements(
    list: Option<Counted<gcc::MethodDescription>>,
    visit: Visit<'_, Requirement>,
) {
    for method in list.map_or(&[][..], Counted::as_slice) {
        let name = MethodName::Text(method.name);
        visit(Requirement { name, types: method.types, extended_types: None });
    }
}

fn visit_properties(list: Option<PropertyList>, visit: Visit<'_, (Name, Name)>) {
    for property in list.map_or(&[][..], PropertyList::as_slice) {
        visit(property.name_and_attributes());
    }
}

fn visit_protocols(list: Option<ProtocolList>, visit: Visit<'_, &'static ProtocolHeader>) {
    for protocol in list.map_or(&[][..], Chained::as_slice) {
        visit(&protocol.header);
    }
}

impl Members for gcc::Class {
    fn methods(&self, kind: MemberKind) -> MethodList {
        let record = if kind == MemberKind::Instance { self } else { metaclass_of(self) };
        method_list(record.methods)
    }

    fn protocols(&self, visit: Visit<'_, &'static ProtocolHeader>) {
        visit_protocols(self.protocols, visit);
    }
}

impl ClassRecord for gcc::Class {
    fn name(&self) -> Name {
        saved_text(self, SAVED_NAME).unwrap_or(Text::new(c""))
    }

    fn is_meta(&self) -> bool {
        self.info.load(Relaxed) & Self::META != 0
    }

    fn dialect(&self) -> Dialect {
        Dialect::Gcc
    }

    fn superclass(&self) -> ClassLink {
        saved_text(self, SAVED_SUPERCLASS).map_or(ClassLink::None, ClassLink::Name)
    }

    unsafe fn lay_out(&self, superclass_size: u32) -> u32 {
        // The offsets are compiled into the code, so nothing can move.
        (self.instance_size.load(Relaxed) as u32).max(superclass_size)
    }

    fn ivars(&self, visit: Visit<'_, Ivar>) {
        for ivar in ivars_of(self) {
            let offset = ivar.offset.load(Relaxed) as isize;
            visit(Ivar {
                name: ivar.name,
                types: ivar.types,
                offset,
                ownership: Ownership::Unknown,
            });
        }
    }

    fn version(&self) -> i32 {
        self.spare[SAVED_VERSION].load(Relaxed).addr() as i32
    }
}

impl Members for ExtendedClass {
    fn methods(&self, kind: MemberKind) -> MethodList {
        self.base.methods(kind)
    }

    fn properties(&self, kind: MemberKind, visit: Visit<'_, (Name, Name)>) {
        let record = match kind {
            MemberKind::Instance => self,
            // SAFETY: clang writes a metaclass in the same form as its class.
            MemberKind::Class => unsafe { super::header::metaclass_record(&self.base.header) },
        };
        visit_properties(record.properties, visit);
    }

    fn protocols(&self, visit: Visit<'_, &'static ProtocolHeader>) {
        self.base.protocols(visit);
    }
}

impl ClassRecord for ExtendedClass {
    fn name(&self) -> Name {
        self.base.name()
    }

    fn is_meta(&self) -> bool {
        self.base.is_meta()
    }

    fn dialect(&self) -> Dialect {
        Dialect::Gnustep
    }

    fn superclass(&self) -> ClassLink {
        self.base.superclass()
    }

    unsafe fn lay_out(&self, superclass_size: u32) -> u32 {
        let own_size = -self.base.instance_size.load(Relaxed);
        if own_size < 0 {
            // SAFETY: this record and its base are laid out once between them.
            return unsafe { self.base.lay_out(superclass_size) };
        }
        // Offsets count from the end of the superclass as clang saw it, which the record does not
        // give. The first is negative if clang used that superclass's tail padding.
        let ivars = ivars_of(&self.base);
        let overlap = ivars.iter().map(|ivar| -ivar.offset.load(Relaxed)).fold(0, i32::max);
        let mut start = (superclass_size + overlap as u32).next_multiple_of(8);
        let offset_of = |ivar: &gcc::Ivar| ivar.offset.load(Relaxed);
        let ends = ivars.iter().skip(1).map(offset_of).chain([own_size as i32]);
        if let Some((wide, _)) = ivars
            .iter()
            .zip(ends)
            .find(|&(ivar, end)| is_wide(ivar, (end - offset_of(ivar)).max(0) as usize))
        {
            start += start.wrapping_add_signed(wide.offset.load(Relaxed)).wrapping_neg()
                % OBJECT_ALIGNMENT;
        }
        for (ivar, variable) in ivars.iter().zip(self.ivar_offsets()) {
            let offset = ivar.offset.load(Relaxed) + start as i32;
            // SAFETY: no instance exists yet, and the size that is returned covers the new offset.
            unsafe { ivar.offset.store(offset, Relaxed) };
            // SAFETY: no instance exists yet, and the size that is returned covers the new offset.
            unsafe { variable.store(offset, Relaxed) };
        }
        start + own_size as u32
    }

    fn ivars(&self, visit: Visit<'_, Ivar>) {
        let mut index = 0;
        self.base.ivars(&mut |ivar| {
            let ownership =
                match (self.strong_ivars.contains(index), self.weak_ivars.contains(index)) {
                    (true, _) => Ownership::Strong,
                    (_, true) => Ownership::Weak,
                    _ => Ownership::Unknown,
                };
            visit(Ivar { ownership, ..ivar });
            index += 1;
        });
    }

    fn version(&self) -> i32 {
        self.base.version()
    }
}

/// Whether an ivar, which has this much room before the next, may need an object's own alignment.
/// clang leaves vectors out of encodings, so room that the type does not explain is taken for one.
fn is_wide(ivar: &gcc::Ivar, room: usize) -> bool {
    let wide = OBJECT_ALIGNMENT as usize;
    let parsed = ivar.types.and_then(|types| Type::parse(types.to_bytes()).ok());
    match parsed.map(|(parsed, _)| (parsed.kind(), parsed.layout)) {
        Some((Kind::Record { .. }, Ok(layout))) if room >= layout.size + wide => true,
        Some((_, Ok(layout))) => layout.align >= wide,
        _ => room >= wide,
    }
}

impl Members for gcc::Category {
    fn methods(&self, kind: MemberKind) -> MethodList {
        method_list(self.methods[kind as usize])
    }

    fn protocols(&self, visit: Visit<'_, &'static ProtocolHeader>) {
        visit_protocols(self.protocols, visit);
    }
}

impl CategoryRecord for gcc::Category {
    fn name(&self) -> Name {
        self.name
    }

    fn class(&self) -> ClassLink {
        ClassLink::Name(self.class_name)
    }
}

impl ProtocolRecord for gcc::Protocol {
    fn header(&self) -> &ProtocolHeader {
        &self.header
    }

    fn dialect(&self) -> Dialect {
        Dialect::Gcc
    }

    fn inherited(&self, visit: Visit<'_, &'static ProtocolHeader>) {
        visit_protocols(self.protocols, visit);
    }

    fn methods(&self, group: Group, visit: Visit<'_, Requirement>) {
        if group.required {
            visit_requirements(self.methods[group.kind as usize], visit);
        }
    }
}

impl ProtocolRecord for gcc::ExtendedProtocol {
    fn header(&self) -> &ProtocolHeader {
        &self.base.header
    }

    fn dialect(&self) -> Dialect {
        Dialect::Gnustep
    }

    fn inherited(&self, visit: Visit<'_, &'static ProtocolHeader>) {
        self.base.inherited(visit);
    }

    fn methods(&self, group: Group, visit: Visit<'_, Requirement>) {
        let lists = if group.required { &self.base.methods } else { &self.optional_methods };
        visit_requirements(lists[group.kind as usize], visit);
    }

    fn properties(&self, group: Group, visit: Visit<'_, (Name, Name)>) {
        if group.kind == MemberKind::Instance {
            visit_properties(self.properties[usize::from(!group.required)], visit);
        }
    }
}

impl SelectorSource for gcc::Module {
    fn selectors(&self, visit: Visit<'_, &'static SelectorRecord>) {
        Self::selectors(self).for_each(visit);
    }

    fn methods(&self, visit: Visit<'_, MethodRecord>) {
        let classes = self.classes().iter().map(|class| *class as &dyn Members);
        let categories = self.categories().iter().map(|category| *category as &dyn Members);
        for members in classes.chain(categories) {
            MemberKind::BOTH
                .into_iter()
                .flat_map(|kind| members.methods(kind).iter())
                .for_each(&mut *visit);
        }
    }
}
