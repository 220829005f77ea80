// Weak variables follow their object without owning it, however many there are and however they
// are copied, moved or pointed elsewhere.
#include "tracked.h"
#include <objc/objc-arc.h>

static id peek(id *weak) {
    id object = objc_loadWeakRetained(weak);
    objc_release(object);
    return object;
}

int main(void) {
    id first = [Tracked new], second = [Tracked new];
    id weak, copy, moved, retargeted, ended, many[1000];

    CHECK(objc_initWeak(&weak, first) == first);
    objc_copyWeak(&copy, &weak);
    objc_moveWeak(&moved, &weak);
    CHECK(peek(&copy) == first && peek(&moved) == first && peek(&weak) == nil);

    objc_initWeak(&retargeted, first);
    CHECK(objc_storeWeak(&retargeted, second) == second);
    CHECK(objc_storeWeak(&retargeted, second) == second);

    // Once ended, a variable's memory is the program's again.
    objc_initWeak(&ended, first);
    objc_destroyWeak(&ended);
    ended = first;

    for (int i = 0; i < 1000; i++)
        objc_initWeak(&many[i], first);
    for (int i = 0; i < 1000; i += 2)
        objc_storeWeak(&many[i], second);

    void *pool = objc_autoreleasePoolPush();
    CHECK(objc_loadWeak(&copy) == first);
    [first release];
    CHECK_EQUAL(living(), 2);
    objc_autoreleasePoolPop(pool);
    CHECK_EQUAL(living(), 1);

    CHECK(copy == nil && moved == nil && ended == first && peek(&retargeted) == second);
    for (int i = 0; i < 1000; i++)
        CHECK(peek(&many[i]) == (i % 2 ? nil : second));
    [second release];
    CHECK(retargeted == nil && many[0] == nil);

    objc_storeWeak(&weak, (id)[Tracked class]);
    CHECK(peek(&weak) == (id)[Tracked class]);
    objc_destroyWeak(&weak);
}
