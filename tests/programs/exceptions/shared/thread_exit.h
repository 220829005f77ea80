// A thread that exits or is cancelled runs its @finally blocks, and no @catch can stop it.
#include "errors.h"

#include <pthread.h>
#include <unistd.h>

static id lock;
static void (*leave)(void);

static void by_exiting(void) { pthread_exit(&lock); }

static void by_cancelling(void) {
    pthread_cancel(pthread_self());
    pause();
}

@interface Leaver : Root
@end
@implementation Leaver
+ (void)initialize { leave(); }
@end

static void *through_finally(void *unused) {
    @try {
        @synchronized(lock) {
            leave();
        }
    } @catch (id object) {
        step('!');
    } @finally {
        step('f');
    }
    return NULL;
}

static void *from_a_handler(void *unused) {
    @try {
        throw_object(lock);
    } @catch (Error *error) {
        leave();
    } @finally {
        step('h');
    }
    return NULL;
}

static void *from_initialize(void *unused) {
    @try {
        [Leaver class];
    } @finally {
        step('i');
    }
    return NULL;
}

// gcc leaves this @finally out of its table.
#if HAS_MODERN
static void *rethrown(void *unused) {
    @try {
        leave();
    } @catch (...) {
        @throw;
    } @finally {
        step('r');
    }
    return NULL;
}
#endif

static void *result_of(void *(*body)(void *)) {
    pthread_t thread;
    void *result;
    CHECK_EQUAL(pthread_create(&thread, NULL, body, NULL), 0);
    CHECK_EQUAL(pthread_join(thread, &result), 0);
    return result;
}

static void run_exit_checks(void) {
    lock = [Error new];
    leave = by_cancelling;
    CHECK(result_of(through_finally) == PTHREAD_CANCELED);
    leave = by_exiting;
    CHECK(result_of(through_finally) == &lock);
    CHECK(result_of(from_a_handler) == &lock);
    CHECK(result_of(from_initialize) == &lock);
    CHECK_STEPS("ffhi");
#if HAS_MODERN
    CHECK(result_of(rethrown) == &lock);
    CHECK_STEPS("r");
#endif

    // Neither the lock nor the class was left held.
    @synchronized(lock) {
        [Leaver class];
    }
    CHECK_EQUAL([lock retainCount], 1);
}
