// Literals, boxed expressions, subscripts and fast enumeration make and use Base's objects.
//! needs: foundation arc
#include "test.h"

static void check(void) {
    NSArray *list = @[ @1, @2.5, @YES, @'c', @"short", @(6 * 7), @("boxed") ];
    CHECK_STRING([list componentsJoinedByString:@","].UTF8String, "1,2.5,1,99,short,42,boxed");
    CHECK([list[2] isEqual:[NSNumber numberWithBool:YES]]);
    CHECK_EQUAL(@"größe".length, 5);
    CHECK_EQUAL(@[].count + @{}.count + @"".length, 0);

    NSMutableDictionary *table = [@{@"list" : [list mutableCopy], @"gone" : @0} mutableCopy];
    table[@"list"][0] = @"first";
    table[@"new"] = @{@1 : @"one"};
    CHECK_STRING([table[@"list"][0] UTF8String], "first");
    CHECK_STRING([table[@"new"][@1] UTF8String], "one");
    CHECK(table[@"absent"] == nil);

    int total = 0;
    for (NSNumber *number in @[ @1, @2, @3 ])
        total += number.intValue;
    CHECK_EQUAL(total, 6);
}

int main(void) {
    @autoreleasepool {
        check();
    }
}
