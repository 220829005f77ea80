// With zombies on, Base frees nothing, but an object's death still ends what was tied to it.
//! needs: foundation arc
//! env: NSZombieEnabled=YES
#include "tracked.h"

int main(void) {
    static char key;
    __weak id weak;
    void *address;
    @autoreleasepool {
        id owner = [NSObject new];
        weak = owner;
        address = (__bridge void *)owner;
        objc_setAssociatedObject(owner, &key, [Tracked new], OBJC_ASSOCIATION_RETAIN);
    }
    CHECK_STRING(class_getName((__bridge Class) * (void **)address), "NSZombie");
    CHECK(weak == nil);
    CHECK_EQUAL(living(), 0);
}
