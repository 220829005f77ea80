//! A class's methods: finding them, adding them, and keeping the caches in step.
#![allow(unsafe_code)]

use smallvec::SmallVec;

use super::method_index::filter_bit;
use super::{Class, ClassOwned, Flags, Found, Method, Runtime};
use crate::base::Text;
use crate::core::messaging::lookup::Change;
use crate::core::messaging::{Imp, Named, Sel, lookup, messages, selector, slot};
use crate::records::{MemberKind, Members, MethodName, MethodRecord};

/// Deeper than any hierarchy that people write.
const USUAL_DEPTH: usize = 32;

impl Class {
    fn make_methods(self, runtime: &mut Runtime, records: &[MethodRecord]) -> Box<[Method]> {
        let mut methods = Vec::with_capacity(records.len());
        let mut add =
            |record: &MethodRecord, selector| methods.push(Method::new(self, selector, record));
        match records {
            [only] => add(only, only.name.intern()),
            _ => selector::Interner::new().intern_each(records, |record| record.name.text(), add),
        }
        if methods.iter().any(|method| messages::is_watched(method.selector())) {
            self.realized().mark(runtime, Flags::DEFINES_WATCHED);
        }
        methods.into()
    }

    /// The winning method of this class itself for a canonical selector.
    #[inline(always)]
    pub fn find_own(self, runtime: &mut Runtime, selector: Sel) -> Option<Found> {
        if self.member_tables(runtime).lacks & filter_bit(selector.tag()) != 0 {
            return None;
        }
        self.search_own_methods(runtime, selector)
    }

    fn search_own_methods(self, runtime: &mut Runtime, selector: Sel) -> Option<Found> {
        self.read_methods(runtime);
        let added = self.extension(runtime).and_then(|added| added.methods.get(selector));
        added.map(Found::Made).or_else(|| self.listed_as(runtime, selector).next())
    }

    pub fn own_method(self, runtime: &mut Runtime, selector: Sel) -> Option<ClassOwned<Method>> {
        Some(self.find_own(runtime, selector)?.method(runtime))
    }

    /// The method that a canonical selector means here, inherited or not.
    pub fn find(self, runtime: &mut Runtime, selector: Sel) -> Option<Found> {
        let mut ancestry = self.ancestry();
        let near =
            ancestry.by_ref().take(USUAL_DEPTH).find_map(|class| class.find_own(runtime, selector));
        near.or_else(|| {
            // SAFETY: the search has passed every class below that ancestor.
            unsafe { lookup::search_far(runtime, self, ancestry.next()?, selector) }
                .map(Found::Made)
        })
    }

    pub fn find_method(self, runtime: &mut Runtime, selector: Sel) -> Option<ClassOwned<Method>> {
        Some(self.find(runtime, selector)?.method(runtime))
    }

    /// Every method of this class itself, each ahead of those that it shadows.
    pub fn own_methods(self, runtime: &mut Runtime) -> Vec<ClassOwned<Method>> {
        self.read_methods(runtime);
        let listed = self.listed_methods(runtime);
        self.added_methods(runtime).chain(listed).collect()
    }

    /// Whether a category has replaced one of the class's own methods for a canonical selector.
    pub(super) fn shadows_own_method(self, runtime: &mut Runtime, selector: Sel) -> bool {
        self.read_methods(runtime);
        let added = self.added_methods(runtime).filter(|method| method.selector() == selector);
        added.count() + self.listed_as(runtime, selector).count() > 1
    }

    /// Those of the extension, the newest list first.
    pub(super) fn added_methods(
        self,
        runtime: &Runtime,
    ) -> impl Iterator<Item = ClassOwned<Method>> {
        let lists = self.extension(runtime).into_iter().flat_map(|added| &added.method_lists);
        // SAFETY: the extension keeps it in a boxed list, which is freed only with the class.
        lists.rev().flatten().map(|method| unsafe { method.handle() })
    }

    /// Adds a method, unless this class itself has one with that name, which is then the error.
    ///
    /// # Safety
    /// The code has the signature that senders of the selector use, and suits every receiver that
    /// gets it.
    pub unsafe fn add_method_if_new(
        self,
        runtime: &mut Runtime,
        selector: Sel,
        imp: Imp,
        types: Option<Text<'_>>,
    ) -> Result<(), ClassOwned<Method>> {
        if let Some(existing) = self.own_method(runtime, selector.canonical()) {
            return Err(existing);
        }
        let types = types.map(|types| runtime.keep(types.as_c_str()));
        if let Some(types) = types.filter(|_| self.dialect().has_typed_selectors()) {
            runtime.register_typed_selector(selector, types);
        }
        self.add_methods(
            runtime,
            &[MethodRecord { name: MethodName::Selector(selector.record()), types, imp }],
        );
        Ok(())
    }

    /// Adds a late category's methods, and says whether it has any.
    pub(super) fn attach_methods(self, runtime: &mut Runtime, category: &dyn Members) -> bool {
        let records: SmallVec<[_; 32]> = category.methods(self.member_kind()).iter().collect();
        if !records.is_empty() {
            self.add_methods(runtime, &records);
        }
        !records.is_empty()
    }

    pub(super) fn add_methods(self, runtime: &mut Runtime, records: &[MethodRecord]) {
        let methods = self.make_methods(runtime, records);
        let selectors: SmallVec<[_; 8]> = methods.iter().map(|method| method.selector()).collect();
        for selector in &selectors {
            self.member_tables_mut(runtime).lacks &= !filter_bit(selector.tag());
        }
        // Backwards, because the first of two equal selectors in one list wins.
        for method in methods.iter().rev() {
            // SAFETY: the extension keeps it in a boxed list, which is freed only with the class.
            let method = unsafe { method.handle() };
            self.extend(runtime).methods.insert(method.selector(), method);
            self.list_new_method(runtime, method);
        }
        self.extend(runtime).method_lists.push(methods);
        self.methods_changed(runtime, Change::Method, &selectors);
    }

    /// Brings every heir up to date with what these selectors now mean in this class.
    pub(super) fn methods_changed(self, runtime: &mut Runtime, change: Change, selectors: &[Sel]) {
        // A root's instance methods serve the class objects too, but a duplicate's do not.
        if self.is_meta() || self.superclass().is_none() && self.original() == self {
            self.update_caches(runtime, MemberKind::Class, change, selectors);
        }
        if !self.is_meta() {
            self.update_caches(runtime, MemberKind::Instance, change, selectors);
        }
        slot::invalidate_all(runtime);
        if selectors.iter().copied().any(messages::is_watched) {
            self.each_heir(runtime, MemberKind::Class, |runtime, class| {
                class.refresh_shortcuts(runtime)
            });
        }
    }

    /// Changes in place what one side of each subclass has cached, unless it overrides the method.
    fn update_caches(
        self,
        runtime: &mut Runtime,
        kind: MemberKind,
        change: Change,
        selectors: &[Sel],
    ) {
        let mut entries = SmallVec::<[_; 4]>::new();
        for &selector in selectors {
            if lookup::may_be_cached(runtime, kind, selector)
                && let Some(method) = self.own_method(runtime, selector)
            {
                entries.extend(
                    lookup::entries_for(runtime, kind, change, method)
                        .map(|entry| (selector, entry)),
                );
            }
        }
        if entries.is_empty() {
            return;
        }
        for entries in entries.chunks(u64::BITS as usize) {
            self.update_heirs(runtime, kind, entries);
        }
    }

    /// Each class passes on to its subclasses a bit for each entry whose method it inherits.
    fn update_heirs(
        self,
        runtime: &mut Runtime,
        kind: MemberKind,
        entries: &[(Sel, (usize, *mut ()))],
    ) {
        self.fold_heirs(runtime, kind, u64::MAX, |runtime, class, is_leaf, mut inherited| {
            let heir = if kind == MemberKind::Class { class.metaclass() } else { class };
            // A duplicate's place in the tree says nothing of the metaclass that it shares.
            let is_displaced = kind == MemberKind::Class && heir.realized().class != class;
            for (index, &(selector, (key, value))) in entries.iter().enumerate() {
                let bucket = heir.cache().find(key);
                if is_leaf && bucket.is_none() {
                    continue;
                }
                let inherits = if is_displaced {
                    self.is_first_to_define(runtime, heir, selector)
                } else {
                    inherited >> index & 1 == 1
                        && (heir == self || heir.find_own(runtime, selector).is_none())
                };
                inherited = inherited & !(1 << index) | u64::from(inherits) << index;
                if let Some(bucket) = bucket.filter(|_| inherits) {
                    // SAFETY: the runtime lock makes this the one writer, and the value was encoded
                    // for this key.
                    unsafe { bucket.set_value(value) };
                }
            }
            inherited
        });
    }

    /// Whether a search for the selector that starts at `heir` reaches this class.
    #[cold]
    #[inline(never)]
    fn is_first_to_define(self, runtime: &mut Runtime, heir: Self, selector: Sel) -> bool {
        let defines = |&class: &Class| class == self || class.find_own(runtime, selector).is_some();
        heir.ancestry().find(defines) == Some(self)
    }
}
