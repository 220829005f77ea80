//! The runtime's messages: one line each, on standard error.
#![allow(unsafe_code)]

use std::fmt::Arguments;
use std::io::{Cursor, Write};

/// It neither allocates nor locks, so it works when memory has run out and in the child of a fork.
#[cold]
#[inline(never)]
pub fn write(message: Arguments<'_>) {
    // A write of this size is not mixed with another thread's. A longer line is cut short.
    let mut line = [b'\n'; libc::PIPE_BUF];
    let mut text = Cursor::new(&mut line[..libc::PIPE_BUF - 1]);
    let _ = write!(text, "oxobjc: {message}");
    let length = text.position() as usize + 1;
    // SAFETY: the line has that many bytes. There is nowhere to report a failure.
    unsafe { libc::write(libc::STDERR_FILENO, line.as_ptr().cast(), length) };
}

#[cold]
pub fn die(message: Arguments<'_>) -> ! {
    write(message);
    std::process::abort()
}

/// Prints a warning.
macro_rules! warn {
    ($($message:tt)*) => { $crate::base::log::write(format_args!($($message)*)) };
}

/// Says what went wrong, where and why, and aborts.
macro_rules! fatal {
    ($($message:tt)*) => { $crate::base::log::die(format_args!($($message)*)) };
}
