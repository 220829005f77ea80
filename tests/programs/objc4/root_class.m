// A root class that is written with the functions of <objc/objc-internal.h>.
#include <objc/objc-internal.h>

#include "test.h"

static int zone_requests, deaths;

OBJC_ROOT_CLASS
@interface Own {
    Class isa;
}
@end

@implementation Own
+ (id)alloc { return _objc_rootAlloc(self); }
+ (id)allocWithZone:(objc_zone_t)zone {
    zone_requests++;
    return _objc_rootAllocWithZone(self, zone);
}
- (id)init { return _objc_rootInit(self); }
- (id)retain { return _objc_rootRetain(self); }
- (oneway void)release { _objc_rootRelease(self); }
- (id)autorelease { return _objc_rootAutorelease(self); }
- (void)dealloc {
    deaths++;
    CHECK(_objc_rootIsDeallocating(self) && !_objc_rootTryRetain(self));
    _objc_rootDealloc(self);
}
@end

static void counts(void) {
    id object = [[Own alloc] init];
    CHECK_EQUAL(zone_requests, 1);
    CHECK(_objc_rootHash(object) == (uintptr_t)object && !_objc_rootZone(object));
    CHECK(_objc_rootTryRetain(object));
    CHECK_EQUAL(_objc_rootRetainCount([object retain]), 3);
    CHECK(!_objc_rootReleaseWasZero(object) && !_objc_rootIsDeallocating(object));

    void *pool = _objc_autoreleasePoolPush();
    [object autorelease];
    CHECK_EQUAL(_objc_rootRetainCount(object), 2);
    _objc_autoreleasePoolPop(pool);
    CHECK(_objc_rootReleaseWasZero(object));
    CHECK_EQUAL(deaths, 0);

    id weak;
    CHECK(objc_initWeakOrNil(&weak, object) == nil && objc_storeWeakOrNil(&weak, object) == nil);
    [object dealloc];
    [[[Own alloc] init] release];
    CHECK_EQUAL(deaths, 2);
}

static void memory_of_its_own(void) {
    void *bytes = calloc(1, class_getInstanceSize(objc_getClass("Own")));
    id object = objc_constructInstance(objc_getClass("Own"), bytes), first, second = nil;
    CHECK(objc_initWeakOrNil(&first, object) == object);
    CHECK(objc_storeWeakOrNil(&second, object) == object);
    CHECK(_objc_rootReleaseWasZero(object));
    objc_clear_deallocating(object);
    CHECK(first == nil && second == nil);
    // The next object at this address starts afresh.
    CHECK(!_objc_rootIsDeallocating(object));
    free(bytes);
}

int main(void) {
    counts();
    memory_of_its_own();
    return 0;
}
