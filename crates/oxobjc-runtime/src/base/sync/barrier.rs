//! Interrupts every other thread of the process, for [`super::permit`].
#![allow(unsafe_code)]

use std::mem::{size_of_val, zeroed};
use std::time::Duration;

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
            std::thread::sleep(PATIENCE);
        }
    });
}

/// To run on a processor, this thread must displace whichever was there. Says whether it could.
fn visit_every_processor() -> bool {
    // SAFETY: zeroes are an empty set, and each call is given a whole one and its size.
    unsafe {
        let move_to =
            |set: &libc::cpu_set_t| libc::sched_setaffinity(0, size_of_val(set), set) == 0;
        let mut own: libc::cpu_set_t = zeroed();
        if libc::sched_getaffinity(0, size_of_val(&own), &mut own) != 0 || !move_to(&own) {
            return false;
        }
        // The kernel refuses those that are offline or outside the process's cpuset.
        for processor in 0..libc::CPU_SETSIZE as usize {
            let mut one = zeroed();
            libc::CPU_SET(processor, &mut one);
            move_to(&one);
        }
        move_to(&own)
    }
}
