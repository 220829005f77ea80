// Strong variables, ivars, struct fields, out-parameters and bridging casts.
//! needs: arc
#include "tracked.h"

#define PRECISE __attribute__((objc_precise_lifetime))

@interface Node : Tracked {
@public
    Node *next;
}
@end
@implementation Node @end

typedef struct {
    id first, second;
} Pair;

static __attribute__((noinline)) void produce(id __autoreleasing *result) { *result = [Tracked new]; }

static id global;

int main(void) {
    global = [Tracked new];
    global = [Tracked new];
    CHECK_EQUAL(living(), 1);
    global = nil;
    CHECK_EQUAL(living(), 0);

    {
        PRECISE Node *head = [Node new];
        head->next = [Node new];
        head->next->next = [Node new];
        head->next = head->next->next;
        CHECK_EQUAL(living(), 2);
    }
    CHECK_EQUAL(living(), 0);

    {
        Pair pair = {[Tracked new], [Tracked new]}, copy = pair;
        pair.first = nil;
        CHECK([copy.first self] && pair.second == copy.second);
    }
    CHECK_EQUAL(living(), 0);

    @autoreleasepool {
        id result;
        produce(&result);
        result = nil;
        CHECK_EQUAL(living(), 1);
    }
    CHECK_EQUAL(living(), 0);

    void *opaque = (__bridge_retained void *)[Tracked new];
    CHECK_EQUAL(living(), 1);
    (void)(__bridge_transfer id)opaque;
    CHECK_EQUAL(living(), 0);
}
