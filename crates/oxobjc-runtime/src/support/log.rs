//! The runtime's messages: one line each, on standard error.

use std::fmt::Arguments;
use std::io::Write;

#[cold]
pub fn write(message: Arguments<'_>) {
    // One write, so that threads' lines do not mix. There is nowhere to report a failure.
    let _ = std::io::stderr().write_all(format!("oxobjc: {message}\n").as_bytes());
}

#[cold]
pub fn die(message: Arguments<'_>) -> ! {
    write(message);
    std::process::abort()
}

/// Prints a warning.
macro_rules! warn {
    ($($message:tt)*) => { $crate::support::log::write(format_args!($($message)*)) };
}

/// Says what went wrong, where and why, and aborts.
macro_rules! fatal {
    ($($message:tt)*) => { $crate::support::log::die(format_args!($($message)*)) };
}

/// Prints a line if the named option is on.
macro_rules! trace {
    ($option:ident, $($message:tt)*) => {
        if $crate::options::Flag::$option.is_on() {
            warn!($($message)*);
        }
    };
}
