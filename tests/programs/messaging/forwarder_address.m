// A program that is not position-independent sees the forwarders at the addresses that it is given.
//! flags: -fno-pic
//! link: -no-pie
#include "test.h"

int main(void) {
    CHECK(class_getMethodImplementation([Root class], @selector(missing)) == (IMP)_objc_msgForward);
    CHECK(objc_msg_lookup([Root class], @selector(missing)) == (IMP)_objc_msgForward);
#ifdef __x86_64__
    CHECK(class_getMethodImplementation_stret([Root class], @selector(missing)) == (IMP)_objc_msgForward_stret);
#endif
}
