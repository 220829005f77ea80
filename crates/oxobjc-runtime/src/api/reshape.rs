//! `runtime.h`: duplicates, changes of superclass and ivar layouts.
#![allow(unsafe_code)]

use crate::base::{Name, Text};
use crate::core::class::Class;
use crate::records::Layout;

#[unsafe(no_mangle)]
extern "C-unwind" fn objc_duplicateClass(
    class: Option<Class>,
    name: Option<Text<'_>>,
    extra_bytes: usize,
) -> Option<Class> {
    Some(class?.duplicate(name?, extra_bytes))
}

#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn class_setSuperclass(
    class: Option<Class>,
    new: Option<Class>,
) -> Option<Class> {
    let class = class?;
    let new = new
        .unwrap_or_else(|| fatal!("cannot make {class} a root class: its new superclass is Nil"));
    // SAFETY: the header makes the caller answer for the ivars fitting the new superclass.
    Some(unsafe { class.set_superclass(new) })
}

macro_rules! layout_accessors {
    ($get:ident, $set:ident, $layout:ident) => {
        #[unsafe(no_mangle)]
        extern "C-unwind" fn $get(class: Option<Class>) -> Option<Name> {
            class?.ivar_layout(Layout::$layout)
        }

        #[unsafe(no_mangle)]
        extern "C-unwind" fn $set(class: Option<Class>, text: Option<Text<'_>>) {
            if let Some(class) = class {
                class.set_ivar_layout(&mut class.lock(), Layout::$layout, text);
            }
        }
    };
}

layout_accessors!(class_getIvarLayout, class_setIvarLayout, Strong);
layout_accessors!(class_getWeakIvarLayout, class_setWeakIvarLayout, Weak);
