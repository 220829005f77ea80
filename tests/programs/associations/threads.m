// An atomic getter never returns a value that a racing setter has freed.
#include "threading.h"
#include "tracked.h"
#include <objc/objc-arc.h>

static id owner;
static char key;

static void set_and_get(void) {
    for (int i = 0; i < 10000; i++) {
        void *pool = objc_autoreleasePoolPush();
        id value = [Tracked new];
        objc_setAssociatedObject(owner, &key, value, OBJC_ASSOCIATION_RETAIN);
        [value release];
        CHECK([objc_getAssociatedObject(owner, &key) class] == [Tracked class]);
        objc_autoreleasePoolPop(pool);
    }
}

int main(void) {
    owner = [Root new];
    run_in_threads(4, set_and_get);
    CHECK_EQUAL(living(), 1);
    [owner release];
    CHECK_EQUAL(living(), 0);
}
