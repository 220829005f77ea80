// The five policies, replacement, removal, and release with the owner.
#include "tracked.h"
#include <objc/objc-arc.h>

@interface Value : Tracked @end
@implementation Value
- (id)copy { return [Value new]; }
@end

static char key, other_key;

static void try_policy(const char *name, objc_AssociationPolicy policy) {
    id owner = [Root new], value = [Value new];
    objc_setAssociatedObject(owner, &key, value, policy);
    unsigned long count = [value retainCount];

    void *pool = objc_autoreleasePoolPush();
    id stored = objc_getAssociatedObject(owner, &key);
    CHECK(objc_getAssociatedObject(owner, &other_key) == nil);
    const char *how = stored != value ? "copied" : count == 2 ? "retained" : "assigned";
    [value release];
    [owner release];
    say("%s: %s, %s", name, how, living() ? "kept alive by the getter" : "gone with the owner");
    objc_autoreleasePoolPop(pool);
    CHECK_EQUAL(living(), 0);
}

static void give_new_value(id owner, const void *key) {
    id value = [Value new];
    objc_setAssociatedObject(owner, key, value, OBJC_ASSOCIATION_RETAIN_NONATOMIC);
    [value release];
}

int main(void) {
    try_policy("assign", OBJC_ASSOCIATION_ASSIGN);
    try_policy("retain", OBJC_ASSOCIATION_RETAIN_NONATOMIC);
    try_policy("copy", OBJC_ASSOCIATION_COPY_NONATOMIC);
    try_policy("atomic retain", OBJC_ASSOCIATION_RETAIN);
    try_policy("atomic copy", OBJC_ASSOCIATION_COPY);

    id owner = [Root new];
    give_new_value(owner, &key);
    give_new_value(owner, &key);
    CHECK_EQUAL(living(), 1);
    objc_setAssociatedObject(owner, &key, objc_getAssociatedObject(owner, &key),
                             OBJC_ASSOCIATION_RETAIN_NONATOMIC);
    CHECK_EQUAL(living(), 1);

    // The policy that a value was stored with decides whether it is released.
    objc_setAssociatedObject(owner, &key, nil, OBJC_ASSOCIATION_ASSIGN);
    CHECK(living() == 0 && objc_getAssociatedObject(owner, &key) == nil);

    for (size_t number = 0; number < 100; number++)
        give_new_value(owner, (const void *)number);
    CHECK_EQUAL(living(), 100);
    objc_removeAssociatedObjects(owner);
    CHECK(living() == 0 && objc_getAssociatedObject(owner, NULL) == nil);
    [owner release];

    objc_setAssociatedObject(nil, &key, nil, OBJC_ASSOCIATION_RETAIN);
    objc_removeAssociatedObjects(nil);
    CHECK(objc_getAssociatedObject(nil, &key) == nil);
}
