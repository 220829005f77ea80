// Categories bring instance properties, class properties and protocols, whether they are folded
// in or attached later. A protocol adopted in a class extension counts too.
//! needs: modern !modules
//! plugin: later.m
#include "test.h"

@protocol FromExtension @end
@protocol FromCategory @end

@interface Thing : Root @end
@interface Thing () <FromExtension> @end
@implementation Thing @end

@interface Thing (Early) <FromCategory>
@property (readonly) int early;
@property (class, readonly) int sharedEarly;
@end
@implementation Thing (Early)
- (int)early { return 1; }
+ (int)sharedEarly { return 2; }
@end

int main(void) {
    Class cls = [Thing class], metaclass = object_getClass(cls);
    // For gnustep-2.x, clang 19 leaves an extension's protocols out of the class; clang 22 does not.
#if !ABI_GNUSTEP || __clang_major__ >= 22
    CHECK(class_conformsToProtocol(cls, @protocol(FromExtension)));
#endif
    CHECK(class_conformsToProtocol(cls, @protocol(FromCategory)));
    CHECK(class_conformsToProtocol(metaclass, @protocol(FromCategory)));
    CHECK(class_getProperty(cls, "early") && !class_getProperty(metaclass, "early"));
    CHECK(class_getProperty(metaclass, "sharedEarly") && !class_getProperty(cls, "sharedEarly"));

    load_plugin("later");
    CHECK(class_conformsToProtocol(cls, objc_getProtocol("FromPlugin")));
    CHECK(class_getProperty(metaclass, "sharedLater"));
    unsigned count;
    objc_property_t *properties = class_copyPropertyList(cls, &count);
    CHECK_EQUAL(count, 2);
    CHECK_STRING(property_getName(properties[0]), "later");
    CHECK_STRING(property_getName(properties[1]), "early");
    free(properties);
}
