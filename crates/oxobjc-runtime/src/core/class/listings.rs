//! What reflection has asked of a class. Each list is read from the records once, under the runtime
//! lock. From then on it is kept up to date, and is searched and copied without the lock.
#![allow(unsafe_code)]

use std::cell::OnceCell;
use std::sync::atomic::Ordering::Relaxed;

use super::protocol::Protocol;
use super::shared::{Filling, Listing, Published, capacity_after};
use super::{Class, ClassOwned, Method, Property, Runtime};
use crate::base::sync::atomic::AtomicU32;
use crate::base::{AtomicOption, Hashed, Name, Text};
use crate::records::Ivar;

/// Up to this many names are compared one by one, which is quicker than hashing.
const MOST_UNINDEXED: usize = 8;
const VACANT: u32 = u32::MAX;

/// Each list but that of the ivars is in the reverse of the order of search, so that it can grow.
#[derive(Default)]
pub(super) struct Listings {
    pub ivars: MemberList<Ivar>,
    pub properties: [MemberList<Property>; 2],
    methods: [Listing<ClassOwned<Method>>; 2],
    protocols: [Listing<Protocol>; 2],
    /// The ivar layouts of a class made at run time.
    pub layouts: [AtomicOption<Name>; 2],
}

pub(super) trait Member: Send + Sync {
    /// Whether it hides an earlier one of its name, rather than being hidden by that.
    const SHADOWS: bool;

    fn name(&self) -> Option<Name>;
}

/// A name that several lists may be searched for, and that is hashed once at most.
pub(super) struct Sought<'a>(Text<'a>, OnceCell<Hashed<'a>>);

impl<'a> Sought<'a> {
    #[inline(always)]
    pub fn new(name: Text<'a>) -> Self {
        Self(name, OnceCell::new())
    }
}

/// Members that keep their addresses, in a list that is part of a class's data.
pub(super) struct MemberList<T: Member>(Published<Members<T>>);

pub(super) struct Members<T> {
    all: Filling<ClassOwned<T>>,
    /// Positions in `all`, open-addressed by name, and never over half full. A short list has none.
    index: Box<[AtomicU32]>,
}

impl<T: Member> Default for MemberList<T> {
    fn default() -> Self {
        Self(Published::default())
    }
}

impl<T: Member> MemberList<T> {
    #[inline(always)]
    pub fn get(&self) -> Option<&Members<T>> {
        self.0.get()
    }

    pub fn get_or_read(
        &self,
        runtime: &mut Runtime,
        read: impl FnOnce(&mut Runtime) -> Vec<T>,
    ) -> &Members<T> {
        self.0.get_or_set(runtime, |runtime| {
            let all: Vec<_> = read(runtime).into_iter().map(Self::settle).collect();
            Members::new(&all, all.len())
        })
    }

    fn settle(member: T) -> ClassOwned<T> {
        // SAFETY: only `drop` frees the box, and such lists are kept only in a class.
        unsafe { ClassOwned::new(Box::into_raw(Box::new(member))) }
    }

    pub fn push(&self, runtime: &mut Runtime, member: T) {
        let (members, member) = (self.get().expect("the list has been read"), Self::settle(member));
        let len = members.all().len();
        if members.all.is_full() {
            self.0.set(runtime, Some(Members::new(members.all(), capacity_after(len))));
        }
        let members = self.get().expect("the list has been read");
        members.add_to_index(member, len);
        members.all.push(runtime, member);
    }
}

impl<T: Member> Drop for MemberList<T> {
    fn drop(&mut self) {
        for member in self.get().map_or(&[][..], Members::all) {
            // SAFETY: `settle` boxed it, the newest list has each member once, and the class is going.
            drop(unsafe { Box::from_raw(member.as_ptr()) });
        }
    }
}

impl<T: Member> Members<T> {
    fn new(first: &[ClassOwned<T>], capacity: usize) -> Self {
        let all = Filling::new(first, capacity);
        let capacity = all.capacity();
        let slots = if capacity > MOST_UNINDEXED { (capacity * 2).next_power_of_two() } else { 0 };
        let index = (0..slots).map(|_| AtomicU32::new(VACANT)).collect();
        let members = Self { all, index };
        for (position, &member) in first.iter().enumerate() {
            members.add_to_index(member, position);
        }
        members
    }

    /// Oldest first.
    #[inline(always)]
    pub fn all(&self) -> &[ClassOwned<T>] {
        self.all.as_slice()
    }

    /// The slot where a name is or belongs, and what it holds. It stops too at a member that is still
    /// being added, and so is not among `all`.
    #[inline(always)]
    fn probe(&self, all: &[ClassOwned<T>], name: Hashed<'_>) -> (&AtomicU32, u32) {
        let mut place = name.hash();
        loop {
            let slot = &self.index[place & (self.index.len() - 1)];
            let position = slot.load(Relaxed);
            if all.get(position as usize).is_none_or(|member| is_named(&**member, name.text())) {
                return (slot, position);
            }
            place = place.wrapping_add(1);
        }
    }

    /// This comes before the member is in the list, whose length is what publishes it.
    fn add_to_index(&self, member: ClassOwned<T>, position: usize) {
        if let Some(name) = member.name().filter(|_| !self.index.is_empty()) {
            let (slot, held) = self.probe(self.all(), Hashed::new(name));
            if T::SHADOWS || held == VACANT {
                slot.store(position as u32, Relaxed);
            }
        }
    }

    #[inline(always)]
    pub fn find(&self, Sought(name, hashed): &Sought<'_>) -> Option<ClassOwned<T>> {
        let all = self.all();
        if !self.index.is_empty() {
            let position = self.probe(all, *hashed.get_or_init(|| Hashed::new(*name))).1;
            if position == VACANT || (position as usize) < all.len() {
                return all.get(position as usize).copied();
            }
        }
        let is_it = |member: &ClassOwned<T>| is_named(&**member, *name);
        if T::SHADOWS { all.iter().copied().rfind(is_it) } else { all.iter().copied().find(is_it) }
    }
}

#[inline(always)]
fn is_named(member: &impl Member, name: Text<'_>) -> bool {
    member.name().is_some_and(|own| own.is_rarely(name))
}

impl Class {
    /// The listings of a class that may not be realized, if it has any.
    #[inline(always)]
    pub(super) fn listings_if_any(&self) -> Option<&Listings> {
        // SAFETY: the data lives as long as the class, and so for as long as this handle may be used.
        unsafe { &*self.if_realized()?.as_ptr() }.listings.get()
    }

    pub(super) fn listings(&self, runtime: &mut Runtime) -> &Listings {
        self.realized().listings.get_or_set(runtime, |_| Listings::default());
        self.listings_if_any().expect("they have just been made")
    }

    /// Gives `read` the runtime lock. Apart, so that an answer that is known needs few registers.
    #[cold]
    #[inline(never)]
    pub(super) fn read_locked<R>(self, read: impl FnOnce(&mut Runtime) -> R) -> R {
        read(&mut self.lock())
    }

    /// Every method of this class itself, each after those that it shadows. The lock must be free.
    #[inline]
    pub fn listed_own_methods(&self) -> &[ClassOwned<Method>] {
        let side = self.member_kind() as usize;
        self.listings_if_any().and_then(|it| it.methods[side].get()).unwrap_or_else(|| {
            self.read_locked(move |runtime| {
                let read = |runtime: &mut _| reversed(self.own_methods(runtime));
                self.listings(runtime).methods[side].get_or_read(runtime, read)
            })
        })
    }

    /// The protocols that this class itself adopts, those adopted last last. The lock must be free.
    #[inline]
    pub fn listed_own_protocols(&self) -> &[Protocol] {
        let side = self.member_kind() as usize;
        self.listings_if_any().and_then(|it| it.protocols[side].get()).unwrap_or_else(|| {
            self.read_locked(move |runtime| {
                let read = |runtime: &mut Runtime| reversed(self.own_protocols(runtime));
                self.listings(runtime).protocols[side].get_or_read(runtime, read)
            })
        })
    }

    pub(super) fn list_new_method(self, runtime: &mut Runtime, method: ClassOwned<Method>) {
        if let Some(listings) = self.listings_if_any() {
            listings.methods[self.member_kind() as usize].push_if_read(runtime, method);
        }
    }

    pub(super) fn list_new_protocol(self, runtime: &mut Runtime, protocol: Protocol) {
        if let Some(listings) = self.listings_if_any() {
            listings.protocols[self.member_kind() as usize].push_if_read(runtime, protocol);
        }
    }

    pub(super) fn forget_listed_protocols(self, runtime: &mut Runtime) {
        for list in self.listings_if_any().into_iter().flat_map(|listings| &listings.protocols) {
            list.forget(runtime);
        }
    }
}

pub(super) fn reversed<T>(mut items: Vec<T>) -> Vec<T> {
    items.reverse();
    items
}
