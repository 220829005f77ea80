// objc_initializeClassPair makes a class in the caller's memory, which disposing of it leaves alone.
#include "test.h"
#include <objc/objc-internal.h>

static void *memory[2][32];

int main(void) {
    Class cls = (Class)memory[0], metaclass = (Class)memory[1];
    CHECK(objc_initializeClassPair([Root class], class_getName([Root class]), cls, metaclass) == Nil);
    for (int round = 0; round < 2; round++) {
        memset(memory, 0, sizeof memory);
        CHECK(objc_initializeClassPair([Root class], "InPlace", cls, metaclass) == cls);
        CHECK(class_addIvar(cls, "extra", 8, 3, "q") && objc_getClass("InPlace") == Nil);
        objc_registerClassPair(cls);
        CHECK(objc_getClass("InPlace") == cls && object_getClass((id)cls) == metaclass);
        id object = [cls new];
        CHECK([object class] == cls && class_getInstanceSize(cls) == 16);
        [object release];
        objc_disposeClassPair(cls);
    }

    // A framework may put its own class where the compiler expects the class of global blocks.
    Class blocks = objc_getClass("_NSConcreteGlobalBlock");
    memset(memory, 0, sizeof memory);
    CHECK(objc_initializeClassPair([Root class], "OwnBlock", blocks, metaclass) == blocks);
    objc_registerClassPair(blocks);
    CHECK(objc_getClass("OwnBlock") == blocks && objc_getClass("_NSConcreteGlobalBlock") == Nil);
    CHECK([blocks class] == blocks && class_getSuperclass(blocks) == [Root class]);
    return 0;
}
