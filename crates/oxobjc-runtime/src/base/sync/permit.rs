//! Lets one thread change a word with plain instructions, until another thread stops it.
//!
//! A thread may hold a [`Permit`], which has a *token*. [`add_if`] changes a word only while the word
//! bears that token. Any thread may change the token, and after [`super::barrier::interrupt_all`]
//! no change under the old one is under way or unseen.
//!
//! The test and the change are one restartable sequence: if the thread is preempted, interrupted or
//! given a signal between the two, the kernel makes it fail. So no one ever waits for the holder, and
//! a signal's handler may use the same word.
#![allow(unsafe_code)]

use std::ptr;
use std::sync::atomic::Ordering::{Relaxed, Release};
use std::sync::atomic::{AtomicPtr, compiler_fence};

use super::atomic::AtomicUsize;
use crate::base::{cpu, thread};

/// Laid out as `cpu::add_if` reads it.
#[repr(C)]
pub struct Permit {
    pub token: AtomicUsize,
    /// Where the holder tells the kernel which sequence it is in. Only the holder uses it.
    sequence: AtomicPtr<u64>,
}

/// The start of the kernel's `struct rseq`.
#[repr(C)]
struct Registration {
    first_processor: u32,
    /// Negative unless the kernel has accepted it.
    processor: i32,
    sequence: u64,
}

/// What glibc registered for this thread. It has done so since 2.35, where the kernel allows.
fn registration() -> Option<*mut Registration> {
    let (size, offset) = (weak_symbol!("__rseq_size"), weak_symbol!("__rseq_offset"));
    // SAFETY: where glibc has these two constants, they are of these types. A size other than 0
    // says that every thread has a `struct rseq` at that offset.
    unsafe {
        size.cast::<u32>().as_ref().filter(|&&size| size > 0)?;
        let offset = *offset.cast::<isize>().as_ref()?;
        let registration = cpu::thread_pointer().byte_offset(offset).cast::<Registration>();
        ((&raw const (*registration).processor).read_volatile() >= 0).then_some(registration)
    }
}

/// Whether this thread could hold a permit.
pub fn is_possible() -> bool {
    cfg!(test) || registration().is_some()
}

impl Permit {
    pub const fn new(token: usize) -> Self {
        Self { token: AtomicUsize::new(token), sequence: AtomicPtr::new(ptr::null_mut()) }
    }

    /// Makes this the current thread's, if that [`is_possible`].
    ///
    /// # Safety
    /// No other thread uses it until this one has called [`give_up`], or has ended.
    pub unsafe fn hold(&'static self) {
        if let Some(registration) = registration() {
            // SAFETY: it points at this thread's registration.
            self.sequence.store(unsafe { &raw mut (*registration).sequence }, Relaxed);
        } else if !cfg!(test) {
            return;
        }
        // A signal's handler may use the permit from the next instruction on.
        compiler_fence(Release);
        // With the top bit set, one instruction can test both it and a word.
        let rotated = ptr::from_ref(self).map_addr(|address| (address | 1).rotate_right(1));
        // SAFETY: this module is the only reader, and takes it for just that.
        unsafe { thread::set_permit(rotated.cast_mut().cast()) };
    }
}

pub fn give_up() {
    // SAFETY: null stands for no permit.
    unsafe { thread::set_permit(ptr::null_mut()) };
}

#[inline(always)]
pub fn held() -> Option<&'static Permit> {
    // SAFETY: only `hold` stores anything but null.
    unsafe { thread::permit().map_addr(|rotated| rotated << 1).cast::<Permit>().as_ref() }
}

/// This thread's token, unless it has none that a word may bear. It may be changed at any moment.
pub fn token() -> Option<usize> {
    Some(held()?.token.load(Relaxed)).filter(|token| token.cast_signed() < 0)
}

/// Tells most threads that hold a permit apart.
#[inline(always)]
pub fn holder_number() -> u16 {
    (thread::permit().addr() / size_of::<Permit>()) as u16
}

/// Adds `AMOUNT` to the word if `word - LEAST` agrees with this thread's token in the bits of `MASK`,
/// and says whether it did. It may also fail for no reason, and may unless the word has its top bit.
/// The store has release order.
///
/// The addition is not atomic: one by another thread at the same moment may be lost.
#[inline(always)]
pub fn add_if<const LEAST: usize, const MASK: isize, const AMOUNT: isize>(
    word: &AtomicUsize,
) -> bool {
    #[cfg(test)]
    return held().is_some_and(|permit| {
        super::barrier::in_sequence(word, |old| {
            let agrees =
                (old.wrapping_sub(LEAST) ^ permit.token.load(Relaxed)) & MASK as usize == 0;
            agrees.then(|| old.wrapping_add_signed(AMOUNT))
        })
    });
    #[cfg(not(test))]
    // SAFETY: `hold` put this thread's own address in the permit, and no other thread changes that.
    unsafe {
        cpu::add_if::<LEAST, MASK, AMOUNT>(thread::permit(), word.as_ptr())
    }
}

/// Like [`add_if`], on the word before `value`, for a thread that has nothing to keep `value` alive.
/// It also needs the token's top bit, `variable` to hold `value`, and bit 0 of the word at `STATE` in
/// whatever the first word of `value` points at.
///
/// # Safety
/// While `variable` holds `value`, those three words are readable, or else the first lacks this
/// thread's token. Afterwards the first two stay mapped until [`super::barrier::interrupt_all`].
#[inline(always)]
pub unsafe fn add_if_held<const MASK: isize, const AMOUNT: isize, const STATE: usize>(
    variable: &super::atomic::AtomicPtr<u8>,
    value: *mut u8,
) -> bool {
    #[cfg(test)]
    return held().is_some_and(|permit| {
        // SAFETY: a model unmaps nothing, and its classes last.
        let (word, has_bit) = unsafe {
            let has_bit = move || *(*value.cast::<*const usize>()).byte_add(STATE) & 1 != 0;
            (&*value.cast::<AtomicUsize>().sub(1), has_bit)
        };
        super::barrier::in_sequence(word, |old| {
            let agrees = (old ^ permit.token.load(Relaxed)) & MASK as usize == 0;
            let is_held = || variable.load(std::sync::atomic::Ordering::Acquire) == value;
            (agrees && is_held() && has_bit()).then(|| old.wrapping_add_signed(AMOUNT))
        })
    });
    #[cfg(not(test))]
    // SAFETY: `hold` put this thread's own address in the permit, and the caller promises the rest.
    unsafe {
        cpu::add_if_held::<MASK, AMOUNT, STATE>(thread::permit(), variable.as_ptr(), value)
    }
}

/// Changes a pointer from `old` to `new` if the word before it agrees with this thread's token in the
/// bits of `MASK`, and says whether it did. It is no more atomic, or certain, than [`add_if`].
///
/// # Safety
/// The word before the pointer is an `AtomicUsize`.
#[inline(always)]
pub unsafe fn replace_after_if<const MASK: isize, T>(
    pointer: *const super::atomic::AtomicPtr<T>,
    old: *mut T,
    new: *mut T,
) -> bool {
    let (word, old, new) = (pointer.cast::<AtomicUsize>(), old.addr(), new.expose_provenance());
    #[cfg(test)]
    return held().is_some_and(|permit| {
        // SAFETY: both words are there, and a model treats a pointer as its bits.
        let (before, word) = unsafe { (&*word.sub(1), &*word) };
        super::barrier::in_sequence(word, |found| {
            let agrees = (before.load(Relaxed) ^ permit.token.load(Relaxed)) & MASK as usize == 0;
            (agrees && found == old).then_some(new)
        })
    });
    #[cfg(not(test))]
    // SAFETY: `hold` put this thread's own address in the permit, and the caller promises the rest.
    unsafe {
        cpu::replace_after_if::<MASK>(thread::permit(), word.cast_mut().cast(), old, new)
    }
}
