//! The life of the process: start-up, `fork` and the end of a thread. It wires the layers together.
#![allow(unsafe_code)]

use std::sync::Once;

use crate::base::options::{self, Flag};
use crate::base::sync::biased_latch;
use crate::base::sync::fork::{self, Forkable};
use crate::base::thread_local::exit::{self, Cleanup};
use crate::base::timeline;
use crate::core::class::{self, runtime};
use crate::core::messaging::{arch, selector};
use crate::core::object::{heap, owner, pool, side_table};
use crate::features::{blocks, builtin, exceptions};

/// In the order of their ranks.
static LOCKS: [&dyn Forkable; 5] =
    [&class::RUNTIME, &selector::WRITER, &side_table::AllStripes, &exit::REGISTRY, &heap::SLABS];

#[used]
#[unsafe(link_section = ".init_array")]
static CONSTRUCTOR: extern "C" fn() = start;

/// Sets the runtime up, the first time that it is called.
pub extern "C" fn start() {
    static ONCE: Once = Once::new();
    ONCE.call_once(|| {
        // A panic must not unwind into a program that would take it for a foreign exception.
        std::panic::set_hook(Box::new(|panic| {
            fatal!("internal error: {}", panic.to_string().replace('\n', " "))
        }));
        if options::trusts_environment() {
            options::read_environment();
        }
        timeline::start_if_asked();
        if has_memory_checker() {
            Flag::UseMalloc.turn_on();
        }
        arch::detect_features();
        owner::start();
        biased_latch::REVOKE.replace(Some(owner::revoke_unless_own));
        exit::install(Cleanup { release_objects: pool::drain_all, free_memory });
        drop(selector::Interner::new());
        builtin::register(&mut runtime());
        blocks::classes::register(&mut runtime());
        fork::install_handlers(&LOCKS);
    });
}

/// Frees what an ending thread's variables own, and says whether its pools were empty.
fn free_memory() -> bool {
    exceptions::caught::forget_all();
    exceptions::alt_handlers::forget_all();
    heap::give_back_all();
    owner::leave();
    pool::give_up_room()
}

/// A checker sees only what comes from `malloc`.
fn has_memory_checker() -> bool {
    !weak_symbol!("__sanitizer_get_allocated_size").is_null()
        || std::env::var("LD_PRELOAD")
            .is_ok_and(|libraries| libraries.contains("vgpreload_memcheck"))
}
