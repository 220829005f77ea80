//! The means of defining a class in Rust.
#![allow(unsafe_code)]

use super::Class;
use crate::records::builtin;

/// A method list. Each entry is a name, an encoding and a body whose first argument is the receiver.
///
/// A list starts with the word `unsafe`, because its author promises that each body has its selector's
/// signature, and suits every instance of the classes that get the list.
macro_rules! methods {
    (unsafe $($name:literal $types:literal ($this:tt: $receiver:ty $(, $argument:tt: $type:ty)*) $(-> $result:ty)? $body:block)*) => {
        &[$($crate::records::MethodRecord {
            name: $crate::records::MethodName::Text($crate::base::Text::new($name)),
            types: Some($crate::base::Text::new($types)),
            imp: {
                extern "C-unwind" fn method($this: $receiver, _: $crate::core::messaging::Sel $(, $argument: $type)*) $(-> $result)? $body
                // SAFETY: the body was written for this selector, by the list's contract.
                unsafe { $crate::core::messaging::Imp::new(method as *const ()) }
            },
        },)*]
    };
}

/// Defines the statics of a class and its metaclass. Attributes can export them.
///
/// The word `unsafe` before the definition promises that its methods suit the class's instances.
macro_rules! class_pair {
    ($(#[$class_attribute:meta])* $class:ident, $(#[$meta_attribute:meta])* $meta:ident, $superclass:expr, unsafe $definition:expr) => {
        $(#[$class_attribute])*
        // SAFETY: the cache and the metaclass are the right ones, and the user answers for the rest.
        pub static $class: $crate::records::builtin::Class = unsafe {
            $crate::records::builtin::Class::new(Some(&$meta), $superclass, &$definition, $crate::core::messaging::cache::EMPTY)
        };
        $(#[$meta_attribute])*
        // SAFETY: a metaclass is linked up when its class is realized.
        static $meta: $crate::records::builtin::Class = unsafe {
            $crate::records::builtin::Class::new(None, None, &$definition, $crate::core::messaging::cache::EMPTY)
        };
    };
}

impl builtin::Class {
    #[inline(always)]
    pub fn get(&'static self) -> Class {
        // SAFETY: `class_pair!` laid it out as a class.
        unsafe { Class::at(&self.header) }
    }
}
