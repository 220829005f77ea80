//! The side table: what the runtime keeps for an object outside its memory, in stripes by address.
//!
//! One of our objects keeps its record, once it has one, until it dies, and says so in its header.
//! A foreign object can die unseen, so its record goes as soon as it holds nothing.
//!
//! A stripe's lock also guards the atomic properties at its addresses. No user code runs under it,
//! so a reader that has to *send* `-retain` pins the object, unlocks and sends. Whoever is about to
//! give up the reference that the reader was relying on waits for the pin to go.

use hashbrown::HashTable;
use smallvec::SmallVec;

use super::{Id, Obj, association, weak};
use crate::support::Finally;
use crate::sync::{Guard, Lock, Rank, Ranked};
use crate::thread::{Thread, ThreadId};

const STRIPE_BITS: u32 = 9;

pub struct Record {
    /// The object's address, inverted so that a leak checker does not take it for a reference.
    key: usize,
    /// A foreign object's references beyond the first.
    pub extra_count: usize,
    pub is_deallocating: bool,
    pub has_hidden_class: bool,
    pub(super) weak_variables: weak::Variables,
    pub(super) associations: association::Table,
}

/// A thread's hold on an address, which outlasts its hold on the stripe.
#[derive(Clone, Copy)]
pub(super) struct Claim {
    pub address: usize,
    pub thread: ThreadId,
    /// How often a monitor has been entered, or [`PIN`].
    pub depth: usize,
}

const PIN: usize = 0;

/// All zeroes when empty, so that unused stripes cost no memory.
pub struct Stripe {
    records: Option<HashTable<Record>>,
    pub(super) claims: SmallVec<[Claim; 2]>,
}

impl Ranked for Stripe {
    const RANK: Rank = Rank::Stripe;

    fn recover_in_child(&mut self) {
        self.claims
            .retain(|claim| claim.thread == Thread::current().id());
    }
}

#[repr(align(128))]
struct Padded(Lock<Stripe>);

static STRIPES: [Padded; 1 << STRIPE_BITS] = [const {
    Padded(Lock::new(Stripe {
        records: None,
        claims: SmallVec::new_const(),
    }))
}; 1 << STRIPE_BITS];

pub type Locked = Guard<'static, Stripe>;

pub fn stripes() -> impl Iterator<Item = &'static Lock<Stripe>> {
    STRIPES.iter().map(|padded| &padded.0)
}

#[inline(always)]
fn scramble(address: usize) -> usize {
    (address >> 3).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}

#[inline(always)]
fn index_for(address: usize) -> usize {
    scramble(address) >> (usize::BITS - STRIPE_BITS)
}

/// Within a stripe the top bits are all alike, and the bottom ones are poorly mixed.
#[inline(always)]
fn hash_of(address: usize) -> u64 {
    scramble(address).rotate_left(STRIPE_BITS + 23) as u64
        ^ (scramble(address) << STRIPE_BITS) as u64
}

#[inline(always)]
pub fn lock(address: usize) -> Locked {
    STRIPES[index_for(address)].0.lock()
}

/// Locks the stripes of two addresses. The second is `None` if they share one.
#[inline]
pub fn lock_both(first: usize, second: usize) -> (Locked, Option<Locked>) {
    let beside = |address| STRIPES[index_for(address)].0.lock_beside_peer();
    match index_for(first).cmp(&index_for(second)) {
        std::cmp::Ordering::Equal => (lock(first), None),
        std::cmp::Ordering::Less => (lock(first), Some(beside(second))),
        std::cmp::Ordering::Greater => {
            let second = lock(second);
            (beside(first), Some(second))
        }
    }
}

impl Stripe {
    #[inline(always)]
    pub fn find(&mut self, object: Obj) -> Option<&mut Record> {
        let key = !object.address();
        self.records
            .as_mut()?
            .find_mut(hash_of(!key), |record| record.key == key)
    }

    /// The object's record, made if need be.
    #[inline(always)]
    pub fn record(&mut self, object: Obj) -> &mut Record {
        let key = !object.address();
        let records = self.records.get_or_insert_default();
        let entry = records.entry(
            hash_of(!key),
            |record| record.key == key,
            |record| hash_of(!record.key),
        );
        let new = || {
            if let Some(header) = object.header() {
                header.mark_has_record();
            }
            Record {
                key,
                extra_count: 0,
                is_deallocating: false,
                has_hidden_class: false,
                weak_variables: weak::Variables::new(),
                associations: association::Table::new(),
            }
        };
        entry.or_insert_with(new).into_mut()
    }

    #[inline]
    fn remove_if(&mut self, object: Obj, condition: impl FnOnce(&Record) -> bool) {
        let key = !object.address();
        let Some(records) = &mut self.records else {
            return;
        };
        if let Ok(entry) = records.find_entry(hash_of(!key), |record| record.key == key)
            && condition(entry.get())
        {
            entry.remove();
        }
    }

    pub fn remove(&mut self, object: Obj) {
        self.remove_if(object, |_| true);
    }

    /// Removes a foreign object's record if it holds nothing. Does not read the object.
    #[inline]
    pub fn remove_if_idle(&mut self, object: Obj) {
        if object.header().is_none() {
            self.remove_if(object, |record| {
                let is_uncounted = record.extra_count == 0 && !record.is_deallocating;
                is_uncounted
                    && !record.has_hidden_class
                    && record.weak_variables.is_empty()
                    && record.associations.is_empty()
            });
        }
    }
}

/// Retains an object that is certain to be alive while `stripe`, the stripe of `address`, is locked.
/// Runs user code.
#[inline(always)]
pub(super) fn retain_and_unlock(stripe: Locked, address: usize, object: Obj) -> Id {
    match object.direct_header() {
        Some(header) => header.increment(),
        None => return while_pinned(stripe, address, object, Obj::retain),
    }
    Some(object)
}

/// Runs `retain` with the stripe of `address` unlocked, holding off [`await_readers`].
#[inline(never)]
pub(super) fn while_pinned(
    mut stripe: Locked,
    address: usize,
    object: Obj,
    retain: fn(Obj) -> Id,
) -> Id {
    let thread = Thread::current().id();
    stripe.claims.push(Claim {
        address: object.address(),
        thread,
        depth: PIN,
    });
    drop(stripe);
    let _unpin = Finally(|| {
        let mut stripe = lock(address);
        if let Some(index) = stripe
            .claims
            .iter()
            .position(|claim| claim.pins(object) && claim.thread == thread)
        {
            stripe.claims.swap_remove(index);
        }
        stripe.notify_all();
    });
    retain(object)
}

/// Waits until no other thread is about to retain `object` on the strength of this stripe's lock.
#[inline(always)]
pub(super) fn await_readers(stripe: &mut Locked, object: Obj) {
    while has_readers(stripe, object) {
        stripe.wait();
    }
}

#[inline(always)]
pub(super) fn has_readers(stripe: &Stripe, object: Obj) -> bool {
    let is_reader = |claim: &Claim| claim.pins(object) && claim.thread != Thread::current().id();
    stripe.claims.iter().any(is_reader)
}

impl Claim {
    fn pins(&self, object: Obj) -> bool {
        self.depth == PIN && self.address == object.address()
    }

    pub fn is_monitor_on(&self, address: usize) -> bool {
        self.address == address && self.depth != PIN
    }
}
