// Base names the class of a zombie that had methods of its own.
//! needs: foundation
//! env: NSZombieEnabled=YES
#include "test.h"
#include <objc/runtime-gnustep.h>

static NSUInteger two(id self, SEL selector) { return 2; }

int main(void) {
    @autoreleasepool {
        NSObject *object = [NSObject new];
        CHECK(object_addMethod_np(object, @selector(hash), (IMP)two, "Q16@0:8"));
        [object release];
        [object self];
    }
}
