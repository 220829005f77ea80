// A thread that uses the runtime in the last round of pthread key destructors gets no further call.
// Its memory is still given back, and what it autoreleased is still released.
//! needs: modern native
#include "resident.h"
#include "threading.h"
#include "tracked.h"
#include <limits.h>

static pthread_key_t key;
static void (*last_words)(void);

static void put_off(void *rounds_left) {
    if ((long)rounds_left > 1)
        pthread_setspecific(key, (char *)rounds_left - 1);
    else
        last_words();
}

static void arrange(void) { pthread_setspecific(key, (void *)PTHREAD_DESTRUCTOR_ITERATIONS); }

static void use_pool(void) {
    @autoreleasepool {
        [[Tracked new] autorelease];
    }
}

static void use_pool_and_arrange(void) {
    use_pool();
    arrange();
}

static void leave_object(void) { [[Tracked new] autorelease]; }

static void first_use_is_last(long _) { join_thread(start_thread(arrange)); }
static void used_before_too(long _) { join_thread(start_thread(use_pool_and_arrange)); }

int main(void) {
    CHECK(pthread_key_create(&key, put_off) == 0);
    last_words = use_pool;
    CHECK_FLAT(first_use_is_last, 1500);
    CHECK_FLAT(used_before_too, 1500);
    CHECK_EQUAL(living(), 0);

    last_words = leave_object;
    first_use_is_last(0);
    for (int i = 0; i < 10000 && living() > 0; i++)
        join_thread(start_thread(use_pool));
    CHECK_EQUAL(living(), 0);
}
