//! Thread-local variables that take no static thread-local storage.
//!
//! A thread has one allocation, divided into areas at fixed offsets. The module that needs an area
//! decides what it holds, so nothing here knows those types.

pub mod exit;

use std::cell::{Cell, UnsafeCell};
use std::marker::PhantomData;
use std::ptr::{self, NonNull};

use super::control::unlikely;
use super::{c_memory, thread};

/// The users of a thread's storage, the busiest first.
#[derive(Clone, Copy)]
pub enum Area {
    Pools,
    Seat,
    Sharing,
    Heap,
    Slot,
    OpenHandlers,
    AltHandlers,
    Termination,
    ClassLookup,
    GccThreadData,
}

/// How many words each area has, in the same order.
const WORDS: [usize; 10] = [5, 2, 1, 100, 6, 1, 1, 1, 1, 1];

const fn words_before(area: usize) -> usize {
    if area == 0 { 0 } else { words_before(area - 1) + WORDS[area - 1] }
}

/// One thread's areas.
#[repr(transparent)]
struct Areas(UnsafeCell<[usize; words_before(WORDS.len())]>);

impl Areas {
    /// Zeroed areas, which `free` releases.
    fn allocate() -> NonNull<Self> {
        c_memory::zeroed(size_of::<Self>())
    }
}

#[inline(always)]
fn current_areas() -> Option<NonNull<Areas>> {
    NonNull::new(thread::variables().cast())
}

/// Makes these the areas in which this thread's [`Local`]s lie.
///
/// # Safety
/// They came from [`Areas::allocate`], and no other thread uses them.
#[allow(unsafe_code)]
unsafe fn replace_areas(areas: Option<NonNull<Areas>>) {
    // SAFETY: `current_areas` is the only reader, and takes it for just that.
    unsafe { thread::set_variables(areas.map_or(ptr::null_mut(), |areas| areas.as_ptr().cast())) };
}

/// A variable of which each thread has its own. It is never dropped: a module whose variable owns
/// memory frees that through [`exit::Cleanup`].
pub struct Local<T> {
    offset: usize,
    value: PhantomData<fn() -> T>,
}

#[allow(unsafe_code)]
impl<T> Local<T> {
    /// # Safety
    /// All zeroes is a valid `T`, and no other `Local` has this area.
    pub const unsafe fn new(area: Area) -> Self {
        const WORD: usize = size_of::<usize>();
        assert!(size_of::<T>() <= WORDS[area as usize] * WORD && align_of::<T>() <= WORD);
        Self { offset: words_before(area as usize) * WORD, value: PhantomData }
    }

    #[inline(always)]
    pub fn with<R>(self, action: impl FnOnce(&T) -> R) -> R {
        match current_areas() {
            // SAFETY: those are this thread's areas.
            Some(areas) => unsafe { self.with_areas(areas, action) },
            None => self.with_new_areas(action),
        }
    }

    /// Like [`Self::with`], but gives `None` if the thread has not needed any `Local` yet.
    #[inline(always)]
    pub fn if_present<R>(self, action: impl FnOnce(&T) -> R) -> Option<R> {
        let Some(areas) = current_areas() else {
            unlikely();
            return None;
        };
        // SAFETY: those are this thread's areas.
        Some(unsafe { self.with_areas(areas, action) })
    }

    #[cold]
    #[inline(never)]
    fn with_new_areas<R>(self, action: impl FnOnce(&T) -> R) -> R {
        // SAFETY: they have just become this thread's.
        unsafe { self.with_areas(exit::register_thread(), action) }
    }

    /// # Safety
    /// `areas` are this thread's.
    #[inline(always)]
    unsafe fn with_areas<R>(self, areas: NonNull<Areas>, action: impl FnOnce(&T) -> R) -> R {
        // SAFETY: `new` checked that a `T` fits, and was promised that one lies there. Areas are
        // freed only when their thread ends, by which time no call of `action` is on its stack.
        action(unsafe { areas.byte_add(self.offset).cast().as_ref() })
    }
}

/// A value that cannot start as zeroes, and so is made on its first use.
pub type Boxed<T> = Cell<Option<Box<T>>>;

impl<T: Default> Local<Boxed<T>> {
    /// `action` must not use this variable, which is empty meanwhile.
    #[inline]
    pub fn with_mut<R>(self, action: impl FnOnce(&mut T) -> R) -> R {
        self.with(|place| {
            let mut value = place.take().unwrap_or_default();
            let result = action(&mut value);
            place.set(Some(value));
            result
        })
    }

    /// Drops this thread's value.
    pub fn clear(self) {
        self.if_present(Cell::take);
    }
}
