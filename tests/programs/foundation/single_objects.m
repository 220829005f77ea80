// The methods of a single object go when Base frees that object.
//! needs: foundation
#include "test.h"
#include <malloc.h>
#include <objc/runtime-gnustep.h>

static NSUInteger two(id self, SEL selector) { return 2; }

static size_t memory_after(int rounds) {
    int i;
    for (i = 0; i < rounds; i++) {
        NSObject *object = [NSObject new];
        CHECK(object_addMethod_np(object, @selector(hash), (IMP)two, "Q16@0:8"));
        CHECK_EQUAL([object hash], 2);
        [object release];
    }
    return mallinfo2().uordblks;
}

int main(void) {
    size_t before = memory_after(100);
    CHECK(memory_after(5000) < before + 5000);
    return 0;
}
