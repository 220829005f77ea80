// Threads that start and end by the thousand leave nothing behind.
//! needs: counted native
#include "resident.h"
#include "threading.h"
#include "tracked.h"
#include <objc/objc-arc.h>

static void leave_work_for_the_end(void) {
    for (int size = 0; size < 400; size += 40)
        [[class_createInstance([Tracked class], size) init] autorelease];
    objc_autoreleasePoolPush();
    @try {
        @throw [[Tracked new] autorelease];
    } @catch (Tracked *caught) {
    }
}

static void four_threads(long number) { run_in_threads(4, leave_work_for_the_end); }

int main(void) {
    CHECK_FLAT(four_threads, 500);
    CHECK_EQUAL(living(), 0);
}
