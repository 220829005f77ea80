//! The side table: what the runtime keeps for an object outside its memory, in stripes by address.
//!
//! One of our objects keeps its record, once it has one, until it dies, and says so in its header.
//! A foreign object can die unseen, so its record goes as soon as it holds nothing.
//!
//! A stripe's lock also guards the monitors and the atomic properties at its addresses.
#![allow(unsafe_code)]

use std::num::NonZero;

use super::{Obj, association, monitor, pin, weak};
use crate::class::Class;
use crate::support::Map;
use crate::sync::fork::{Child, Forkable};
use crate::sync::{Guard, Lock, Rank, Ranked};

const STRIPE_COUNT: usize = 512;

/// An address, inverted so that a leak checker does not take it for a reference.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Hidden(NonZero<usize>);

impl Hidden {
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

pub struct Record {
    owner: Option<Hidden>,
    /// A foreign object's references beyond the first.
    pub extra_count: usize,
    pub is_deallocating: bool,
    /// The newest that was made for it, which it may since have left.
    pub hidden_class: Option<Class>,
    pub(super) weak_variables: weak::Variables,
    pub(super) associations: association::Table,
}

impl Record {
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

type Others = Map<Option<Hidden>, Box<Record>>;

/// All zeroes when empty, so that unused stripes cost no memory.
#[repr(C)]
pub struct Stripe {
    pub(super) pins: pin::Pins,
    /// Most programs have fewer records than stripes, and these are found without hashing.
    first: Record,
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
    seat: monitor::Seat,
}

static STRIPES: [Padded; STRIPE_COUNT] = [const {
    let lock = Lock::new(Stripe {
        pins: pin::Pins::new(),
        first: Record::VACANT,
        others: None,
        monitors: monitor::Held::new(),
    });
    Padded { lock, seat: monitor::Seat::new() }
}; STRIPE_COUNT];

pub type Locked = Guard<'static, Stripe>;

pub struct AllStripes;

impl Forkable for AllStripes {
    fn reserve(&self) {
        STRIPES.iter().for_each(|padded| padded.lock.reserve());
    }

    unsafe fn reopen(&self, child: Option<&Child>) {
        for Padded { lock, seat } in STRIPES.iter().rev() {
            if let Some(child) = child {
                seat.forget_other_threads(child);
            }
            // SAFETY: the caller's promise covers each.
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
pub fn lock(address: usize) -> Locked {
    STRIPES[index_for(address)].lock.lock()
}

#[inline(always)]
pub(super) fn seat(address: usize) -> &'static monitor::Seat {
    &STRIPES[index_for(address)].seat
}

/// Locks the stripes of two addresses. The second is `None` if they share one.
#[inline(always)]
pub fn lock_both(first: usize, second: usize) -> (Locked, Option<Locked>) {
    let (first, second) = (index_for(first), index_for(second));
    let lower = STRIPES[first.min(second)].lock.lock();
    if first == second {
        return (lower, None);
    }
    let higher = STRIPES[first.max(second)].lock.lock_beside_peer();
    if first < second { (lower, Some(higher)) } else { (higher, Some(lower)) }
}

#[inline(always)]
fn owner(object: Obj) -> Option<Hidden> {
    Some(Hidden::new(object.address()))
}

impl Stripe {
    #[inline(always)]
    pub fn find(&mut self, object: Obj) -> Option<&mut Record> {
        if self.first.owner == owner(object) {
            return Some(&mut self.first);
        }
        find_in(self.others.as_mut()?, owner(object))
    }

    /// The object's record, made if need be.
    #[inline(always)]
    pub fn record(&mut self, object: Obj) -> &mut Record {
        if self.first.owner == owner(object) {
            return &mut self.first;
        }
        self.find_other_or_add(object)
    }

    #[inline(never)]
    fn find_other_or_add(&mut self, object: Obj) -> &mut Record {
        if let Some(header) = object.header() {
            header.mark_has_record();
        }
        let owner = owner(object);
        if self.first.owner.is_none()
            && self.others.as_mut().is_none_or(|others| find_in(others, owner).is_none())
        {
            self.first.owner = owner;
            return &mut self.first;
        }
        let others = self.others.get_or_insert_default();
        others.entry(owner).or_insert_with(|| Box::new(Record { owner, ..Record::VACANT }))
    }

    #[inline]
    pub fn remove(&mut self, object: Obj) {
        let owner = owner(object);
        if self.first.owner == owner {
            self.first = Record::VACANT;
        } else if let Some(others) = &mut self.others
            && others.remove(&owner).is_some()
        {
            // A burst of a million records must not cost their memory for good.
            if others.capacity() > 16 * (others.len() + 4) {
                others.shrink_to(others.len() * 2);
            }
        }
    }

    /// Removes a foreign object's record if it holds nothing. Does not read the object.
    #[inline(always)]
    pub fn remove_if_idle(&mut self, object: Obj) {
        if object.header().is_none() {
            self.remove_foreign_if_idle(object);
        }
    }

    #[inline(never)]
    fn remove_foreign_if_idle(&mut self, object: Obj) {
        if self.find(object).is_some_and(|record| record.is_idle()) {
            self.remove(object);
        }
    }
}

#[inline(never)]
fn find_in(records: &mut Others, owner: Option<Hidden>) -> Option<&mut Record> {
    records.get_mut(&owner).map(|record| &mut **record)
}
