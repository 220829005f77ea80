// The layout strings tell object_setIvar and object_copy how each ivar holds its object.
//! needs: apple
//! object: holder.m
#include <objc/objc-arc.h>

#include "test.h"

static Ivar ivar(id object, const char *name) {
    return class_getInstanceVariable(object_getClass(object), name);
}

static void compiled_with_arc(void) {
    Class cls = objc_getClass("Holder");
    CHECK_STRING((const char *)class_getIvarLayout(cls), "\x11");
    CHECK_STRING((const char *)class_getWeakIvarLayout(cls), "\x21");

    id holder = [cls new], value = [NSObject new];
    object_setIvar(holder, ivar(holder, "weak"), value);
    object_setIvarWithStrongDefault(holder, ivar(holder, "unretained"), value);
    CHECK_EQUAL([value retainCount], 1);
    object_setIvar(holder, ivar(holder, "strong"), value);
    CHECK_EQUAL([value retainCount], 2);

    id copy = object_copy(holder, 0);
    CHECK_EQUAL([value retainCount], 3);
    [holder release];
    object_setIvar(copy, ivar(copy, "strong"), nil);
    CHECK_EQUAL([value retainCount], 1);
    @autoreleasepool {
        CHECK(object_getIvar(copy, ivar(copy, "weak")) == value);
    }
    [value release];
    CHECK(object_getIvar(copy, ivar(copy, "weak")) == nil);
    [copy release];
}

static void made_at_run_time(void) {
    Class cls = objc_allocateClassPair([NSObject class], "Made", 0);
    class_addIvar(cls, "object", sizeof(id), 3, "@");
    uint8_t layout[] = {0x01, 0};
    class_setIvarLayout(cls, layout);
    layout[0] = 0x22;
    objc_registerClassPair(cls);
    CHECK_STRING((const char *)class_getIvarLayout(cls), "\x01");
    CHECK(class_getWeakIvarLayout(cls) == NULL);

    // Without ARC nothing is known of an ivar, so the caller's default applies.
    id made = [cls new], value = [NSObject new];
    object_setIvarWithStrongDefault(made, ivar(made, "object"), value);
    CHECK_EQUAL([value retainCount], 2);
    object_setIvar(made, ivar(made, "object"), nil);
    CHECK_EQUAL([value retainCount], 2);
    [made release];
    object_dispose(value);
}

int main(void) {
    compiled_with_arc();
    made_at_run_time();
}
