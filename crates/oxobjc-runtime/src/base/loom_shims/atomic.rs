//! Atomics with the layout of the real ones, whose operations go to loom during a model.
//!
//! Loom's own types cannot lie in a static, a compiler's record or zeroed memory. So the first use of
//! an address ties it to a shadow, made before the threads started, which holds the difference from
//! the value found there. The newest value is also written to the real word.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::mem::ManuallyDrop;
use std::ptr;
use std::rc::Rc;
use std::sync::atomic as real;
use std::sync::atomic::Ordering::{self, Relaxed};

use loom::sync::atomic::AtomicUsize as Modelled;

const SHADOWS: usize = 128;

#[derive(Clone)]
struct Shadow {
    difference: Rc<Modelled>,
    first: usize,
    newest: usize,
}

struct Shadows {
    unused: Vec<Rc<Modelled>>,
    by_address: BTreeMap<usize, Shadow>,
}

thread_local! {
    /// It has no destructor, because the runtime's own comes later and needs it.
    static SHADOWED: RefCell<Option<ManuallyDrop<Shadows>>> = const { RefCell::new(None) };
}

pub fn while_shadowed(model: impl FnOnce()) {
    SHADOWED.set(Some(ManuallyDrop::new(Shadows {
        unused: (0..SHADOWS).map(|_| Rc::default()).collect(),
        by_address: BTreeMap::new(),
    })));
    model();
    SHADOWED.take().map(ManuallyDrop::into_inner);
}

pub fn is_shadowed() -> bool {
    SHADOWED.with_borrow(Option::is_some)
}

/// What an atomic holds.
pub trait Word: Copy {
    type Real;
    fn read(real: &Self::Real) -> usize;
    fn write(real: &Self::Real, bits: usize);
    fn to_bits(self) -> usize;
    fn from_bits(bits: usize) -> Self;
}

#[repr(transparent)]
pub struct Atomic<T: Word>(T::Real);

macro_rules! word {
    ($name:ident $(<$P:ident>)?, $word:ty, $to_bits:expr, $from_bits:expr) => {
        pub type $name$(<$P>)? = Atomic<$word>;

        impl$(<$P>)? Atomic<$word> {
            pub const fn new(value: $word) -> Self {
                Self(real::$name::new(value))
            }
        }

        impl$(<$P>)? Word for $word {
            type Real = real::$name$(<$P>)?;
            fn read(real: &Self::Real) -> usize {
                real.load(Relaxed).to_bits()
            }
            fn write(real: &Self::Real, bits: usize) {
                real.store(Self::from_bits(bits), Relaxed);
            }
            fn to_bits(self) -> usize {
                $to_bits(self)
            }
            fn from_bits(bits: usize) -> Self {
                $from_bits(bits)
            }
        }
    };
}

word!(AtomicU16, u16, usize::from, |bits| bits as u16);
word!(AtomicU32, u32, |word| word as usize, |bits| bits as u32);
word!(AtomicUsize, usize, usize::from, usize::from);
word!(AtomicPtr<T>, *mut T, <*mut T>::expose_provenance, ptr::with_exposed_provenance_mut);

/// Whether `malloc` gives the address out again must make no difference, or loom's replays diverge.
impl<T: Word> Drop for Atomic<T> {
    fn drop(&mut self) {
        let address = self.address();
        SHADOWED.with_borrow_mut(|shadows| shadows.as_mut()?.by_address.remove(&address));
    }
}

impl<T: Word> Atomic<T> {
    pub(super) fn address(&self) -> usize {
        ptr::from_ref(self).addr()
    }

    /// `None` outside a model, where one thread at a time uses the runtime.
    fn shadow(&self) -> Option<Shadow> {
        let newest = T::read(&self.0);
        SHADOWED.with_borrow_mut(|shadows| {
            let Shadows { unused, by_address } = shadows.as_deref_mut()?;
            // A different value means that the memory has been given a new use.
            let known = by_address.remove(&self.address());
            let shadow = known.filter(|shadow| shadow.newest == newest);
            let shadow = shadow.unwrap_or_else(|| Shadow {
                difference: unused.pop().expect("there are enough shadows"),
                first: newest,
                newest,
            });
            by_address.insert(self.address(), shadow.clone());
            Some(shadow)
        })
    }

    /// Makes a change through `modify`, which is given the shadow and its first value. If it fails,
    /// it is a load. Otherwise `change` must give the value that it stored.
    fn change(
        &self,
        modify: impl FnOnce(&Modelled, usize) -> Result<usize, usize>,
        change: impl FnOnce(usize) -> Option<usize>,
    ) -> Result<T, T> {
        let old = match self.shadow() {
            Some(shadow) => modify(&shadow.difference, shadow.first)
                .map_err(|old| T::from_bits(old.wrapping_add(shadow.first)))?
                .wrapping_add(shadow.first),
            None => T::read(&self.0),
        };
        let new = change(old).ok_or(T::from_bits(old))?;
        T::write(&self.0, new);
        SHADOWED.with_borrow_mut(|shadows| {
            let shadows = shadows.as_mut()?;
            shadows.by_address.get_mut(&self.address())?.newest = new;
            Some(())
        });
        if new != old && is_shadowed() {
            super::futex::end_naps(self.address());
        }
        Ok(T::from_bits(old))
    }

    pub fn load(&self, order: Ordering) -> T {
        T::from_bits(self.shadow().map_or_else(
            || T::read(&self.0),
            |shadow| shadow.difference.load(order).wrapping_add(shadow.first),
        ))
    }

    /// A swap, because loom does not order a plain store after a racing swap that came before it.
    pub fn store(&self, value: T, order: Ordering) {
        self.swap(value, order);
    }

    pub fn swap(&self, value: T, order: Ordering) -> T {
        let new = value.to_bits();
        let swap = |shadow: &Modelled, first| Ok(shadow.swap(new.wrapping_sub(first), order));
        self.change(swap, |_| Some(new)).unwrap_or_else(|old| old)
    }

    pub fn fetch_add(&self, amount: T, order: Ordering) -> T {
        let amount = amount.to_bits();
        let add = |shadow: &Modelled, _| Ok(shadow.fetch_add(amount, order));
        let old = self.change(add, |old| Some(old.wrapping_add(amount)));
        old.unwrap_or_else(|old| old)
    }

    pub fn fetch_sub(&self, amount: T, order: Ordering) -> T {
        self.fetch_add(T::from_bits(amount.to_bits().wrapping_neg()), order)
    }

    pub fn compare_exchange(
        &self,
        expected: T,
        new: T,
        success: Ordering,
        failure: Ordering,
    ) -> Result<T, T> {
        let (expected, new) = (expected.to_bits(), new.to_bits());
        let exchange = |shadow: &Modelled, first| {
            let [expected, new] = [expected, new].map(|bits| bits.wrapping_sub(first));
            shadow.compare_exchange(expected, new, success, failure)
        };
        self.change(exchange, |old| (old == expected).then_some(new))
    }

    pub fn fetch_update(
        &self,
        success: Ordering,
        failure: Ordering,
        update: impl Fn(T) -> Option<T>,
    ) -> Result<T, T> {
        let mut old = self.load(failure);
        loop {
            match self.compare_exchange(old, update(old).ok_or(old)?, success, failure) {
                Ok(old) => return Ok(old),
                Err(newer) => old = newer,
            }
        }
    }

    pub fn fetch_or(&self, bits: T, order: Ordering) -> T {
        let or = |old: T| Some(T::from_bits(old.to_bits() | bits.to_bits()));
        self.fetch_update(order, Relaxed, or).unwrap_or_else(|old| old)
    }

    pub fn into_inner(self) -> T {
        T::from_bits(T::read(&self.0))
    }
}
