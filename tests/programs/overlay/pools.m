// A thread needs no pool, and exceptions may leave any number of pools open.
//! needs: foundation|apple-foundation arc
#include "support/raises.h"

#include <pthread.h>

static void *autorelease_two(void *unused) {
    __autoreleasing id object = [Tracked new];
    [NSSet setWithObjects:object, [Tracked new], nil];
    CHECK_EQUAL(living(), 2);
    return NULL;
}

static void abandon_pool(NSException *exception) {
    @autoreleasepool {
        __autoreleasing id object = [Tracked new];
        if (object)
            @throw exception;
    }
}

int main(void) {
    @autoreleasepool {
        pthread_t thread;
        pthread_create(&thread, NULL, autorelease_two, NULL);
        pthread_join(thread, NULL);
        CHECK_EQUAL(living(), 0);

        NSException *exception = [NSException exceptionWithName:@"Left" reason:nil userInfo:nil];
        for (int round = 0; round < 10100; round++)
            CHECK(RAISED(abandon_pool(exception)) == exception);
    }
    CHECK_EQUAL(living(), 0);
}
