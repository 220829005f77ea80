//! The runtime lock, which guards classes, protocols, writes to caches and the loader's lists.
//!
//! The data that it guards lies with the modules that use it, each piece in a [`Guarded`].
#![allow(unsafe_code)]

use std::cell::{Cell, UnsafeCell};
use std::marker::PhantomData;

use crate::base::sync::fork::Child;
use crate::base::sync::{Guard, Lock, Rank, Ranked};

/// There is one, inside the lock, so a reference to it is proof of holding that.
#[doc(alias = "runtimeLock")]
pub struct Runtime(PhantomData<Cell<()>>);

pub static RUNTIME: Lock<Runtime> = Lock::new(Runtime(PhantomData));

impl Ranked for Runtime {
    const RANK: Rank = Rank::Runtime;

    fn recover_in_child(&mut self, child: &Child) {
        super::initialize::forget_other_threads(self, child);
    }
}

#[inline]
pub fn runtime() -> Guard<'static, Runtime> {
    RUNTIME.lock()
}

/// Data that belongs to the runtime lock.
#[derive(Default)]
pub struct Guarded<T>(UnsafeCell<T>);

// SAFETY: every access borrows the `Runtime`, and only the lock's holder can, as it is not `Sync`.
unsafe impl<T: Send> Sync for Guarded<T> {}

impl<T> Guarded<T> {
    pub const fn new(data: T) -> Self {
        Self(UnsafeCell::new(data))
    }

    #[inline(always)]
    pub fn get<'a>(&'a self, _: &'a Runtime) -> &'a T {
        // SAFETY: `get_mut` needs the one `Runtime` to itself, which this borrow prevents.
        unsafe { &*self.0.get() }
    }

    #[inline(always)]
    pub fn get_mut<'a>(&'a self, _: &'a mut Runtime) -> &'a mut T {
        // SAFETY: every other access borrows the one `Runtime`, which this has to itself.
        unsafe { &mut *self.0.get() }
    }
}

/// Declares a module's state under the runtime lock, with two methods of [`Runtime`] that reach it.
macro_rules! guarded_state {
    ($(#[$meta:meta])* $visibility:vis $get:ident, $get_mut:ident: $type:ty = $value:expr) => {
        const _: () = {
            use $crate::core::class::{Guarded, Runtime};

            static STATE: Guarded<$type> = Guarded::new($value);

            impl Runtime {
                $(#[$meta])*
                #[inline(always)]
                #[allow(dead_code, reason = "some state is only ever changed")]
                $visibility fn $get(&self) -> &$type {
                    STATE.get(self)
                }

                #[inline(always)]
                $visibility fn $get_mut(&mut self) -> &mut $type {
                    STATE.get_mut(self)
                }
            }
        };
    };
}
