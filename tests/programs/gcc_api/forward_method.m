// With no hook set, an unhandled message goes to -forward::, whose frame __builtin_apply can replay.
//! needs: gcc
#include "test.h"

typedef struct { long a, b, c; } Large;
typedef struct { long double real; } Wrapped;

@interface Adder : Root
@end

@implementation Adder
- (double)sum:(long)a :(long)b :(long)c :(long)d :(long)onStack :(double)real {
    return a + b + c + d + onStack + real;
}
- (long)negate:(long)value {
    return -value;
}
- (Large)large:(long)last {
    return (Large){1, 2, last};
}
- (Wrapped)wrapped {
    return (Wrapped){2.5};
}
- (_Complex long double)complex {
    return __builtin_complex(3.0L, 4.0L);
}
- (long double)declined {
    return 1;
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
    if (sel_isEqual(selector, @selector(declined)))
        return NULL;
    IMP imp = class_getMethodImplementation([Adder class], selector);
    return memcpy(result, __builtin_apply((void (*)())imp, frame, 16), sizeof result);
}
@end

int main(void) {
    id relay = [Relay new];
    CHECK([relay sum:1:20:300:4000:50000:0.5] == 54321.5);
    CHECK_EQUAL([relay negate:7], -7);
    // Enough rounds to overflow the x87 stack, if a send left a value on it.
    for (int round = 0; round < 10; round++) {
        CHECK_EQUAL([relay large:round].c, round);
        CHECK([relay wrapped].real == 2.5);
        CHECK([relay complex] == __builtin_complex(3.0L, 4.0L));
        CHECK([relay declined] == 0);
    }
    @try {
        [relay fail];
        FAIL("nothing was thrown");
    } @catch (id thrown) {
        CHECK(thrown == relay);
    }
}
