// Tables that usually hold a handful still work, in linear time, when they hold very many.
//! needs: counted
#include "tracked.h"
#include <objc/objc-arc.h>

enum { MANY = 200000 };

static const char *numbered(const char *prefix, long number) {
    static char name[32];
    snprintf(name, sizeof name, "%s%ld", prefix, number);
    return name;
}

static SEL own_selector(id self, SEL selector) { return selector; }
static SEL no_selector(id self, SEL selector) { return NULL; }

static SEL send(id object, SEL selector) {
    IMP method = class_getMethodImplementation(object_getClass(object), selector);
    return ((SEL (*)(id, SEL))(void *)method)(object, selector);
}

// More than a method cache can hold.
static void methods(void) {
    Class class = objc_allocateClassPair([Root class], "Wide", 0);
    objc_registerClassPair(class);
    id object = [class new];
    for (long i = 0; i < 60000; i++) {
        SEL selector = sel_registerName(numbered("method", i));
        CHECK(class_addMethod(class, selector, (IMP)(void *)own_selector, ":16@0:8"));
        CHECK(send(object, selector) == selector);
        class_replaceMethod(class, selector, (IMP)(void *)no_selector, ":16@0:8");
        CHECK(send(object, selector) == NULL);
    }
    [object release];
}

// Each inherits the two before it, so a search that forgot where it had been would never end.
static void protocols(void) {
    Protocol *first = NULL, *older = NULL, *last = NULL;
    for (long i = 0; i < 10000; i++) {
        Protocol *next = objc_allocateProtocol(numbered("Protocol", i));
        if (older)
            protocol_addProtocol(next, older);
        if (last)
            protocol_addProtocol(next, last);
        objc_registerProtocol(next);
        first = first ?: next, older = last, last = next;
    }
    CHECK(protocol_conformsToProtocol(last, first) && !protocol_conformsToProtocol(older, last));
}

static void references_to_one_object(void) {
    static id variables[MANY];
    id object = [Tracked new];
    for (long i = 0; i < MANY; i++) {
        objc_initWeak(&variables[i], object);
        objc_setAssociatedObject(object, &variables[i], [[Tracked new] autorelease], OBJC_ASSOCIATION_RETAIN);
    }
    for (long i = 0; i < MANY; i += 2)
        objc_storeWeak(&variables[i], nil);
    [object release];
    for (long i = 0; i < MANY; i++)
        CHECK(variables[i] == nil);
}

static void nested_pools(void) {
    for (long i = 0; i < MANY; i++) {
        objc_autoreleasePoolPush();
        [[Tracked new] autorelease];
    }
}

int main(void) {
    void *pool = objc_autoreleasePoolPush();
    methods();
    protocols();
    references_to_one_object();
    nested_pools();
    objc_autoreleasePoolPop(pool);
    CHECK_EQUAL(living(), 0);
}
