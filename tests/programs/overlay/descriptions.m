// Collections describe themselves in a Mac's layout, which can be read back as a property list.
//! needs: arc apple-foundation
#include "test.h"

int main(void) {
    @autoreleasepool {
        NSDictionary *nested = @{@"z" : @[ @1, @"a b", @[] ], @"é" : @{@"k" : @"\"\n"}, @"a" : @""};
        say("%s", [NSString stringWithFormat:@"%@", nested].UTF8String);
        say("%s", [NSSet setWithObject:@"one"].description.UTF8String);
        say("%s", @[ NSNull.null, @-1.5 ].description.UTF8String);
        NSDictionary *read = nested.description.propertyList;
        CHECK([read[@"é"] isEqual:nested[@"é"]] && [read[@"z"][1] isEqual:@"a b"]);
    }
}
