//! Where the three runtimes that oxobjc replaces give one function different meanings.
//!
//! objc4's meaning is the default. Another is kept only where real software depends on it, and is
//! chosen by the class in the call, since the ABIs share a process: that is its [`Dialect`]. What
//! only a Foundation depends on is chosen by the process's [`Foundation`], whatever the class.

use super::MemberKind;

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

    /// A message that no hook takes goes to the receiver's `-forward::`.
    pub fn sends_forward(self) -> bool {
        self == Self::Gcc
    }

    /// `protocol_getMethodDescription` searches inherited protocols. Code for GCC's runtime walks
    /// them itself, to tell which one declares the method.
    pub fn inherits_requirements(self) -> bool {
        self != Self::Gcc
    }

    /// `class_respondsToSelector` asks the resolver. Base asks it itself, afterwards.
    pub fn resolves_to_answer_queries(self) -> bool {
        self == Self::Apple
    }

    /// `class_respondsToSelector` sends `+initialize` before it says no, as Base adds methods there.
    pub fn initializes_to_answer_queries(self) -> bool {
        self != Self::Gnustep
    }

    /// `class_respondsToSelector` sends `+initialize` even if the class has the method.
    pub fn initializes_to_say_yes(self) -> bool {
        self == Self::Gcc
    }

    /// `class_getClassMethod` leaves a class uninitialized, and so cannot ask its resolver yet.
    pub fn resolves_only_once_initialized(self, kind: MemberKind) -> bool {
        self == Self::Gcc && kind == MemberKind::Class
    }

    /// Asking a resolver that is inherited from the root sends `+initialize` first. On libobjc2 no
    /// query initializes a class, and nearly every class inherits Base's, which declines.
    pub fn initializes_for_roots_resolver(self) -> bool {
        self != Self::Gnustep
    }

    /// A class whose name is taken, or that is registered twice, draws a warning. GCC's runtime says
    /// nothing, and a program that runs on it must print no more here.
    pub fn warns_of_duplicates(self) -> bool {
        self != Self::Gcc
    }

    /// A class whose name is taken still gets its `+load`, since code can refer to it directly.
    pub fn loads_duplicates(self) -> bool {
        self != Self::Gcc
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

    /// The runtime counts the instances of a class that has no `-retain`, as ARC code cannot write
    /// one. A class with `-forwardInvocation:`, such as Base's zombie, wants the message instead.
    pub fn counts_without_retain(self) -> bool {
        self == Self::Gnustep
    }

    /// Class objects are sent `retain` and `release`. GNU root classes need not answer them.
    pub fn counts_class_objects(self) -> bool {
        self == Self::Apple
    }

    /// An exception holds a reference to its object. GNU code may free one inside its handler.
    pub fn retains_thrown_objects(self) -> bool {
        self == Self::Apple
    }

    /// `class_conformsToProtocol` and `class_addProtocol` search superclasses, which Base built for libobjc2 relies on.
    pub fn inherits_conformance(self) -> bool {
        self == Self::Gnustep
    }

    /// Adding a method with no implementation hides the inherited one, so the message is forwarded.
    pub fn adds_null_methods(self) -> bool {
        self == Self::Apple
    }

    /// What `class_getVersion` gives for a metaclass: the revision of the class layout.
    pub fn metaclass_version(self) -> i32 {
        if self == Self::Apple { 7 } else { 0 }
    }

    /// An object that counts for itself is told of its associations and weak references.
    pub fn notes_side_data(self) -> bool {
        self == Self::Apple
    }

    /// The `NSObject` protocol of our own headers must not hide a Foundation's, which comes later.
    pub fn yields_nsobject_to(self, later: Self) -> bool {
        self == Self::Apple && later != Self::Apple
    }

    /// `Protocol` inherits from `NSObject`. Base adds methods to it by way of `Object`.
    pub fn roots_protocols_in_nsobject(self) -> bool {
        self == Self::Apple
    }

    /// `class_getInstanceSize` rounds up to whole words.
    pub fn rounds_instance_size(self) -> bool {
        self == Self::Apple
    }
}

/// The GNUstep Base that a process has, by the runtime that it was built for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Foundation {
    Absent,
    ForApple,
    ForGcc,
    ForLibobjc2,
}

impl Foundation {
    /// The one that has classes of this dialect as its own.
    pub fn with_classes_of(dialect: Dialect) -> Self {
        match dialect {
            Dialect::Apple => Self::ForApple,
            Dialect::Gcc => Self::ForGcc,
            Dialect::Gnustep => Self::ForLibobjc2,
        }
    }

    /// It allocates, counts and pools its objects without the runtime.
    pub fn is_self_contained(self) -> bool {
        self == Self::ForGcc
    }

    /// A token outlives its pop, and then means the place where its pool began. Base's `-emptyPool`
    /// pops a pool and goes on using it.
    pub fn pops_a_pool_repeatedly(self) -> bool {
        matches!(self, Self::ForApple | Self::ForLibobjc2)
    }

    /// Its `-autorelease` ends by calling `objc_autorelease`.
    pub fn autoreleases_with_objc_autorelease(self) -> bool {
        self == Self::ForLibobjc2
    }

    /// `-retain` copies a stack block, as Base keeps one with `block = [block retain]`. On Apple's
    /// ABI the overlay copies it first.
    pub fn keeps_blocks_with_retain(self) -> bool {
        self != Self::ForApple
    }

    /// So does `objc_retain`, which clang compiles that message to for libobjc2.
    pub fn keeps_blocks_with_objc_retain(self) -> bool {
        self == Self::ForLibobjc2
    }

    /// It copies weak variables bit by bit, and frees the old ones unseen.
    pub fn moves_weak_variables(self) -> bool {
        self == Self::ForLibobjc2
    }

    /// `_objc_load_callback` hears of the classes of Apple's ABI too, since `NSBundle` asks so.
    pub fn hears_of_apple_classes(self) -> bool {
        self == Self::ForApple
    }
}
