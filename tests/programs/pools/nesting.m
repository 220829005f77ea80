// Popping a pool releases its objects newest first, with those of pools left open inside it and
// those that are autoreleased meanwhile.
//! needs: counted
#include "tracked.h"
#include <objc/objc-arc.h>

@interface Numbered : Root {
@public
    int number;
}
@end

static void autorelease_number(int number) {
    Numbered *object = [[Numbered new] autorelease];
    object->number = number;
}

@implementation Numbered
- (void)dealloc {
    say("%d", number);
    if (number == 2) {
        autorelease_number(20);
        void *pool = objc_autoreleasePoolPush();
        autorelease_number(21);
        objc_autoreleasePoolPop(pool);
    }
    [super dealloc];
}
@end

int main(void) {
    void *outer = objc_autoreleasePoolPush();
    autorelease_number(1);
    autorelease_number(2);
    void *inner = objc_autoreleasePoolPush();
    autorelease_number(3);
    objc_autoreleasePoolPop(inner);
    say("popped the inner pool");
    objc_autoreleasePoolPush();
    autorelease_number(4);
    objc_autoreleasePoolPop(outer);
    say("popped the outer pool");

    enum { DEPTH = 2000, EACH = 50 };
    void *pools[DEPTH];
    for (int depth = 0; depth < DEPTH; depth++) {
        pools[depth] = objc_autoreleasePoolPush();
        for (int i = 0; i < EACH; i++)
            [[[[Tracked new] autorelease] retain] autorelease];
    }
    for (int depth = DEPTH - 1; depth >= 0; depth--) {
        objc_autoreleasePoolPop(pools[depth]);
        CHECK_EQUAL(living(), depth * EACH);
    }
}
