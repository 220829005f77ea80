//! A message send must leave `errno` as it was, whichever system calls it makes.
#![allow(unsafe_code)]

/// Runs `call`, and returns the error that it left in `errno`, or 0. The old value is put back.
pub fn keeping_errno<T>(call: impl FnOnce() -> T) -> i32 {
    // SAFETY: the location is this thread's own, and nothing holds a reference to it.
    let exchange = |value| unsafe { libc::__errno_location().replace(value) };
    let saved = exchange(0);
    call();
    exchange(saved)
}
