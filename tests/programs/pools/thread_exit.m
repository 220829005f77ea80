// A thread's pools are drained when it ends, however it ends: with a pool open, with none, or with
// objects that a later thread-specific destructor autoreleases.
//! needs: counted
#include "threading.h"
#include "tracked.h"
#include <objc/objc-arc.h>

static void without_pool(void) { [[Tracked new] autorelease]; }

static void with_open_pool(void) {
    objc_autoreleasePoolPush();
    without_pool();
}

static void by_pthread_exit(void) {
    with_open_pool();
    pthread_exit(NULL);
}

static void with_unclaimed_result(void) { objc_autoreleaseReturnValue([Tracked new]); }

static void destroy_specific(void *value) { without_pool(); }

static void with_late_destructor(void) {
    without_pool();
    pthread_key_t key;
    CHECK(pthread_key_create(&key, destroy_specific) == 0);
    CHECK(pthread_setspecific(key, "value") == 0);
}

int main(void) {
    void *pool = objc_autoreleasePoolPush();
    without_pool();
    void (*bodies[])(void) = {without_pool, with_open_pool, by_pthread_exit, with_unclaimed_result,
                              with_late_destructor};
    for (int i = 0; i < 5; i++) {
        run_in_threads(2, bodies[i]);
        CHECK_EQUAL(living(), 1);
    }
    objc_autoreleasePoolPop(pool);
}
