//! Data that is changed under the runtime lock, and read without it.
//!
//! A writer fills something in and then publishes it with a release store. Nothing that a reader may
//! have seen is changed or freed before the whole is dropped.
#![allow(unsafe_code)]

use std::array;
use std::cell::UnsafeCell;
use std::marker::PhantomData;
use std::mem::MaybeUninit;
use std::ptr;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};

use super::Runtime;
use crate::base::sync::atomic::{AtomicPtr, AtomicUsize};

/// A value that may be replaced. Those that it has had are kept, so replace it rarely.
pub struct Published<T>(AtomicPtr<Version<T>>, PhantomData<Box<T>>);

/// On lines of its own, as the items of a [`Filling`] are. `malloc` would put the copy that a thread
/// is given beside them, and each write to that would hold up the other readers.
#[repr(align(64))]
struct Version<T> {
    value: Option<T>,
    older: *mut Version<T>,
}

impl<T> Default for Published<T> {
    fn default() -> Self {
        Self(AtomicPtr::new(ptr::null_mut()), PhantomData)
    }
}

impl<T: Send + Sync> Published<T> {
    #[inline(always)]
    pub fn get(&self) -> Option<&T> {
        // SAFETY: the word is null or a box from `set`, which only `drop` frees.
        unsafe { self.0.load(Acquire).as_ref() }?.value.as_ref()
    }

    pub fn set(&self, _: &mut Runtime, value: Option<T>) {
        let version = Box::new(Version { value, older: self.0.load(Relaxed) });
        self.0.store(Box::into_raw(version), Release);
    }

    pub fn get_or_set(&self, runtime: &mut Runtime, make: impl FnOnce(&mut Runtime) -> T) -> &T {
        if self.get().is_none() {
            let value = make(runtime);
            self.set(runtime, Some(value));
        }
        self.get().expect("it has just been set")
    }
}

impl<T> Drop for Published<T> {
    fn drop(&mut self) {
        let mut next = self.0.load(Relaxed);
        while !next.is_null() {
            // SAFETY: `set` boxed each, and no borrow of one is left.
            next = unsafe { Box::from_raw(next) }.older;
        }
    }
}

/// An array of words that is filled from its start.
pub struct Filling<T> {
    len: AtomicUsize,
    lines: Box<[Line<T>]>,
}

const PER_LINE: usize = 8;

#[repr(C, align(64))]
struct Line<T>([UnsafeCell<MaybeUninit<T>>; PER_LINE]);

// SAFETY: an item is written once, under the runtime lock, before `len` lets any thread read it.
unsafe impl<T: Send + Sync> Sync for Filling<T> {}

impl<T: Copy> Filling<T> {
    pub fn new(first: &[T], capacity: usize) -> Self {
        let item =
            |index| first.get(index).map_or(MaybeUninit::uninit(), |&it| MaybeUninit::new(it));
        const { assert!(size_of::<Line<T>>() == PER_LINE * size_of::<T>()) };
        let line =
            |number| Line(array::from_fn(|at| UnsafeCell::new(item(number * PER_LINE + at))));
        let lines = (0..capacity.max(first.len()).div_ceil(PER_LINE)).map(line).collect();
        Self { len: AtomicUsize::new(first.len()), lines }
    }

    #[inline(always)]
    pub fn as_slice(&self) -> &[T] {
        // SAFETY: that many items have been written, and none of them is written again.
        unsafe { std::slice::from_raw_parts(self.lines.as_ptr().cast(), self.len.load(Acquire)) }
    }

    pub fn capacity(&self) -> usize {
        self.lines.len() * PER_LINE
    }

    pub fn is_full(&self) -> bool {
        self.len.load(Relaxed) == self.capacity()
    }

    pub fn push(&self, _: &mut Runtime, item: T) {
        let len = self.len.load(Relaxed);
        // SAFETY: the lock makes this the one writer, and no reader looks past `len`.
        unsafe { self.lines[len / PER_LINE].0[len % PER_LINE].get().write(MaybeUninit::new(item)) };
        self.len.store(len + 1, Release);
    }
}

/// The capacity that a full array of this length grows to. Doubling bounds what the old ones keep.
pub fn capacity_after(len: usize) -> usize {
    (len * 2).max(PER_LINE)
}

/// A list that is first read when something asks for it, and that then only grows.
pub struct Listing<T>(Published<Filling<T>>);

impl<T> Default for Listing<T> {
    fn default() -> Self {
        Self(Published::default())
    }
}

impl<T: Copy + Send + Sync> Listing<T> {
    #[inline(always)]
    pub fn get(&self) -> Option<&[T]> {
        self.0.get().map(Filling::as_slice)
    }

    pub fn get_or_read(
        &self,
        runtime: &mut Runtime,
        read: impl FnOnce(&mut Runtime) -> Vec<T>,
    ) -> &[T] {
        self.0.get_or_set(runtime, |runtime| Filling::new(&read(runtime), 0)).as_slice()
    }

    /// Adds an item, unless the list has yet to be read.
    pub fn push_if_read(&self, runtime: &mut Runtime, item: T) {
        if let Some(full) = self.0.get().filter(|items| items.is_full()).map(Filling::as_slice) {
            self.0.set(runtime, Some(Filling::new(full, capacity_after(full.len()))));
        }
        self.0.get().inspect(|items| items.push(runtime, item));
    }

    /// Has the list read again.
    pub fn forget(&self, runtime: &mut Runtime) {
        if self.0.get().is_some() {
            self.0.set(runtime, None);
        }
    }
}
