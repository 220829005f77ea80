// A comparison that ignores case does so in the POSIX locale too.
//! needs: foundation|apple-foundation arc
//! env: LC_ALL=C
#include "test.h"

int main(void) {
    @autoreleasepool {
        CHECK_EQUAL([@"a" localizedCaseInsensitiveCompare:@"A"], NSOrderedSame);
        CHECK_EQUAL([@"a" localizedCaseInsensitiveCompare:@"B"], NSOrderedAscending);
    }
}
