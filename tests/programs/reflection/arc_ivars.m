// object_setIvar and object_getIvar honour the ownership that ARC declared.
//! needs: arc !modules
#include "tracked.h"

@interface Holder : Root {
    id strong;
    __weak id weak;
    __unsafe_unretained id unretained;
}
@end
@implementation Holder @end

static id holder;

static Ivar ivar(const char *name) { return class_getInstanceVariable([Holder class], name); }

int main(void) {
    holder = [Holder new];
    @autoreleasepool {
        id value = [Tracked new];
        object_setIvar(holder, ivar("strong"), value);
        object_setIvar(holder, ivar("weak"), value);
        object_setIvarWithStrongDefault(holder, ivar("unretained"), value);
    }
    @autoreleasepool {
        CHECK_EQUAL(living(), 1);
        CHECK([object_getIvar(holder, ivar("weak")) class] == [Tracked class]);
    }
    object_setIvar(holder, ivar("strong"), nil);
    CHECK(living() == 0 && object_getIvar(holder, ivar("weak")) == nil);
    holder = nil;
}
