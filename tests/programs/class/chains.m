// Metaclasses parallel their classes, and the root metaclass inherits from the root class. A root
// with no +initialize is given an empty one, which hides its -initialize and needs no extension.
#include "state.h"

__attribute__((objc_root_class))
@interface Top {
    Class isa;
}
@end
@implementation Top
- (id)receiver { return self; }
- (void)initialize { FAIL("a class was sent the instances' -initialize"); }
@end

@interface Bottom : Top @end
@implementation Bottom @end

static Class class_of(Class cls) { return object_getClass((id)cls); }

int main(void) {
    Class bottom = objc_getClass("Bottom"), top = objc_getClass("Top");
    CHECK(class_getSuperclass(bottom) == top);
    CHECK(class_getSuperclass(top) == Nil);
    CHECK(class_getSuperclass(class_of(bottom)) == class_of(top));
    CHECK(class_getSuperclass(class_of(top)) == top);
    CHECK(class_of(class_of(bottom)) == class_of(top));
    CHECK(class_of(class_of(top)) == class_of(top));

    CHECK(objc_getMetaClass("Bottom") == class_of(bottom));
    CHECK(class_isMetaClass(class_of(bottom)) && !class_isMetaClass(bottom));
    CHECK_STRING(class_getName(class_of(bottom)), "Bottom");

    CHECK([(id)class_of(bottom) receiver] == (id)class_of(bottom));
    CHECK([(id)bottom receiver] == (id)bottom);
    CHECK(class_getClassMethod(top, @selector(initialize)));
    say_state("Top");
    say_state("Bottom");
}
