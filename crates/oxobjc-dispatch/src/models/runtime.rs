//! Unit tests are linked without the runtime. They never call it, but code that they reach names it.
#![allow(unsafe_code)]

macro_rules! absent {
    ($($name:ident)*) => {$(
        #[unsafe(no_mangle)]
        extern "C" fn $name() {
            fatal!("a unit test called {}", stringify!($name));
        }
    )*};
}

absent! {
    class_addIvar class_addMethod class_addProtocol class_getInstanceSize
    class_getMethodImplementation class_getSuperclass objc_alloc objc_allocateClassPair
    objc_allocateProtocol objc_autoreleasePoolPop objc_autoreleasePoolPush objc_getProtocol
    objc_lookUpClass objc_registerClassPair objc_registerProtocol objc_release objc_retain
    object_setClass sel_registerName
}
