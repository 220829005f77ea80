// AArch64 returns up to four floating-point members in registers, which a message to nil clears.
// A larger result's address is in x8, which a hit and a miss leave alone.
//! needs: !x86-64
#include "clobber.h"
#include "test.h"

typedef struct { long double a, b, c, d; } Quad;
typedef struct { long a, b; } Pair;
typedef struct { long a, b, c; } Large;

@interface Maker : Root @end
@implementation Maker
+ (void)initialize { clobber_argument_registers(); }
+ (Large)large:(long)n { return (Large){n, 2, 3}; }
@end

static void check_nil(void *function) {
    Quad (*volatile quad)(id, SEL, Quad) = function;
    Quad four = quad(nil, @selector(any), (Quad){1, 2, 3, 4});
    CHECK(four.a == 0 && four.b == 0 && four.c == 0 && four.d == 0);
    Pair (*volatile pair)(id, SEL) = function;
    Pair two = pair(nil, @selector(any));
    CHECK(two.a == 0 && two.b == 0);
}

int main(void) {
    check_nil((void *)objc_msgSend);
    check_nil((void *)objc_msg_lookup(nil, @selector(any)));

    Large (*volatile send)(Class, SEL, long) = (void *)objc_msgSend;
    for (long round = 1; round <= 2; round++)
        CHECK_EQUAL(send(objc_getClass("Maker"), @selector(large:), round).a, round);
}
