// Threads race to initialize A, whose +initialize messages B. Each runs once, and no other
// thread's message gets through early, not even one that the initializing thread has sent.
#include "threading.h"

static int runs_of_a, runs_of_b;
static Event finished;

@interface B : Root @end
@implementation B
+ (void)initialize { runs_of_b++; }
@end

@interface A : Root
+ (int)isReady;
@end
@implementation A
+ (void)initialize {
    runs_of_a++;
    [B class];
    CHECK(![self isReady]);
    dawdle();
    announce(&finished);
}
+ (int)isReady { return has_happened(&finished); }
@end

static void use_a(void) { CHECK([A isReady]); }

int main(void) {
    run_in_threads(8, use_a);
    CHECK_EQUAL(runs_of_a, 1);
    CHECK_EQUAL(runs_of_b, 1);
}
