// Each way of returning a value, from an ordinary send, a send to super and a send to nil.
#include "test.h"

typedef struct { long a, b; } Integers;
typedef struct { double a, b; } Reals;
typedef struct { long a, b, c, d; } Large;

@interface Giver : Root @end
@implementation Giver
- (long)integer { return 1; }
- (float)single { return 2; }
- (double)real { return 3; }
- (long double)extended { return 4; }
- (_Complex long double)complex { return __builtin_complex(5.0L, 6.0L); }
- (Integers)integers { return (Integers){7, 8}; }
- (Reals)reals { return (Reals){9, 10}; }
- (Large)large { return (Large){11, 0, 0, 12}; }
@end

@interface Relay : Giver @end
@implementation Relay
- (long)integer { return -[super integer]; }
- (float)single { return -[super single]; }
- (double)real { return -[super real]; }
- (long double)extended { return -[super extended]; }
- (_Complex long double)complex { return -[super complex]; }
- (Integers)integers { return (Integers){-[super integers].a, -[super integers].b}; }
- (Reals)reals { return (Reals){-[super reals].a, -[super reals].b}; }
- (Large)large { return (Large){-[super large].a, 0, 0, -[super large].d}; }
@end

// A send to super starts above the method's class, not above the receiver's.
@interface RelayChild : Relay @end
@implementation RelayChild @end

static __attribute__((noinline)) void check_results(Giver *volatile giver, int sign) {
    CHECK([giver integer] == 1 * sign);
    CHECK([giver single] == 2 * sign);
    CHECK([giver real] == 3 * sign);
    CHECK([giver integers].a == 7 * sign && [giver integers].b == 8 * sign);
    CHECK([giver reals].a == 9 * sign && [giver reals].b == 10 * sign);
    CHECK([giver extended] == 4 * sign);
    CHECK(__real__[giver complex] == 5 * sign && __imag__[giver complex] == 6 * sign);
#ifndef __clang__
    // gcc does not clear a result in memory when the receiver is nil.
    if (!giver)
        return;
#endif
    CHECK([giver large].a == 11 * sign && [giver large].d == 12 * sign);
}

int main(void) {
    Giver *giver = [Giver new], *relay = [RelayChild new];
    // Enough rounds to overflow the x87 stack, if a send left a value on it.
    for (int round = 0; round < 10; round++) {
        check_results(giver, 1);
        check_results(relay, -1);
        check_results(nil, 0);
    }
    [giver release];
    [relay release];
}
