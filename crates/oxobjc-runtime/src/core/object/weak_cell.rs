//! Weak variables that may be moved, which a Base built for libobjc2 needs: it calls `realloc` on
//! arrays of them.
//!
//! The real weak variable is then a cell on the heap, and the program's holds the cell's address,
//! marked. A monitor on the program's variable keeps the cell from being freed under a reader.
//! Without such a Base, each function here goes straight to the one that works in place.
#![allow(unsafe_code)]

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use super::count::Counting;
use super::header::Presumed;
use super::{Id, Location, Obj, monitor, side_table, weak};

/// No object's address has this bit, though a small object may.
const MARK: usize = 1 << 63;

static IS_ON: AtomicBool = AtomicBool::new(false);

/// Variables that were stored in place before this go on working.
pub fn turn_on() {
    IS_ON.store(true, Relaxed);
}

fn cell_of(variable: &Location) -> Option<*mut Location> {
    let word = variable.get().filter(|word| !word.is_small() && word.address() & MARK != 0)?;
    Some(word.as_ptr().map_addr(|address| address & !MARK).cast())
}

/// Runs `action` on the real weak variable, and frees a cell that it leaves empty. Runs user code.
///
/// # Safety
/// It is a weak variable, as for [`weak::init`].
#[cold]
#[inline(never)]
unsafe fn with_real(variable: &Location, needs_cell: bool, action: &dyn Fn(&Location) -> Id) -> Id {
    // Off by one, to be apart from `@synchronized` on an object that starts at the same address.
    monitor::holding(variable.address() + 1, |_| {
        if needs_cell && cell_of(variable).is_none() {
            weak::destroy_in_place(variable);
            let cell = Box::into_raw(Box::new(None::<Obj>));
            // SAFETY: `cell_of` tells it from an object before anything reads through it.
            variable.set(unsafe { Obj::from_ptr(cell.map_addr(|address| address | MARK)) });
        }
        // SAFETY: the variable owns its cell, which is freed only here, inside this monitor.
        unsafe {
            let result = action(cell_of(variable).map_or(variable, |cell| &*cell));
            if let Some(cell) = cell_of(variable).filter(|&cell| (*cell).get().is_none()) {
                variable.set(None);
                // A load that has seen the cell has this lock.
                drop(side_table::lock(variable.address()));
                drop(Box::from_raw(cell.cast::<Id>()));
            }
            result
        }
    })
}

/// # Safety
/// It is a weak variable, as for [`weak::init`].
#[cold]
unsafe fn store_through_cell(variable: &Location, value: Id) -> Id {
    if value.is_some_and(|object| object.counting() != Counting::None) {
        // SAFETY: `real` is the variable or its cell, and either lives until it is destroyed.
        return unsafe { with_real(variable, true, &|real| weak::store_in_place(real, value)) };
    }
    // What never dies needs no zeroing, and so no cell.
    monitor::holding(variable.address() + 1, |_| {
        // SAFETY: `real` is the variable or its cell, and either lives until it is destroyed.
        unsafe { with_real(variable, false, &|real| weak::store_in_place(real, None)) };
        variable.set(value);
    });
    value
}

/// # Safety
/// It is a weak variable, as for [`weak::init`].
#[inline(always)]
pub(super) unsafe fn init(variable: &Location, value: Id) -> Id {
    if !IS_ON.load(Relaxed) {
        // SAFETY: no cells are in use, so the variable holds its object itself.
        return unsafe { weak::init_in_place(variable, value) };
    }
    variable.set(None);
    // SAFETY: it is a weak variable, and cells are in use.
    unsafe { store_through_cell(variable, value) }
}

/// # Safety
/// It is a weak variable, as for [`weak::init`].
#[inline(always)]
pub(super) unsafe fn store(variable: &Location, value: Id) -> Id {
    if !IS_ON.load(Relaxed) {
        // SAFETY: no cells are in use, so the variable holds its object itself.
        return unsafe { weak::store_in_place(variable, value) };
    }
    // SAFETY: it is a weak variable, and cells are in use.
    unsafe { store_through_cell(variable, value) }
}

/// Ends the variable's life.
///
/// # Safety
/// It is a weak variable, as for [`weak::init`].
#[inline(always)]
pub unsafe fn destroy(variable: &Location) {
    if !IS_ON.load(Relaxed) {
        return weak::destroy_in_place(variable);
    }
    // SAFETY: it is a weak variable, and cells are in use.
    unsafe { store_through_cell(variable, None) };
}

/// Starts `destination` with the value of `source`. Runs user code.
///
/// # Safety
/// Both are weak variables, as for [`weak::init`].
pub unsafe fn copy(destination: &Location, source: &Location) {
    if !IS_ON.load(Relaxed) {
        // SAFETY: no cells are in use, so the variable holds its object itself.
        return unsafe { weak::copy_in_place(destination, source) };
    }
    // As on libobjc2, the object is not retained on the way.
    destination.set(None);
    // SAFETY: both are weak variables, and the release matches the reference that the load took.
    unsafe {
        with_real(source, false, &|real| {
            if cell_of(source).is_none() {
                // It holds what never dies, or was stored before there were cells.
                let value = weak::load_in_place(real);
                store_through_cell(destination, value);
                if let Some(object) = value {
                    object.release();
                }
                return None;
            }
            with_real(destination, true, &|cell| weak::share(cell, real).map(|(_, object)| object))
        })
    };
}

/// Starts `destination` with the value of `source`, which becomes nil. Runs user code.
///
/// # Safety
/// Both are weak variables, as for [`weak::init`].
pub unsafe fn take(destination: &Location, source: &Location) {
    if !IS_ON.load(Relaxed) {
        // SAFETY: no cells are in use, so the variable holds its object itself.
        return unsafe { weak::take_in_place(destination, source) };
    }
    // SAFETY: both are weak variables, and the source may be left nil.
    unsafe { copy(destination, source) };
    // SAFETY: both are weak variables, and the source may be left nil.
    unsafe { destroy(source) };
}

/// The object with a new reference, or nil once its deallocation has begun. Runs user code.
///
/// # Safety
/// It is a weak variable, as for [`weak::init`].
#[inline(always)]
pub unsafe fn load_retained(variable: &Location) -> Id {
    // SAFETY: a weak variable keeps nothing alive, and its object's side entry makes the last release
    // on another thread revoke the owner. A marked cell is no address in the heap.
    unsafe { Presumed::retain_from(variable).or_else(|| load_with_lock(variable)) }
}

/// # Safety
/// It is a weak variable, as for [`weak::init`].
#[inline(never)]
unsafe extern "C-unwind" fn load_with_lock(variable: &Location) -> Id {
    if !IS_ON.load(Relaxed) {
        return weak::load_in_place(variable);
    }
    let stripe = side_table::lock(variable.address());
    // SAFETY: a cell is a weak variable, and is not freed while this lock is held.
    let owned = cell_of(variable).and_then(|cell| unsafe { Presumed::retain_from(&*cell) });
    drop(stripe);
    // SAFETY: `real` is the weak variable or its cell.
    owned.or_else(|| unsafe { with_real(variable, false, &weak::load_in_place) })
}
