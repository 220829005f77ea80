//! The side table: what the runtime keeps for an object outside its memory, in stripes by address.
//!
//! One of our objects keeps its entry, once it has one, until it dies, and says so in its header.
//! A foreign object can die unseen, so its entry goes as soon as it holds nothing.
//!
//! A stripe's lock also guards the monitors and the atomic properties at its addresses.
#![allow(unsafe_code)]

use std::num::NonZero;

use super::{Obj, association, monitor, pin, weak};
use crate::base::Map;
use crate::base::sync::fork::{Child, Forkable};
use crate::base::sync::{Guard, Lock, Rank, Ranked};
use crate::core::class::Class;

const STRIPE_COUNT: usize = 512;

/// An address, inverted so that a leak checker does not take it for a reference.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Disguised(NonZero<usize>);

impl Disguised {
    #[inline(always)]
    pub fn new(address: usize) -> Self {
        // An association's key may be all ones. It stands in for an address that only the kernel has.
        const ALL_ONES: NonZero<usize> = NonZero::new(0x5eed_face).unwrap();
        Self(NonZero::new(!address).unwrap_or(ALL_ONES))
    }

    pub fn bits(self) -> usize {
        self.0.get()
    }

    pub fn address(self) -> usize {
        !self.0.get()
    }
}

pub struct Entry {
    owner: Option<Disguised>,
    /// A foreign object's references beyond the first.
    pub(super) extra_count: usize,
    pub(super) is_deallocating: bool,
    /// The newest that was made for it, which it may since have left.
    pub(super) hidden_class: Option<Class>,
    pub(super) weak_variables: weak::Variables,
    pub(super) associations: association::Table,
}

impl Entry {
    const VACANT: Self = Self {
        owner: None,
        extra_count: 0,
        is_deallocating: false,
        hidden_class: None,
        weak_variables: weak::Variables::new(),
        associations: association::Table::new(),
    };

    #[inline]
    fn is_idle(&self) -> bool {
        self.extra_count == 0
            && !self.is_deallocating
            && self.hidden_class.is_none()
            && self.weak_variables.is_empty()
            && self.associations.is_empty()
    }
}

type Others = Map<Option<Disguised>, Box<Entry>>;

/// All zeroes when empty, so that unused stripes cost no memory.
#[repr(C)]
pub struct Stripe {
    pub(super) pins: pin::Pins,
    /// Most programs have fewer entries than stripes, and these are found without hashing.
    first: Entry,
    /// Boxed, so that growing the table does not move them.
    others: Option<Others>,
    pub(super) monitors: monitor::Held,
}

impl Ranked for Stripe {
    const RANK: Rank = Rank::Stripe;

    fn recover_in_child(&mut self, child: &Child) {
        self.pins.forget_other_threads(child);
        self.monitors.forget_other_threads(child);
    }
}

#[repr(C, align(128))]
struct Padded {
    lock: Lock<Stripe>,
    thin_lock: monitor::ThinLock,
}

static STRIPES: [Padded; STRIPE_COUNT] = [const {
    let lock = Lock::new(Stripe {
        pins: pin::Pins::new(),
        first: Entry::VACANT,
        others: None,
        monitors: monitor::Held::new(),
    });
    Padded { lock, thin_lock: monitor::ThinLock::new() }
}; STRIPE_COUNT];

pub type Locked = Guard<'static, Stripe>;

pub struct AllStripes;

impl Forkable for AllStripes {
    fn reserve(&self) {
        STRIPES.iter().for_each(|padded| padded.lock.reserve());
    }

    unsafe fn reopen(&self, child: Option<&Child>) {
        for Padded { lock, thin_lock } in STRIPES.iter().rev() {
            if let Some(child) = child {
                thin_lock.forget_other_threads(child);
            }
            // SAFETY: every stripe was reserved together with this one.
            unsafe { lock.reopen(child) };
        }
    }
}

/// Not a hash: objects that lie near each other, and so are used together, never share a stripe.
#[inline(always)]
fn index_for(address: usize) -> usize {
    ((address >> 4) + (address >> 13) + (address >> 22)) % STRIPE_COUNT
}

#[inline(always)]
pub(super) fn lock(address: usize) -> Locked {
    STRIPES[index_for(address)].lock.lock()
}

#[inline(always)]
pub(super) fn thin_lock(address: usize) -> &'static monitor::ThinLock {
    &STRIPES[index_for(address)].thin_lock
}

/// Locks the stripes of two addresses. The second is `None` if they share one.
#[inline(always)]
pub(super) fn lock_both(first: usize, second: usize) -> (Locked, Option<Locked>) {
    let (first, second) = (index_for(first), index_for(second));
    let lower = STRIPES[first.min(second)].lock.lock();
    if first == second {
        return (lower, None);
    }
    let higher = STRIPES[first.max(second)].lock.lock_beside_peer();
    if first < second { (lower, Some(higher)) } else { (higher, Some(lower)) }
}

/// Gives the object a newer hidden class, and returns the one before.
///
/// # Safety
/// The class was made for this object, whose deallocation will dispose of it.
pub unsafe fn set_hidden_class(object: Obj, class: Class) -> Option<Class> {
    lock(object.address()).entry(object).hidden_class.replace(class)
}

/// Lets the object's hidden classes outlive it.
pub fn keep_hidden_classes(object: Obj) {
    if let Some(entry) = lock(object.address()).find(object) {
        entry.hidden_class = None;
    }
}

#[inline(always)]
fn owner(object: Obj) -> Option<Disguised> {
    Some(Disguised::new(object.address()))
}

impl Stripe {
    #[inline(always)]
    pub fn find(&mut self, object: Obj) -> Option<&mut Entry> {
        if self.first.owner == owner(object) {
            return Some(&mut self.first);
        }
        find_in(self.others.as_mut()?, owner(object))
    }

    /// The object's entry, made if need be.
    #[inline(always)]
    pub fn entry(&mut self, object: Obj) -> &mut Entry {
        if self.first.owner == owner(object) {
            return &mut self.first;
        }
        self.find_other_or_add(object)
    }

    #[inline(never)]
    fn find_other_or_add(&mut self, object: Obj) -> &mut Entry {
        if let Some(header) = object.header() {
            header.mark_has_side_entry();
        }
        let owner = owner(object);
        if self.first.owner.is_none()
            && self.others.as_mut().is_none_or(|others| find_in(others, owner).is_none())
        {
            self.first.owner = owner;
            return &mut self.first;
        }
        let others = self.others.get_or_insert_default();
        others.entry(owner).or_insert_with(|| Box::new(Entry { owner, ..Entry::VACANT }))
    }

    /// # Safety
    /// No weak variable refers to the object, and it has no counts left here.
    #[inline]
    pub(super) unsafe fn remove(&mut self, object: Obj) {
        let owner = owner(object);
        if self.first.owner == owner {
            self.first = Entry::VACANT;
        } else if let Some(others) = &mut self.others
            && others.remove(&owner).is_some()
        {
            // A burst of a million entries must not cost their memory for good.
            if others.capacity() > 16 * (others.len() + 4) {
                others.shrink_to(others.len() * 2);
            }
        }
    }

    /// Removes a foreign object's entry if it holds nothing. Does not read the object.
    #[inline(always)]
    pub fn remove_if_idle(&mut self, object: Obj) {
        if object.header().is_none() {
            self.remove_foreign_if_idle(object);
        }
    }

    #[inline(never)]
    fn remove_foreign_if_idle(&mut self, object: Obj) {
        if self.find(object).is_some_and(|entry| entry.is_idle()) {
            // SAFETY: an idle entry holds nothing.
            unsafe { self.remove(object) };
        }
    }
}

#[inline(never)]
fn find_in(entries: &mut Others, owner: Option<Disguised>) -> Option<&mut Entry> {
    entries.get_mut(&owner).map(|entry| &mut **entry)
}
