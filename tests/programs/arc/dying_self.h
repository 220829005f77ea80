#include "test.h"

#ifndef WITHOUT_WEAK
static __weak id last_seen;
#endif
static int deallocs, visits;

@interface Mortal : Root
@end

@implementation Mortal
- (Mortal *)itself { return self; }
- (void)visit { visits++; }

- (void)dealloc {
    CHECK_EQUAL(++deallocs, 1);
    [[self itself] visit];
    __autoreleasing Mortal *pooled = self;
    [pooled visit];
#ifndef WITHOUT_WEAK
    for (int i = 0; i < 3; i++) {
        __weak Mortal *local = self;
        [local itself];
        [(last_seen = self) itself];
    }
#endif
}
@end

int main(void) {
    @autoreleasepool {
        (void)[Mortal new];
        CHECK(deallocs == 1 && visits == 2);
    }
    CHECK_EQUAL(deallocs, 1);
#ifndef WITHOUT_WEAK
    CHECK(last_seen == nil);
#endif
}
