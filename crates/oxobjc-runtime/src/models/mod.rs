//! Runs the runtime's own code under loom, which tries every interleaving of a few threads and
//! every stale value that the memory model lets them read.
//!
//! Unit tests are built with [`crate::base::loom_shims`] in place of real atomics, and nothing else
//! differs. The assembly is out of loom's reach: the stress program covers that.

mod biased_latch;
mod cache;
mod counts;
mod initialize;
mod isa;
mod monitor;
mod name_table;
mod reflection;
mod weak;

use std::ffi::CStr;
use std::sync::{Mutex, PoisonError};

use loom::cell::Cell;

use crate::base::Text;
use crate::base::loom_shims::atomic;
use crate::core::class::{self, Class, runtime};
use crate::core::messaging::lookup::EverCached;
use crate::core::messaging::{Imp, Sel};

/// Runs `set_up` once, on real atomics, and then `model` once for each interleaving in which a
/// thread that could go on is stopped `preemptions` times at most. Each one more multiplies the time;
/// `LOOM_MAX_PREEMPTIONS` sets it for every model.
fn explore<T: Copy + Send + Sync + 'static>(preemptions: usize, set_up: fn() -> T, model: fn(T)) {
    // The runtime's state is global.
    static ONE_AT_A_TIME: Mutex<()> = Mutex::new(());
    let _turn = ONE_AT_A_TIME.lock().unwrap_or_else(PoisonError::into_inner);
    // A thread of its own, whose end uses the runtime, and must do so within this turn.
    let explorer = std::thread::spawn(move || {
        let prepared = set_up();
        let mut builder = loom::model::Builder::new();
        builder.preemption_bound.get_or_insert(preemptions);
        builder.max_branches = 10_000;
        builder.check(move || {
            // Every run must start alike. No model changes a method that an earlier one cached.
            *runtime().ever_cached_mut() = EverCached::new();
            atomic::while_shadowed(|| {
                model(prepared);
                crate::core::object::heap::give_back_all();
            })
        });
    });
    explorer.join().expect("the model holds");
}

/// Runs each on a thread of its own, and waits for all.
fn race<T: Clone + 'static, const N: usize>(shared: T, threads: [fn(T); N]) {
    let spawn = |body: &fn(T)| {
        let (body, shared) = (*body, shared.clone());
        loom::thread::spawn(move || body(shared))
    };
    let others: Vec<_> = threads[1..].iter().map(spawn).collect();
    threads[0](shared);
    for thread in others {
        thread.join().expect("the thread ends");
    }
}

/// Plain variables of the program. Loom fails if two threads use one with nothing to order them.
struct Variables([Cell<usize>; 3]);

// SAFETY: loom checks that.
#[allow(unsafe_code)]
unsafe impl Sync for Variables {}

loom::lazy_static! {
    static ref VARIABLES: Variables = Variables([0; 3].map(Cell::new));
}

/// The first use must come before the threads start, or it would order them.
fn variable(index: usize) -> &'static Cell<usize> {
    &VARIABLES.0[index]
}

fn increment(index: usize) {
    variable(index).set(variable(index).get() + 1);
}

fn selector(name: &CStr) -> Sel {
    Sel::register(Text::new(name))
}

fn make_class(name: &CStr, superclass: Option<Class>) -> Class {
    let class = runtime().allocate_pair(superclass, Text::new(name), 0);
    let class = class.expect("the name is free");
    runtime().register_pair(class);
    class
}

fn class_named(name: &CStr) -> Class {
    class::named(Text::new(name)).expect("the class exists")
}

/// The models call a method only if it has the right signature.
#[allow(unsafe_code)]
fn set_method(class: Class, name: &CStr, function: *const ()) {
    let (selector, mut runtime) = (selector(name), runtime());
    // SAFETY: a method that is a mere number is compared, and never called.
    unsafe {
        let imp = Imp::new(function);
        if let Err(method) = class.add_method_if_new(&mut runtime, selector, imp, None) {
            method.set_imp(&mut runtime, imp);
        }
    }
}

/// Each must come after its superclass.
#[allow(unsafe_code)]
fn dispose_classes(classes: &[Class]) {
    for &class in classes.iter().rev() {
        // SAFETY: the model has finished with it.
        unsafe { runtime().dispose_pair(class) };
    }
}
