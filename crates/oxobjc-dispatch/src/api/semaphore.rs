//! `<dispatch/semaphore.h>`.
#![allow(unsafe_code)]

use super::{required, wait_result};
use crate::base::clock::Time;
use crate::core::object::{Object, Ref};
use crate::features::semaphore::Semaphore;

#[unsafe(no_mangle)]
extern "C-unwind" fn dispatch_semaphore_create(value: isize) -> Option<Ref<Semaphore>> {
    (value >= 0).then(|| Ref::new(Semaphore::new(value)))
}

#[unsafe(no_mangle)]
extern "C-unwind" fn dispatch_semaphore_wait(
    semaphore: Option<&Object<Semaphore>>,
    timeout: Time,
) -> isize {
    wait_result(required(semaphore).wait(timeout))
}

#[unsafe(no_mangle)]
extern "C-unwind" fn dispatch_semaphore_signal(semaphore: Option<&Object<Semaphore>>) -> isize {
    let semaphore = required(semaphore);
    semaphore.signal(|| semaphore.retain()).into()
}
