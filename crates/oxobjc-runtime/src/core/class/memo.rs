//! Answers about what lies at an address for good, such as a compiled string, found without a lock.
#![allow(unsafe_code)]

use std::ptr;

use super::{Guarded, Runtime};
use crate::core::messaging::cache::{self, Cache};

/// Its answers are never freed. It takes as many addresses as a [`Cache`] takes keys.
pub struct Memo<T: 'static> {
    cache: Cache,
    tables: Guarded<cache::Tables>,
    /// A reader may still have one, and a leak checker should see that.
    forgotten: Guarded<Vec<&'static T>>,
}

impl<T: Sync> Memo<T> {
    pub const fn new() -> Self {
        Self {
            cache: Cache::new(),
            tables: Guarded::new(cache::Tables::new()),
            forgotten: Guarded::new(Vec::new()),
        }
    }

    #[inline(always)]
    pub fn get(&'static self, address: usize) -> Option<&'static T> {
        // SAFETY: the values are null, or boxes that `keep` has leaked.
        unsafe { self.cache.get(Self::key(address))?.cast::<T>().as_ref() }
    }

    /// Records and structures are aligned, so their lowest bits alone would collide.
    #[inline(always)]
    fn key(address: usize) -> usize {
        cache::key_for_address(address ^ address >> 4)
    }

    /// The answer for an address, which is this one unless it has one already. A memo that is full
    /// hands the answer back.
    pub fn keep(
        &'static self,
        runtime: &mut Runtime,
        address: usize,
        answer: T,
    ) -> Result<&'static T, T> {
        if let Some(known) = self.get(address) {
            return Ok(known);
        }
        let answer = Box::into_raw(Box::new(answer));
        // SAFETY: the tables are this cache's and are static, and readers take the value for a `T`.
        unsafe { self.cache.set(self.tables.get_mut(runtime), Self::key(address), answer.cast()) };
        // SAFETY: the cache did not take the box, so nothing else has it.
        self.get(address).ok_or_else(|| *unsafe { Box::from_raw(answer) })
    }

    /// Gives `read` the answer for an address, which `work_out` makes if there is none. The runtime
    /// lock must be free.
    #[inline(always)]
    pub fn with<R>(
        &'static self,
        address: usize,
        work_out: impl FnOnce() -> T,
        read: impl FnOnce(&T) -> R,
    ) -> R {
        match self.get(address) {
            Some(answer) => read(answer),
            None => self.with_new(address, work_out, read),
        }
    }

    #[cold]
    #[inline(never)]
    fn with_new<R>(
        &'static self,
        address: usize,
        work_out: impl FnOnce() -> T,
        read: impl FnOnce(&T) -> R,
    ) -> R {
        let answer = work_out();
        let kept = self.keep(&mut super::runtime(), address, answer);
        read(kept.as_ref().copied().unwrap_or_else(|unkept| unkept))
    }

    pub fn forget_all(&'static self, runtime: &mut Runtime) {
        for bucket in self.cache.address_buckets() {
            // SAFETY: the values are null, or boxes that `keep` has leaked.
            self.forgotten.get_mut(runtime).extend(unsafe { bucket.value().cast::<T>().as_ref() });
            // SAFETY: the runtime lock makes this the one writer, and readers take null for no answer.
            unsafe { bucket.set_value(ptr::null_mut()) };
        }
    }
}
