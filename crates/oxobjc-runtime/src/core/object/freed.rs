//! The class that one of our objects has once it is freed, until its memory is used again.
#![allow(unsafe_code)]

use crate::base::Text;
use crate::core::class::Class;
use crate::core::messaging::Sel;
use crate::core::object::Obj;
use crate::records::Dialect;
use crate::records::builtin::{Definition, ISA};

class_pair!(CLASS, METACLASS, None, unsafe DEFINITION);

static DEFINITION: Definition = Definition {
    name: Text::new(c"_OXFreedObject"),
    dialect: Dialect::Apple,
    instance_size: 8,
    is_uncounted: false,
    ivars: ISA,
    instance_methods: &[methods! {
        unsafe
        c"forwardingTargetForSelector:" c"@24@0:8:16" (this: Obj, selector: Sel) {
            fatal!("-{selector} was sent to {this:p}, which has been deallocated")
        }
    }],
    class_methods: &[],
    protocols: &[],
};

#[inline(always)]
pub fn class() -> Class {
    CLASS.get()
}
