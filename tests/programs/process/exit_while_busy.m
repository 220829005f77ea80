// The runtime keeps working for other threads, and for the last destructor, while the process exits.
//! needs: counted
#include "threading.h"
#include <objc/objc-arc.h>

static long rounds;

static void use_runtime(void) {
    char name[32];
    snprintf(name, sizeof name, "Made%ld", __atomic_add_fetch(&rounds, 1, __ATOMIC_SEQ_CST));
    Class class = objc_allocateClassPair([Root class], name, 0);
    objc_registerClassPair(class);
    void *pool = objc_autoreleasePoolPush();
    id object = [[class new] autorelease], weak;
    objc_initWeak(&weak, object);
    @try {
        @synchronized([Root class]) {
            @throw object;
        }
    } @catch (id caught) {
        CHECK(caught == object);
    }
    objc_autoreleasePoolPop(pool);
    CHECK(weak == nil);
    objc_disposeClassPair(class);
}

static void keep_busy(void) {
    for (;;)
        use_runtime();
}

static void await_more_rounds(void) {
    long goal = __atomic_load_n(&rounds, __ATOMIC_SEQ_CST) + 200;
    while (__atomic_load_n(&rounds, __ATOMIC_SEQ_CST) < goal)
        sched_yield();
}

__attribute__((destructor)) static void finish(void) {
    await_more_rounds();
    use_runtime();
    say("worked to the end");
}

int main(void) {
    for (int i = 0; i < 4; i++)
        pthread_detach(start_thread(keep_busy));
    await_more_rounds();
}
