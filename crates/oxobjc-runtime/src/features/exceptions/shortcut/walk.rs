//! The walk from a throw to its handler.
#![allow(unsafe_code)]

use oxobjc_abi::lsda::{CallSite, Clause};

use super::rules::{self, Rules};
use super::x86_64::{self, Registers};
use crate::core::class::memo::Memo;
use crate::core::class::runtime;
use crate::features::exceptions::personality::Convention;
use crate::features::exceptions::type_info::Catches;
use crate::features::exceptions::unwinder::{Phase, Table};
use crate::features::exceptions::{Exception, alt_handlers, cxx, hooks};

/// What a throw does at one return address.
struct Step {
    rules: Rules,
    handlers: Option<Handlers>,
}

struct Handlers {
    convention: Convention,
    table: Table,
    site: CallSite,
    has_cleanup: bool,
}

/// `None` where the walk gives up.
static STEPS: Memo<Option<Step>> = Memo::new();

/// Returns only if the system's unwinder is needed. Runs user code.
///
/// # Safety
/// The exception is not in flight, and nothing but the handler that catches it uses it afterwards.
#[inline(always)]
pub unsafe fn raise(exception: Exception) {
    // SAFETY: `walk` is given this frame's registers, and the exception as the caller promises it.
    unsafe { x86_64::with_callers_registers(exception, walk) }
}

fn is_ordinary(exception: Exception) -> bool {
    !exception.is_forced()
        && exception.is_of_our_making()
        && !hooks::has_matcher()
        && alt_handlers::are_absent()
        && !cxx::has_several()
        && weak_symbol!("__sanitizer_get_allocated_size").is_null()
        && !x86_64::has_shadow_stack()
}

/// # Safety
/// As for [`raise`]. The registers are those of a frame of the runtime's, at a call that is under way.
unsafe extern "C-unwind" fn walk(exception: Exception, registers: &mut Registers) {
    if !is_ordinary(exception) {
        return;
    }
    let mut is_own_frame = true;
    while let Some(Step { rules, handlers }) = step_at(registers.return_address(), is_own_frame) {
        if let Some(Handlers { convention, table, site, has_cleanup }) = handlers {
            // SAFETY: the table is of this convention, and the site is one of its own.
            let found = unsafe { convention.find_handler(table, site, Phase::SEARCH, exception) };
            if let Some(handler) = found {
                exception.prepare_for_cxx_handler();
                // SAFETY: the handler is in the frame that the registers are now of, and no frame on
                // the way has anything to clean up.
                unsafe {
                    let value = convention.value_for_handler(exception);
                    registers.land(rules, handler, value)
                }
            }
            if *has_cleanup {
                return;
            }
        }
        // SAFETY: the rules are for the call that this frame is waiting on.
        unsafe { registers.go_to_caller(rules) };
        is_own_frame = false;
    }
}

#[inline(always)]
fn step_at(return_address: usize, is_own_frame: bool) -> Option<&'static Step> {
    STEPS.get(return_address).or_else(|| learn(return_address, is_own_frame))?.as_ref()
}

#[cold]
fn learn(return_address: usize, is_own_frame: bool) -> Option<&'static Option<Step>> {
    // A return address may already belong to the next call site.
    let address = return_address.wrapping_sub(1);
    let is_lasting = is_own_frame || runtime().images().containing(address).is_some();
    // SAFETY: the code is on this thread's stack, in an image that is never unloaded.
    let step = is_lasting.then(|| unsafe { read_step(address, is_own_frame) }).flatten();
    STEPS.keep(&mut runtime(), return_address, step).ok()
}

/// # Safety
/// The address is within a call, in an image that is never unloaded.
unsafe fn read_step(address: usize, is_own_frame: bool) -> Option<Step> {
    // SAFETY: the contract is this function's own.
    let (rules, language) = unsafe { rules::read(address) }?;
    let Some((routine, table)) = language else {
        return Some(Step { rules, handlers: None });
    };
    let convention = Convention::of_routine(routine).filter(|&it| it != Convention::GnustepCxx);
    let site = (is_own_frame || convention.is_some()).then(|| table.call_site())??;
    if site.landing_pad.is_none() {
        return Some(Step { rules, handlers: None });
    }
    let (convention, mut has_cleanup) = (convention?, false);
    for clause in table.clauses(&site) {
        match clause {
            Clause::Cleanup => has_cleanup = true,
            Clause::Catch { selector, .. } => {
                // SAFETY: the selector came from a clause of this table, which is of this convention.
                if matches!(unsafe { convention.catches(&table, selector) }, Catches::CxxType) {
                    return None;
                }
            }
            Clause::Specification { .. } => return None,
        }
    }
    Some(Step { rules, handlers: Some(Handlers { convention, table, site, has_cleanup }) })
}
