// @synchronized excludes other threads, nests, works on any object and on nil, and is undone by
// an exception.
#include "threading.h"
#include <objc/objc-sync.h>

static id lock;
static volatile long total;

static void add(void) {
    for (int i = 0; i < 20000; i++) {
        @synchronized(lock) {
            long before = total;
            @synchronized(lock) {
                total = before + 1;
            }
        }
    }
}

static void check_excludes(id object) {
    lock = object;
    total = 0;
    run_in_threads(4, add);
    CHECK_EQUAL(total, 80000);
}

static void exit_unowned(void) { CHECK_EQUAL(objc_sync_exit(lock), OBJC_SYNC_NOT_OWNING_THREAD_ERROR); }

int main(void) {
    id object = [Root new];
    @try {
        @synchronized(object) {
            @throw object;
        }
    } @catch (id thrown) {
    }
    check_excludes(object);
    check_excludes((id)[Root class]);

    exit_unowned();
    CHECK_EQUAL(objc_sync_enter(lock), OBJC_SYNC_SUCCESS);
    run_in_threads(1, exit_unowned);
    CHECK_EQUAL(objc_sync_exit(lock), OBJC_SYNC_SUCCESS);

    CHECK_EQUAL(objc_sync_enter(nil), OBJC_SYNC_SUCCESS);
    CHECK_EQUAL(objc_sync_exit(nil), OBJC_SYNC_SUCCESS);
    [object release];
}
