//! Interrupts every other thread of the process, for [`super::permit`].
#![allow(unsafe_code)]

use std::mem::{size_of_val, zeroed};
use std::time::{Duration, Instant};

use crate::base::errno::keeping_errno;

/// Far longer than a running thread takes over five instructions.
const PATIENCE: Duration = Duration::from_millis(250);

fn membarrier(command: libc::c_int) -> bool {
    // SAFETY: it takes no address.
    keeping_errno(|| unsafe { libc::syscall(libc::SYS_membarrier, command, 0, 0) }) == 0
}

/// Says whether the kernel offers the barrier. This takes milliseconds once there are threads.
pub fn register() -> bool {
    membarrier(libc::MEMBARRIER_CMD_REGISTER_PRIVATE_EXPEDITED_RSEQ)
}

/// Makes every restartable sequence that is under way fail, and is a full fence on every thread.
/// Returns false, having done nothing, if the kernel refuses: a process may be sandboxed at any time.
#[must_use]
pub fn interrupt_all() -> bool {
    membarrier(libc::MEMBARRIER_CMD_PRIVATE_EXPEDITED_RSEQ)
}

/// The same without `membarrier`, and much more slowly.
#[cold]
pub fn interrupt_all_slowly() {
    keeping_errno(|| {
        if !visit_every_processor() {
            // A thread that is not running has already had its sequence fail.
            wait(PATIENCE);
        }
    });
}

/// The C library's sleep would make a retain a point of cancellation, and std's panics if refused.
fn wait(length: Duration) {
    let (start, nap) = (Instant::now(), libc::timespec { tv_sec: 0, tv_nsec: 10_000_000 });
    while start.elapsed() < length {
        // SAFETY: it reads `nap`, and is given nowhere to write.
        unsafe { libc::syscall(libc::SYS_clock_nanosleep, libc::CLOCK_MONOTONIC, 0, &nap, 0usize) };
    }
}

/// To run on a processor, this thread must displace whichever was there. Says whether it could.
fn visit_every_processor() -> bool {
    // SAFETY: zeroes are an empty set, and each call is given a whole one and its size.
    unsafe {
        let move_to =
            |set: &libc::cpu_set_t| libc::sched_setaffinity(0, size_of_val(set), set) == 0;
        let mut own: libc::cpu_set_t = zeroed();
        if libc::sched_getaffinity(0, size_of_val(&own), &mut own) != 0 {
            return false;
        }
        let visit = |&processor: &usize| {
            let mut one = zeroed();
            libc::CPU_SET(processor, &mut one);
            move_to(&one)
        };
        let visited = (0..libc::CPU_SETSIZE as usize).filter(visit).count();
        // Another thread's cpuset may have processors that this one's lacks.
        move_to(&own) && visited as libc::c_long >= libc::sysconf(libc::_SC_NPROCESSORS_ONLN)
    }
}
