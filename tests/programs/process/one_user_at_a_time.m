// The runtime's locks exclude when one thread has long been their only user: against a visitor, after
// that thread has ended, and across a fork.
//! needs: counted
#include "threading.h"

enum { OBJECTS = 64, TURNS = 600, ROUNDS = 6 };

@interface Pair : Root
- (int)first;
- (int)second;
@end
@implementation Pair
- (int)first { return 1; }
- (int)second { return 2; }
@end

static Pair *objects[OBJECTS];
static long counts[OBJECTS];
static int current, is_done;
static long visits;

static void use(int index) {
    @synchronized(objects[index]) {
        counts[index]++;
    }
    // Were two of these to overlap, both methods could end with one implementation.
    method_exchangeImplementations(class_getInstanceMethod([Pair class], @selector(first)),
                                   class_getInstanceMethod([Pair class], @selector(second)));
}

static void use_each_for_long(void) {
    [[Pair new] release]; // Only a thread that makes objects is given a lock.
    for (int index = 0; index < OBJECTS; index++) {
        __atomic_store_n(&current, index, __ATOMIC_RELAXED);
        for (int turn = 0; turn < TURNS; turn++)
            use(index);
    }
}

static void use_each_once(void) {
    for (int index = 0; index < OBJECTS; index++)
        use(index);
    CHECK_EQUAL([objects[0] first] + [objects[0] second], 3);
}

static void visit(void) {
    while (!__atomic_load_n(&is_done, __ATOMIC_ACQUIRE)) {
        use(__atomic_load_n(&current, __ATOMIC_RELAXED));
        visits++;
        usleep(20);
    }
}

int main(void) {
    for (int round = 0; round < ROUNDS; round++) {
        for (int index = 0; index < OBJECTS; index++)
            objects[index] = [Pair new], counts[index] = 0;
        is_done = visits = 0;
        pthread_t user = start_thread(use_each_for_long), visitor = start_thread(visit);
        if (round % 2)
            CHECK_EQUAL(run_in_child(use_each_once), 0);
        join_thread(user);
        __atomic_store_n(&is_done, 1, __ATOMIC_RELEASE);
        join_thread(visitor);
        use_each_once();
        long total = 0;
        for (int index = 0; index < OBJECTS; index++)
            total += counts[index];
        CHECK_EQUAL(total, OBJECTS * (TURNS + 1) + visits);
    }
}
