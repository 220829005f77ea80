// Three threads' +initialize methods wait on each other in a ring. The cycle is broken as it
// would be on one thread, and each runs once.
#include "threading.h"

static const char *names[] = {"A", "B", "C"};
static Event entered[3];
static int runs[3], next_thread;

static void initialize(int index) {
    runs[index]++;
    announce(&entered[index]);
    for (int i = 0; i < 3; i++)
        wait_for(&entered[i]);
    [objc_getClass(names[(index + 1) % 3]) class];
}

@interface A : Root @end
@implementation A
+ (void)initialize { initialize(0); }
@end

@interface B : Root @end
@implementation B
+ (void)initialize { initialize(1); }
@end

@interface C : Root @end
@implementation C
+ (void)initialize { initialize(2); }
@end

static void use_one(void) {
    [objc_getClass(names[__atomic_fetch_add(&next_thread, 1, __ATOMIC_SEQ_CST)]) class];
}

int main(void) {
    run_in_threads(3, use_one);
    CHECK(runs[0] == 1 && runs[1] == 1 && runs[2] == 1);
}
