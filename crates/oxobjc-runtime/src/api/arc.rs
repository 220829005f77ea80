//! `objc-arc.h`: counts, pools and weak references. The return handshake is in `arch`.

use crate::arch::align_function;
use crate::class::Class;
use crate::dispatch::messages::Zone;
use crate::foundation;
use crate::object::pool::Token;
use crate::object::{Id, Obj, Variable, lifetime, weak};
use crate::thread::Thread;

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
extern "C-unwind" fn objc_storeStrong(variable: &Variable, value: Id) {
    align_function();
    variable.set_strong(value);
}

#[unsafe(no_mangle)]
extern "C-unwind" fn objc_alloc(class: Id) -> Id {
    lifetime::alloc(class?)
}

#[unsafe(no_mangle)]
extern "C-unwind" fn objc_allocWithZone(class: Id) -> Id {
    lifetime::alloc_with_zone(class?)
}

#[unsafe(no_mangle)]
extern "C-unwind" fn objc_alloc_init(class: Id) -> Id {
    align_function();
    lifetime::alloc_init(class?)
}

#[unsafe(no_mangle)]
extern "C-unwind" fn objc_autoreleasePoolPush() -> Token {
    foundation::pools::push().unwrap_or_else(|| Thread::current().pools.push())
}

#[unsafe(no_mangle)]
extern "C-unwind" fn objc_autoreleasePoolPop(token: Token) {
    if !foundation::pools::pop(token) {
        Thread::current().pools.pop(token);
    }
}

#[unsafe(no_mangle)]
extern "C-unwind" fn objc_initWeak(variable: &Variable, value: Id) -> Id {
    weak::init(variable, value)
}

#[unsafe(no_mangle)]
extern "C-unwind" fn objc_storeWeak(variable: &Variable, value: Id) -> Id {
    weak::store(variable, value)
}

#[unsafe(no_mangle)]
extern "C-unwind" fn objc_loadWeakRetained(variable: &Variable) -> Id {
    weak::load_retained(variable)
}

#[unsafe(no_mangle)]
extern "C-unwind" fn objc_loadWeak(variable: Option<&Variable>) -> Id {
    weak::load_retained(variable?)?.autorelease()
}

#[unsafe(no_mangle)]
extern "C-unwind" fn objc_copyWeak(destination: &Variable, source: &Variable) {
    weak::copy(destination, source);
}

#[unsafe(no_mangle)]
extern "C-unwind" fn objc_moveWeak(destination: &Variable, source: &Variable) {
    weak::take(destination, source);
}

#[unsafe(no_mangle)]
extern "C-unwind" fn objc_destroyWeak(variable: &Variable) {
    weak::destroy(variable);
}

// What a root class's own methods call to use the runtime's counts and memory.

#[unsafe(no_mangle)]
extern "C-unwind" fn _objc_rootRetain(object: Obj) -> Obj {
    object.root_retain()
}

#[unsafe(no_mangle)]
extern "C-unwind" fn _objc_rootRelease(object: Obj) {
    object.root_release();
}

#[unsafe(no_mangle)]
extern "C-unwind" fn _objc_rootReleaseWasZero(object: Obj) -> bool {
    object.root_release_was_last()
}

#[unsafe(no_mangle)]
extern "C-unwind" fn _objc_rootAutorelease(object: Obj) -> Obj {
    object.root_autorelease()
}

#[unsafe(no_mangle)]
extern "C-unwind" fn _objc_rootRetainCount(object: Obj) -> usize {
    object.root_retain_count()
}

#[unsafe(no_mangle)]
extern "C-unwind" fn _objc_rootTryRetain(object: Obj) -> bool {
    object.root_try_retain()
}

#[unsafe(no_mangle)]
extern "C-unwind" fn _objc_rootIsDeallocating(object: Obj) -> bool {
    object.root_is_deallocating()
}

#[unsafe(no_mangle)]
extern "C-unwind" fn _objc_rootAlloc(class: Obj) -> Id {
    lifetime::alloc_with_zone(class)
}

#[unsafe(no_mangle)]
extern "C-unwind" fn _objc_rootAllocWithZone(class: Class, _: Zone) -> Id {
    lifetime::create(class, 0)
}

#[unsafe(no_mangle)]
extern "C-unwind" fn _objc_rootInit(object: Id) -> Id {
    object
}

#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn _objc_rootDealloc(object: Obj) {
    // SAFETY: the caller is the object's `-dealloc`.
    unsafe { lifetime::dispose(object) };
}
