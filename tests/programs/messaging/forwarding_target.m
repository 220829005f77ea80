// -forwardingTargetForSelector: hands a message on with its arguments, and is asked every time.
//! needs: apple
#include "clobber.h"
#include "test.h"

typedef struct { long a, b, c, d; } Large;

@interface Worker : Root {
@public
    long base;
}
@end
@implementation Worker
- (double)add:(long)a :(long)b :(long)c :(long)d :(long)e :(double)f {
    return base + a + b + c + d + e + f;
}
- (Large)large:(long)n { return (Large){base, 0, 0, n}; }
@end

static Worker *worker;

@interface Front : Root @end
@implementation Front
- (id)forwardingTargetForSelector:(SEL)selector {
    clobber_argument_registers();
    return worker;
}
+ (id)forwardingTargetForSelector:(SEL)selector { return worker; }
@end

int main(void) {
    id front = [Front new];
    for (long base = 100; base <= 200; base += 100) {
        worker = [Worker new];
        worker->base = base;
        CHECK([front add:1 :2 :3 :4 :5 :0.5] == base + 15.5);
        CHECK([(id)[Front class] add:1 :2 :3 :4 :5 :0.5] == base + 15.5);
        CHECK([front large:7].a == base && [front large:7].d == 7);

        Large (*large)(id, SEL, long) =
            (void *)class_getMethodImplementation_stret([Front class], @selector(large:));
        CHECK(large(front, @selector(large:), 8).d == 8);
        [worker release];
    }
    CHECK(![front respondsToSelector:@selector(large:)]);
    [front release];
}
