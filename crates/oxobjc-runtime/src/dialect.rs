//! Where the three runtimes that oxobjc replaces give one function different meanings.
//!
//! objc4's meaning is the default. Another is kept only where real software depends on it, and is
//! chosen by the class in the call, since the ABIs share a process.

/// The runtime that a class was compiled for. A class made at run time takes its superclass's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialect {
    Apple,
    Gcc,
    Gnustep,
}

impl Dialect {
    /// `method_getName` gives a selector with types, from which Base reads signatures.
    pub fn has_typed_selectors(self) -> bool {
        self != Self::Apple
    }

    /// An unhandled message goes to `__objc_msg_forward2`, which Base sets for its own classes.
    pub fn uses_forwarding_hooks(self) -> bool {
        self != Self::Apple
    }

    /// `class_respondsToSelector` asks the resolver. Base asks it itself, afterwards.
    pub fn resolves_to_answer_queries(self) -> bool {
        self == Self::Apple
    }

    /// `class_respondsToSelector` sends `+initialize` before it says no, as Base adds methods there.
    pub fn initializes_to_answer_queries(self) -> bool {
        self != Self::Gnustep
    }

    /// A resolver that declined a selector is not asked about it again.
    pub fn remembers_declined_selectors(self) -> bool {
        self == Self::Apple
    }

    /// `class_createInstance` and `object_dispose` run C++ constructors and destructors. Code for
    /// GCC's runtime runs them itself.
    pub fn constructs_ivars(self) -> bool {
        self != Self::Gcc
    }

    /// Class objects are sent `retain` and `release`. GNU root classes need not answer them.
    pub fn counts_class_objects(self) -> bool {
        self == Self::Apple
    }

    /// An exception holds a reference to its object. GNU code may free one inside its handler.
    pub fn retains_thrown_objects(self) -> bool {
        self == Self::Apple
    }

    /// `class_conformsToProtocol` searches superclasses, which Base built for libobjc2 relies on.
    pub fn inherits_conformance(self) -> bool {
        self == Self::Gnustep
    }

    /// `class_getInstanceSize` rounds up to whole words.
    pub fn rounds_instance_size(self) -> bool {
        self == Self::Apple
    }
}
