//! A call to be made later, in two words.
#![allow(unsafe_code)]

use std::arch::asm;
use std::ffi::c_void;
use std::mem::{self, MaybeUninit};

/// `dispatch_function_t`.
pub type Function = unsafe extern "C-unwind" fn(*mut c_void);

/// A closure may leave some of it unset.
type Word = MaybeUninit<*mut c_void>;

/// One that is dropped without being run leaks what it owns.
#[must_use]
pub struct Job {
    function: unsafe extern "C-unwind" fn(Word),
    context: Word,
}

// SAFETY: each constructor requires that the call may be made on any thread.
unsafe impl Send for Job {}

impl Job {
    /// A closure of one word, such as one that holds only a block, takes no allocation.
    #[inline(always)]
    pub fn new<F: FnOnce() + Send + 'static>(closure: F) -> Self {
        // SAFETY: it borrows nothing, and may be sent.
        unsafe { Self::new_unchecked(closure) }
    }

    /// # Safety
    /// The closure may run on another thread, and what it borrows lives until it has.
    #[inline(always)]
    pub unsafe fn new_unchecked<F: FnOnce()>(closure: F) -> Self {
        if size_of::<F>() <= size_of::<Word>() && align_of::<F>() <= align_of::<Word>() {
            // SAFETY: it fits, as just checked.
            unsafe { Self::within_word(closure) }
        } else {
            let closure = Box::new(closure);
            // SAFETY: a box is one word.
            unsafe { Self::within_word(closure) }
        }
    }

    /// # Safety
    /// An `F` fits in a word, and is as [`Self::new_unchecked`] requires.
    #[inline(always)]
    unsafe fn within_word<F: FnOnce()>(closure: F) -> Self {
        unsafe extern "C-unwind" fn call<F: FnOnce()>(word: Word) {
            // SAFETY: the word holds the closure that was written below, and a job runs once.
            unsafe { word.as_ptr().cast::<F>().read()() }
        }
        let mut context = Word::uninit();
        // SAFETY: the caller has checked that it fits.
        unsafe { context.as_mut_ptr().cast::<F>().write(closure) };
        Self { function: call::<F>, context }
    }

    /// # Safety
    /// The function may be called once with this context, at any later time and on any thread.
    #[inline(always)]
    pub unsafe fn from_function(function: Function, context: *mut c_void) -> Self {
        // SAFETY: `MaybeUninit` is passed just as what it wraps is.
        let function =
            unsafe { mem::transmute::<Function, unsafe extern "C-unwind" fn(Word)>(function) };
        Self { function, context: Word::new(context) }
    }

    /// Starts to fetch what the context points at, which another processor most likely wrote.
    #[inline(always)]
    pub fn prefetch(&self) {
        // SAFETY: a prefetch is only a hint, and takes any bits for an address.
        unsafe {
            #[cfg(target_arch = "x86_64")]
            asm!("prefetchw [{}]", in(reg) self.context, options(nostack, preserves_flags));
            #[cfg(target_arch = "aarch64")]
            asm!("prfm pstl1keep, [{}]", in(reg) self.context, options(nostack, preserves_flags));
        }
    }

    /// Runs user code.
    #[inline(always)]
    pub fn run(self) {
        // SAFETY: the constructors pair each function with its context, and this consumes the job.
        unsafe { (self.function)(self.context) }
    }
}
