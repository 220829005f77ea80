// Each call of the ARC specification, made by hand, leaves the count that it should.
#include "tracked.h"
#include <objc/objc-arc.h>

static id object;

// `owned` is how many references the statement leaves for its caller to release.
#define CHECK_LEAVES(owned, statement)                \
    do {                                              \
        void *pool = objc_autoreleasePoolPush();      \
        statement;                                    \
        objc_autoreleasePoolPop(pool);                \
        CHECK_EQUAL([object retainCount], 1 + owned); \
        for (int i = 0; i < owned; i++)               \
            objc_release(object);                     \
    } while (0)

int main(void) {
    object = [Tracked new];
    CHECK_LEAVES(1, CHECK(objc_retain(object) == object));
    CHECK_LEAVES(0, CHECK(objc_autorelease(objc_retain(object)) == object));
    CHECK_LEAVES(0, CHECK(objc_retainAutorelease(object) == object));
    CHECK_LEAVES(0, CHECK(objc_autoreleaseReturnValue(objc_retain(object)) == object));
    CHECK_LEAVES(0, CHECK(objc_retainAutoreleaseReturnValue(object) == object));
    CHECK_LEAVES(1, CHECK(objc_retainAutoreleasedReturnValue(object) == object));
    CHECK_LEAVES(0, CHECK(objc_unsafeClaimAutoreleasedReturnValue(object) == object));
    CHECK_LEAVES(1, objc_retainAutoreleasedReturnValue(objc_retainAutoreleaseReturnValue(object)));
    CHECK_LEAVES(0, objc_unsafeClaimAutoreleasedReturnValue(objc_retainAutoreleaseReturnValue(object)));

    id strong = nil;
    objc_storeStrong(&strong, object);
    objc_release(object);
    objc_storeStrong(&strong, strong);
    CHECK(strong == object && living() == 1);
    objc_storeStrong(&strong, nil);
    CHECK(strong == nil && living() == 0);

    CHECK(objc_retainAutorelease(nil) == nil && objc_autoreleaseReturnValue(nil) == nil);
    CHECK(objc_retainAutoreleasedReturnValue(nil) == nil);
    CHECK(objc_unsafeClaimAutoreleasedReturnValue(nil) == nil);
}
