// Geometry and ranges come back whole from a keyed archive.
//! needs: apple-foundation arc
#include "test.h"

int main(void) {
    @autoreleasepool {
        NSArray *values = @[
            @(NSMakePoint(1.0 / 3, -2)), @(NSMakeSize(1234567.25, 0)), @(NSMakeRect(1, 2, 3, 1e20)),
            @(NSMakeRange(NSNotFound, 7)), @(NSEdgeInsetsMake(1, 2, 3, 4.5)), @5
        ];
        NSArray *back = [NSKeyedUnarchiver unarchiveObjectWithData:[NSKeyedArchiver archivedDataWithRootObject:values]];
        CHECK_EQUAL(back.count, values.count);
        for (NSUInteger i = 0; i < values.count; i++)
            if (![back[i] isEqual:values[i]])
                FAIL("%s became %s", [values[i] description].UTF8String, [back[i] description].UTF8String);
    }
}
