//! A C++ runtime: libstdc++ or libc++abi. [`known`] finds the ones that the process has.

mod known;

use std::ffi::c_void;
use std::ptr::NonNull;
use std::sync::atomic::{AtomicBool, Ordering};

pub use known::{ImageFunctions, add_image, look_in};
pub(super) use known::{has_several, runtime, runtime_for};

use super::Exception;
use super::exception::CxaException;
use super::unwinder::{Frame, Personality, Phase, Reason};
use crate::base::AtomicOption;

pub type TerminateHandler = extern "C-unwind" fn();

/// Declares each function once: as a field, a weak reference and a name for `dlsym`.
macro_rules! functions {
    ($($field:ident = $symbol:literal: $type:ty,)*) => {
        #[repr(C)]
        #[derive(Clone, Copy)]
        struct Functions {
            $($field: $type,)*
        }

        const NAMES: &[&str] = &[$(concat!($symbol, "\0"),)*];

        #[inline(always)]
        fn linked() -> Addresses {
            [$(NonNull::new(weak_symbol!($symbol).cast()),)*]
        }
    };
}

// The start object lists them in the same order, so this is a released format.
functions! {
    globals = "__cxa_get_globals": extern "C" fn() -> *mut Globals,
    begin_catch = "__cxa_begin_catch": unsafe extern "C" fn(Exception),
    end_catch = "__cxa_end_catch": unsafe extern "C-unwind" fn(),
    personality = "__gxx_personality_v0": Personality,
    terminate = "_ZSt9terminatev": extern "C-unwind" fn() -> !,
    get_terminate = "_ZSt13get_terminatev": extern "C" fn() -> Option<TerminateHandler>,
    set_terminate = "_ZSt13set_terminatePFvvE": extern "C" fn(TerminateHandler) -> Option<TerminateHandler>,
}

/// [`Functions`], some of which may be missing.
type Addresses = [Option<NonNull<c_void>>; NAMES.len()];

pub struct Runtime {
    functions: Functions,
    pub(super) library: Library,
    is_watched: AtomicBool,
    displaced_handler: AtomicOption<TerminateHandler>,
}

/// The two implementations, which differ in the first words of an exception's record.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Library {
    Gnu,
    Llvm,
}

#[allow(unsafe_code)]
impl Library {
    const ALL: [Self; 2] = [Self::Gnu, Self::Llvm];

    /// No symbol says which is in use when both are loaded. How it lists a caught exception does.
    fn behind(functions: &Functions) -> Option<Self> {
        let mut probe = CxaException::foreign();
        let record = NonNull::from(&mut probe);
        let globals = (functions.globals)();
        // SAFETY: catching a foreign exception only links it into this thread's list, which is set
        // aside meanwhile.
        let link = unsafe {
            let caught = (*globals).innermost_caught.take();
            (functions.begin_catch)(Exception::in_record(record));
            std::mem::replace(&mut (*globals).innermost_caught, caught)?
        };
        let words = record.cast::<usize>().as_ptr();
        (Self::ALL.into_iter())
            .find(|library| words.wrapping_add(library.link_word()) == link.as_ptr())
    }

    pub fn of_class(class: u64) -> Option<Self> {
        // The last byte is 1 in a dependent exception.
        Self::ALL.into_iter().find(|library| library.primary_class() == class & !1)
    }

    pub fn primary_class(self) -> u64 {
        u64::from_be_bytes(match self {
            Self::Gnu => *b"GNUCC++\0",
            Self::Llvm => *b"CLNGC++\0",
        })
    }

    /// The word of a dependent exception's record that points at the thrown value.
    pub fn primary_word(self) -> usize {
        match self {
            Self::Gnu => 2,
            Self::Llvm => 1,
        }
    }

    /// The word of a record that counts its owners.
    pub fn count_word(self) -> usize {
        match self {
            Self::Gnu => 0,
            Self::Llvm => 1,
        }
    }

    /// The word of a record at which the list of caught exceptions points.
    fn link_word(self) -> usize {
        match self {
            Self::Gnu => 2,
            Self::Llvm => 0,
        }
    }
}

/// The calling thread's exceptions.
#[doc(alias = "__cxa_eh_globals")]
#[repr(C)]
struct Globals {
    innermost_caught: Option<NonNull<usize>>,
    in_flight: i32,
}

#[allow(unsafe_code)]
impl Runtime {
    /// `None` if any of its functions is missing.
    ///
    /// # Safety
    /// Each address is that of the function with the name in its place in [`NAMES`].
    unsafe fn new(addresses: &Addresses) -> Option<Self> {
        if addresses.contains(&None) {
            return None;
        }
        // SAFETY: `Functions` is these addresses in this order, and none is null.
        let functions = unsafe { std::mem::transmute::<Addresses, Functions>(*addresses) };
        let library = Library::behind(&functions)?;
        Some(Self {
            functions,
            library,
            is_watched: false.into(),
            displaced_handler: AtomicOption::empty(),
        })
    }

    /// One function can have two addresses, but a runtime has one account of a thread's exceptions.
    fn is(&self, other: &Self) -> bool {
        (self.functions.globals)() == (other.functions.globals)()
    }

    /// Some address in its code.
    fn address(&self) -> usize {
        self.functions.personality as usize
    }

    /// Each runtime counts what it throws and discounts what it catches. So before this one catches
    /// what another threw, the count must move.
    #[inline]
    pub fn take_over_count(&self) {
        if !has_several() {
            return;
        }
        let own = (self.functions.globals)();
        let mut all = known::all().map(|runtime| (runtime.functions.globals)());
        // SAFETY: the globals are all this thread's.
        unsafe {
            if (*own).in_flight <= 0
                && let Some(other) = all.find(|&other| (*other).in_flight > 0)
            {
                (*other).in_flight -= 1;
                (*own).in_flight += 1;
            }
        }
    }

    /// Counts a new exception, as `__cxa_throw` would.
    pub fn count_throw(&self) {
        // SAFETY: the globals are this thread's.
        unsafe { (*(self.functions.globals)()).in_flight += 1 };
    }

    /// Whether this runtime keeps the books of `exception`.
    pub fn owns(&self, exception: Exception) -> bool {
        exception.library() == Some(self.library)
    }

    pub fn begin_catch(&self, exception: Exception) {
        self.take_over_count();
        // SAFETY: the exception is live.
        unsafe { (self.functions.begin_catch)(exception) }
    }

    /// Runs user code.
    ///
    /// # Safety
    /// It must pair with `begin_catch`, and may destroy the exception.
    pub unsafe fn end_catch(&self) {
        // SAFETY: this C++ runtime began the catch that it ends.
        unsafe { (self.functions.end_catch)() }
    }

    /// The exception of the innermost handler that C++ knows of.
    pub fn current(&self) -> Option<Exception> {
        // SAFETY: the globals are this thread's, and point into a live exception.
        unsafe {
            let link = (*(self.functions.globals)()).innermost_caught?;
            Some(Exception::in_record(link.sub(self.library.link_word()).cast()))
        }
    }

    /// Whether `exception` is the current one, and would be destroyed at the end of its handler.
    pub fn is_holding(&self, exception: Exception) -> bool {
        self.current() == Some(exception)
            // SAFETY: the record is live.
            && (self.record(exception)).is_none_or(|record| unsafe { (*record).handler_count > 0 })
    }

    /// Does what `__cxa_rethrow` does short of unwinding, and gives the exception to raise.
    pub fn give_up_current(&self) -> Option<Exception> {
        let exception = self.current()?;
        let globals = (self.functions.globals)();
        // SAFETY: the globals are this thread's, and the record is live.
        unsafe {
            match self.record(exception) {
                Some(record) => {
                    (*record).handler_count = -(*record).handler_count;
                    (*globals).in_flight += 1;
                }
                // C++ holds a foreign exception only when it holds no other.
                None => (*globals).innermost_caught = None,
            }
        }
        Some(exception)
    }

    /// Makes `__cxa_begin_catch` give the exception's own address to the handler about to run.
    pub fn hand_over_as_address(&self, exception: Exception) {
        if let Some(record) = self.record(exception) {
            // SAFETY: the record is live, and each search sets this field afresh.
            unsafe { (*record).handler_value = exception.as_ptr() };
        }
    }

    /// Runs user code.
    ///
    /// # Safety
    /// The arguments are the unwinder's, for a frame whose table C++ can read.
    pub unsafe fn personality(&self, phase: Phase, exception: Exception, frame: Frame) -> Reason {
        if has_several() {
            exception.convert_to(self.library);
        }
        if phase.contains(Phase::HANDLER_FRAME) && self.owns(exception) {
            self.take_over_count();
        }
        // SAFETY: these are the arguments that the unwinder gave our own routine.
        unsafe { (self.functions.personality)(1, phase, exception.class(), exception, frame) }
    }

    pub fn terminate(&self) -> ! {
        (self.functions.terminate)()
    }

    pub fn terminate_handler(&self) -> Option<TerminateHandler> {
        (self.functions.get_terminate)()
    }

    /// Puts `handler` in front of the terminate handler, the first time only.
    pub fn watch(&self, handler: TerminateHandler) {
        if !self.is_watched.load(Ordering::Relaxed)
            && !self.is_watched.swap(true, Ordering::Relaxed)
        {
            self.displaced_handler.replace((self.functions.set_terminate)(handler));
        }
    }

    /// An exception carries its thrower's handler, so ours may run for a runtime that is not watched.
    pub fn displaced_handler(&self) -> Option<TerminateHandler> {
        match self.is_watched.load(Ordering::Relaxed) {
            true => self.displaced_handler.get(),
            false => self.terminate_handler(),
        }
    }

    fn record(&self, exception: Exception) -> Option<*mut CxaException> {
        exception.record().filter(|_| self.owns(exception))
    }
}
