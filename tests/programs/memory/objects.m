// A million objects with every kind of side data leave memory flat, and a burst of them gives it back.
//! needs: counted
#include "resident.h"
#include "threading.h"
#include <objc/objc-arc.h>

static void live_and_die(id object) {
    void *pool = objc_autoreleasePoolPush();
    id weak;
    objc_initWeak(&weak, [object autorelease]);
    @synchronized(object) {
        objc_setAssociatedObject(object, &weak, [[Root new] autorelease], OBJC_ASSOCIATION_RETAIN);
    }
    objc_autoreleasePoolPop(pool);
    CHECK(weak == nil);
}

static void own_or_foreign(long number) {
    live_and_die(number % 2 ? class_createInstance([Root class], number % 1500)
                            : objc_constructInstance([Root class], calloc(1, 8 + number % 1500)));
}

enum { BURST = 1000000 };
static id burst[BURST];

static void release_burst(void) {
    for (long i = 0; i < BURST; i++)
        [burst[i] release];
}

int main(void) {
    CHECK_FLAT(own_or_foreign, 1000000);

    memset(burst, 1, sizeof burst);
    long before = resident_kib();
    for (long i = 0; i < BURST; i++)
        burst[i] = class_createInstance([Root class], 40);
    long taken = resident_kib() - before;
    join_thread(start_thread(release_burst));
    CHECK(resident_kib() - before < taken / 10 || is_sanitized());
}
