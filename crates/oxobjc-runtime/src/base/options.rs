//! The `OBJC_*` environment variables, read once at start-up.
#![allow(unsafe_code)]

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

static ENABLED: AtomicU32 = AtomicU32::new(0);
static FATAL: AtomicU32 = AtomicU32::new(0);

/// Prints a line if the named option is on.
macro_rules! trace {
    ($option:ident, $($message:tt)*) => {
        if $crate::base::options::Flag::$option.is_on() {
            warn!($($message)*);
        }
    };
}

/// Prints a warning, and aborts if the named option is set to `FATAL`.
macro_rules! complain {
    ($option:ident, $($message:tt)*) => {
        if $crate::base::options::Flag::$option.is_fatal() {
            fatal!($($message)*)
        } else {
            warn!($($message)*)
        }
    };
}

macro_rules! flags {
    ($($flag:ident $variable:literal $help:literal,)*) => {
        #[derive(Clone, Copy)]
        pub enum Flag { $(#[doc = $help] $flag,)* }

        const ALL: &[(Flag, &str, &str)] = &[$((Flag::$flag, $variable, $help),)*];
    };
}

flags! {
    Help "OBJC_HELP" "list these variables",
    PrintImages "OBJC_PRINT_IMAGES" "log each image as it is mapped",
    PrintLoad "OBJC_PRINT_LOAD_METHODS" "log each call of +load",
    PrintInitialize "OBJC_PRINT_INITIALIZE_METHODS" "log each call of +initialize",
    PrintClasses "OBJC_PRINT_CLASS_SETUP" "log classes being realized and categories being attached",
    PrintReplaced "OBJC_PRINT_REPLACED_METHODS" "log methods that a category replaces",
    PrintIvars "OBJC_PRINT_IVAR_SETUP" "log ivars that move because a superclass grew",
    PrintProtocols "OBJC_PRINT_PROTOCOL_SETUP" "log each protocol as it is registered",
    PrintExceptions "OBJC_PRINT_EXCEPTIONS" "log exceptions being thrown and caught",
    DebugMissingPools "OBJC_DEBUG_MISSING_POOLS" "warn of objects autoreleased with no pool in place",
    DebugSyncErrors "OBJC_DEBUG_SYNC_ERRORS" "warn of objc_sync_exit on a lock that the thread does not hold",
    DebugDuplicateClasses "OBJC_DEBUG_DUPLICATE_CLASSES" "FATAL: abort after the warning that two images define a class",
    DebugWeakErrors "OBJC_DEBUG_WEAK_ERRORS" "FATAL: abort after the warning that a weak variable was written directly",
    AtomicCounts "OBJC_DISABLE_BIASED_COUNTS" "count every reference atomically, and never call membarrier",
    UseMalloc "OBJC_DISABLE_OBJECT_HEAP" "allocate every object with malloc, for memory checkers",
}

impl Flag {
    #[inline]
    pub fn is_on(self) -> bool {
        ENABLED.load(Relaxed) & 1 << self as u32 != 0
    }

    pub fn is_fatal(self) -> bool {
        FATAL.load(Relaxed) & 1 << self as u32 != 0
    }

    pub fn turn_on(self) {
        ENABLED.fetch_or(1 << self as u32, Relaxed);
    }
}

/// A set-uid program's environment belongs to someone with fewer rights.
pub fn trusts_environment() -> bool {
    // SAFETY: `getauxval` takes any number.
    unsafe { libc::getauxval(libc::AT_SECURE) == 0 }
}

pub fn read_environment() {
    for &(flag, variable, _) in ALL {
        let value = std::env::var(variable).unwrap_or_default();
        if ["YES", "TRUE", "Y", "1", "FATAL"].iter().any(|yes| value.eq_ignore_ascii_case(yes)) {
            flag.turn_on();
        }
        if value.eq_ignore_ascii_case("FATAL") {
            FATAL.fetch_or(1 << flag as u32, Relaxed);
        }
    }
    if Flag::Help.is_on() {
        warn!(
            "set any of these variables to YES, or an OBJC_DEBUG_ one to FATAL to abort on its warning"
        );
        for (_, variable, help) in ALL {
            warn!("{variable}: {help}");
        }
    }
}
