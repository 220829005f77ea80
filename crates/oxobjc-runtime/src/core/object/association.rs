//! Associated objects. A value is retained before the lock is taken and released after it is left.
#![allow(unsafe_code)]

use smallvec::SmallVec;

use super::count::Counting;
use super::side_table::{self, Disguised, Locked};
use super::{Id, Obj, foundation, pin};
use crate::base::SmallMap;
use crate::base::options::Flag;
use crate::core::class::{Flags, hidden_class};
use crate::core::messaging::{Sel, aliases, messages};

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

    /// A framework's own: it outlives the others, and `objc_removeAssociatedObjects` leaves it.
    fn is_system(self) -> bool {
        self.0 & 1 << 16 != 0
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
pub(super) type Table = SmallMap<Disguised, Association>;

impl Association {
    /// # Safety
    /// It has been taken out of its table, and nothing relies on it for its value.
    #[inline]
    unsafe fn release(self) {
        if self.policy.owns() {
            // SAFETY: the policy says that the association owned a reference, and it has left its
            // table.
            unsafe { self.value.release() };
        }
    }
}

#[inline(always)]
fn remove(table: &mut Table, key: Disguised) -> Option<Association> {
    if Flag::UseMalloc.is_on() {
        return remove_without_trace(table, key);
    }
    table.remove(key)
}

/// A leak checker would take the bytes that a removed entry leaves behind for a reference.
#[cold]
fn remove_without_trace(table: &mut Table, key: Disguised) -> Option<Association> {
    let old = table.get(key)?;
    let value = super::freed::class().as_object();
    table.insert(key, Association { value, ..old });
    std::hint::black_box(table).remove(key);
    Some(old)
}

/// A selector stands for its name, although the GNU ABIs have many with one name. This may take a lock
/// that comes before a stripe's.
#[inline(always)]
fn name_of(alias: Sel) -> usize {
    alias.canonical().as_ptr().addr()
}

/// Runs user code.
///
/// # Safety
/// Nothing relies on an old value being kept alive by its association.
#[inline]
pub unsafe fn set(owner: Obj, key: usize, value: Id, policy: Policy) {
    aliases::locate_new();
    let class = owner.class();
    if class.realized().has(Flags::FORBIDS_ASSOCIATIONS) && !class.is_meta() {
        fatal!(
            "cannot associate an object with {owner:p}: its class, {class}, forbids associated objects"
        );
    }
    if owner.header().is_none() {
        foundation::watch_freeing();
    }
    let value = value.and_then(|value| match (policy.copies(), policy.owns()) {
        (true, _) => messages::COPY.send(value, ()),
        (_, true) => value.retain(),
        _ => Some(value),
    });
    let mut stripe = side_table::lock(owner.address());
    let new = value.map(|value| Association { value, policy });
    // No alias is ever a key, so one that is there already needs no looking up.
    let replaced = new.and_then(|new| {
        stripe.find(owner)?.associations.replace_if_first(Disguised::new(key), new)
    });
    // SAFETY: nothing relies on the old value, and the new association owns what its policy says.
    unsafe {
        match replaced {
            Some(old) => let_go(stripe, old),
            None => add_or_remove(stripe, owner, key, new),
        }
    }
}

/// Runs user code.
///
/// # Safety
/// As for [`set`]. The stripe is the owner's, and the new association owns what its policy says.
#[inline(never)]
unsafe fn add_or_remove(mut stripe: Locked, owner: Obj, mut key: usize, new: Option<Association>) {
    if let Some(alias) = aliases::located_at(key) {
        drop(stripe);
        key = name_of(alias);
        stripe = side_table::lock(owner.address());
    }
    let key = Disguised::new(key);
    let old = match new {
        Some(new) => {
            let table = &mut stripe.entry(owner).associations;
            if table.is_empty() {
                *table = Table::of(key, new);
                drop(stripe);
                return note_first(owner);
            }
            table.insert(key, new)
        }
        None => {
            let old = stripe.find(owner).and_then(|entry| remove(&mut entry.associations, key));
            stripe.remove_if_idle(owner);
            old
        }
    };
    if let Some(old) = old {
        // SAFETY: it has just left its table, and nothing relies on it.
        unsafe { let_go(stripe, old) };
    }
}

/// Unlocks, and releases what an association owned. Runs user code.
///
/// # Safety
/// It has just left a table of this stripe, and nothing relies on it for its value.
#[inline(always)]
unsafe fn let_go(mut stripe: Locked, old: Association) {
    pin::await_readers(&mut stripe, old.value);
    drop(stripe);
    // SAFETY: it has left its table, and atomic readers have finished with it.
    unsafe { old.release() };
}

/// A class that counts for itself may free its instances by itself, unless it is told of this.
fn note_first(owner: Obj) {
    let class = owner.class();
    if !class.counts_directly()
        && class.dialect().notes_side_data()
        && owner.counting() == Counting::Custom
    {
        messages::NOTE_ASSOCIATIONS.send_if_defined(owner, ());
    }
}

/// Runs user code.
#[inline]
pub fn get(owner: Obj, key: usize) -> Id {
    let mut stripe = side_table::lock(owner.address());
    let entry = stripe.find(owner)?;
    let Some(Association { value, policy }) = entry.associations.get(Disguised::new(key)) else {
        let may_inherit = entry.hidden_class.is_some();
        drop(stripe);
        return get_by_other_means(owner, key, may_inherit);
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
        let mut stripe = side_table::lock(owner.address());
        let association = stripe.find(owner)?.associations.get(Disguised::new(key))?;
        Some((stripe, association.value))
    };
    // SAFETY: the reference that goes to the pool is the one that `retain` took.
    unsafe { pin::retain(find)?.autorelease() }
}

/// What is under a selector's name, or else what a clone's prototype has. Runs user code.
#[inline(never)]
fn get_by_other_means(owner: Obj, key: usize, may_inherit: bool) -> Id {
    match aliases::at(key) {
        Some(alias) => get(owner, name_of(alias)),
        None if may_inherit => get(hidden_class::prototype_of(owner)?, key),
        None => None,
    }
}

/// Runs user code.
///
/// # Safety
/// Nothing relies on an old value being kept alive by its association.
#[doc(alias = "objc_removeAssociatedObjects")]
pub unsafe fn remove_all(owner: Obj) {
    // SAFETY: nothing relies on the old values, by this function's contract.
    unsafe {
        release_where(side_table::lock(owner.address()), owner, |policy| !policy.is_system())
    };
}

/// Releases the next round of a dying object's associations, and unlocks. Runs user code.
///
/// # Safety
/// Nothing relies on an old value being kept alive by its association.
pub unsafe fn release_some(mut stripe: Locked, owner: Obj) {
    let mut has_others = false;
    if let Some(entry) = stripe.find(owner) {
        entry.associations.for_each(|_, association| has_others |= !association.policy.is_system());
    }
    // SAFETY: nothing relies on the old values, by this function's contract.
    unsafe { release_where(stripe, owner, |policy| policy.is_system() != has_others) };
}

/// # Safety
/// Nothing relies on an old value being kept alive by its association.
unsafe fn release_where(mut stripe: Locked, owner: Obj, goes: impl Fn(Policy) -> bool) {
    let Some(table) = stripe.find(owner).map(|entry| &mut entry.associations) else {
        return;
    };
    let mut going = SmallVec::<[_; 4]>::new();
    table.for_each(|key, association| {
        if goes(association.policy) {
            going.push((key, association));
        }
    });
    for &(key, _) in &going {
        remove(table, key);
    }
    stripe.remove_if_idle(owner);
    for (_, association) in &going {
        pin::await_readers(&mut stripe, association.value);
    }
    drop(stripe);
    for (_, association) in going {
        // SAFETY: each has left its table, and atomic readers have finished with it.
        unsafe { association.release() };
    }
}
