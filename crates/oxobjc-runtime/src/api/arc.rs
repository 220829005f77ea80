//! `objc-arc.h`: counts, pools and weak references. The return handshake is in `arch`.
#![allow(unsafe_code)]

use crate::base::cpu::align_function;
use crate::core::object::pool::{self, Token};
use crate::core::object::{Id, Location, weak};
use crate::features::foundation;

#[unsafe(no_mangle)]
extern "C-unwind" fn objc_retain(object: Id) -> Id {
    align_function();
    object?.retain()
}

#[unsafe(no_mangle)]
extern "C-unwind" fn objc_release(object: Id) {
    align_function();
    if let Some(object) = object {
        object.release();
    }
}

#[unsafe(no_mangle)]
extern "C-unwind" fn objc_autorelease(object: Id) -> Id {
    align_function();
    object?.autorelease()
}

#[unsafe(no_mangle)]
extern "C-unwind" fn objc_retainAutorelease(object: Id) -> Id {
    object?.retain()?.autorelease()
}

#[unsafe(no_mangle)]
extern "C-unwind" fn objc_storeStrong(variable: &Location, value: Id) {
    align_function();
    variable.set_strong(value);
}

#[unsafe(no_mangle)]
extern "C-unwind" fn objc_autoreleasePoolPush() -> Token {
    foundation::pools::push().unwrap_or_else(pool::push)
}

#[unsafe(no_mangle)]
extern "C-unwind" fn objc_autoreleasePoolPop(token: Token) {
    if !foundation::pools::pop(token) {
        pool::pop(token);
    }
}

#[unsafe(no_mangle)]
extern "C-unwind" fn objc_initWeak(variable: &Location, value: Id) -> Id {
    weak::init(variable, value)
}

#[unsafe(no_mangle)]
extern "C-unwind" fn objc_storeWeak(variable: &Location, value: Id) -> Id {
    weak::store(variable, value)
}

#[unsafe(no_mangle)]
extern "C-unwind" fn objc_loadWeakRetained(variable: &Location) -> Id {
    weak::load_retained(variable)
}

#[unsafe(no_mangle)]
extern "C-unwind" fn objc_loadWeak(variable: Option<&Location>) -> Id {
    weak::load_retained(variable?)?.autorelease()
}

#[unsafe(no_mangle)]
extern "C-unwind" fn objc_copyWeak(destination: &Location, source: &Location) {
    weak::copy(destination, source);
}

#[unsafe(no_mangle)]
extern "C-unwind" fn objc_moveWeak(destination: &Location, source: &Location) {
    weak::take(destination, source);
}

#[unsafe(no_mangle)]
extern "C-unwind" fn objc_destroyWeak(variable: &Location) {
    weak::destroy(variable);
}

// The other names that `objc-internal.h` has for some of those.

#[unsafe(no_mangle)]
extern "C-unwind" fn objc_initWeakOrNil(variable: &Location, value: Id) -> Id {
    objc_initWeak(variable, value)
}

#[unsafe(no_mangle)]
extern "C-unwind" fn objc_storeWeakOrNil(variable: &Location, value: Id) -> Id {
    objc_storeWeak(variable, value)
}

#[unsafe(no_mangle)]
extern "C-unwind" fn _objc_autoreleasePoolPush() -> Token {
    objc_autoreleasePoolPush()
}

#[unsafe(no_mangle)]
extern "C-unwind" fn _objc_autoreleasePoolPop(token: Token) {
    objc_autoreleasePoolPop(token);
}
