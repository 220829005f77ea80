//! Callbacks for code that has no `@try` of its own, run when an exception unwinds as far as the
//! nearest one. objc4 calls them alt handlers.
#![allow(unsafe_code)]

use std::ffi::c_void;
use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicUsize, Ordering};

use oxobjc_abi::lsda::Clause;

use super::unwinder::{self, Frame};
use crate::base::thread_local::{Area, Boxed, Local};
use crate::core::object::Id;

pub type Callback = extern "C-unwind" fn(Id, *mut c_void);

struct AltHandler {
    token: NonZeroUsize,
    scope: Scope,
    callback: Callback,
    context: *mut c_void,
}

/// One activation of one `@try`.
#[derive(PartialEq, Eq)]
struct Scope {
    stack_position: usize,
    /// Of its `catch` clauses. Its landing pad will not do, as it may have several.
    selectors: Vec<i32>,
}

impl Scope {
    fn of(frame: Frame) -> Option<Self> {
        let table = frame.table()?;
        let site = table.call_site()?;
        let selectors: Vec<_> = (table.clauses(&site))
            .filter_map(|clause| match clause {
                Clause::Catch { selector, .. } => Some(selector),
                _ => None,
            })
            .collect();
        (!selectors.is_empty()).then(|| Self { stack_position: frame.stack_position(), selectors })
    }
}

// SAFETY: zero is no box.
const HANDLERS: Local<Boxed<Vec<AltHandler>>> = unsafe { Local::new(Area::AltHandlers) };

/// Unique in the process, so that one thread's token is never taken for another's.
static NEXT_TOKEN: AtomicUsize = AtomicUsize::new(1);

/// `None` if the caller is inside no `@try`, so that the callback could never run.
#[doc(alias = "objc_addExceptionHandler")]
pub fn add(callback: Callback, context: *mut c_void) -> Option<NonZeroUsize> {
    let scope = unwinder::find_frame(Scope::of)?;
    let token = NonZeroUsize::new(NEXT_TOKEN.fetch_add(1, Ordering::Relaxed))?;
    HANDLERS.with_mut(|handlers| {
        handlers.push(AltHandler { token, scope, callback, context });
    });
    Some(token)
}

#[doc(alias = "objc_removeExceptionHandler")]
pub fn remove(token: NonZeroUsize) {
    if take(|handler| handler.token == token).is_none() {
        fatal!(
            "objc_removeExceptionHandler: handler {token} has run, has been removed, \
             or was added on another thread"
        );
    }
}

pub(super) fn are_absent() -> bool {
    HANDLERS.with_mut(|handlers| handlers.is_empty())
}

/// Runs and forgets the callbacks that wait on `frame`, oldest first. Runs user code.
pub(super) fn notify(frame: Frame) {
    if are_absent() {
        return;
    }
    let Some(scope) = Scope::of(frame) else {
        return;
    };
    while let Some(handler) = take(|handler| handler.scope == scope) {
        (handler.callback)(None, handler.context);
    }
}

fn take(wanted: impl Fn(&AltHandler) -> bool) -> Option<AltHandler> {
    HANDLERS.with_mut(|handlers| {
        let index = handlers.iter().position(wanted)?;
        Some(handlers.remove(index))
    })
}

/// For the end of the thread.
pub fn forget_all() {
    HANDLERS.clear();
}
