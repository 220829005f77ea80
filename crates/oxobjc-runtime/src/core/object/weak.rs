//! Zeroing weak references.
//!
//! A weak variable that holds an object is listed in that object's entry, and changes only under
//! that object's stripe lock. Deallocation clears the variables under the same lock before the
//! memory goes. So a thread that has the lock and still sees the object in the variable may read it.
#![allow(unsafe_code)]

use std::ptr;

use super::count::Counting;
use super::side_table::{self, Disguised, Locked, Stripe};
pub use super::weak_cell::{copy, destroy, load_retained, take};
use super::{Id, Location, Obj, foundation, pin, weak_cell};
use crate::base::{AtomicOption, Finally, SmallMap};
use crate::core::messaging::messages;

/// The addresses of an object's weak variables, which stay valid until the program destroys them.
pub(super) type Variables = SmallMap<Disguised, ()>;

#[inline(always)]
fn key_of(variable: &Location) -> Disguised {
    Disguised::new(ptr::from_ref(variable).expose_provenance())
}

/// `value`, unless its class refuses weak references to it. Runs user code.
#[inline(always)]
fn accepted(value: Id) -> Id {
    value.filter(|&object| object.direct_header().is_some() || allows_weak_references(object))
}

#[inline(never)]
fn allows_weak_references(object: Obj) -> bool {
    if let Some(hooks) = foundation::hooks() {
        (hooks.watch_last_releases)();
    }
    if object.counting() != Counting::Custom {
        return true;
    }
    let is_allowed =
        messages::ALLOWS_WEAK.send_if_defined(object, ()).is_none_or(messages::Bool::is_true);
    if is_allowed && object.class().dialect().notes_side_data() {
        messages::NOTE_WEAK.send_if_defined(object, ());
    }
    is_allowed
}

/// Lists the variable, and returns what it should hold: nil if the object is being deallocated.
///
/// # Safety
/// As for [`init`].
#[inline(always)]
unsafe fn list(stripe: &mut Stripe, variable: &Location, object: Obj) -> Id {
    if object.is_small() {
        return Some(object);
    }
    let entry = stripe.entry(object);
    if object.header().map_or(entry.is_deallocating, |header| header.is_deallocating()) {
        return None;
    }
    entry.weak_variables.insert(key_of(variable), ());
    Some(object)
}

#[inline(always)]
fn unlist(stripe: &mut Stripe, variable: &Location, object: Obj) {
    if let Some(entry) = stripe.find(object) {
        entry.weak_variables.remove(key_of(variable));
        stripe.remove_if_idle(object);
    }
}

/// Locks the stripe of the object that the variable holds, and returns both.
#[inline(always)]
fn lock_referent(variable: &Location) -> Option<(Locked, Obj)> {
    loop {
        let object = variable.get()?;
        let stripe = side_table::lock(object.address());
        if variable.get() == Some(object) {
            return Some((stripe, object));
        }
    }
}

/// Starts a variable that no other thread can see yet, and returns what it holds. Runs user code.
///
/// # Safety
/// The variable is a weak one: it is used only through this module, and is destroyed before it goes.
#[inline(always)]
pub unsafe fn init(variable: &Location, value: Id) -> Id {
    // SAFETY: `weak_cell` asks of the variable what this function does.
    unsafe { weak_cell::init(variable, value) }.or_else(|| allow_for_refusal(value?))
}

/// Returns what was stored. Runs user code.
///
/// # Safety
/// The variable is a weak one: it is used only through this module, and is destroyed before it goes.
#[inline(always)]
pub unsafe fn store(variable: &Location, value: Id) -> Id {
    // SAFETY: `weak_cell` asks of the variable what this function does.
    unsafe { weak_cell::store(variable, value) }.or_else(|| allow_for_refusal(value?))
}

/// clang's optimizer takes a store's result to be its argument, and may retain the one and release the
/// other. So a dying object gets a spare reference, which costs it nothing. Runs user code.
#[cold]
fn allow_for_refusal(object: Obj) -> Id {
    let says_so = || {
        messages::IS_DEALLOCATING.send_if_defined(object, ()).is_some_and(messages::Bool::is_true)
    };
    if object.root_is_deallocating() || says_so() {
        object.retain();
    }
    None
}

/// # Safety
/// As for [`init`].
#[inline]
pub(super) unsafe fn init_in_place(variable: &Location, value: Id) -> Id {
    let Some(object) = accepted(value) else {
        variable.set(None);
        return None;
    };
    let mut stripe = side_table::lock(object.address());
    // SAFETY: the variable is destroyed, and so unlisted, before its memory goes.
    let stored = unsafe { list(&mut stripe, variable, object) };
    variable.set(stored);
    stored
}

/// # Safety
/// As for [`init`].
#[inline(always)]
pub(super) unsafe fn store_in_place(variable: &Location, value: Id) -> Id {
    let Some(new) = accepted(value) else {
        if let Some((mut stripe, old)) = lock_referent(variable) {
            variable.set(None);
            unlist(&mut stripe, variable, old);
        }
        return None;
    };
    loop {
        let old = variable.get();
        let (mut new_stripe, mut old_stripe) =
            side_table::lock_both(new.address(), old.unwrap_or(new).address());
        match old {
            Some(old) if variable.get() == Some(old) => {
                unlist(old_stripe.as_deref_mut().unwrap_or(&mut new_stripe), variable, old);
            }
            // No lock covers a variable that holds nil, so two stores race for it here.
            None if variable.set_if(None, Some(new)) => {}
            _ => continue,
        }
        // SAFETY: the variable is destroyed, and so unlisted, before its memory goes.
        let stored = unsafe { list(&mut new_stripe, variable, new) };
        variable.set(stored);
        return stored;
    }
}

/// Ends the variable's life, leaving its bits as they are.
#[inline]
pub(super) fn destroy_in_place(variable: &Location) {
    if let Some((mut stripe, object)) = lock_referent(variable) {
        unlist(&mut stripe, variable, object);
    }
}

/// Starts `destination` with the value of `source`. Runs user code.
///
/// # Safety
/// As for [`init`].
pub(super) unsafe fn copy_in_place(destination: &Location, source: &Location) {
    if let Some((mut stripe, object)) = lock_referent(source)
        && object.direct_header().is_some()
    {
        // SAFETY: the destination is destroyed, and so unlisted, before its memory goes.
        return destination.set(unsafe { list(&mut stripe, destination, object) });
    }
    let value = load_in_place(source);
    // SAFETY: the destination is a weak variable that holds nothing yet.
    unsafe { init_in_place(destination, value) };
    if let Some(object) = value {
        // SAFETY: `load_in_place` took that reference.
        unsafe { object.release() };
    }
}

/// Starts `destination` with the value of `source`, and tells the object nothing. Returns the
/// object with its stripe still locked.
///
/// # Safety
/// As for [`init`].
pub(super) unsafe fn share(destination: &Location, source: &Location) -> Option<(Locked, Obj)> {
    destination.set(None);
    let (mut stripe, object) = lock_referent(source)?;
    // SAFETY: the destination is destroyed, and so unlisted, before its memory goes.
    destination.set(unsafe { list(&mut stripe, destination, object) });
    Some((stripe, object))
}

/// Starts `destination` with the value of `source`, which becomes nil.
///
/// # Safety
/// As for [`init`].
pub(super) unsafe fn take_in_place(destination: &Location, source: &Location) {
    destination.set(None);
    if let Some((mut stripe, object)) = lock_referent(source) {
        // In this order, so that the one takes the other's place in the list.
        source.set(None);
        unlist(&mut stripe, source, object);
        // SAFETY: the destination is destroyed, and so unlisted, before its memory goes.
        destination.set(unsafe { list(&mut stripe, destination, object) });
    }
}

/// The object with a new reference, or nil once its deallocation has begun. Runs user code.
#[inline]
pub(super) fn load_in_place(variable: &Location) -> Id {
    let (stripe, object) = lock_referent(variable)?;
    match object.direct_header() {
        Some(header) => header.try_increment().then_some(object),
        None => pin::retain_with(retain_unless_deallocating, (stripe, object), &|| {
            lock_referent(variable)
        }),
    }
}

fn retain_unless_deallocating(object: Obj) -> Id {
    match object.counting() {
        Counting::Custom => match messages::RETAIN_WEAK.send_if_defined(object, ()) {
            Some(is_retained) => is_retained.is_true().then_some(object),
            None => retain_by_message(object),
        },
        Counting::Runtime => object.root_try_retain().then_some(object),
        // Asking for the class shows up a variable that was overwritten with a stray value.
        Counting::None => Some(object).inspect(|object| _ = object.class()),
    }
}

/// libobjc2's way for a Foundation to refuse a weak load.
#[unsafe(export_name = "_objc_weak_load")]
static LOAD_HOOK: AtomicOption<extern "C-unwind" fn(Obj) -> Id> = AtomicOption::empty();

/// The class's `-retain` may end at the runtime's count, and cannot fail. So a reference taken
/// there first keeps the last release from coming in between.
fn retain_by_message(object: Obj) -> Id {
    if !object.root_try_retain() {
        return None;
    }
    // SAFETY: `root_try_retain` took that reference.
    let _release = Finally(|| unsafe { object.root_release() });
    messages::RETAIN.send(LOAD_HOOK.get().map_or(Some(object), |hook| hook(object))?, ())
}

/// Clears the weak references to an object that is about to be deallocated. Refuses, and says so,
/// if the runtime keeps its count and that has not run out. Runs user code.
pub fn clear_unless_retained(object: Obj) -> bool {
    let is_dying = object.counting() == Counting::Custom || object.root_is_deallocating();
    if is_dying {
        let mut stripe = side_table::lock(object.address());
        clear_all(&mut stripe, object);
        stripe.remove_if_idle(object);
    }
    is_dying
}

/// For an object whose count is kept elsewhere, and whose `-retain` cannot fail: settles whether the
/// caller's reference is the last, and if so marks the object as dying and clears its weak references.
///
/// `give_up_unless_last` runs under the lock. Until no load is under way, one may yet add a reference.
pub fn clear_if_last(object: Obj, give_up_unless_last: impl Fn() -> bool) -> bool {
    let mut stripe = side_table::lock(object.address());
    while !give_up_unless_last() {
        if !pin::has_readers(&stripe, object) {
            stripe.entry(object).is_deallocating = true;
            clear_all(&mut stripe, object);
            return true;
        }
        stripe.wait();
    }
    false
}

/// Sets every weak reference to the object to nil, and waits for loads that had already seen it.
pub fn clear_all(stripe: &mut Locked, object: Obj) {
    if let Some(entry) = stripe.find(object) {
        entry.weak_variables.take().for_each(|listed, ()| {
            // SAFETY: a listed variable has not been destroyed.
            let variable = unsafe { &*ptr::with_exposed_provenance::<Location>(listed.address()) };
            match variable.get() {
                Some(other) if other != object => complain!(DebugWeakErrors, "the weak variable at {:p} holds {other:p}, not {object:p}: it was written directly",
                    ptr::from_ref(variable)
                ),
                _ => variable.set(None),
            }
        });
    }
    pin::await_readers(stripe, object);
}
