//! A class's methods: finding them, adding them and changing them.
#![allow(unsafe_code)]

use std::ptr::{self, NonNull};
use std::sync::atomic::Ordering::{Acquire, Release};

use smallvec::SmallVec;

use super::{Class, Flags, Runtime};
use crate::dialect::Dialect;
use crate::dispatch::{Imp, Sel, lookup, messages, selector, slot};
use crate::records::{Members, MethodName, MethodRecord, Side};
use crate::support::{Entry, Name, Text};
use crate::sync::atomic::AtomicPtr;

/// Lists up to this long stay in the compiler's order and are searched from the front.
const LONGEST_UNSORTED: usize = 20;

/// Deeper than any hierarchy that people write.
const USUAL_DEPTH: usize = 32;

/// A method of any ABI. It lives as long as its class.
#[repr(C)]
pub struct Method {
    /// First, because Base casts a pointer to a slot's implementation to `Method`. `method_invoke`
    /// and `method_getDescription` rely on the order of the next two.
    imp: AtomicPtr<()>,
    selector: Sel,
    types: Option<Name>,
    owner: Class,
}

impl Method {
    #[inline]
    pub fn imp(&self) -> Imp {
        // SAFETY: only `Imp`s are stored there.
        Imp(unsafe { NonNull::new_unchecked(self.imp.load(Acquire)) })
    }

    /// The canonical selector.
    pub fn selector(&self) -> Sel {
        self.selector
    }

    pub fn types(&self) -> Option<Name> {
        self.types
    }

    /// The class or metaclass that defines it.
    pub fn owner(&self) -> Class {
        self.owner
    }

    pub fn dialect(&self) -> Dialect {
        self.owner.dialect()
    }

    /// Changes the implementation, in every cache too, and returns the old one.
    pub fn set_imp(&self, runtime: &mut Runtime, imp: Imp) -> Imp {
        let old = self.replace_imp(runtime, imp);
        self.owner.methods_changed(runtime, &[self.selector]);
        old
    }

    /// Exchanges two implementations, in one walk of the subclasses if they have one owner.
    pub fn exchange_imps(&self, runtime: &mut Runtime, other: &Self) {
        let old = self.replace_imp(runtime, other.imp());
        other.replace_imp(runtime, old);
        if self.owner == other.owner {
            return self.owner.methods_changed(runtime, &[self.selector, other.selector]);
        }
        for method in [self, other] {
            method.owner.methods_changed(runtime, &[method.selector]);
        }
    }

    fn replace_imp(&self, runtime: &mut Runtime, imp: Imp) -> Imp {
        let old = self.imp();
        self.imp.store(imp.0.as_ptr(), Release);
        if messages::is_watched(self.selector) {
            self.owner.realized().mark(runtime, Flags::SWIZZLED);
        }
        old
    }

    fn lasting(&self) -> &'static Self {
        // SAFETY: method lists are boxed, and are freed only with their class.
        unsafe { &*ptr::from_ref(self) }
    }
}

type Records = SmallVec<[MethodRecord; 32]>;

extern "C" fn do_nothing() {}

#[inline(always)]
fn filter_bit(selector: Sel) -> u64 {
    1 << (selector.as_ptr().addr() / size_of::<Entry>() % 64)
}

fn filter_bits(methods: &[Method]) -> u64 {
    methods.iter().fold(0, |bits, method| bits | filter_bit(method.selector))
}

impl Class {
    fn make_methods(self, runtime: &mut Runtime, records: &[MethodRecord]) -> Box<[Method]> {
        let mut methods = Vec::with_capacity(records.len());
        let add = |record: &MethodRecord, selector| {
            let imp = AtomicPtr::new(record.imp.0.as_ptr());
            methods.push(Method { imp, selector, types: record.types, owner: self });
        };
        selector::Batch::new().intern_each(records, |record| record.name.text(), add);
        if methods.iter().any(|method| messages::is_watched(method.selector)) {
            self.realized().mark(runtime, Flags::DEFINES_WATCHED);
        }
        methods.into()
    }

    /// Reads the methods that the class was realized with, if that has not been done.
    #[inline]
    pub(super) fn read_methods(self, runtime: &mut Runtime) {
        if self.side_state(runtime).methods.is_none() {
            self.read_methods_now(runtime);
        }
    }

    fn read_methods_now(self, runtime: &mut Runtime) {
        let side = self.side();
        let mut records = Records::new();
        for source in self.sources(runtime) {
            source.methods(side, &mut |record| records.push(record));
        }
        // So that the search for +initialize never reaches a root's instance methods.
        let initialize = messages::INITIALIZE.selector();
        let is_root_metaclass = side == Side::Class && self.realized().class.superclass().is_none();
        if is_root_metaclass && records.iter().all(|record| record.name.text() != initialize.name())
        {
            let (name, types) = (MethodName::Selector(initialize), Some(Text::new(c"v16@0:8")));
            records.push(MethodRecord { name, types, imp: Imp::new(do_nothing as *const ()) });
        }
        let mut methods = self.make_methods(runtime, &records);
        if methods.len() > LONGEST_UNSORTED {
            // Stable, so that the winner stays ahead of the methods that it shadows.
            methods.sort_by_key(|method| method.selector);
        }
        let state = self.side_state_mut(runtime);
        let added = state.extension.iter().flat_map(|extension| &extension.method_lists);
        state.lacks = !added.chain([&methods]).fold(0, |bits, list| bits | filter_bits(list));
        state.methods = Some(methods);
    }

    /// The winning method of this class itself for a canonical selector.
    #[inline(always)]
    pub fn own_method(self, runtime: &mut Runtime, selector: Sel) -> Option<&'static Method> {
        if self.side_state(runtime).lacks & filter_bit(selector) != 0 {
            return None;
        }
        self.search_own_methods(runtime, selector)
    }

    fn search_own_methods(self, runtime: &mut Runtime, selector: Sel) -> Option<&'static Method> {
        self.read_methods(runtime);
        let state = self.side_state(runtime);
        if let Some(method) = state.extension.as_ref().and_then(|added| added.methods.get(selector))
        {
            return Some(method);
        }
        let methods = state.methods.as_deref()?;
        let found = if methods.len() > LONGEST_UNSORTED {
            let first = methods.partition_point(|method| method.selector < selector);
            methods.get(first).filter(|method| method.selector == selector)
        } else {
            methods.iter().find(|method| method.selector == selector)
        };
        found.map(Method::lasting)
    }

    /// The method that a canonical selector means here, inherited or not.
    pub fn find_method(self, runtime: &mut Runtime, selector: Sel) -> Option<&'static Method> {
        let mut ancestry = self.ancestry();
        let near = ancestry
            .by_ref()
            .take(USUAL_DEPTH)
            .find_map(|class| class.own_method(runtime, selector));
        near.or_else(|| lookup::search_far(runtime, self, ancestry.next()?, selector))
    }

    /// Every method of this class itself, each ahead of those that it shadows.
    pub fn own_methods(self, runtime: &mut Runtime) -> Vec<&'static Method> {
        self.read_methods(runtime);
        let state = self.side_state(runtime);
        let added =
            state.extension.iter().flat_map(|extension| extension.method_lists.iter().rev());
        added.chain(&state.methods).flatten().map(Method::lasting).collect()
    }

    /// Adds a method, unless this class itself has one with that name, which is then the error.
    pub fn add_method_if_new(
        self,
        runtime: &mut Runtime,
        selector: Sel,
        imp: Imp,
        types: Option<Text<'_>>,
    ) -> Result<(), &'static Method> {
        if let Some(existing) = self.own_method(runtime, selector.canonical()) {
            return Err(existing);
        }
        let types = types.map(|types| runtime.keep(types.as_c_str()));
        if let Some(types) = types.filter(|_| self.dialect().has_typed_selectors()) {
            runtime.register_typed_selector(selector, types);
        }
        self.add_methods(
            runtime,
            &[MethodRecord { name: MethodName::Selector(selector), types, imp }],
        );
        Ok(())
    }

    /// Adds a late category's methods, and says whether it has any.
    pub(super) fn attach_methods(self, runtime: &mut Runtime, category: &dyn Members) -> bool {
        let mut records = Records::new();
        category.methods(self.side(), &mut |record| records.push(record));
        if !records.is_empty() {
            self.add_methods(runtime, &records);
        }
        !records.is_empty()
    }

    pub(super) fn add_methods(self, runtime: &mut Runtime, records: &[MethodRecord]) {
        let methods = self.make_methods(runtime, records);
        let selectors: SmallVec<[_; 8]> = methods.iter().map(Method::selector).collect();
        self.side_state_mut(runtime).lacks &= !filter_bits(&methods);
        let extension = self.extend(runtime);
        // Backwards, because the first of two equal selectors in one list wins.
        for method in methods.iter().rev() {
            extension.methods.insert(method.selector, method.lasting());
        }
        extension.method_lists.push(methods);
        self.methods_changed(runtime, &selectors);
    }

    /// Brings every heir up to date with what these selectors now mean in this class.
    fn methods_changed(self, runtime: &mut Runtime, selectors: &[Sel]) {
        // A root's instance methods serve the class objects too, but a duplicate's do not.
        if self.is_meta() || self.superclass().is_none() && self.original() == self {
            self.update_caches(runtime, Side::Class, selectors);
        }
        if !self.is_meta() {
            self.update_caches(runtime, Side::Instance, selectors);
        }
        slot::invalidate_all(runtime);
        if selectors.iter().copied().any(messages::is_watched) {
            self.each_heir(runtime, Side::Class, |runtime, class| class.refresh_shortcuts(runtime));
        }
    }

    /// Changes in place what one side of each subclass has cached, unless it overrides the method.
    fn update_caches(self, runtime: &mut Runtime, side: Side, selectors: &[Sel]) {
        let mut entries = SmallVec::<[_; 4]>::new();
        for &selector in selectors {
            if let Some(method) = self.own_method(runtime, selector) {
                entries.extend(
                    lookup::entries_for(runtime, side, method).map(|entry| (selector, entry)),
                );
            }
        }
        if entries.is_empty() {
            return;
        }
        self.each_heir(runtime, side, |runtime, class| {
            let heir = if side == Side::Class { class.isa() } else { class };
            for &(selector, (key, value)) in &entries {
                let mut between = heir.ancestry().take_while(|&class| class != self);
                if let Some(bucket) = heir.cache().find(key)
                    && between.all(|class| class.own_method(runtime, selector).is_none())
                {
                    bucket.set_value(value);
                }
            }
        });
    }
}
