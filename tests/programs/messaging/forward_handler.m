// objc_setForwardHandler's functions take unhandled messages as they were sent, until a method
// is added.
//! needs: apple
#include "test.h"

typedef struct { long a, b, c, d; } Large;

@interface Empty : Root @end
@implementation Empty @end

@interface Empty (Missing)
- (double)scale:(long)n by:(double)factor;
- (Large)large:(long)n;
@end

static Empty *empty;

static double forward(id self, SEL _cmd, long n, double factor) {
    CHECK(self == empty && _cmd == @selector(scale:by:));
    return n * factor;
}

static Large forward_large(id self, SEL _cmd, long n) {
    CHECK(self == empty && _cmd == @selector(large:));
    return (Large){0, 0, 0, n};
}

static double added(id self, SEL _cmd) { return -1; }

int main(void) {
    objc_setForwardHandler(forward, forward_large);
    empty = [Empty new];
    for (int round = 0; round < 2; round++) {
        CHECK([empty scale:3 by:1.5] == 4.5);
#ifdef __aarch64__
        // A struct result moves no argument here, so the first handler takes every message.
        objc_setForwardHandler(forward_large, NULL);
#endif
        CHECK_EQUAL([empty large:9].d, 9);
        objc_setForwardHandler(forward, forward_large);
    }

    IMP missing = class_getMethodImplementation([Empty class], @selector(scale:by:));
    CHECK(missing == (IMP)_objc_msgForward);
    CHECK(((double (*)(id, SEL, long, double))missing)(empty, @selector(scale:by:), 2, 4) == 8);

    class_addMethod([Empty class], @selector(scale:by:), (IMP)added, "d@:");
    CHECK([empty scale:3 by:1.5] == -1);
    [empty release];
}
