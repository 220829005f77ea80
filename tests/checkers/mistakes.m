// Mistakes that a memory checker must report, though the runtime has its own heap and tables.
#include "test.h"
#include <objc/objc-arc.h>

@interface Thing : Root {
@public
    id weak;
}
@end

@implementation Thing
- (void)dealloc {
    objc_destroyWeak(&weak);
    [super dealloc];
}
@end

static Thing *living;

// Each of these leaves the caller's reference to `thing` unreleased.
static void forget(Thing *thing) {}
static void retain(Thing *thing) { [thing retain]; }
static void autorelease(Thing *thing) { [[thing retain] autorelease]; }
static void hold_weak_reference(Thing *thing) { objc_initWeak(&thing->weak, living); }

static void synchronize(Thing *thing) {
    @synchronized(thing) {}
}

static void be_weakly_referenced(Thing *thing) {
    objc_storeWeak(&living->weak, thing);
    objc_release(objc_loadWeakRetained(&living->weak));
    objc_storeWeak(&living->weak, nil);
}

static void own_association(Thing *thing) {
    objc_setAssociatedObject(thing, thing, living, OBJC_ASSOCIATION_RETAIN);
}

static void be_associated(Thing *thing) {
    objc_setAssociatedObject(living, &living, thing, OBJC_ASSOCIATION_RETAIN);
    objc_setAssociatedObject(living, &living, nil, OBJC_ASSOCIATION_RETAIN);
    Thing *owner = [Thing new];
    objc_setAssociatedObject(owner, &living, thing, OBJC_ASSOCIATION_RETAIN);
    [owner release];
}

static void (*const volatile leaks[])(Thing *) = {
    forget, retain, synchronize, hold_weak_reference, be_weakly_referenced, own_association, be_associated,
    autorelease,
};

// A checker takes any stale copy of an address for a reference.
__attribute__((noinline)) static void wipe_stack(void) {
    volatile char stack[1 << 16];
    for (size_t i = 0; i < sizeof stack; i++)
        stack[i] = 0;
}

// Leak number n has 100 << n bytes, so the total says which were seen.
__attribute__((noinline)) static void leak(void) {
    for (size_t i = 0; i < sizeof leaks / sizeof *leaks; i++) {
        void *pool = objc_autoreleasePoolPush();
        leaks[i](class_createInstance([Thing class], (100 << i) - class_getInstanceSize([Thing class])));
        objc_autoreleasePoolPop(pool);
    }
}

int main(int count, char **arguments) {
    // Neither this nor what only the runtime refers to is a leak.
    living = [Thing new];
    Thing *thing = [Thing new];
    objc_setAssociatedObject(living, "kept", thing, OBJC_ASSOCIATION_RETAIN);
    [thing release];
    [[Thing new] autorelease];

    if (strcmp(arguments[1], "use-after-free") == 0) {
        objc_removeAssociatedObjects(living);
        return thing->weak != nil;
    }
    leak();
    wipe_stack();
}
