// A class that is disposed of releases its associations and zeroes the weak references to it.
#include "tracked.h"
#include <objc/objc-arc.h>

int main(void) {
    Class made = objc_allocateClassPair([Root class], "Made", 0);
    objc_registerClassPair(made);
    id weak, sides[] = {(id)made, (id)object_getClass((id)made)};
    objc_initWeak(&weak, (id)made);
    for (int i = 0; i < 2; i++) {
        id value = [Tracked new];
        objc_setAssociatedObject(sides[i], &weak, value, OBJC_ASSOCIATION_RETAIN);
        [value release];
    }
    objc_disposeClassPair(made);
    CHECK(living() == 0 && weak == nil);
}
