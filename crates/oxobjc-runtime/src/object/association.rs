//! Associated objects. A value is retained before the lock is taken and released after it is left.

use super::side::{self, Hidden, Locked};
use super::{Id, Obj, pin};
use crate::class::{Flags, hidden};
use crate::dispatch::messages;
use crate::foundation::deaths;
use crate::support::SmallMap;

/// `objc_AssociationPolicy`.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Policy(usize);

impl Policy {
    fn owns(self) -> bool {
        self.0 & 1 != 0
    }

    fn copies(self) -> bool {
        self.0 & 3 == 3
    }

    fn is_atomic(self) -> bool {
        self.0 & 0o400 != 0
    }
}

#[derive(Clone, Copy)]
pub(super) struct Association {
    value: Obj,
    policy: Policy,
}

/// By the key's address.
pub(super) type Table = SmallMap<Hidden, Association>;

impl Association {
    #[inline]
    fn release(self) {
        if self.policy.owns() {
            self.value.release();
        }
    }
}

/// Runs user code.
#[inline]
pub fn set(owner: Obj, key: usize, value: Id, policy: Policy) {
    let class = owner.class();
    if class.realized().has(Flags::FORBIDS_ASSOCIATIONS) && !class.is_meta() {
        fatal!(
            "cannot associate an object with {owner:p}: its class, {class}, forbids associated objects"
        );
    }
    if owner.header().is_none() {
        deaths::watch_freeing();
    }
    let value = value.and_then(|value| match (policy.copies(), policy.owns()) {
        (true, _) => messages::COPY.send(value, ()),
        (_, true) => value.retain(),
        _ => Some(value),
    });
    let mut stripe = side::lock(owner.address());
    let old = match value {
        Some(value) => stripe
            .record(owner)
            .associations
            .insert(Hidden::new(key), Association { value, policy }),
        None => {
            let old = stripe
                .find(owner)
                .and_then(|record| record.associations.remove(Hidden::new(key)));
            stripe.remove_if_idle(owner);
            old
        }
    };
    if let Some(old) = old {
        pin::await_readers(&mut stripe, old.value);
        drop(stripe);
        old.release();
    }
}

/// Runs user code.
#[inline]
pub fn get(owner: Obj, key: usize) -> Id {
    let mut stripe = side::lock(owner.address());
    let record = stripe.find(owner)?;
    let Some(Association { value, policy }) = record.associations.get(Hidden::new(key)) else {
        let may_inherit = record.has_hidden_class;
        drop(stripe);
        return may_inherit.then(|| inherited(owner, key))?;
    };
    if !policy.is_atomic() {
        return Some(value);
    }
    drop(stripe);
    get_atomic(owner, key)
}

#[inline(never)]
fn get_atomic(owner: Obj, key: usize) -> Id {
    let find = || {
        let mut stripe = side::lock(owner.address());
        let association = stripe.find(owner)?.associations.get(Hidden::new(key))?;
        Some((stripe, association.value))
    };
    pin::retain(find)?.autorelease()
}

/// What a clone's prototype has. Runs user code.
#[cold]
fn inherited(clone: Obj, key: usize) -> Id {
    get(hidden::prototype_of(clone)?, key)
}

/// Removes all of an object's associations, unlocks its stripe and releases them. Runs user code.
pub fn release_all(mut stripe: Locked, owner: Obj) {
    let Some(all) = stripe.find(owner).map(|record| record.associations.take()) else {
        return;
    };
    stripe.remove_if_idle(owner);
    all.for_each(|_, association| pin::await_readers(&mut stripe, association.value));
    drop(stripe);
    all.for_each(|_, association| association.release());
}
