// Arguments that look wrong, but that objc4 gives a meaning.
//! needs: apple
#include "test.h"

@interface Thing : NSObject
@end
@implementation Thing
- (int)seven { return 7; }
@end

int main(void) {
    Class cls = objc_getClass("Thing"), metaclass = object_getClass(cls);

    // method_invoke is a call, not a message, so nil does not stop it.
    Method method = class_getInstanceMethod(cls, @selector(seven));
    CHECK_EQUAL(((int (*)(id, Method))method_invoke)(nil, method), 7);

    // A metaclass's version is that of the class layout, and is not its class's.
    class_setVersion(cls, 2);
    class_setVersion(metaclass, 3);
    CHECK_EQUAL(class_getVersion(cls), 2);
    CHECK_EQUAL(class_getVersion(metaclass), 7);

    // An empty list is not looked at.
    CHECK(class_addProperty(cls, "bare", (objc_property_attribute_t *)1, 0));
}
