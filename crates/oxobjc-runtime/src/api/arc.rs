//! `objc-arc.h`: counts, pools and weak references. The return handshake is in `core::object::return_value`.
#![allow(unsafe_code)]

use crate::base::cpu::align_function;
use crate::core::object::pool::{self, Token};
use crate::core::object::{Id, Location, count, weak};
use crate::features::foundation;

#[unsafe(no_mangle)]
extern "C-unwind" fn objc_retain(object: Id) -> Id {
    align_function();
    count::retain(object)
}

#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn objc_release(object: Id) {
    align_function();
    // SAFETY: the caller gives up a reference of its own.
    unsafe { count::release(object) };
}

#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn objc_autorelease(object: Id) -> Id {
    align_function();
    // SAFETY: the caller hands a reference of its own to the pool.
    unsafe { count::autorelease(object) }
}

#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn objc_retainAutorelease(object: Id) -> Id {
    align_function();
    // SAFETY: the reference that goes to the pool is the one just taken.
    unsafe { object?.retain()?.autorelease() }
}

#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn objc_storeStrong(variable: &Location, value: Id) {
    align_function();
    // SAFETY: ARC passes only `__strong` variables, which own what they hold.
    unsafe { variable.set_strong(value) };
}

#[unsafe(no_mangle)]
extern "C-unwind" fn objc_autoreleasePoolPush() -> Token {
    foundation::pools::push().unwrap_or_else(pool::push)
}

#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn objc_autoreleasePoolPop(token: Token) {
    // SAFETY: the caller pushed this pool, and has finished with what only the pool keeps alive.
    if !unsafe { foundation::pools::pop(token) } {
        // SAFETY: it is not one of Base's, so it is one of ours, with the same promise.
        unsafe { pool::pop(token) };
    }
}

#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn objc_initWeak(variable: &Location, value: Id) -> Id {
    // SAFETY: ARC passes only `__weak` variables, which it destroys before their memory goes.
    unsafe { weak::init(variable, value) }
}

#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn objc_storeWeak(variable: &Location, value: Id) -> Id {
    // SAFETY: ARC passes only `__weak` variables, which it destroys before their memory goes.
    unsafe { weak::store(variable, value) }
}

#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn objc_loadWeakRetained(variable: &Location) -> Id {
    // SAFETY: ARC passes only `__weak` variables, which it destroys before their memory goes.
    unsafe { weak::load_retained(variable) }
}

#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn objc_loadWeak(variable: Option<&Location>) -> Id {
    // SAFETY: the variable is a weak one, and the reference that goes to the pool is the one just
    // taken.
    unsafe { weak::load_retained(variable?)?.autorelease() }
}

#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn objc_copyWeak(destination: &Location, source: &Location) {
    // SAFETY: ARC passes only `__weak` variables, which it destroys before their memory goes.
    unsafe { weak::copy(destination, source) };
}

#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn objc_moveWeak(destination: &Location, source: &Location) {
    // SAFETY: ARC passes only `__weak` variables, which it destroys before their memory goes.
    unsafe { weak::take(destination, source) };
}

#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn objc_destroyWeak(variable: &Location) {
    // SAFETY: ARC passes only `__weak` variables, which it destroys before their memory goes.
    unsafe { weak::destroy(variable) };
}

// The other names that `objc-internal.h` has for some of those.

#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn objc_initWeakOrNil(variable: &Location, value: Id) -> Id {
    // SAFETY: this is another name for that function, with the same contract.
    unsafe { objc_initWeak(variable, value) }
}

#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn objc_storeWeakOrNil(variable: &Location, value: Id) -> Id {
    // SAFETY: this is another name for that function, with the same contract.
    unsafe { objc_storeWeak(variable, value) }
}

#[unsafe(no_mangle)]
extern "C-unwind" fn _objc_autoreleasePoolPush() -> Token {
    objc_autoreleasePoolPush()
}

#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn _objc_autoreleasePoolPop(token: Token) {
    // SAFETY: this is another name for that function, with the same contract.
    unsafe { objc_autoreleasePoolPop(token) };
}
