//! `os_log`, which writes a line to standard error.
#![allow(unsafe_code)]

mod arguments;
mod format;

use std::collections::BTreeMap;
use std::env;
use std::ffi::{CStr, c_char};
use std::io::{self, IsTerminal, Write};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};

use crate::c;
use crate::objc::Object;

/// As on a Mac, a subsystem and a category have one log, which is never freed.
struct Logs {
    by_label: BTreeMap<Vec<u8>, Object>,
    labels: BTreeMap<Object, Vec<u8>>,
}

fn logs() -> MutexGuard<'static, Logs> {
    static LOGS: Mutex<Logs> =
        Mutex::new(Logs { by_label: BTreeMap::new(), labels: BTreeMap::new() });
    LOGS.lock().unwrap_or_else(PoisonError::into_inner)
}

fn log_with_label(label: Vec<u8>) -> Object {
    if let Some(&log) = logs().by_label.get(&label) {
        return log;
    }
    // This can run `+initialize`, so no lock is held. The loser of a race is never used.
    let new = Object::new_log();
    let mut logs = logs();
    let log = *logs.by_label.entry(label.clone()).or_insert(new);
    logs.labels.insert(log, label);
    log
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Level {
    Debug,
    Info,
    Default,
    Error,
    Fault,
}

impl Level {
    fn of(log_type: u8) -> Self {
        match log_type {
            0x01 => Self::Info,
            0x02 => Self::Debug,
            0x10 => Self::Error,
            0x11 => Self::Fault,
            _ => Self::Default,
        }
    }

    fn prefix(self) -> &'static str {
        match self {
            Self::Debug => "debug: ",
            Self::Info => "info: ",
            Self::Default => "",
            Self::Error => "error: ",
            Self::Fault => "fault: ",
        }
    }
}

struct Settings {
    least_level: Option<Level>,
    /// A developer is watching, as in Xcode, and no file keeps what is written.
    shows_private: bool,
}

static SETTINGS: LazyLock<Settings> = LazyLock::new(|| {
    // SAFETY: it only reads what the kernel gave the process.
    let is_privileged = unsafe { libc::getauxval(libc::AT_SECURE) } != 0;
    let variable = |name| env::var(name).ok().filter(|_| !is_privileged);
    let least_level = match variable("OS_ACTIVITY_MODE").as_deref() {
        Some("disable") => None,
        Some("debug") => Some(Level::Debug),
        Some("info") => Some(Level::Info),
        _ => Some(Level::Default),
    };
    let is_asked = variable("OS_ACTIVITY_DT_MODE").map(|value| !matches!(&*value, "" | "0" | "NO"));
    Settings {
        least_level,
        shows_private: is_asked.unwrap_or(!is_privileged && io::stderr().is_terminal()),
    }
});

#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn os_log_create(
    subsystem: *const c_char,
    category: *const c_char,
) -> Object {
    // SAFETY: the caller gives two strings.
    let [subsystem, category] =
        [subsystem, category].map(|it| unsafe { c::text(it) }.unwrap_or_default());
    log_with_label([b"[", subsystem.to_bytes(), b":", category.to_bytes(), b"] "].concat())
        .retained()
}

#[unsafe(no_mangle)]
extern "C-unwind" fn _os_log_get_default() -> Object {
    log_with_label(Vec::new())
}

#[unsafe(no_mangle)]
extern "C-unwind" fn _os_log_get_disabled() -> Object {
    // It has no label, which is how it is known.
    static DISABLED: LazyLock<Object> = LazyLock::new(Object::new_log);
    *DISABLED
}

#[unsafe(no_mangle)]
extern "C" fn os_log_type_enabled(log: Option<Object>, log_type: u8) -> bool {
    // The caller has yet to read it for `%{errno}d`.
    let errno = c::errno();
    let is_enabled = SETTINGS.least_level.is_some_and(|least| Level::of(log_type) >= least)
        && log.is_some_and(|log| logs().labels.contains_key(&log));
    c::set_errno(errno);
    is_enabled
}

#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn _os_log_write(
    log: Object,
    log_type: u8,
    format: *const c_char,
    buffer: *const u8,
    size: usize,
) {
    let errno = c::errno();
    let mut line = logs().labels.get(&log).cloned().unwrap_or_default();
    line.extend(Level::of(log_type).prefix().as_bytes());
    // SAFETY: the macro passes its literal, and the buffer that clang filled from that literal.
    unsafe {
        let arguments = arguments::read(c::bytes(buffer, size));
        let context = format::Context { errno, shows_private: SETTINGS.shows_private };
        context.append(&mut line, CStr::from_ptr(format).to_bytes(), arguments);
    }
    if !line.ends_with(b"\n") {
        line.push(b'\n');
    }
    // There is nowhere to report a failure.
    let _ = io::stderr().write_all(&line);
    c::set_errno(errno);
}

#[unsafe(no_mangle)]
extern "C" fn os_signpost_id_generate(_: Option<Object>) -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(1);
    NEXT.fetch_add(1, Relaxed)
}
