// An object returned from ARC code to ARC code skips the pool. One returned to any other caller
// goes into it, even if ARC code retains that same object next.
//! needs: arc
//! library: maker.m
//! object: manual.m
#include "test.h"

@interface Maker : Root
+ (id)make;
@end

int made_and_living(void);
id make(void);
id make_and_keep_unretained(void);

int main(void) {
    @autoreleasepool {
        // The first round binds the calls lazily.
        for (int round = 0; round < 2; round++) {
            id object = make();
            CHECK([object self]);
            object = [Maker make];
            CHECK([object self]);
        }
        CHECK_EQUAL(made_and_living(), 0);
    }

    @autoreleasepool {
        {
            id object = make_and_keep_unretained();
            CHECK([object self]);
        }
        CHECK_EQUAL(made_and_living(), 1);
    }
    CHECK_EQUAL(made_and_living(), 0);
}
