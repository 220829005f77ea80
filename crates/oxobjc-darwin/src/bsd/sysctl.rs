//! `sysctl`, answered from `uname`, `sysinfo` and `/proc`.
#![allow(unsafe_code)]

use std::ffi::{CStr, c_char, c_int, c_uint, c_void};
use std::time::SystemTime;
use std::{fs, slice, thread};

use rustix::system::{sysinfo, uname};

use crate::c;

const KERNEL: c_int = 1;
const HARDWARE: c_int = 6;
const PROCESS: c_int = 14;
const BY_ID: c_int = 1;
const IS_TRACED: c_int = 0x800;

/// The names that `<sys/sysctl.h>` has numbers for.
const NUMBERED: [([c_int; 2], &str); 13] = [
    ([KERNEL, 1], "kern.ostype"),
    ([KERNEL, 2], "kern.osrelease"),
    ([KERNEL, 4], "kern.version"),
    ([KERNEL, 10], "kern.hostname"),
    ([KERNEL, 21], "kern.boottime"),
    ([KERNEL, 65], "kern.osversion"),
    ([HARDWARE, 1], "hw.machine"),
    ([HARDWARE, 2], "hw.model"),
    ([HARDWARE, 3], "hw.ncpu"),
    ([HARDWARE, 5], "hw.physmem"),
    ([HARDWARE, 7], "hw.pagesize"),
    ([HARDWARE, 24], "hw.memsize"),
    ([HARDWARE, 25], "hw.activecpu"),
];

fn answer(name: &str) -> Option<Vec<u8>> {
    let text = |text: &CStr| text.to_bytes_with_nul().into();
    let memory = || sysinfo().totalram * u64::from(sysinfo().mem_unit);
    Some(match name {
        "kern.ostype" => text(uname().sysname()),
        "kern.osrelease" | "kern.osversion" => text(uname().release()),
        "kern.version" => text(uname().version()),
        "kern.hostname" => text(uname().nodename()),
        "kern.boottime" => {
            let now = SystemTime::UNIX_EPOCH.elapsed().ok()?.as_secs() as i64;
            [now - sysinfo().uptime, 0].map(i64::to_ne_bytes).concat()
        }
        "hw.machine" | "hw.model" => text(uname().machine()),
        "hw.ncpu" | "hw.activecpu" | "hw.logicalcpu" | "hw.logicalcpu_max" | "hw.physicalcpu"
        | "hw.physicalcpu_max" => {
            (thread::available_parallelism().ok()?.get() as c_int).to_ne_bytes().into()
        }
        "hw.pagesize" => (rustix::param::page_size() as c_int).to_ne_bytes().into(),
        "hw.memsize" => memory().to_ne_bytes().into(),
        "hw.physmem" => u32::try_from(memory()).unwrap_or(u32::MAX).to_ne_bytes().into(),
        _ => return None,
    })
}

/// A `struct kinfo_proc`.
fn process(id: c_int) -> Option<Vec<u8>> {
    let status = fs::read(format!("/proc/{id}/status")).ok()?;
    let status = String::from_utf8_lossy(&status);
    let field = |name| status.lines().find_map(|line| line.strip_prefix(name)).map(str::trim);
    let flags = if field("TracerPid:")? == "0" { 0 } else { IS_TRACED };
    let mut name: Vec<u8> = field("Name:")?.bytes().take(15).collect();
    name.resize(16, 0);
    let parent: c_int = field("PPid:")?.parse().ok()?;
    Some([&flags.to_ne_bytes(), &id.to_ne_bytes(), &name[..], &parent.to_ne_bytes()].concat())
}

/// # Safety
/// `buffer` is null or has `size` bytes.
unsafe fn reply(
    answer: Option<Vec<u8>>,
    buffer: *mut u8,
    size: Option<&mut usize>,
    new_value: *const c_void,
) -> c_int {
    let error = match (answer, size) {
        (None, _) => libc::ENOENT,
        _ if !new_value.is_null() => libc::EPERM,
        (_, None) => libc::EINVAL,
        (Some(answer), Some(size)) if !buffer.is_null() && *size < answer.len() => libc::ENOMEM,
        (Some(answer), Some(size)) => {
            *size = answer.len();
            if !buffer.is_null() {
                // SAFETY: the arm above has refused a buffer that is too small.
                unsafe { c::bytes_mut(buffer, answer.len()) }.copy_from_slice(&answer);
            }
            return 0;
        }
    };
    c::set_errno(error);
    -1
}

#[unsafe(no_mangle)]
unsafe extern "C" fn oxobjc_sysctl(
    name: *const c_int,
    length: c_uint,
    buffer: *mut u8,
    size: Option<&mut usize>,
    new_value: *const c_void,
) -> c_int {
    // SAFETY: the name has that many numbers.
    let answer = match unsafe { slice::from_raw_parts(name, length as usize) } {
        &[KERNEL, PROCESS, BY_ID, id] => Some(process(id).unwrap_or_default()),
        numbers => NUMBERED.iter().find(|it| it.0 == numbers).and_then(|it| answer(it.1)),
    };
    // SAFETY: the caller's buffer has that size.
    unsafe { reply(answer, buffer, size, new_value) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn oxobjc_sysctlbyname(
    name: *const c_char,
    buffer: *mut u8,
    size: Option<&mut usize>,
    new_value: *const c_void,
) -> c_int {
    // SAFETY: the name is a string.
    let name = unsafe { c::text(name) }.and_then(|it| it.to_str().ok());
    // SAFETY: the caller's buffer has that size.
    unsafe { reply(name.and_then(answer), buffer, size, new_value) }
}
