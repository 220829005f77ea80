//! A word of a record that other code relies on.
#![allow(unsafe_code)]

use std::sync::atomic::{AtomicI32, AtomicIsize, AtomicPtr, AtomicUsize, Ordering};

/// An atomic that anyone may read, and that only `unsafe` code can make or change. Compiled code and the
/// runtime both follow what such a word holds, so a record that has one cannot be forged or damaged.
#[repr(transparent)]
pub struct Trusted<A>(A);

pub type TrustedPtr<T> = Trusted<AtomicPtr<T>>;

impl<A> Trusted<A> {
    /// # Safety
    /// The value is what readers of the field that it is for expect.
    pub const unsafe fn new(word: A) -> Self {
        Self(word)
    }

    /// The atomic itself, for changing it.
    ///
    /// # Safety
    /// Whatever is stored through the result is what readers of this field expect.
    #[inline(always)]
    pub unsafe fn atomic(&self) -> &A {
        &self.0
    }
}

macro_rules! accessors {
    ($atomic:ty, $value:ty $(, $parameter:ident)?) => {
        impl$(<$parameter>)? Trusted<$atomic> {
            #[inline(always)]
            pub fn load(&self, order: Ordering) -> $value {
                self.0.load(order)
            }

            /// # Safety
            /// The value is what readers of this field expect.
            #[inline(always)]
            pub unsafe fn store(&self, value: $value, order: Ordering) {
                self.0.store(value, order);
            }
        }
    };
}

accessors!(AtomicPtr<T>, *mut T, T);
accessors!(AtomicUsize, usize);
accessors!(AtomicIsize, isize);
accessors!(AtomicI32, i32);
