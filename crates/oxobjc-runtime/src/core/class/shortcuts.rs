//! What the runtime may do for a class without sending it a message.
//!
//! The answers depend only on the watched selectors. A class that defines none of those has its
//! superclass's answers, and a change to one works them out again for every subclass.

use smallvec::SmallVec;

use super::{COUNTS_BY_MESSAGE, COUNTS_DIRECTLY, Class, ClassOwned, Flags, Realized, Runtime};
use crate::core::messaging::{Imp, Named, Sel, messages};
use crate::core::object::foundation;
use crate::records::MemberKind;
use crate::records::builtin::Definition;

const SHORTCUTS: Flags = Flags::PLAIN_COUNTS
    .union(Flags::PLAIN_ALLOC)
    .union(Flags::CONSTRUCTS)
    .union(Flags::DESTRUCTS)
    .union(Flags::DESTRUCTS_AGAIN);

guarded_state! {
    /// The class whose methods for counting and allocating do just what the shortcuts do.
    default_root, default_root_mut: Option<&'static Definition> = None
}

impl Runtime {
    pub fn set_default_root(&mut self, root: &'static Definition) {
        *self.default_root_mut() = Some(root);
    }

    /// Whether `imp` is what that class was born with for this selector.
    fn is_default(&self, kind: MemberKind, selector: Sel, imp: Imp) -> bool {
        let mut methods = self.default_root().iter().flat_map(|root| root.methods(kind).iter());
        methods.any(|method| method.imp == imp && method.name.text() == selector.name())
    }
}

impl Class {
    /// Has the instances of an uncounted class sent `retain` and `release` after all.
    pub fn start_counting(self) {
        let runtime = &mut self.lock();
        self.realized().change_flags(runtime, Flags::UNCOUNTED, Flags::empty());
        self.refresh_shortcuts(runtime);
    }

    /// The realized class, with its shortcut flags worked out.
    #[inline(always)]
    pub fn with_shortcuts(self) -> ClassOwned<Realized> {
        match self.if_realized() {
            Some(realized) if realized.has(Flags::SHORTCUTS_KNOWN) => realized,
            _ => self.learn_shortcuts_now(),
        }
    }

    #[cold]
    fn learn_shortcuts_now(self) -> ClassOwned<Realized> {
        let mut runtime = self.lock();
        let realized = self.realized();
        realized.class.learn_shortcuts(&mut runtime);
        realized
    }

    pub(super) fn learn_shortcuts(self, runtime: &mut Runtime) {
        let unknown =
            self.ancestry().take_while(|class| !class.realized().has(Flags::SHORTCUTS_KNOWN));
        for class in unknown.collect::<SmallVec<[_; 8]>>().into_iter().rev() {
            class.work_out_shortcuts(runtime);
        }
        self.publish_counting(runtime);
    }

    /// Works them out again, after the superclass, if they were known.
    pub(super) fn refresh_shortcuts(self, runtime: &mut Runtime) {
        if self.realized().has(Flags::SHORTCUTS_KNOWN) {
            self.work_out_shortcuts(runtime);
            self.publish_counting(runtime);
        }
    }

    /// A first `retain` has to set off `+initialize`, so the quick paths open only after that.
    fn publish_counting(self, runtime: &mut Runtime) {
        let flags = self.realized().flags();
        let bit = if !flags.contains(Flags::INITIALIZED) || flags.contains(Flags::UNCOUNTED) {
            0
        } else if flags.contains(Flags::PLAIN_COUNTS) {
            COUNTS_DIRECTLY
        } else {
            COUNTS_BY_MESSAGE
        };
        self.set_counting(runtime, bit);
    }

    fn work_out_shortcuts(self, runtime: &mut Runtime) {
        let realized = self.realized();
        self.read_methods(runtime);
        self.metaclass().read_methods(runtime);
        let flags = match self.superclass() {
            Some(superclass) if !realized.has(Flags::DEFINES_WATCHED) => {
                superclass.realized().flags() & SHORTCUTS
            }
            _ => self.search_for_shortcuts(runtime),
        };
        realized.change_flags(runtime, SHORTCUTS, flags | Flags::SHORTCUTS_KNOWN);
    }

    fn search_for_shortcuts(self, runtime: &mut Runtime) -> Flags {
        let mut flags = Flags::empty();
        let counts = self.is_plain(runtime, messages::COUNTING, messages::COUNTS_MARKER.selector());
        let has_none = self.dialect().counts_without_retain()
            && messages::COUNTING
                .selectors()
                .chain([messages::FORWARD_INVOCATION.selector()])
                .all(|selector| self.find(runtime, selector).is_none());
        flags.set(Flags::PLAIN_COUNTS, counts || has_none);
        let allocates = self.metaclass().is_plain(
            runtime,
            messages::ALLOCATING,
            messages::ALLOC_MARKER.selector(),
        );
        flags.set(Flags::PLAIN_ALLOC, allocates);
        if self.dialect().constructs_ivars() {
            let constructs = self.find(runtime, messages::CONSTRUCT.selector()).is_some();
            flags.set(Flags::CONSTRUCTS, constructs);
            let mut destructor =
                |class: Self| class.find_method(runtime, messages::DESTRUCT.selector());
            let first = destructor(self);
            let second = first.and_then(|first| destructor(first.owner().superclass()?));
            flags.set(Flags::DESTRUCTS, first.is_some());
            flags.set(Flags::DESTRUCTS_AGAIN, second.is_some());
        }
        flags
    }

    /// Whether the class has the first of these methods, and all that it has are either
    /// `NSObject`'s or come from a class that vouches for them by defining `marker`.
    fn is_plain(self, runtime: &mut Runtime, family: messages::Family, marker: Sel) -> bool {
        family.selectors().enumerate().all(|(index, selector)| {
            let Some(method) = self.find_method(runtime, selector) else {
                return index > 0;
            };
            let owner = method.owner();
            runtime.is_default(self.member_kind(), selector, method.imp())
                || !owner.realized().has(Flags::SWIZZLED)
                    && owner.find_own(runtime, marker).is_some()
                    // Debian's Base has the marker, and counts for itself all the same.
                    && !foundation::hooks().is_some_and(|hooks| (hooks.defines)(runtime, owner))
                    // A category's method is not the one that was vouched for.
                    && !owner.shadows_own_method(runtime, selector)
        })
    }
}
