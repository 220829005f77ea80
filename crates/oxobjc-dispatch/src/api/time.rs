//! `<dispatch/time.h>`.
#![allow(unsafe_code)]

use crate::base::clock::{Clock, Deadline, Time};

#[unsafe(no_mangle)]
extern "C" fn dispatch_time(when: Time, nanoseconds: i64) -> Time {
    when.deadline().plus(nanoseconds).into()
}

#[unsafe(no_mangle)]
extern "C" fn dispatch_walltime(when: Option<&libc::timespec>, nanoseconds: i64) -> Time {
    let start = when.map_or_else(
        || Clock::Wall.now().into(),
        |when| i128::from(when.tv_sec) * 1_000_000_000 + i128::from(when.tv_nsec),
    );
    Deadline::at(Clock::Wall, start + i128::from(nanoseconds)).into()
}
