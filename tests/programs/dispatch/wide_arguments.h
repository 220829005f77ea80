// A miss keeps the whole of each vector register, which holds LANES doubles.
#include "clobber.h"
#include "test.h"

typedef double Wide __attribute__((vector_size(LANES * sizeof(double))));

static Wide wide(int n) {
    Wide lanes = {0};
    for (int lane = 0; lane < LANES; lane++)
        lanes[lane] = n + 10 * lane;
    return lanes;
}

@interface Adder : Root @end
@implementation Adder
+ (void)initialize { clobber_argument_registers(); }
+ (Wide)add:(Wide)a :(Wide)b :(Wide)c :(Wide)d :(Wide)e :(Wide)f :(Wide)g :(Wide)h {
    Wide all[] = {a, b, c, d, e, f, g, h};
    for (int n = 0; n < 8; n++)
        for (int lane = 0; lane < LANES; lane++)
            CHECK(all[n][lane] == wide(n)[lane]);
    return a + h;
}
@end

int main(void) {
    for (int round = 0; round < 2; round++) {
        Wide sum = [Adder add:wide(0) :wide(1) :wide(2) :wide(3) :wide(4) :wide(5) :wide(6) :wide(7)];
        CHECK(sum[0] == 7 && sum[LANES - 1] == 7 + 20 * (LANES - 1));
    }
}
