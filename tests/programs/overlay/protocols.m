// A protocol answers all that an NSObject does.
//! needs: foundation|apple-foundation arc
#include "test.h"

int main(void) {
    @autoreleasepool {
        id protocol = @protocol(NSLocking);
        CHECK_EQUAL([(@[ @"first", protocol ]) indexOfObject:NSProtocolFromString(@"NSLocking")], 1);
        CHECK([[protocol valueForKey:@"className"] isEqual:@"Protocol"]);
        CHECK([@{@"key" : protocol}.description containsString:@"<Protocol: "]);
    }
}
