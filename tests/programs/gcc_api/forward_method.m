// With no hook set, an unhandled message goes to -forward::, whose frame __builtin_apply can replay.
//! needs: gcc
#include "test.h"

@interface Adder : Root
@end

@implementation Adder
- (double)sum:(long)a :(long)b :(long)c :(long)d :(long)onStack :(double)real {
    return a + b + c + d + onStack + real;
}
- (long)negate:(long)value {
    return -value;
}
- (void)fail {
    @throw self;
}
@end

@interface Relay : Root
@end

@implementation Relay
- (void *)forward:(SEL)selector :(void *)frame {
    static char result[96];
    IMP imp = class_getMethodImplementation([Adder class], selector);
    return memcpy(result, __builtin_apply((void (*)())imp, frame, 16), sizeof result);
}
@end

int main(void) {
    id relay = [Relay new];
    CHECK([relay sum:1:20:300:4000:50000:0.5] == 54321.5);
    CHECK_EQUAL([relay negate:7], -7);
    @try {
        [relay fail];
        FAIL("nothing was thrown");
    } @catch (id thrown) {
        CHECK(thrown == relay);
    }
}
