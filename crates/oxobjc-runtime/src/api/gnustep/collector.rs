//! `objc-auto.h`: what the garbage collector's interface means in a process that has no collector.
//! libobjc2 has none either, and keeps these for code that was written to work with or without one.
#![allow(unsafe_code)]

use std::ffi::c_int;

use crate::core::class::Class;
use crate::core::messaging::messages::Zone;
use crate::core::object::{Id, Location, Obj, lifetime};

/// Defines functions that ignore their arguments and give a fixed answer.
macro_rules! without_a_collector {
    ($result:ty = $value:expr; $($name:ident)*) => {$(
        #[unsafe(no_mangle)]
        extern "C" fn $name() -> $result { $value }
    )*};
}

without_a_collector! { bool = false; objc_collectingEnabled objc_collecting_enabled objc_is_finalized }
without_a_collector! { Zone = Zone::NONE; objc_collectableZone }
without_a_collector! { () = ();
    objc_start_collector_thread objc_setCollectionRatio objc_setCollectionThreshold
    objc_collect objc_clear_stack objc_finalizeOnMainThread objc_startCollectorThread
    objc_set_collection_ratio objc_set_collection_threshold objc_registerThreadWithCollector
    objc_unregisterThreadWithCollector objc_assertRegisteredThreadWithCollector
}

macro_rules! compare_and_swap {
    ($($name:ident)*) => {$(
        #[unsafe(no_mangle)]
        extern "C" fn $name(expected: Id, value: Id, variable: &Location) -> bool {
            variable.set_if(expected, value)
        }
    )*};
}

compare_and_swap! {
    objc_atomicCompareAndSwapPtr objc_atomicCompareAndSwapPtrBarrier
    objc_atomicCompareAndSwapGlobal objc_atomicCompareAndSwapGlobalBarrier
    objc_atomicCompareAndSwapInstanceVariable objc_atomicCompareAndSwapInstanceVariableBarrier
}

macro_rules! assign {
    ($($name:ident)*) => {$(
        #[unsafe(no_mangle)]
        extern "C" fn $name(value: Id, variable: &Location) -> Id {
            variable.set(value);
            value
        }
    )*};
}

assign! { objc_assign_strongCast objc_assign_global objc_assign_threadlocal objc_assign_weak }

#[unsafe(no_mangle)]
unsafe extern "C" fn objc_assign_ivar(value: Id, owner: Obj, offset: isize) -> Id {
    // SAFETY: the caller passes the offset of an ivar that holds an object.
    objc_assign_global(value, unsafe { owner.variable(offset) })
}

#[unsafe(no_mangle)]
extern "C" fn objc_read_weak(variable: &Location) -> Id {
    variable.get()
}

#[unsafe(no_mangle)]
unsafe extern "C" fn objc_memmove_collectable(
    destination: *mut u8,
    source: *const u8,
    size: usize,
) -> *mut u8 {
    // SAFETY: the caller says that both have that size.
    unsafe { destination.copy_from(source, size) };
    destination
}

#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn objc_allocate_object(class: Option<Class>, extra_bytes: c_int) -> Id {
    // SAFETY: the caller answers for this being a class that programs may allocate.
    unsafe { lifetime::create(class?, extra_bytes.try_into().ok()?) }
}
