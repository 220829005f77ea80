// The threads, recursive mutexes and conditions of <objc/thr.h>.
//! needs: gcc
#include "test.h"
#include <objc/thr.h>

static objc_mutex_t mutex;
static objc_condition_t changed;
static objc_thread_t last_worker;
static int callbacks, started, released, finished;

static void became_threaded(void) {
    callbacks++;
}

static void announce(int *counter) {
    ++*counter;
    CHECK_EQUAL(objc_condition_broadcast(changed), 0);
}

static void await(int *counter, int value) {
    while (*counter < value)
        CHECK_EQUAL(objc_condition_wait(changed, mutex), 0);
    CHECK(mutex->owner == objc_thread_id());
    CHECK_EQUAL(mutex->depth, 1);
}

@interface Worker : Root
@end

@implementation Worker
+ (id)work:(id)argument {
    CHECK(argument == (id)self);
    CHECK_EQUAL(callbacks, 1);
    CHECK(objc_thread_get_data() == NULL);
    CHECK_EQUAL(objc_mutex_unlock(mutex), -1);
    CHECK_EQUAL(objc_mutex_lock(mutex), 1);
    last_worker = objc_thread_id();
    announce(&started);
    await(&released, 1);
    announce(&finished);
    objc_mutex_unlock(mutex);
    return nil;
}

+ (id)findLocked:(id)other {
    CHECK_EQUAL(objc_mutex_trylock((objc_mutex_t)other), -1);
    objc_mutex_lock(mutex);
    announce(&finished);
    objc_mutex_unlock(mutex);
    objc_thread_exit();
    FAIL("the thread went on");
}
@end

static void mutexes_are_recursive(void) {
    CHECK_EQUAL(objc_condition_wait(changed, mutex), -1);
    CHECK_EQUAL(objc_mutex_lock(mutex), 1);
    CHECK_EQUAL(objc_mutex_trylock(mutex), 2);
    // Waiting would leave it locked once.
    CHECK_EQUAL(objc_condition_wait(changed, mutex), -1);
    CHECK_EQUAL(objc_mutex_unlock(mutex), 1);
    CHECK_EQUAL(objc_mutex_unlock(mutex), 0);
    CHECK_EQUAL(objc_mutex_unlock(mutex), -1);
    CHECK(mutex->owner == NULL);
}

static void null_is_refused(void) {
    CHECK_EQUAL(objc_mutex_lock(NULL), -1);
    CHECK_EQUAL(objc_mutex_trylock(NULL), -1);
    CHECK_EQUAL(objc_mutex_unlock(NULL), -1);
    CHECK_EQUAL(objc_mutex_deallocate(NULL), -1);
    CHECK_EQUAL(objc_condition_signal(NULL), -1);
    CHECK_EQUAL(objc_condition_broadcast(NULL), -1);
    CHECK_EQUAL(objc_condition_wait(NULL, mutex), -1);
    CHECK_EQUAL(objc_condition_deallocate(NULL), -1);
}

int main(void) {
    mutex = objc_mutex_allocate();
    changed = objc_condition_allocate();
    mutexes_are_recursive();
    null_is_refused();
    CHECK(objc_set_thread_callback(became_threaded) == NULL);
    CHECK_EQUAL(objc_thread_set_data(&callbacks), 0);

    id worker = (id)[Worker class];
    objc_mutex_lock(mutex);
    for (int count = 1; count <= 2; count++) {
        objc_thread_t thread = objc_thread_detach(@selector(work:), worker, worker);
        await(&started, count);
        CHECK(thread == last_worker && thread != objc_thread_id());
    }
    announce(&released);
    await(&finished, 2);

    objc_mutex_t held = objc_mutex_allocate();
    objc_mutex_trylock(held); // A lock would have an order, which waiting on `mutex` reverses.
    objc_thread_detach(@selector(findLocked:), worker, (id)held);
    await(&finished, 3);
    objc_mutex_unlock(mutex);
    objc_thread_yield();

    CHECK(objc_thread_get_data() == &callbacks);
    // The usual policy has one priority, which is the nearest to any.
    CHECK_EQUAL(objc_thread_set_priority(OBJC_THREAD_INTERACTIVE_PRIORITY), 0);
    CHECK_EQUAL(objc_thread_get_priority(), 0);
    CHECK_EQUAL(objc_condition_signal(changed), 0);
    CHECK_EQUAL(objc_condition_deallocate(changed), 0);
    CHECK_EQUAL(objc_mutex_deallocate(held), 2);
}
