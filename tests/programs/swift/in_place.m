// A metadata initializer runs once, at the class's first use of any kind, and under no lock.
//! needs: apple
#include "apple_records.h"

static Class initialize(Class cls, void *argument) {
    const char *name = class_getName(cls);
    say("initializer of %s", name);
    CHECK(argument == NULL && !is_realized(name));

    // This takes the runtime's lock.
    objc_disposeClassPair(objc_allocateClassPair([NSObject class], "Scratch", 0));

    CHECK(_objc_realizeClassFromSwift(cls, cls) == cls);
    CHECK(is_realized(name));
    return cls;
}

SWIFT_CLASS(Messaged, "Messaged", NSObject, initialize);
SWIFT_CLASS(Named, "Named", NSObject, initialize);
SWIFT_CLASS(Measured, "Measured", NSObject, initialize);
SWIFT_CLASS(Inherited, "Inherited", NSObject, initialize);
SWIFT_CLASS(Listed, "Listed", NSObject, initialize);

@interface Messaged : NSObject
@end
@implementation Messaged (Greeting)
+ (int)answer { return 7; }
@end

@interface Inherited : NSObject
@end
@interface Heir : Inherited
@end
@implementation Heir
@end

int main(void) {
    say("main");
    for (int round = 0; round < 2; round++) {
        CHECK_EQUAL([Messaged answer], 7);
        CHECK(objc_getClass("Named") == AS_CLASS(Named_class));
        CHECK_EQUAL(class_getInstanceSize(AS_CLASS(Measured_class)), 8);
        CHECK([Heir superclass] == AS_CLASS(Inherited_class));
        free(objc_copyClassList(NULL));
    }

    // Swift reads the mark and its own fields long after realization.
    CHECK((uintptr_t)Messaged_class.data & SWIFT_BIT);
    CHECK_EQUAL(Messaged_class.swift_field, 42);
    CHECK(_class_isSwift([Messaged class]) && !_class_isSwift([Heir class]));
}
