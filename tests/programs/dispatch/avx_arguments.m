// A miss keeps the upper halves of the vector registers.
//! needs: avx
//! flags: -mavx
#include "clobber.h"
#include "test.h"

typedef double Wide __attribute__((vector_size(32)));

static Wide wide(int n) { return (Wide){n, n + 10, n + 20, n + 30}; }

@interface Adder : Root @end
@implementation Adder
+ (void)initialize { clobber_argument_registers(); }
+ (Wide)add:(Wide)a :(Wide)b :(Wide)c :(Wide)d :(Wide)e :(Wide)f :(Wide)g :(Wide)h {
    Wide all[] = {a, b, c, d, e, f, g, h};
    for (int n = 0; n < 8; n++)
        for (int lane = 0; lane < 4; lane++)
            CHECK(all[n][lane] == wide(n)[lane]);
    return a + h;
}
@end

int main(void) {
    for (int round = 0; round < 2; round++) {
        Wide sum = [Adder add:wide(0) :wide(1) :wide(2) :wide(3) :wide(4) :wide(5) :wide(6) :wide(7)];
        CHECK(sum[0] == 7 && sum[3] == 67);
    }
}
