// An exception passes through, and is caught by, code of every ABI in turn.
//! library: gcc.m apple.m
#include "shared/errors.h"

id relay_gcc(void (*)(id), id, int rethrow);
id relay_apple(void (*)(id), id, int rethrow);
void *objc_autoreleasePoolPush(void);
void objc_autoreleasePoolPop(void *);

static void through_gcc(id object) { relay_gcc(throw_object, object, 1); }
static void through_both(id object) { relay_apple(through_gcc, object, 1); }

int main(void) {
    void *pool = objc_autoreleasePoolPush();
    id error = [FileError new];
    CHECK(relay_apple(through_gcc, error, 0) == error);
    CHECK(relay_gcc(through_both, error, 0) == error);
    @try {
        through_both(error);
    } @catch (Error *caught) {
        step('c');
    }
    CHECK_STEPS("c");
    objc_autoreleasePoolPop(pool);
    [error release];
    CHECK_EQUAL(errors_freed, 1);
}
