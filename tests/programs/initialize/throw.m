// An exception from +initialize reaches the sender. The class counts as initialized, and a thread
// that was waiting for it goes on.
#include "threading.h"

static Event entered;
static int runs;

@interface Faulty : Root @end
@implementation Faulty
+ (void)initialize {
    runs++;
    announce(&entered);
    dawdle();
    @throw [Root new];
}
+ (int)answer { return 42; }
@end

static void wait_for_faulty(void) {
    wait_for(&entered);
    CHECK_EQUAL([Faulty answer], 42);
}

int main(void) {
    pthread_t waiter = start_thread(wait_for_faulty);
    @try {
        [Faulty answer];
        FAIL("nothing was thrown");
    } @catch (Root *exception) {
        [exception release];
    }
    join_thread(waiter);
    CHECK_EQUAL([Faulty answer], 42);
    CHECK_EQUAL(runs, 1);
}
