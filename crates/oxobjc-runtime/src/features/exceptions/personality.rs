//! The personality routine: what a frame of Objective-C does when an exception reaches it.
//!
//! The unwinder walks the stack twice. The search asks each frame whether it has a handler, and the
//! cleanup pass then enters the landing pads on the way there. A forced unwind has no search.
#![allow(unsafe_code)]

use std::ffi::{c_int, c_void};

use oxobjc_abi::lsda::{CallSite, Clause};

use super::exception::Handler;
use super::type_info::Catches;
use super::unwinder::{Frame, Phase, Reason, Table};
use super::{Exception, alt_handlers, caught, cxx, hooks, terminate};
use crate::base::Text;

/// What a compiler and the runtime have agreed for a frame. Each has a routine's name of its own.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Convention {
    /// Clauses name classes, and a nameless one is `(id)`. A handler is given the object, and does
    /// not say when it has finished.
    Gcc,
    /// Clauses name classes. A handler lies between `objc_begin_catch` and `objc_end_catch`.
    Gnustep,
    /// Clauses are `type_info`. A handler lies between C++'s begin and end calls.
    GnustepCxx,
    /// Clauses are `type_info`. A handler may use either pair of calls.
    Apple,
}

macro_rules! personalities {
    ($($name:ident: $convention:ident,)*) => {
        $(#[unsafe(no_mangle)]
        unsafe extern "C-unwind" fn $name(
            version: c_int,
            phase: Phase,
            _class: u64,
            exception: Exception,
            frame: Frame,
        ) -> Reason {
            match version {
                // SAFETY: the unwinder calls this for frames that name it.
                1 => unsafe { Convention::$convention.personality(phase, exception, frame) },
                _ => Reason::UNKNOWN_VERSION,
            }
        })*

        impl Convention {
            #[cfg_attr(not(target_arch = "x86_64"), expect(dead_code))]
            pub(super) fn of_routine(address: usize) -> Option<Self> {
                let all = [$(($name as *const (), Self::$convention),)*];
                all.into_iter().find(|(routine, _)| routine.addr() == address).map(|(_, it)| it)
            }
        }
    };
}

personalities! {
    __objc_personality_v0: Apple,
    __gnu_objc_personality_v0: Gcc,
    __gnustep_objc_personality_v0: Gnustep,
    __gnustep_objcxx_personality_v0: GnustepCxx,
}

impl Convention {
    /// Runs user code.
    ///
    /// # Safety
    /// The arguments are the unwinder's, for a frame of this convention.
    unsafe fn personality(self, phase: Phase, exception: Exception, frame: Frame) -> Reason {
        if phase.contains(Phase::CLEANUP) {
            alt_handlers::notify(frame);
        }
        if self.is_like_cxx()
            && !exception.is_standalone()
            && let Some(runtime) = cxx::runtime_for(frame, exception)
        {
            return match self {
                // SAFETY: these are the unwinder's arguments, and C++ can read a table of this
                // convention.
                Self::GnustepCxx => unsafe { mend_gnustep_cxx(runtime, phase, exception, frame) },
                // SAFETY: these are the unwinder's arguments, and C++ can read a table of this
                // convention.
                _ => unsafe { runtime.personality(phase, exception, frame) },
            };
        }

        // The search has already read this frame's table.
        if phase.contains(Phase::HANDLER_FRAME)
            && let Some(handler) = exception.remembered()
        {
            // SAFETY: the search remembered that handler for this frame.
            return unsafe { self.enter(handler, exception, frame) };
        }

        let Some(table) = frame.table() else {
            return Reason::CONTINUE;
        };
        let site = match table.call_site() {
            Some(site) => site,
            None if self.is_like_cxx() => terminate::unhandled(exception),
            None => return Reason::CONTINUE,
        };
        // A forced unwind enters handlers too, as clang compiles `@finally` into one that rethrows.
        if phase.intersects(Phase::SEARCH | Phase::HANDLER_FRAME | Phase::FORCED)
            // SAFETY: the table is this frame's, and the site is one of its own.
            && let Some(handler) = unsafe { self.find_handler(&table, &site, phase, exception) }
        {
            if !phase.contains(Phase::SEARCH) {
                // SAFETY: the handler has just been found in this frame.
                return unsafe { self.enter(handler, exception, frame) };
            }
            // SAFETY: the handler has just been found in this frame.
            unsafe { exception.remember(handler) };
            return Reason::HANDLER_FOUND;
        }
        match site.landing_pad {
            Some(landing_pad)
                if phase.contains(Phase::CLEANUP)
                    && table.clauses(&site).any(|clause| clause == Clause::Cleanup) =>
            {
                // SAFETY: the pad has a cleanup, which takes the exception in every convention.
                unsafe { frame.land(landing_pad, exception.as_ptr(), 0) }
            }
            _ => Reason::CONTINUE,
        }
    }

    /// Whether the frame's table is one that C++'s own routine can read.
    fn is_like_cxx(self) -> bool {
        matches!(self, Self::GnustepCxx | Self::Apple)
    }

    /// # Safety
    /// The table is of this convention, and the site is one of its own.
    pub(super) unsafe fn find_handler(
        self,
        table: &Table,
        site: &CallSite,
        phase: Phase,
        exception: Exception,
    ) -> Option<Handler> {
        let landing_pad = site.landing_pad?;
        let selector = table.clauses(site).find_map(|clause| match clause {
            Clause::Cleanup => None,
            Clause::Catch { selector, .. } => {
                // SAFETY: the selector came from a clause of this frame's table.
                (self.takes(unsafe { self.catches(table, selector) }, phase, exception))
                    .then_some(selector)
            }
            Clause::Specification { .. } => missing_cxx(exception),
        })?;
        if self == Self::GnustepCxx {
            missing_cxx(exception);
        }
        Some(Handler { landing_pad, selector })
    }

    /// # Safety
    /// The table is of this convention, and the selector came from one of its clauses.
    pub(super) unsafe fn catches(self, table: &Table, selector: i32) -> Catches {
        // SAFETY: the selector came from a clause of this frame's table.
        match unsafe { table.caught_by(selector) } {
            None if self == Self::Gcc => Catches::AnyObject,
            None => Catches::Everything,
            // SAFETY: the convention says what the table's entries point at.
            Some(entry) => unsafe {
                if self.is_like_cxx() {
                    Catches::of_type_info(entry.cast())
                } else {
                    Catches::of_name(Text::from_ptr(entry.as_ptr().cast()).unwrap_unchecked())
                }
            },
        }
    }

    fn takes(self, catches: Catches, phase: Phase, exception: Exception) -> bool {
        match (exception.object(), catches) {
            (Some(object), _) => catches.object(object),
            (None, Catches::Everything) => true,
            (None, Catches::Instances(Some(class))) if !self.is_like_cxx() => {
                !phase.contains(Phase::FORCED) && hooks::box_class(exception) == Some(class)
            }
            (None, Catches::CxxType) if exception.library().is_some() => missing_cxx(exception),
            (None, _) => false,
        }
    }

    /// # Safety
    /// The frame is of this convention, and the handler is what the search found in it for this
    /// exception.
    unsafe fn enter(self, handler: Handler, mut exception: Exception, frame: Frame) -> Reason {
        if exception.object().is_none()
            && let Some(table) = frame.table()
            // SAFETY: the selector came from a clause of this frame's table.
            && let Catches::Instances(Some(class)) = unsafe { self.catches(&table, handler.selector) }
        {
            trace!(PrintExceptions, "boxing {exception} as a {class}");
            // SAFETY: the box replaces the exception from here on.
            exception = Exception::new(unsafe { hooks::make_box(class, exception) });
        }
        // SAFETY: the handler is from this frame's table, and the value is what its convention
        // asks for.
        unsafe {
            frame.land(handler.landing_pad, self.value_for_handler(exception), handler.selector)
        }
    }

    /// Runs user code.
    ///
    /// # Safety
    /// The exception has reached its handler, which is given the result next.
    pub(super) unsafe fn value_for_handler(self, exception: Exception) -> *mut c_void {
        match self {
            // SAFETY: gcc's handler is given the object, and never sees the exception.
            Self::Gcc => unsafe { caught::begin_and_end(exception) },
            _ => exception.as_ptr(),
        }
    }
}

/// C++'s routine, with repairs for two things that clang emits in GNUstep's Objective-C++.
///
/// # Safety
/// The arguments are the unwinder's, for a frame of this convention.
unsafe fn mend_gnustep_cxx(
    runtime: &cxx::Runtime,
    phase: Phase,
    exception: Exception,
    frame: Frame,
) -> Reason {
    // `@finally` ends by calling the unwinder directly. C++ would not know of the rethrow, and would
    // destroy the exception in flight. Nor is there code after that call for the case that nothing
    // catches it, so the search starts again from here.
    if runtime.is_holding(exception) {
        runtime.give_up_current();
        if phase.contains(Phase::SEARCH) {
            // SAFETY: C++ has given it up, and the search that was under way is abandoned.
            unsafe { super::raise(exception) };
        }
    }

    // SAFETY: these are the unwinder's arguments, and C++ can read a table of this convention.
    let reason = unsafe { runtime.personality(phase, exception, frame) };

    // `@throw;` in `@catch (...)` passes whatever the handler was given to `objc_exception_throw`,
    // which must be able to tell it from an object.
    if phase.contains(Phase::HANDLER_FRAME)
        && let Some(handler) = exception.remembered()
        && handler.selector > 0
        // SAFETY: the selector came from a clause of this frame's table.
        && frame.table().is_some_and(|table| unsafe { table.caught_by(handler.selector) }.is_none())
    {
        runtime.hand_over_as_address(exception);
    }
    reason
}

fn missing_cxx(exception: Exception) -> ! {
    fatal!(
        "cannot bring {exception} into Objective-C++ code: no C++ runtime was found; \
         link the program with libstdc++ or libc++abi"
    )
}
