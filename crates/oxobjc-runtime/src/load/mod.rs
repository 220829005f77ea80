//! Loading: from an image's constructor to its `+load` methods.
//!
//! Each ABI has its own way in. All of them register names, leave the rest for realization, and
//! share one queue of `+load` calls.
#![allow(unsafe_code)]

mod apple;
mod batch;
pub mod elf;
mod gcc;
mod gnu;
mod gnustep;
mod queue;
pub mod symbols;

use std::sync::Once;

pub use gnu::resume_waiting;
use oxobjc_abi::schedule::Schedule;

use crate::class::{Runtime, runtime};
use crate::object::{heap, pool, side};
use crate::options::{self, Flag};
use crate::support::HASHER;
use crate::sync::fork::Forkable;
use crate::thread::exit::Cleanup;
use crate::timeline::{self, Activity, Recording};
use crate::{arch, builtin, dispatch, exceptions, foundation, sync, thread};

/// The loader's share of the runtime's state.
pub struct Pending {
    schedule: Schedule<Runtime>,
    apple: apple::Mapped,
    gcc: gcc::Waiting,
    gnu: gnu::Waiting,
    pub ivar_offsets: Vec<foundation::ivars::Offset>,
}

impl Pending {
    pub fn has_apple_images(&self) -> bool {
        self.apple.has_images
    }

    pub const fn new() -> Self {
        Self {
            schedule: Schedule::new(HASHER),
            apple: apple::Mapped::new(),
            gcc: gcc::Waiting::new(),
            gnu: gnu::Waiting::new(),
            ivar_offsets: Vec::new(),
        }
    }
}

/// In the order of their ranks.
static LOCKS: [&dyn Forkable; 5] = [
    &crate::class::RUNTIME,
    &dispatch::selector::WRITER,
    &side::AllStripes,
    &thread::exit::REGISTRY,
    &heap::SLABS,
];

#[used]
#[unsafe(link_section = ".init_array")]
static CONSTRUCTOR: extern "C" fn() = start;

/// Sets the runtime up. Every way in calls it, because in a static executable the program's
/// constructors run before ours.
pub extern "C" fn start() {
    static ONCE: Once = Once::new();
    ONCE.call_once(|| {
        // A panic must not unwind into a program that would take it for a foreign exception.
        std::panic::set_hook(Box::new(|panic| {
            fatal!("internal error: {}", panic.to_string().replace('\n', " "))
        }));
        options::read_environment();
        arch::detect_features();
        thread::exit::install(Cleanup { release_objects: pool::drain_all, free_memory });
        if has_memory_checker() {
            Flag::UseMalloc.turn_on();
        }
        drop(dispatch::selector::Batch::new());
        builtin::register(&mut runtime());
        sync::fork::install_handlers(&LOCKS);
    });
}

/// Frees what an ending thread's variables own, and says whether its pools were empty.
fn free_memory() -> bool {
    exceptions::caught::forget_all();
    exceptions::watchers::forget_all();
    heap::give_back_all();
    pool::give_up_room()
}

/// Times the constructor of the image that holds this address.
#[inline]
fn record_mapping(address: usize) -> Option<Recording> {
    start();
    timeline::record(Activity::Map, || {
        elf::image_at(address).map_or_else(String::new, |image| image.path.to_string())
    })
}

/// A checker sees only what comes from `malloc`.
fn has_memory_checker() -> bool {
    !arch::weak_symbol!("__sanitizer_get_allocated_size").is_null()
        || std::env::var("LD_PRELOAD")
            .is_ok_and(|libraries| libraries.contains("vgpreload_memcheck"))
}
