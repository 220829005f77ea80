//! What knows nothing of queues.

/// Says on one line what went wrong, and aborts.
macro_rules! fatal {
    ($($message:tt)*) => { $crate::base::die(format_args!($($message)*)) };
}

pub mod block;
pub mod clock;
pub mod condition;
#[cfg_attr(test, path = "loom_futex.rs")]
mod futex;
pub mod job;
pub mod lock;
pub mod objc;
pub mod spin;
pub mod thread;
pub mod thread_words;

use std::fmt::Arguments;
use std::io::{self, Write};
// Code whose races loom checks takes its atomics from here.
#[cfg(not(test))]
pub use std::sync::atomic;

#[cfg(test)]
pub use loom::sync::atomic;

pub fn say(message: Arguments<'_>) {
    // In one write, so that it is not mixed with another thread's.
    let _ = io::stderr().write_all(format!("oxobjc: {message}\n").as_bytes());
}

#[cold]
pub fn die(message: Arguments<'_>) -> ! {
    say(message);
    std::process::abort()
}

/// Runs when it is dropped, and so also when an exception passes.
pub struct Finally<F: FnMut()>(pub F);

impl<F: FnMut()> Drop for Finally<F> {
    #[inline(always)]
    fn drop(&mut self) {
        (self.0)();
    }
}
