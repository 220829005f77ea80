// JSON is written as on a Mac, and what it cannot hold is refused.
//! needs: apple-foundation arc
#include "test.h"

static void show(id value, NSJSONWritingOptions options) {
    NSData *json = [NSJSONSerialization dataWithJSONObject:value options:options error:NULL];
    say("%.*s", (int)json.length, (const char *)json.bytes);
    CHECK([[NSJSONSerialization JSONObjectWithData:json options:NSJSONReadingFragmentsAllowed error:NULL] isEqual:value]);
}

int main(void) {
    @autoreleasepool {
        show(@{@"b10" : @YES, @"B9" : @1, @"a" : NSNull.null}, NSJSONWritingSortedKeys);
        show(@[ @-5, @1.5, @0.1, @"é/\"\\\n\x01" ], 0);
        show(@"a/b", NSJSONWritingFragmentsAllowed | NSJSONWritingWithoutEscapingSlashes);
        show(@{@"list" : @[ @1, @{} ]}, NSJSONWritingPrettyPrinted);

        NSMutableArray *endless = [NSMutableArray array];
        [endless addObject:@[ endless ]];
        for (id invalid in @[ @[ NSDate.date ], @{@1 : @1}, @[ @(NAN) ], endless ]) {
            CHECK(![NSJSONSerialization isValidJSONObject:invalid]);
            @try {
                [NSJSONSerialization dataWithJSONObject:invalid options:0 error:NULL];
                FAIL("it was written");
            } @catch (NSException *exception) {
                CHECK([exception.name isEqual:NSInvalidArgumentException]);
            }
        }
        [endless removeAllObjects];
    }
}
