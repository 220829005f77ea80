// Blocks are NSBlocks, an unretained object is a pointer, and the empty literals exist.
//! needs: foundation|apple-foundation arc
#include "test.h"

int main(void) {
    @autoreleasepool {
        __block int calls = 0;
        id block = ^{ calls++; };
        CHECK([block isKindOfClass:NSClassFromString(@"NSBlock")] && [block isKindOfClass:[NSObject class]]);
        [block invoke];
        CHECK_EQUAL(calls, 1);

        CHECK([NSValue valueWithNonretainedObject:block].pointerValue == (__bridge void *)block);
        CHECK([@[] isEqual:[NSArray array]] && [@{} isEqual:[NSDictionary dictionary]]);
    }
}
