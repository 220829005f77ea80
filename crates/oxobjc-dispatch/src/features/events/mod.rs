//! Hearing from the kernel.
//!
//! Each kind of subscription is a value that wakes a [`Waker`](std::task::Waker) and ends when it
//! is dropped. A wake-up is only a hint: it may be early, or come just after the drop, so whoever
//! is woken looks for itself. No lock of this module is held during one.

pub mod descriptor;
pub mod files;
pub mod poller;
pub mod signals;
pub mod timers;
