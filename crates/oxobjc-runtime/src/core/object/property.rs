//! The accessors that compilers call for synthesized properties.
#![allow(unsafe_code)]

use super::header::Presumed;
use super::{Id, Location, monitor, pin, return_value, side_table};
use crate::base::cpu::ReturnAddress;

/// The value, retained and then autoreleased or handed to the caller. Runs user code.
///
/// # Safety
/// Other threads change the variable only with [`set`].
#[inline(always)]
pub unsafe fn get_atomic(variable: &Location, returns_to: ReturnAddress<'_>) -> Id {
    // SAFETY: `set` takes the old value over. The reference that is given away is the one just taken.
    unsafe {
        let value = Presumed::retain_from(variable).or_else(|| retain_with_lock(variable))?;
        if returns_to.passes_result_on() {
            return_value::give::<false>(Some(value), returns_to)
        } else {
            value.autorelease()
        }
    }
}

#[inline(never)]
fn retain_with_lock(variable: &Location) -> Id {
    variable.get()?;
    pin::retain(|| Some((side_table::lock(variable.address()), variable.get()?)))
}

/// Stores a reference that the caller owns, and releases the old value. Runs user code.
///
/// # Safety
/// The variable owns a reference to what it holds, and gives that up. The caller owns the new one.
#[inline(always)]
pub unsafe fn set(variable: &Location, owned: Id, is_atomic: bool) {
    let old = if is_atomic {
        let mut stripe = side_table::lock(variable.address());
        variable.replace(owned).inspect(|&old| pin::await_readers(&mut stripe, old))
    } else {
        variable.replace(owned)
    };
    if let Some(old) = old {
        if is_atomic && let Some(header) = old.header() {
            // Its owner reads the property with no lock.
            header.take_over();
        }
        // SAFETY: the variable owned that reference, and atomic readers have finished with it.
        unsafe { old.release() };
    }
}

/// Copies a struct. Either end may be the ivar, so an atomic copy locks both.
///
/// # Safety
/// Both have `size` bytes.
pub unsafe fn copy_struct(destination: *mut u8, source: *const u8, size: usize, is_atomic: bool) {
    let _locks = is_atomic.then(|| side_table::lock_both(destination.addr(), source.addr()));
    // SAFETY: both have `size` bytes, and `copy_from` allows them to overlap.
    unsafe { destination.copy_from(source, size) };
}

pub type Assign = unsafe extern "C-unwind" fn(destination: *mut u8, source: *const u8);

/// Copies a C++ object atomically. That is user code, so it runs in monitors and under no lock.
///
/// # Safety
/// Both are live objects of the type that `assign` is for.
pub unsafe fn copy_cpp_object(destination: *mut u8, source: *const u8, assign: Assign) {
    // Off by one, to be apart from `@synchronized` on an object that starts at the same address.
    let [a, b] = [destination.addr() + 1, source.addr() + 1];
    monitor::holding(a.min(b), |_| {
        // SAFETY: both are live objects of its type.
        monitor::holding(a.max(b), |_| unsafe { assign(destination, source) })
    });
}
