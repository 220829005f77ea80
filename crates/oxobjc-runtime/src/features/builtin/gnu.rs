//! `Object`, the small root class of GCC's runtime.
#![allow(unsafe_code)]

use crate::base::Text;
use crate::core::class::Class;
use crate::core::object::{Id, Obj};
use crate::records::Dialect;
use crate::records::builtin::{Definition, ISA};

class_pair!(OBJECT, OBJECT_METACLASS, None, unsafe DEFINITION);

static DEFINITION: Definition = Definition {
    name: Text::new(c"Object"),
    dialect: Dialect::Gcc,
    instance_size: 8,
    is_uncounted: false,
    ivars: ISA,
    instance_methods: &[methods! {
        unsafe
        c"class" c"#16@0:8" (this: Obj) -> Class { this.class().visible() }
        c"isEqual:" c"C24@0:8@16" (this: Id, other: Id) -> bool { this == other }
    }],
    class_methods: &[],
    protocols: &[],
};

// GNU code refers to one of these for each class that it uses, so that linking fails without it.
#[unsafe(no_mangle)]
static __objc_class_name_Object: usize = 0;
#[unsafe(no_mangle)]
static __objc_class_name_Protocol: usize = 0;
#[unsafe(no_mangle)]
static __objc_class_name_NXConstantString: usize = 0;
