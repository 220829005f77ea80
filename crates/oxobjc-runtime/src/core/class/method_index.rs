//! Searching the methods that a class was realized with, in the compiler's own lists.
//!
//! Most methods are never called, and few are ever reflected on. So a method costs one word here, its
//! name is not interned, and it gets a [`Method`] only when something asks for one.
#![allow(unsafe_code)]

use super::{Class, ClassOwned, Flags, Method, Runtime};
use crate::core::messaging::{Imp, Named, Sel, messages};
use crate::records::{MethodList, MethodRecord};

/// Indexes up to this long stay in the order of search. Longer ones are sorted by tag first.
const LONGEST_UNSORTED: usize = 20;

/// So that a list's number fits in 16 bits.
const MAX_CATEGORIES: usize = 65_000;

/// Where a method is listed. These compare by tag, and then in the order of search.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Listed {
    /// See [`Sel::tag`].
    tag: u16,
    /// See [`Class::method_list`].
    list: u16,
    position: u32,
}

pub(super) struct Index {
    listed: Box<[Listed]>,
    /// Empty until one is made, and then in step with `listed`.
    made: Box<[Option<Box<Method>>]>,
}

/// A method that a search has found.
#[derive(Clone, Copy)]
pub enum Found {
    Made(ClassOwned<Method>),
    /// It is at this place in its owner's index, and is as it was compiled.
    Listed {
        owner: Class,
        place: u32,
        imp: Imp,
    },
}

impl Found {
    #[inline]
    pub fn imp(self) -> Imp {
        match self {
            Self::Made(method) => method.imp(),
            Self::Listed { imp, .. } => imp,
        }
    }

    #[inline]
    pub fn for_caches(self, runtime: &Runtime) -> *mut () {
        match self {
            Self::Made(method) => method.for_caches(runtime),
            Self::Listed { imp, .. } => imp.as_ptr(),
        }
    }

    /// The class or metaclass that defines it.
    pub fn owner(self) -> Class {
        match self {
            Self::Made(method) => method.owner(),
            Self::Listed { owner, .. } => owner,
        }
    }

    pub fn method(self, runtime: &mut Runtime) -> ClassOwned<Method> {
        match self {
            Self::Made(method) => method,
            Self::Listed { owner, place, .. } => owner.make_listed(runtime, place as usize),
        }
    }
}

#[inline(always)]
pub(super) fn filter_bit(tag: u16) -> u64 {
    1 << (tag % 64)
}

guarded_state!(known_watched_tags, known_watched_tags_mut: Option<[u16; 16]> = None);

impl Runtime {
    /// Those of [`messages::WATCHED`], some twice, so that a search of them is two vector compares.
    fn watched_tags(&mut self) -> [u16; 16] {
        *self.known_watched_tags_mut().get_or_insert_with(|| {
            let tags: Vec<_> = messages::WATCHED.selectors().map(Sel::tag).collect();
            assert!(tags.len() <= 16);
            std::array::from_fn(|index| tags[index % tags.len()])
        })
    }
}

impl Index {
    /// The first place from `start` on that has this tag. Such places are in the order of search.
    #[inline(always)]
    fn place_of(&self, tag: u16, start: usize) -> Option<usize> {
        let rest = &self.listed[start..];
        let offset = if self.listed.len() > LONGEST_UNSORTED {
            let first = rest.partition_point(|each| each.tag < tag);
            rest.get(first).filter(|each| each.tag == tag).map(|_| first)
        } else {
            rest.iter().position(|each| each.tag == tag)
        };
        Some(start + offset?)
    }
}

impl Class {
    /// Lists are numbered in the order of search: the categories', and then the record's.
    #[inline(always)]
    fn method_list(self, runtime: &Runtime, number: usize) -> MethodList {
        let categories = &self.state(runtime).categories;
        match categories.iter().nth_back(number) {
            Some(category) => category.methods(self.member_kind()),
            None => {
                let record = self.realized().class.record();
                record.map_or(MethodList::EMPTY, |record| record.methods(self.member_kind()))
            }
        }
    }

    #[inline(always)]
    fn listed_record(self, runtime: &Runtime, listed: Listed) -> MethodRecord {
        let list = self.method_list(runtime, listed.list.into());
        list.get(listed.position as usize).expect("only methods with code are listed")
    }

    /// Indexes the methods that the class was realized with, if that has not been done.
    #[inline]
    pub(super) fn read_methods(self, runtime: &mut Runtime) {
        if self.member_tables(runtime).index.is_none() {
            self.read_methods_now(runtime);
        }
    }

    fn read_methods_now(self, runtime: &mut Runtime) {
        let own = self.state(runtime).categories.len();
        if own > MAX_CATEGORIES {
            fatal!("cannot use class {self}: it has more than {MAX_CATEGORIES} categories");
        }
        let lists = || (0..=own).map(|number| self.method_list(runtime, number));
        let mut listed = Vec::with_capacity(lists().map(MethodList::count).sum());
        for (methods, list) in lists().zip(0..) {
            methods.each(|position, record| {
                listed.push(Listed { tag: record.name.tag(), list, position: position as u32 })
            });
        }
        if listed.len() > LONGEST_UNSORTED {
            listed.sort_unstable();
        }

        let added = self.added_methods(runtime).map(|method| method.selector().tag());
        let tags = added.chain(listed.iter().map(|each| each.tag));
        let lacks = !tags.fold(0, |bits, tag| bits | filter_bit(tag));
        let watched_tags = runtime.watched_tags();
        let may_be_watched = listed
            .iter()
            .any(|each| watched_tags.iter().fold(false, |is, &tag| is | (tag == each.tag)));
        let state = self.member_tables_mut(runtime);
        (state.lacks, state.index) =
            (lacks, Some(Index { listed: listed.into(), made: [].into() }));
        let mut watched = messages::WATCHED.selectors();
        if may_be_watched && watched.any(|selector| self.find_own(runtime, selector).is_some()) {
            self.realized().mark(runtime, Flags::DEFINES_WATCHED);
        }
    }

    fn index(self, runtime: &Runtime) -> &Index {
        self.member_tables(runtime).index.as_ref().expect("the methods have been read")
    }

    /// The listed methods that a canonical selector names, each ahead of those that it shadows.
    #[inline(always)]
    pub(super) fn listed_as(self, runtime: &Runtime, selector: Sel) -> impl Iterator<Item = Found> {
        let (index, tag, mut start) = (self.index(runtime), selector.tag(), 0);
        std::iter::from_fn(move || {
            loop {
                let place = index.place_of(tag, start)?;
                start = place + 1;
                if let Some(found) = self.listed_at(runtime, place, selector) {
                    return Some(found);
                }
            }
        })
    }

    /// The method at this place, if it has the selector and not only its tag.
    #[inline(never)]
    fn listed_at(self, runtime: &Runtime, place: usize, selector: Sel) -> Option<Found> {
        let index = self.index(runtime);
        if let Some(Some(method)) = index.made.get(place) {
            // SAFETY: the index keeps it in a box, which is freed only with the class.
            return (method.selector() == selector)
                .then(|| Found::Made(unsafe { method.handle() }));
        }
        let MethodRecord { name, imp, .. } = self.listed_record(runtime, index.listed[place]);
        let found = Found::Listed { owner: self, place: place as u32, imp };
        (name.text() == selector.name()).then_some(found)
    }

    /// Every listed method, in the order of search.
    pub(super) fn listed_methods(self, runtime: &mut Runtime) -> Vec<ClassOwned<Method>> {
        let listed = &self.index(runtime).listed;
        let mut places: Vec<_> = (0..listed.len()).collect();
        places.sort_unstable_by_key(|&place| (listed[place].list, listed[place].position));
        places.into_iter().map(|place| self.make_listed(runtime, place)).collect()
    }

    fn make_listed(self, runtime: &mut Runtime, place: usize) -> ClassOwned<Method> {
        let record = self.listed_record(runtime, self.index(runtime).listed[place]);
        let Index { listed, made } =
            self.member_tables_mut(runtime).index.as_mut().expect("the methods have been read");
        if made.is_empty() {
            *made = listed.iter().map(|_| None).collect();
        }
        let make = || Box::new(Method::new(self, record.name.intern(), &record));
        // SAFETY: the index keeps it in a box, which is freed only with the class.
        unsafe { made[place].get_or_insert_with(make).handle() }
    }
}
