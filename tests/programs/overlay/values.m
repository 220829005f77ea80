// Blocks are NSBlocks, an unretained object is a pointer, and literals mean what they do on a Mac.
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
#if ABI_APPLE_FOUNDATION
        id collection = [NSOrderedSet orderedSetWithObject:@"member"];
        CHECK([[collection descriptionWithLocale:nil indent:1] containsString:@"member"]);
        id one = @1, yes = @YES;
        NSDictionary *repeated = @{one : @"first", yes : @"second"};
        CHECK(repeated.allKeys[0] == one && [repeated[one] isEqual:@"first"]);
#endif
    }
}
