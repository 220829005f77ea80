//! An exception in flight, of any language, and the record in which an object is thrown.
#![allow(unsafe_code)]

use std::ffi::c_void;
use std::fmt;
use std::mem::offset_of;
use std::ptr::{self, NonNull};
use std::sync::atomic::{AtomicUsize, Ordering};

use super::cxx::{self, Library, TerminateHandler};
use super::terminate;
use super::type_info::{self, TypeInfo};
use super::unwinder::{Reason, UnwindException};
use crate::base::c_memory;
use crate::core::messaging::{lookup, messages::RETAIN};
use crate::core::object::{Id, Obj};

/// The class of an exception thrown while the process has no C++ runtime.
const STANDALONE: u64 = u64::from_be_bytes(*b"OXIDOBJC");

/// What libstdc++ and libc++abi put before a thrown value. They agree on every field that has a
/// name here, apart from where a dependent exception points at its primary.
#[doc(alias = "__cxa_exception")]
#[repr(C)]
pub(super) struct CxaException {
    counts: [AtomicUsize; 2],
    type_info: *const TypeInfo,
    destructor: Option<unsafe extern "C-unwind" fn(*mut Thrown)>,
    on_unexpected: Option<TerminateHandler>,
    on_terminate: Option<TerminateHandler>,
    _next_caught: usize,
    /// How many C++ handlers have it open; negative once it has been rethrown.
    pub handler_count: i32,
    selector: i32,
    _action_and_table: [usize; 2],
    landing_pad: usize,
    /// What `__cxa_begin_catch` gives the handler.
    pub handler_value: *mut c_void,
    header: UnwindException,
}

const _: () = assert!(offset_of!(CxaException, header) == 96 && size_of::<CxaException>() == 128);

impl CxaException {
    /// An exception of no known language.
    pub fn foreign() -> Self {
        // SAFETY: zero is a valid value of each field.
        unsafe { std::mem::zeroed() }
    }
}

/// The value that follows the record. To C++ it is an `objc_object *`.
#[repr(C)]
struct Thrown {
    object: Id,
    retained: bool,
}

impl Thrown {
    fn new(object: Id) -> Self {
        Self { object, retained: object.filter(Self::is_retained).map(Obj::retain).is_some() }
    }

    fn is_retained(object: &Obj) -> bool {
        let class = object.class();
        class.dialect().retains_thrown_objects()
            && lookup::method(class, RETAIN.selector()).is_some()
    }

    /// # Safety
    /// `thrown` must be valid, and not be used again.
    unsafe extern "C-unwind" fn destroy(thrown: *mut Self) {
        // SAFETY: it is read once, as its exception is destroyed.
        let Self { object, retained } = unsafe { thrown.read() };
        if let Some(object) = object.filter(|_| retained) {
            // SAFETY: the exception took that reference when it was thrown.
            unsafe { object.release() };
        }
    }
}

/// Where the search for a handler ended.
#[derive(Clone, Copy)]
pub(super) struct Handler {
    pub landing_pad: usize,
    pub selector: i32,
}

/// An exception that is in flight or in a handler. Only the thread that threw it has a handle.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(transparent)]
pub struct Exception(NonNull<UnwindException>);

impl Exception {
    /// A new exception, already counted as in flight. Runs user code.
    ///
    /// `__cxa_throw` would cost another frame to unwind, and would go to `std::terminate` without
    /// telling the uncaught-exception handler.
    pub(super) fn new(object: Id) -> Self {
        let thrown = Thrown::new(object);
        let mut record = CxaException::foreign();
        record.type_info = &type_info::THROWN;
        record.header.class = STANDALONE;
        record.header.cleanup = Some(Self::release);
        if let Some(runtime) = cxx::runtime() {
            terminate::watch_cxx(runtime);
            runtime.count_throw();
            record.header.class = runtime.library.primary_class();
            record.counts[runtime.library.count_word()] = AtomicUsize::new(1);
            record.destructor = Some(Thrown::destroy);
            record.on_terminate = runtime.terminate_handler();
            record.on_unexpected = record.on_terminate;
        }
        // From `malloc`, because the last `std::exception_ptr` to it would call `free`.
        let memory = c_memory::aligned(
            size_of::<CxaException>() + size_of::<Thrown>(),
            align_of::<CxaException>(),
        )
        .cast::<CxaException>();
        // SAFETY: there is room for both, and they stay until the last owner lets go.
        unsafe {
            memory.write(record);
            memory.add(1).cast().write(thrown);
            Self::in_record(memory)
        }
    }

    /// Gives up the throw's share in an exception that [`Self::new`] made.
    unsafe extern "C-unwind" fn release(_: Reason, exception: Self) {
        let record = exception.record_address();
        // SAFETY: the record is live, and only its last owner goes on to free it. libstdc++'s count
        // is an `int`, which is the low half of its word.
        unsafe {
            if let Some(library) = exception.library()
                && (*record).counts[library.count_word()].fetch_sub(1, Ordering::AcqRel) != 1
            {
                return;
            }
            let mut thrown = record.add(1).cast::<Thrown>().read();
            libc::free(record.cast());
            Thrown::destroy(&raw mut thrown);
        }
    }

    /// # Safety
    /// A live exception's header must lie where `record`'s would.
    pub(super) unsafe fn in_record(record: NonNull<CxaException>) -> Self {
        // SAFETY: the header lies at that offset, within the exception's allocation.
        Self(unsafe { record.byte_add(offset_of!(CxaException, header)) }.cast())
    }

    pub(super) fn as_ptr(self) -> *mut c_void {
        self.0.as_ptr().cast()
    }

    pub(super) fn class(self) -> u64 {
        // SAFETY: the exception is live.
        unsafe { (*self.0.as_ptr()).class }
    }

    pub(super) fn is_forced(self) -> bool {
        // SAFETY: the exception is live.
        !unsafe { (*self.0.as_ptr()).stop_function }.is_null()
    }

    pub(super) fn is_standalone(self) -> bool {
        self.class() == STANDALONE
    }

    /// Whether [`Self::new`] made it.
    #[cfg_attr(not(target_arch = "x86_64"), expect(dead_code))]
    pub(super) fn is_of_our_making(self) -> bool {
        let is_primary = self.library().is_none_or(|it| it.primary_class() == self.class());
        // SAFETY: the record is live, and a primary one has a type.
        let type_of = |record: *mut CxaException| unsafe { (*record).type_info };
        is_primary && self.record().map(type_of) == Some(&type_info::THROWN)
    }

    /// Has `__cxa_begin_catch` give the object, as it would after a search by C++'s own routine.
    #[cfg_attr(not(target_arch = "x86_64"), expect(dead_code))]
    pub(super) fn prepare_for_cxx_handler(self) {
        if let Some((record, object)) = self.record().zip(self.object()) {
            let value = object.map_or(ptr::null_mut(), |object| object.as_ptr().cast());
            // SAFETY: the record is live, and each search sets this field afresh.
            unsafe { (*record).handler_value = value };
        }
    }

    /// The C++ runtime that threw it.
    pub(super) fn library(self) -> Option<Library> {
        Library::of_class(self.class())
    }

    /// `None` for an exception of a language other than Objective-C and C++.
    pub(super) fn record(self) -> Option<*mut CxaException> {
        (self.is_standalone() || self.library().is_some()).then(|| self.record_address())
    }

    fn record_address(self) -> *mut CxaException {
        (self.0.as_ptr()).wrapping_byte_sub(offset_of!(CxaException, header)).cast()
    }

    /// The thrown object, which may be nil. `None` if what was thrown is not an object.
    #[inline]
    pub(super) fn object(self) -> Option<Id> {
        let record = self.primary_record()?;
        // SAFETY: the record is live, and the value follows it. A `Thrown` starts with its object.
        unsafe {
            let value = record.add(1).cast::<*mut c_void>();
            (*(*record).type_info).is_of_object(|| *value).then(|| *value.cast())
        }
    }

    /// The thrown object, for a handler that will outlive the exception. Runs user code.
    pub(super) fn autoreleased_object(self) -> Id {
        let (object, record) = (self.object()??, self.primary_record()?);
        // SAFETY: the record is live, and `THROWN` is the type of `Thrown` values alone.
        let retained = unsafe {
            ptr::eq((*record).type_info, &type_info::THROWN)
                .then(|| (*record.add(1).cast::<Thrown>()).retained)
        };
        // Under ARC, what C++ threw owns its object too.
        if retained.unwrap_or_else(|| Thrown::is_retained(&object)) {
            // SAFETY: the reference that goes to the pool is the one just taken.
            unsafe { object.retain()?.autorelease() };
        }
        Some(object)
    }

    /// The record that the thrown value follows.
    fn primary_record(self) -> Option<*mut CxaException> {
        let mut record = self.record()?;
        // `std::rethrow_exception` throws a dependent record, which points at the first one's value.
        if let Some(library) = self.library()
            && self.class() != library.primary_class()
        {
            // SAFETY: the dependent exception is live, and keeps its primary so.
            record = unsafe {
                record.cast::<*mut CxaException>().add(library.primary_word()).read().sub(1)
            };
        }
        Some(record)
    }

    /// Makes an object's record one of `library`'s, unless another has a part in it already.
    pub(super) fn convert_to(self, library: Library) {
        let Some(old) = self.library().filter(|old| old.primary_class() == self.class()) else {
            return;
        };
        let record = self.record_address();
        // SAFETY: the record is live. It is written only if it is ours and this throw is its one owner.
        unsafe {
            if old != library
                && ptr::eq((*record).type_info, &type_info::THROWN)
                && (*record).handler_count == 0
                && (*record).counts[old.count_word()].load(Ordering::Acquire) == 1
            {
                (*record).counts.swap(old.count_word(), library.count_word());
                (*record).header.class = library.primary_class();
            }
        }
    }

    /// Saves the search's result in the fields where a C++ personality routine would.
    ///
    /// # Safety
    /// The handler is the one that the search found for this exception.
    pub(super) unsafe fn remember(self, handler: Handler) {
        if let Some(record) = self.record() {
            // SAFETY: these fields belong to the personality routine that ends the search.
            unsafe {
                (*record).landing_pad = handler.landing_pad;
                (*record).selector = handler.selector;
            }
        }
    }

    /// The search's result, unless the exception has no room for it.
    pub(super) fn remembered(self) -> Option<Handler> {
        // SAFETY: the record is live.
        self.record().map(|record| unsafe {
            Handler { landing_pad: (*record).landing_pad, selector: (*record).selector }
        })
    }
}

impl fmt::Display for Exception {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.object() {
            Some(Some(object)) => write!(f, "{} {object:p}", object.class()),
            Some(None) => write!(f, "nil"),
            None if self.library().is_some() => write!(f, "a C++ exception"),
            None if self.is_forced() => write!(f, "a thread's exit"),
            None => write!(f, "a foreign exception of class {:#x}", self.class()),
        }
    }
}
