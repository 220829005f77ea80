// An initializer may move its class. The name, categories and subclasses follow it.
//! needs: apple
//! plugin: late.m
#include "apple_records.h"

static Class moved;

static Class relocate(Class cls, void *argument) {
    CHECK(!moved);
    moved = relocated((struct class_record *)cls);
    return _objc_realizeClassFromSwift(moved, cls);
}

SWIFT_CLASS(Mover, "Mover", NSObject, relocate);

@interface Mover : NSObject
@end
@interface Mover (Late)
- (int)late;
@end
@implementation Mover (Early)
- (int)early { return 1; }
+ (int)classEarly { return 2; }
@end

@interface Heir : Mover
@end
@implementation Heir
@end

int main(void) {
    Class found = objc_getClass("Mover");
    CHECK(found == moved && found != AS_CLASS(Mover_class));
    CHECK(objc_getClass("Mover") == moved);
    CHECK([found class] == moved);
    CHECK_EQUAL([[[found new] autorelease] early], 1);
    CHECK_EQUAL([found classEarly], 2);
    CHECK([Heir superclass] == moved);

    // An image that arrives afterwards still refers to the old address.
    Class (*referenced)(void) = dlsym(load_plugin("late"), "referenced");
    CHECK(referenced() == moved);
    CHECK_EQUAL([[[found new] autorelease] late], 3);
}
