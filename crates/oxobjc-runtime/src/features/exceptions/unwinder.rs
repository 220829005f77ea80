//! The system's unwinder, as the Itanium exception ABI defines it.
#![allow(unsafe_code)]

use std::ffi::{c_int, c_void};
use std::marker::PhantomData;
use std::ptr::{self, NonNull};

use bitflags::bitflags;
use oxobjc_abi::lsda::{self, CallSite, Clause, Lsda, Pointer};

use super::Exception;

/// The part of an exception that every language shares.
#[doc(alias = "_Unwind_Exception")]
#[repr(C, align(16))]
pub struct UnwindException {
    /// Names the language and runtime that threw it.
    pub class: u64,
    pub cleanup: Option<unsafe extern "C-unwind" fn(Reason, Exception)>,
    /// Set during a forced unwind, such as `pthread_exit` makes.
    pub stop_function: *const c_void,
    pub target: usize,
}

#[doc(alias = "_Unwind_Reason_Code")]
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(transparent)]
pub struct Reason(c_int);

impl Reason {
    const NONE: Self = Self(0);
    pub const UNKNOWN_VERSION: Self = Self(3);
    const STOP: Self = Self(4);
    pub const HANDLER_FOUND: Self = Self(6);
    pub const INSTALL_CONTEXT: Self = Self(7);
    pub const CONTINUE: Self = Self(8);
}

bitflags! {
    /// Why the unwinder is calling a personality routine.
    #[doc(alias = "_Unwind_Action")]
    #[derive(Clone, Copy)]
    #[repr(transparent)]
    pub struct Phase: c_int {
        const SEARCH = 1;
        const CLEANUP = 2;
        /// This is the frame that answered the search.
        const HANDLER_FRAME = 4;
        /// There was no search, and no handler may stop the unwinding.
        const FORCED = 8;
    }
}

/// A stack frame, lent by the unwinder for the length of one call.
#[doc(alias = "_Unwind_Context")]
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Frame<'a>(NonNull<c_void>, PhantomData<&'a ()>);

pub type Personality = unsafe extern "C-unwind" fn(c_int, Phase, u64, Exception, Frame) -> Reason;

unsafe extern "C-unwind" {
    fn _Unwind_RaiseException(exception: Exception) -> Reason;
    fn _Unwind_Resume_or_Rethrow(exception: Exception) -> Reason;
    fn _Unwind_DeleteException(exception: Exception);
}

unsafe extern "C" {
    safe fn _Unwind_GetLanguageSpecificData(frame: Frame) -> Option<NonNull<u8>>;
    safe fn _Unwind_GetRegionStart(frame: Frame) -> usize;
    safe fn _Unwind_GetCFA(frame: Frame) -> usize;
    safe fn _Unwind_GetIPInfo(frame: Frame, is_exact: &mut c_int) -> usize;
    fn _Unwind_SetGR(frame: Frame, register: c_int, value: usize);
    fn _Unwind_SetIP(frame: Frame, address: usize);
    fn _Unwind_Backtrace(visit: Visit, argument: *mut c_void) -> Reason;
}

type Visit = unsafe extern "C" fn(Frame, *mut c_void) -> Reason;

/// An image's `_Unwind_Backtrace`, which under `-static-libgcc` is not ours.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Backtrace(unsafe extern "C" fn(Visit, *mut c_void) -> Reason);

/// Lets that unwinder and ours work on each other's frames. Each copy of libgcc's learns the sizes of
/// the registers on its first walk, and aborts if it is asked to set one before that.
pub fn prepare_beside(other: Backtrace) {
    extern "C" fn stop(_: Frame, _: *mut c_void) -> Reason {
        Reason::STOP
    }
    let walks = [other.0, _Unwind_Backtrace];
    if !ptr::fn_addr_eq(walks[0], walks[1]) {
        for walk in walks {
            // SAFETY: `stop` ignores its arguments.
            unsafe { walk(stop, ptr::null_mut()) };
        }
    }
}

/// Starts or resumes unwinding. Returns, with the stack untouched, if nothing would catch.
///
/// # Safety
/// The exception is not in flight, and the caller does not use it unless this returns.
#[inline(always)]
pub unsafe fn raise(exception: Exception) {
    // The second call can do the work of the first, but would add a frame to unwind.
    if exception.is_forced() {
        // SAFETY: the exception is live and not in flight.
        unsafe { _Unwind_Resume_or_Rethrow(exception) };
    } else {
        // SAFETY: the exception is live and not in flight.
        unsafe { _Unwind_RaiseException(exception) };
    }
}

/// Has the language that threw the exception destroy it. Runs user code.
///
/// # Safety
/// Nothing may use the exception afterwards.
pub unsafe fn delete(exception: Exception) {
    // SAFETY: the exception is live, and this is its last use.
    unsafe { _Unwind_DeleteException(exception) }
}

/// The first answer that `visit` gives, going outwards from the caller.
pub fn find_frame<T>(mut visit: impl FnMut(Frame) -> Option<T>) -> Option<T> {
    type Step<'a> = &'a mut dyn FnMut(Frame) -> bool;

    unsafe extern "C" fn call(frame: Frame, step: *mut c_void) -> Reason {
        // SAFETY: this is the pointer passed below, and the walk ends before `step` does.
        let found = unsafe { (*step.cast::<Step>())(frame) };
        if found { Reason::STOP } else { Reason::NONE }
    }

    let mut answer = None;
    let mut step: Step = &mut |frame| {
        answer = visit(frame);
        answer.is_some()
    };
    // SAFETY: `call` expects a pointer to a `Step`.
    unsafe { _Unwind_Backtrace(call, (&raw mut step).cast()) };
    answer
}

impl Frame<'_> {
    /// An address inside the call that the frame is waiting on.
    pub fn address(self) -> usize {
        let mut is_exact = 0;
        let address = _Unwind_GetIPInfo(self, &mut is_exact);
        // A return address may already belong to the next call site.
        address.wrapping_sub(usize::from(is_exact == 0))
    }

    /// Tells this activation of a function from the others on the stack.
    pub fn stack_position(self) -> usize {
        _Unwind_GetCFA(self)
    }

    pub fn table(self) -> Option<Table> {
        let start = _Unwind_GetLanguageSpecificData(self)?;
        // SAFETY: the unwinder says that this is the table of the frame's function.
        Some(unsafe { Table::at(start, _Unwind_GetRegionStart(self), self.address()) })
    }

    /// Has the unwinder resume this frame at `landing_pad`, with the two values that a pad reads.
    ///
    /// # Safety
    /// All three must be what this frame's code expects at its present call site.
    pub unsafe fn land(self, landing_pad: usize, value: *mut c_void, selector: i32) -> Reason {
        // SAFETY: registers 0 and 1 carry these values on both x86-64 and AArch64.
        unsafe {
            _Unwind_SetGR(self, 0, value.expose_provenance());
            _Unwind_SetGR(self, 1, selector as usize);
            _Unwind_SetIP(self, landing_pad);
        }
        Reason::INSTALL_CONTEXT
    }
}

/// A frame's exception table.
pub struct Table {
    lsda: Lsda<TableMemory>,
    address: usize,
}

// SAFETY: it only reads constant memory.
unsafe impl Sync for Table {}

impl Table {
    /// # Safety
    /// The table of the function that holds `address` starts there, and outlives the result.
    pub unsafe fn at(start: NonNull<u8>, function: usize, address: usize) -> Self {
        Self { lsda: checked(Lsda::parse(TableMemory(start), function), address), address }
    }

    /// The entry for the call that the frame is waiting on.
    pub fn call_site(&self) -> Option<CallSite> {
        checked(self.lsda.call_site(self.address), self.address)
    }

    pub fn clauses(&self, site: &CallSite) -> impl Iterator<Item = Clause> {
        (self.lsda.clauses(site)).map(|clause| checked(clause, self.address))
    }

    /// What the `catch` clause with this selector names. `None` if it names nothing.
    ///
    /// # Safety
    /// The selector came from a clause of this table.
    pub unsafe fn caught_by(&self, selector: i32) -> Option<NonNull<c_void>> {
        let Clause::Catch { caught, .. } = checked(self.lsda.clause(selector), self.address) else {
            return None;
        };
        NonNull::new(match caught? {
            Pointer::Direct(address) => ptr::with_exposed_provenance_mut(address),
            // SAFETY: the compiler put this word in the image that the frame's code is in.
            Pointer::Indirect(word) => unsafe { *ptr::with_exposed_provenance(word) },
        })
    }
}

fn checked<T>(result: Result<T, lsda::Error>, address: usize) -> T {
    result.unwrap_or_else(|error| {
        fatal!("cannot read the exception table of the code at {address:#x}: {error}")
    })
}

#[derive(Clone, Copy)]
struct TableMemory(NonNull<u8>);

impl lsda::Memory for TableMemory {
    fn address(self) -> usize {
        self.0.as_ptr().expose_provenance()
    }

    fn byte(self, offset: usize) -> Option<u8> {
        // SAFETY: only the parser has this value. It reads only where the table directs it, and a loaded image's table is
        // trusted as its code is.
        Some(unsafe { self.0.add(offset).read() })
    }
}
