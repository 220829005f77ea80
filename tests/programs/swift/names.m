// A Swift class or protocol answers to its mangled name and to Module.Name, and reports the latter.
//! needs: apple
#include "apple_records.h"

SWIFT_CLASS(Shape, "_TtC7Drawing5Shape", NSObject, NULL);
SWIFT_CLASS(Box, "_TtCs3Box", NSObject, NULL);
SWIFT_CLASS(Nested, "_TtCC7Drawing5Shape4Edge", NSObject, NULL);

__attribute__((objc_runtime_name("_TtP7Drawing8Drawable_")))
@protocol Drawable
@end

int main(void) {
    Class shape = AS_CLASS(Shape_class);
    CHECK_STRING(class_getName(shape), "Drawing.Shape");
    CHECK(objc_getClass("Drawing.Shape") == shape);
    CHECK(objc_lookUpClass("_TtC7Drawing5Shape") == shape);
    CHECK(class_getName(shape) == class_getName(shape));
    CHECK_STRING(class_getName(object_getClass(shape)), "Drawing.Shape");
    CHECK(!objc_getClass("Shape") && !objc_getClass("Drawing.") && !objc_getClass("Other.Shape"));
    CHECK(!objc_allocateClassPair(Nil, "Drawing.Shape", 0));

    CHECK_STRING(class_getName(objc_getClass("Swift.Box")), "Swift.Box");

    // Only top-level classes have a dotted name.
    CHECK_STRING(class_getName(AS_CLASS(Nested_class)), "_TtCC7Drawing5Shape4Edge");

    CHECK(objc_getProtocol("Drawing.Drawable") == @protocol(Drawable));
    CHECK_STRING(protocol_getName(@protocol(Drawable)), "Drawing.Drawable");
}
