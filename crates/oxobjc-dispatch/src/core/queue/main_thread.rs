//! How the main thread learns that its queue has work: by a bell in `dispatch_main`, and by a
//! descriptor in a run loop.

use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::sync::atomic::{Ordering::SeqCst, fence};
use std::sync::{LazyLock, OnceLock};

use rustix::event::{EventfdFlags, eventfd};

use super::roots;
use crate::base::condition::Bell;
use crate::base::thread;
use crate::core::wait;

static BELL: LazyLock<Bell> = LazyLock::new(Bell::default);
static DESCRIPTOR: OnceLock<OwnedFd> = OnceLock::new();

pub(super) fn ring() {
    // This is also the fence that pairs with the one in `descriptor`.
    BELL.ring();
    if let Some(descriptor) = DESCRIPTOR.get() {
        let _ = rustix::io::write(descriptor, &1u64.to_ne_bytes());
    }
}

/// It is readable when there may be work for [`drain`].
pub fn descriptor() -> BorrowedFd<'static> {
    let descriptor = DESCRIPTOR.get_or_init(|| {
        // It starts readable, for what was submitted before it existed.
        eventfd(1, EventfdFlags::CLOEXEC | EventfdFlags::NONBLOCK)
            .unwrap_or_else(|error| fatal!("cannot make the main queue's descriptor: {error}"))
    });
    fence(SeqCst);
    descriptor.as_fd()
}

/// Runs what is waiting now, and leaves what that submits for the run loop's next turn. Inside an
/// item of the main queue it runs nothing, since the queue is serial.
pub fn drain() {
    require_main_thread("the main queue was drained");
    if let Some(descriptor) = DESCRIPTOR.get() {
        let _ = rustix::io::read(descriptor, &mut [0; 8]);
    }
    roots::main().take_turn(1);
}

pub fn run_for_ever() -> ! {
    require_main_thread("dispatch_main was called");
    loop {
        roots::main().take_turn(usize::MAX);
        wait::for_bell(&BELL);
    }
}

fn require_main_thread(what: &str) {
    if !thread::is_main() {
        fatal!("{what} on a thread that is not the main one");
    }
}
