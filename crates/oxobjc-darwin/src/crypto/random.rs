//! Random bytes from the kernel: `CommonRandom.h`, and `arc4random`, which glibc has from 2.36.
#![allow(unsafe_code)]

use rustix::io::retry_on_intr;
use rustix::rand::{GetRandomFlags, getrandom};

use super::{PARAMETER_ERROR, SUCCESS, Status};
use crate::c;

/// A caller that ignored a failure would use a key that is no secret, so there is none to ignore.
fn fill(mut buffer: &mut [u8]) {
    while !buffer.is_empty() {
        match retry_on_intr(|| getrandom(&mut *buffer, GetRandomFlags::empty())) {
            Ok(filled) => buffer = &mut buffer[filled..],
            Err(error) => c::die(format!("the kernel gives no random bytes: {error}")),
        }
    }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn arc4random_buf(buffer: *mut u8, length: usize) {
    // SAFETY: the caller's buffer has that length.
    fill(unsafe { c::bytes_mut(buffer, length) });
}

#[unsafe(no_mangle)]
extern "C" fn arc4random() -> u32 {
    let mut bytes = [0; 4];
    fill(&mut bytes);
    u32::from_ne_bytes(bytes)
}

#[unsafe(no_mangle)]
extern "C" fn arc4random_uniform(bound: u32) -> u32 {
    // Below this lie the draws that would make the low results likelier.
    let Some(least) = bound.wrapping_neg().checked_rem(bound) else { return 0 };
    loop {
        let draw = arc4random();
        if draw >= least {
            return draw % bound;
        }
    }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn CCRandomGenerateBytes(buffer: *mut u8, length: usize) -> Status {
    if buffer.is_null() && length > 0 {
        return PARAMETER_ERROR;
    }
    // SAFETY: the caller's buffer has that length.
    unsafe { arc4random_buf(buffer, length) };
    SUCCESS
}
