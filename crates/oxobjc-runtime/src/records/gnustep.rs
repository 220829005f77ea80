//! Reads the records of the gnustep-2.x ABI.
#![allow(unsafe_code)]

use std::sync::atomic::Ordering::{Relaxed, Release};

use oxobjc_abi::gnustep::{self, PropertyList, ProtocolList};
use oxobjc_abi::{ProtocolHeader, SelectorRecord};

use super::{
    CategoryRecord, ClassLink, ClassRecord, Dialect, Group, Ivar, MemberKind, Members, MethodList,
    MethodName, Ownership, ProtocolRecord, Requirement, SelectorSource, Visit,
};
use crate::base::{Name, Text};

/// The spare word of a class that keeps its name.
const SAVED_NAME: usize = 0;

/// Frees the header of a class and its metaclass for the runtime's use. Does nothing, and says so,
/// if the runtime is using it already.
///
/// # Safety
/// The caller holds the runtime lock, and adopts the class if this returns true.
pub unsafe fn save_header(class: &gnustep::Class) -> bool {
    let is_new = class.header.state.load(Relaxed).is_null();
    if is_new {
        for record in [class, metaclass_of(class)] {
            // SAFETY: the spare word is read back only as what is saved here.
            unsafe { record.spare[SAVED_NAME].store(record.header.cache.load(Relaxed), Relaxed) };
        }
    }
    is_new
}

fn metaclass_of(class: &gnustep::Class) -> &gnustep::Class {
    // SAFETY: a metaclass has the same form as its class.
    unsafe { super::header::metaclass_record(&class.header) }
}

fn record_for(class: &gnustep::Class, kind: MemberKind) -> &gnustep::Class {
    if kind == MemberKind::Instance { class } else { metaclass_of(class) }
}

fn visit_properties(list: &PropertyList, visit: Visit<'_, (Name, Name)>) {
    list.iter().for_each(|property| visit((property.name, property.attributes)));
}

fn visit_protocols(list: &ProtocolList, visit: Visit<'_, &'static ProtocolHeader>) {
    list.iter().for_each(|protocol| visit(&protocol.header));
}

impl Members for gnustep::Class {
    fn methods(&self, kind: MemberKind) -> MethodList {
        MethodList::Gnustep(record_for(self, kind).methods)
    }

    fn properties(&self, kind: MemberKind, visit: Visit<'_, (Name, Name)>) {
        visit_properties(&record_for(self, kind).properties, visit);
    }

    fn protocols(&self, visit: Visit<'_, &'static ProtocolHeader>) {
        visit_protocols(&self.protocols, visit);
    }
}

impl ClassRecord for gnustep::Class {
    fn name(&self) -> Name {
        // SAFETY: `save_header` put the name there before the core saw the class.
        unsafe { Text::from_ptr(self.spare[SAVED_NAME].load(Relaxed).cast()) }
            .unwrap_or(Text::new(c""))
    }

    fn is_meta(&self) -> bool {
        self.info.load(Relaxed) & Self::META != 0
    }

    fn dialect(&self) -> Dialect {
        Dialect::Gnustep
    }

    fn superclass(&self) -> ClassLink {
        // SAFETY: the word is null or a class.
        let superclass = unsafe { self.header.superclass.load(Relaxed).as_ref() };
        superclass.map_or(ClassLink::None, ClassLink::Address)
    }

    /// Each ivar stays where clang had it unless that is taken or misaligned. Then it moves up, and
    /// those after it move with it. The records do not say which ivars are bit-fields, so each
    /// offset is given the whole of its declared type, which reflection then takes it to have.
    unsafe fn lay_out(&self, superclass_size: u32) -> u32 {
        let mut origin = superclass_size.next_multiple_of(size_of::<usize>() as u32);
        let (mut end, mut previous) = (superclass_size, None);
        for ivar in self.ivars.iter() {
            let wanted = origin.saturating_add_signed(ivar.offset.load(Relaxed));
            let shares_a_byte = previous == Some(wanted) && wanted.is_multiple_of(ivar.alignment());
            let offset = if shares_a_byte {
                wanted
            } else {
                wanted.max(end).next_multiple_of(ivar.alignment())
            };
            // SAFETY: no instance exists yet, and the size that is returned covers the new offset.
            unsafe { ivar.offset.store(offset as i32, Relaxed) };
            origin += offset - wanted;
            (end, previous) = (end.max(offset + ivar.size), Some(offset));
        }
        end
    }

    fn ivars(&self, visit: Visit<'_, Ivar>) {
        use Ownership::{Strong, Unknown, Unretained, Weak};
        for ivar in self.ivars.iter() {
            let ownership = [Unknown, Strong, Weak, Unretained][ivar.ownership()];
            visit(Ivar {
                name: ivar.name,
                types: ivar.types,
                offset: ivar.offset.load(Relaxed) as isize,
                ownership,
            });
        }
    }

    fn mark_initialized(&self) {
        // SAFETY: the flag only spares compiled code a message that has been sent.
        unsafe { self.info.atomic() }.fetch_or(Self::INITIALIZED, Release);
    }
}

impl Members for gnustep::Category {
    fn methods(&self, kind: MemberKind) -> MethodList {
        MethodList::Gnustep(self.methods[kind as usize])
    }

    fn properties(&self, kind: MemberKind, visit: Visit<'_, (Name, Name)>) {
        visit_properties(&self.properties[kind as usize], visit);
    }

    fn protocols(&self, visit: Visit<'_, &'static ProtocolHeader>) {
        visit_protocols(&self.protocols, visit);
    }
}

impl CategoryRecord for gnustep::Category {
    fn name(&self) -> Name {
        self.name
    }

    fn class(&self) -> ClassLink {
        ClassLink::Name(self.class_name)
    }
}

impl ProtocolRecord for gnustep::Protocol {
    fn header(&self) -> &ProtocolHeader {
        &self.header
    }

    fn dialect(&self) -> Dialect {
        Dialect::Gnustep
    }

    fn inherited(&self, visit: Visit<'_, &'static ProtocolHeader>) {
        visit_protocols(&self.protocols, visit);
    }

    fn methods(&self, group: Group, visit: Visit<'_, Requirement>) {
        for method in self.methods[usize::from(!group.required)][group.kind as usize].iter() {
            let name = MethodName::Selector(method.selector);
            visit(Requirement {
                name,
                types: method.selector.types,
                extended_types: method.extended_types,
            });
        }
    }

    fn properties(&self, group: Group, visit: Visit<'_, (Name, Name)>) {
        visit_properties(
            &self.properties[group.kind as usize][usize::from(!group.required)],
            visit,
        );
    }
}

impl SelectorSource for gnustep::Image {
    /// The section has the selectors of methods as well as those of messages.
    fn selectors(&self, visit: Visit<'_, &'static SelectorRecord>) {
        self.selectors.iter().for_each(visit);
    }
}
